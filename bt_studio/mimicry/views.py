"""The list of mimic runs, the two forms, and the page of a run that tunes."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from bt_studio.logs.views import listed_logs
from bt_studio.mimicry.bots import MomentChoice, mimic_runs, tuning_runs
from bt_studio.mimicry.forms import MimicForm, TuningForm
from bt_studio.mimicry.models import Ghost
from bt_studio.mimicry.panels import agreement_panel, ghost_cards, is_playable, tempo_panel
from bt_studio.mimicry.report_panel import report_panel
from bt_studio.projects.access import can_write, default_project, get_visible, listed, require_write
from bt_studio.projects.models import Project
from bt_studio.projects.pointing import points_to_bin
from bt_studio.recordings.models import Recording
from bt_studio.recordings.played_on import offers
from bt_studio.recordings.showing import Asked, Number
from bt_studio.recordings.watch_form import opponent_options
from bt_studio.recordings.watching import project_for
from bt_studio.runs.listing import list_context
from bt_studio.runs.models import Run
from bt_studio.runs.serializers import RunSerializer
from bt_studio.runs.views import detail_context, run_facts
from bt_studio.trees.versions import versions_in
from evolution.objectives.decisions.task import Learning
from evolution.objectives.likeness import Timelines
from evolution.objectives.score import goal_of
from evolution.objectives.timelines.source import Source
from simulation.errors import InputError
from simulation.files import MAX_FILE_BYTES
from simulation.game import Game
from simulation.games import load_game
from simulation.schema import Json

_LATEST_LOGS = 3


class _Origin(Asked):
    recording: Number | None = None
    library_tree: Number | None = None
    project: Number | None = None


@require_safe
def mimic_list(request: HttpRequest) -> HttpResponse:
    ghosts = ghost_cards(listed(Ghost.objects.all(), request.user))
    context = list_context(request, mimic_runs(), mimics="true") | {"ghosts": ghosts}
    context["logs"] = listed_logs(request)[:_LATEST_LOGS]
    return render(request, "mimicry/list.html", context)


@require_safe
def new_mimic(request: HttpRequest) -> HttpResponse:
    pk = _origin(request).recording
    recording = get_visible(Recording.objects.defer("packed"), request.user, pk) if pk else None
    project = recording.project if recording else _project(request)
    require_write(request.user, project)
    form = MimicForm(project, request.GET.dict(), recording)
    context = {
        "form": form,
        "offers": [each._asdict() for each in offers(project)],
        "max_bytes": MAX_FILE_BYTES,
    }
    return render(request, "mimicry/new_mimic.html", context)


@require_safe
def new_tuning(request: HttpRequest) -> HttpResponse:
    project = _project(request)
    require_write(request.user, project)
    asked = request.GET.dict()
    if latest := versions_in(project).filter(named_tree=_origin(request).library_tree).last():
        asked.setdefault("tree", f"version:{latest.pk}")
    return render(
        request, "mimicry/new_tuning.html", {"form": TuningForm(project, asked), "nav_section": "trees"}
    )


@require_safe
@points_to_bin(Run)
def mimic_detail(request: HttpRequest, pk: int) -> HttpResponse:
    return _run_page(request, mimic_runs(), pk, "mimicry/mimic.html")


@require_safe
@points_to_bin(Run)
def moment(request: HttpRequest, pk: int) -> HttpResponse:
    run = get_visible(mimic_runs(), request.user, pk)
    try:
        choice = MomentChoice.from_query(request.GET.dict())
    except InputError as error:
        raise Http404 from error
    query = urlencode(choice.model_dump(exclude_none=True))
    context = {
        "run": run,
        "socket": f"/ws/mimic/{pk}/moment/?{query}",
        "link": f"{request.path}?{query}",
        "subject": urlencode({"run": pk} | choice.model_dump(exclude={"source"}, exclude_none=True)),
        "nav_section": "mimicry",
    }
    return render(request, "mimicry/moment.html", context)


@require_safe
@points_to_bin(Run)
def tuning_detail(request: HttpRequest, pk: int) -> HttpResponse:
    return _run_page(request, tuning_runs(), pk, "mimicry/tuned.html")


def _origin(request: HttpRequest) -> _Origin:
    try:
        return _Origin.from_query(request.GET.dict())
    except InputError as error:
        raise Http404 from error


def _project(request: HttpRequest) -> Project:
    pk = _origin(request).project
    return project_for(request.user, {"project": pk}) if pk else default_project(request.user)


def _run_page(request: HttpRequest, runs: QuerySet[Run], pk: int, template: str) -> HttpResponse:
    run = get_visible(runs, request.user, pk)
    spec, game = run.read_spec(), load_game(run.game)
    panels = {"ghost": Ghost.objects.filter(run=run).first(), "ghost_report": report_panel(run, game)}
    if isinstance(spec.task, Learning):
        panels["agreement"] = agreement_panel(run, spec)
        return render(request, "mimicry/learnt.html", detail_context(request, run) | panels)
    task = spec.task if isinstance(spec.task, Timelines) else None
    sources = task.sources if task else ()
    context = {
        **panels,
        "tempo": task and task.tempo and tempo_panel(task.tempo, game),
        "run": run,
        "game": game,
        "sources": sources,
        "tuned_tree": spec.search.tunes and spec.tree_name,
        "can_write": can_write(request.user, run.project_id),
        "facts": run_facts(run, game),
        "opponents": opponent_options(run.project_id, game),
        "playable": is_playable(game),
        "nav_section": "mimicry" if run.mimics else "runs",
        "page_data": _page_data(run, sources, game),
    }
    return render(request, template, context)


def _page_data(run: Run, sources: Sequence[Source], game: Game) -> Json:
    replayable = set(run.source_games.values_list("number", flat=True))
    return {
        "run": RunSerializer(run).data,
        "api": f"/api/{'mimic' if run.mimics else 'tune'}/{run.pk}/",
        "goal": "similarity" if run.mimics else goal_of(run.settings),
        "features": game.features,
        "ticks_per_snapshot": game.ticks_per_snapshot,
        "ticks_per_second": game.ticks_per_second,
        "sources": [
            {"name": each.name, "side": each.side, "has_game": number in replayable}
            for number, each in enumerate(sources, start=1)
        ],
    }
