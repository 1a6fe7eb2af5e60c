"""The run list, the new-run form and the run page."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from bt_studio.projects.access import can_write, default_project, get_visible
from bt_studio.projects.pointing import points_to_bin
from bt_studio.runs.forms import NewRunForm, add_input_error
from bt_studio.runs.listing import filter_menus, list_context
from bt_studio.runs.models import Run
from bt_studio.runs.opponents import SELF_HELP
from bt_studio.runs.seeding import remember_seeds
from bt_studio.runs.serializers import RunSerializer
from bt_studio.runs.services import start_run
from evolution.map_split import maps_text
from evolution.methods import SEARCHES, TUNERS
from evolution.objectives.registry import OBJECTIVES
from evolution.rivals import SELF
from evolution.stopping.settings import StopSettings
from simulation.errors import InputError, quoted
from simulation.files import MapFile
from simulation.game import Game
from simulation.games import load_game
from simulation.schema import Schema

_FIRST_RUNS = 4
"""Until a project has more, its list offers the ways to begin."""


@require_safe
def run_list(request: HttpRequest) -> HttpResponse:
    context = list_context(request, Run.objects.all())
    context["menus"] = filter_menus(request)
    context["is_new_project"] = not context["is_filtered"] and context["page"].paginator.count <= _FIRST_RUNS
    return render(request, "runs/list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def new_run(request: HttpRequest) -> HttpResponse:
    project = default_project(request.user)
    initial = request.GET.dict() | {"seed_trees": request.GET.getlist("seed_trees")}
    form = NewRunForm(project, request.POST if request.method == "POST" else None, initial)
    if (asked := request.GET.get("game")) and asked != form.initial["game"] and not form.is_bound:
        messages.warning(request, f"The game {quoted(asked)} is not installed here, or did not load.")
    if form.is_valid():
        named = {name: form.cleaned_data[name] for name in ("name", "map_set")}
        try:
            run = start_run(project, form.spec, user=cast(User, request.user), **named)
        except InputError as error:
            add_input_error(form, error)
        else:
            remember_seeds(run, form.seeds)
            return redirect(run)
    return render(request, "runs/new.html", {"form": form, "project": project})


@require_safe
@points_to_bin(Run)
def run_detail(request: HttpRequest, pk: int) -> HttpResponse:
    run = get_visible(Run.objects.all(), request.user, pk)
    if run.mimics or (run.method in TUNERS and run.objective_name == "score"):
        return redirect("mimicry:detail" if run.mimics else "tuning:detail", pk)
    return render(request, "runs/detail.html", detail_context(request, run))


def detail_context(request: HttpRequest, run: Run) -> dict[str, object]:
    game = load_game(run.game)
    return {
        "run": run,
        "game": game,
        "is_playable": game.is_duel and game.Controls is not None,
        "can_write": can_write(request.user, run.project_id),
        "facts": run_facts(run, game),
        "page_data": {
            "run": RunSerializer(run).data,
            "vocabulary": game.vocabulary.describe(),
            "baseline": game.baseline,
            "objective": run.objective_name,
            "watch_url": reverse("recordings:watch", args=[run.pk]),
        },
    }


def run_facts(run: Run, game: Game) -> list[tuple[str, object, str]]:
    """The title, value and help of everything that decides the run's history."""
    method = SEARCHES[run.method]
    declared = dict(method.Settings.model_fields)
    groups: list[type[Schema]] = [
        *(each.Settings for each in OBJECTIVES.values()),
        game.Settings,
        StopSettings,
    ]
    for group in groups:
        declared |= group.model_fields
    test_maps = [MapFile.checked(each) for each in run.state.spec["test_maps"]]
    test_names = ", ".join(each.name for each in test_maps)
    return [
        ("Method", method.title, method.help),
        ("Opponent", run.opponent, ({SELF.name: SELF_HELP} | dict(game.opponents)).get(run.opponent, "")),
        ("Maps", run.maps, ", ".join(each["name"] for each in run.state.spec["maps"])),
        *([("Test maps", maps_text(test_maps), test_names)] if test_maps else []),
        ("Seed", run.seed, ""),
        *(
            (field.title or name, run.settings[name], field.description or "")
            for name, field in declared.items()
            if name in run.settings
        ),
    ]
