from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from bt_studio.maps.models import MapSet
from bt_studio.projects.access import can_write, get_visible, projects_of, visible
from bt_studio.recordings.files import download_response
from bt_studio.recordings.models import Recording
from bt_studio.recordings.watching import choose
from bt_studio.runs.models import Run
from simulation.errors import InputError
from simulation.files import MAX_FILE_BYTES

_PAGE_SIZE = 50


@require_safe
def recording_list(request: HttpRequest) -> HttpResponse:
    recordings = visible(Recording.objects.select_related("project").defer("packed"), request.user)
    writable = [project for project in projects_of(request.user) if can_write(request.user, project)]
    context = {
        "page": Paginator(recordings, _PAGE_SIZE).get_page(request.GET.get("page")),
        "writable": writable,
        "map_sets": MapSet.objects.filter(project__in=writable).defer("files"),
        "max_bytes": MAX_FILE_BYTES,
    }
    return render(request, "recordings/list.html", context)


@require_safe
def recording_detail(request: HttpRequest, pk: int) -> HttpResponse:
    recording = get_visible(Recording.objects.defer("packed"), request.user, pk)
    context = {"recording": recording, "socket": f"/ws/recordings/{pk}/", "link": request.path}
    return render(request, "recordings/detail.html", context)


@require_safe
def watch(request: HttpRequest, pk: int) -> HttpResponse:
    run = get_visible(Run.objects.all(), request.user, pk)
    try:
        showing = choose(run, request.GET.dict())
    except InputError as error:
        return _cannot_watch(request, run, error)
    context = {
        "run": run,
        "showing": showing,
        "socket": f"/ws/runs/{pk}/watch/?{showing.query}",
        "link": f"{request.path}?{showing.query}",
        "can_save": can_write(request.user, run.project_id),
    }
    return render(request, "recordings/watch.html", context)


@require_safe
def watch_download(request: HttpRequest, pk: int) -> HttpResponse:
    run = get_visible(Run.objects.all(), request.user, pk)
    try:
        showing = choose(run, request.GET.dict())
    except InputError as error:
        return _cannot_watch(request, run, error)
    return download_response(showing.play(), showing.name)


def _cannot_watch(request: HttpRequest, run: Run, error: InputError) -> HttpResponse:
    return render(request, "recordings/cannot_watch.html", {"run": run, "error": error}, status=400)
