"""The pages that compare runs, run one again, and show the bin."""

from collections.abc import Sequence
from typing import cast

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import Case, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from bt_studio.history.comparing import Side, chosen_sides, comparison
from bt_studio.history.forms import AgainForm
from bt_studio.history.repeating import run_again
from bt_studio.history.serializers import ComparisonSerializer
from bt_studio.maps.templatetags.games import game_title
from bt_studio.projects import bin as the_bin
from bt_studio.projects.access import (
    can_write_here,
    current_project,
    get_visible,
    listed,
    require_write,
    work_in,
)
from bt_studio.projects.pointing import points_to_bin
from bt_studio.runs.filters import filtered
from bt_studio.runs.forms import add_input_error
from bt_studio.runs.listing import MOST_COMPARED
from bt_studio.runs.models import Run
from bt_studio.trees.drafts import vocabulary_of
from simulation.errors import InputError

_BINNED_PER_PAGE = 50
_SUGGESTIONS = 6


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    try:
        sides = chosen_sides(request.user, ",".join(request.GET.getlist("runs")))
    except (InputError, Http404) as error:
        status = 404 if isinstance(error, Http404) else 400
        return render(
            request, "history/cannot_compare.html", {"error": error, "nav_section": "runs"}, status=status
        )
    if sides:
        work_in(request.user, sides[0].run.project_id)
    ids = [side.run.pk for side in sides]
    compared = comparison(sides)
    for row, pk in zip(compared["runs"], ids, strict=True):
        others = [each for each in ids if each != pk]
        row.update(without=_joined(others), as_reference=_joined([pk, *others]))
    games = {side.run.game for side in sides}
    context = {
        **compared,
        "nav_section": "runs",
        "ids": _joined(ids),
        "is_full": len(ids) == MOST_COMPARED,
        "not_comparable": [row for row in compared["runs"] if row["obstacles"]],
        "suggestions": [(run, _joined([*ids, run.pk])) for run in _suggestions(request, sides)],
        "page_data": {
            **ComparisonSerializer(compared).data,
            "vocabularies": {game: vocabulary_of(game).describe() for game in games},
            "scales": {side.run.pk: _scales(side.run) for side in sides},
        },
    }
    return render(request, "history/compare.html", context)


def _scales(run: Run) -> dict[str, str]:
    """The names of the axes for its scores in play and for its curves."""
    title = game_title(run.game)
    return {"score": title, "fitness": f"{title}, similarity" if run.mimics else title}


def _joined(ids: Sequence[int]) -> str:
    return ",".join(map(str, ids))


def _suggestions(request: HttpRequest, sides: Sequence[Side]) -> list[Run]:
    """What a search finds or, without one, the reference's family and then its like, newest first."""
    runs = listed(Run.objects.all(), request.user).exclude(pk__in=[side.run.pk for side in sides])
    search = request.GET.get("q", "")
    found = filtered(runs, {"q": search, "trials": "with" if search else ""}).qs
    if sides:
        first = sides[0].run
        likeness = Case(
            When(pk=first.parent_id, then=0),
            When(parent=first, then=0),
            When(game=first.game, opponent=first.opponent, mimics=first.mimics, then=1),
            When(game=first.game, then=2),
            default=3,
        )
        found = found.order_by(likeness, "-id")
    return Run.objects.light().in_order(found.values_list("pk", flat=True)[:_SUGGESTIONS])


@require_http_methods(["GET", "HEAD", "POST"])
@points_to_bin(Run)
def again(request: HttpRequest, pk: int) -> HttpResponse:
    run = get_visible(Run.objects.all(), request.user, pk)
    require_write(request.user, run.project_id)
    form = AgainForm(run, request.POST if request.method == "POST" else None, request.GET)
    if form.is_valid():
        try:
            return redirect(run_again(run, cast(User, request.user), **form.changes()))
        except InputError as error:
            add_input_error(form, error)
    return render(request, "history/again.html", {"run": run, "form": form, "nav_section": "runs"})


@require_safe
def bin_page(request: HttpRequest) -> HttpResponse:
    project = current_project(request.user)
    rows = the_bin.contents(lambda rows: rows.filter(project=project))
    context = {
        "page": Paginator(rows, _BINNED_PER_PAGE).get_page(request.GET.get("page")),
        "project": project,
        "can_write": can_write_here(request.user),
    }
    return render(request, "history/bin.html", context)
