"""What the run list shows."""

from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from bt_studio.projects.access import can_write_here, current_project
from bt_studio.projects.models import Project
from bt_studio.runs import sparklines
from bt_studio.runs.conditions import unknown_setting
from bt_studio.runs.filters import ORDERINGS, filtered, ids_of
from bt_studio.runs.models import Run, Status, Tag
from bt_studio.runs.progress import Outlook, progress_of
from evolution.methods import SEARCHES
from simulation.games import game_class, game_names

RUNS_PER_PAGE = 25
MOST_COMPARED = 12
_MOST_TAGS_OFFERED = 200
_FOLDED = ("since", "until", "min_score", "max_score", "setting", "trials")
_LARGEST_FIRST = ("created", "score", "fitness", "generations", "games", "seconds")


def list_context(request: HttpRequest, runs: QuerySet[Run], **api_filters: str) -> dict[str, Any]:
    """`api_filters` ask the API for the same `runs`. A filter with a fault is shown, and left out."""
    project = current_project(request.user)
    asked = request.GET.copy()
    for name in ("project", "page"):
        asked.pop(name, None)
    found = filtered(runs.filter(project=project), asked)
    page = Paginator(ids_of(found.qs), RUNS_PER_PAGE).get_page(request.GET.get("page"))
    shown = Run.objects.light().in_order(page)
    curves, outlook = sparklines.sparklines(shown), Outlook()
    in_force = {name: str(asked[name]) for name in found.form.cleaned_data if asked.get(name)}
    trials = runs.filter(project=project, is_trial=True)
    unmet = () if shown else found.form.cleaned_data.get("setting")
    return {
        "page": page,
        "rows": [(run, curves[run.pk], outlook.waiting_for(run), progress_of(run)) for run in shown],
        "sparkline_box": f"0 0 {sparklines.WIDTH} {sparklines.HEIGHT}",
        "can_start": can_write_here(request.user),
        "filters": found.form,
        "is_filtered": bool(in_force.keys() - {"ordering"}),
        "unknown_setting": unmet and unknown_setting(runs.filter(project=project), unmet),
        "hidden_trials": not (asked.get("trials") or asked.get("study")) and trials.exists(),
        "shows_more_filters": any(asked.get(name) for name in _FOLDED),
        "sorting": _sorting(in_force.get("ordering", "-created")),
        "api_query": urlencode(in_force | api_filters | {"project": project and project.pk}),
        "most_compared": MOST_COMPARED,
    }


def _sorting(ordering: str) -> dict[str, dict[str, str]]:
    """By column, how it is sorted now and the ordering that a click on it asks for."""
    columns = {key: {"next": f"-{key}" if key in _LARGEST_FIRST else key} for key in ORDERINGS}
    key, is_descending = ordering.removeprefix("-"), ordering.startswith("-")
    now = {"now": "descending", "next": key} if is_descending else {"now": "ascending", "next": f"-{key}"}
    return columns | {key: now}


def filter_menus(request: HttpRequest) -> list[dict[str, Any]]:
    """Each holds what the address asks for, even if that is not on offer."""
    menus = []
    for name, label, options in _offers(current_project(request.user)):
        chosen = request.GET.get(name, "")
        options = options | ({chosen: chosen} if chosen and chosen not in options else {})
        menus.append({"name": name, "label": label, "options": options, "chosen": chosen})
    return menus


def _offers(project: Project | None) -> list[tuple[str, str, dict[str, str]]]:
    owners = User.objects.filter(memberships__project=project).order_by("username") if project else []
    tags = Tag.objects.filter(run__project=project, run__binned_at=None).values_list("name", flat=True)
    orders = {"-score": "Best score first", "created": "Oldest first", "name": "By name"}
    orders |= {key: f"By {key}" for key in ("game", "method", "status", "owner", "tag")}
    return [
        ("game", "Any game", {name: game_class(name).title for name in game_names()}),
        ("method", "Any method", {name: name for name in SEARCHES}),
        ("status", "Any status", dict(Status.choices)),
        ("owner", "Any owner", {each.username: each.username for each in owners}),
        ("tag", "Any tag", {name: name for name in tags.distinct()[:_MOST_TAGS_OFFERED]}),
        ("ordering", "Newest first", orders),
    ]
