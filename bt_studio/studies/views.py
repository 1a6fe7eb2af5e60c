from collections import Counter
from collections.abc import Sequence

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from bt_studio.cluster.models import Worker
from bt_studio.projects.access import can_write, can_write_here, default_project, get_visible, listed
from bt_studio.projects.pointing import points_to_bin
from bt_studio.studies.estimates import seconds_left
from bt_studio.studies.models import Study
from bt_studio.studies.results import extended_note
from evolution.methods import DEFAULT_METHOD, METHODS
from evolution.studies.catalogue import EXPERIMENTS, PRESETS
from evolution.studies.design import Cell
from evolution.studies.grid import USUAL_SIZE, USUAL_TRIALS, Grid
from evolution.studies.typed import settings_offered
from simulation.game import Game
from simulation.games import game_class, game_names
from simulation.schema import Json

_PAGE_SIZE = 50


@require_safe
def study_list(request: HttpRequest) -> HttpResponse:
    page = Paginator(listed(Study.objects.counted(), request.user), _PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    context = {"page": page, "kinds": EXPERIMENTS.values(), "can_start": can_write_here(request.user)}
    return render(request, "studies/list.html", context)


@require_safe
def new_study(request: HttpRequest) -> HttpResponse:
    project = default_project(request.user)
    kind = EXPERIMENTS.get(request.GET.get("kind", ""), EXPERIMENTS[Grid.name])
    preset, names = PRESETS.get(kind.name), game_names()
    game = game_class(kind.game_for(request.GET["game"] if request.GET.get("game") in names else names[0]))
    context = {
        "kinds": EXPERIMENTS.values(),
        "kind": kind,
        "preset": preset,
        "games": [(name, game_class(name).title) for name in names],
        "game": game.name,
        "project": project,
        "methods": [(name, method.title) for name, method in METHODS.items()],
        "default_method": DEFAULT_METHOD,
        "opponents": list(game.opponents),
        "opponent": preset.opponent if preset else game.default_opponent,
        "map_sets": project.map_sets.filter(game=game.name).only("name", "project"),
        "settings": _settings_offered(game),
        "usual": USUAL_SIZE,
        "usual_trials": USUAL_TRIALS,
    }
    return render(request, "studies/new.html", context)


@require_safe
@points_to_bin(Study)
def study_detail(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_visible(Study.objects.counted(), request.user, pk)
    design, trials = study.read_design(), list(study.trials.brief())
    by_cell = [
        (cell, [each for each in trials if each.cell == place]) for place, cell in enumerate(design.cells)
    ]
    is_running = study.status == "running"
    context = {
        "study": study,
        "design": design,
        "caveats": EXPERIMENTS[design.kind].caveats(design),
        "cells": by_cell,
        "extended": extended_note(study, design),
        "faults": Counter(each.fault for each in trials if each.fault).most_common(3),
        "can_resume": study.status == "paused"
        or (is_running and (study.in_terminal or any(each.status == "paused" for each in trials))),
        "seconds_left": seconds_left(study, design, trials) if is_running else None,
        "no_worker": is_running and not study.in_terminal and not Worker.count_alive(),
        "shared": _shared_settings(design.cells),
        "can_write": can_write(request.user, study.project_id),
    }
    return render(request, "studies/detail.html", context)


def _settings_offered(game: type[Game]) -> dict[str, dict[str, tuple[str, str]]]:
    """By group and name, each setting's title and help."""
    return {
        group: {name: (field.title or name, field.description or "") for name, field in fields.items()}
        for group, fields in settings_offered(game).items()
    }


def _shared_settings(cells: Sequence[Cell]) -> dict[str, Json]:
    first, *others = (cell.settings for cell in cells)
    return {name: value for name, value in first.items() if all(each.get(name) == value for each in others)}
