from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from bt_studio.projects.access import can_write, can_write_here, current_project, get_visible, listed
from bt_studio.projects.pointing import points_to_bin
from bt_studio.recordings.examples import listed_examples
from bt_studio.recordings.files import actions_csv, download_response
from bt_studio.recordings.models import Recording
from bt_studio.recordings.played_on import offers
from bt_studio.recordings.showing import Showing
from bt_studio.recordings.watch_form import tree_selects
from bt_studio.recordings.watching import TreeShowing, choose_individual, choose_tree, project_for
from bt_studio.runs.models import Run
from simulation.errors import InputError
from simulation.files import MAX_FILE_BYTES
from simulation.games import game_names

_PAGE_SIZE = 50


@require_safe
def recording_list(request: HttpRequest) -> HttpResponse:
    recordings = listed(Recording.objects.defer("packed"), request.user)
    game = next((name for name in game_names() if name == request.GET.get("game")), "")
    counts = dict(recordings.order_by().values_list("game").annotate(Count("pk")))
    shown = recordings.filter(game=game) if game else recordings
    context = {
        "game": game,
        "counts": [(name, counts.get(name, 0)) for name in game_names()],
        "total": sum(counts.values()),
        "examples": [each for each in listed_examples() if game in ("", each["game"])],
        "page": Paginator(shown, _PAGE_SIZE).get_page(request.GET.get("page")),
        "writable": can_write_here(request.user),
        "offers": [offer._asdict() for offer in offers(current_project(request.user))],
        "max_bytes": MAX_FILE_BYTES,
    }
    return render(request, "recordings/list.html", context)


@require_safe
@points_to_bin(Recording)
def recording_detail(request: HttpRequest, pk: int) -> HttpResponse:
    recording = get_visible(Recording.objects.all(), request.user, pk)
    context = {
        "recording": recording,
        "can_write": can_write(request.user, recording.project_id),
        "has_actions_csv": actions_csv(recording) is not None,
        "timeline_players": recording.timelines.values_list("player", flat=True),
        "socket": f"/ws/recordings/{pk}/",
        "link": request.path,
        "subject": f"recording={pk}",
    }
    return render(request, "recordings/detail.html", context)


@require_safe
@points_to_bin(Run)
def watch(request: HttpRequest, pk: int) -> HttpResponse:
    run = get_visible(Run.objects.all(), request.user, pk)
    try:
        showing = choose_individual(run, request.GET.dict())
    except InputError as error:
        return _cannot_watch(request, error, run)
    context = {"run": run, "subject": f"run={pk}&{showing.query}", "nav_section": "runs"}
    return render(request, "recordings/watch.html", context | _shown(request, showing, f"runs/{pk}"))


@require_safe
def watch_download(request: HttpRequest, pk: int) -> HttpResponse:
    run = get_visible(Run.objects.all(), request.user, pk)
    try:
        showing = choose_individual(run, request.GET.dict())
        return download_response(showing.play(), showing.name)
    except InputError as error:
        return _cannot_watch(request, error, run)


@require_safe
def watch_tree(request: HttpRequest) -> HttpResponse:
    try:
        showing = _tree_showing(request)
    except InputError as error:
        return _cannot_watch(request, error)
    context = {"selects": tree_selects(showing), "subject": showing.query, "nav_section": "trees"}
    shown = _shown(request, showing, f"projects/{showing.project_id}")
    return render(request, "recordings/watch_tree.html", context | shown)


@require_safe
def watch_tree_download(request: HttpRequest) -> HttpResponse:
    try:
        showing = _tree_showing(request)
        return download_response(showing.play(), showing.name)
    except InputError as error:
        return _cannot_watch(request, error)


def _tree_showing(request: HttpRequest) -> TreeShowing:
    return choose_tree(project_for(request.user, request.GET.dict()), request.GET.dict())


def _shown(request: HttpRequest, showing: Showing, owner_path: str) -> dict[str, object]:
    return {
        "showing": showing,
        "socket": f"/ws/{owner_path}/watch/?{showing.query}",
        "link": f"{request.path}?{showing.query}",
        "can_save": can_write(request.user, showing.project_id),
    }


def _cannot_watch(request: HttpRequest, error: InputError, run: Run | None = None) -> HttpResponse:
    context = {"run": run, "error": error, "nav_section": "runs" if run else "trees"}
    return render(request, "recordings/cannot_watch.html", context, status=400)
