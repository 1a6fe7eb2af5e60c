"""Listing and starting runs in the API."""

from collections.abc import Callable
from typing import Any, cast

from django.contrib.auth.models import User
from django.db.models import QuerySet
from rest_framework import mixins

from bt_studio.maps.services import find_map_set
from bt_studio.projects.rest import ProjectViewSet
from bt_studio.runs.filters import RunFilter, ids_of
from bt_studio.runs.models import Run
from bt_studio.runs.opponents import find_rivals
from bt_studio.runs.seeding import find_trees, latest_of, remember_seeds, seed_arguments
from bt_studio.runs.services import start_run
from evolution.spec import RunSpec
from simulation.games import load_game


def start_asked(given: dict[str, Any], user: User, build: Callable[..., RunSpec]) -> Run:
    """From a NewRunSerializer's data."""
    project, name = given.pop("project"), given.pop("name")
    map_set = find_map_set(project, given.pop("map_set"), given["game"])
    seeds = latest_of(find_trees(project, given["game"], given.pop("seed_trees")))
    maps = map_set.maps if map_set else ()
    given["opponent"] = find_rivals(project, load_game(given["game"], maps=maps), given["opponent"]) or None
    with seed_arguments(seeds) as start:
        spec = build(**given, maps=maps, **start)
    run = start_run(project, spec, user=user, name=name, map_set=map_set)
    remember_seeds(run, seeds)
    return run


class ListsRuns(mixins.ListModelMixin, ProjectViewSet[Run]):
    filterset_class = RunFilter

    def filter_queryset(self, queryset: QuerySet[Run, Any]) -> QuerySet[Run, Any]:
        """A study's trial is left out of the list, yet has its own address."""
        return super().filter_queryset(queryset) if self.action == "list" else queryset

    def paginate_queryset(self, queryset: Any) -> Any:
        if self.action != "list":
            return super().paginate_queryset(queryset)
        ids = super().paginate_queryset(cast(Any, ids_of(queryset)))
        return None if ids is None else Run.objects.light().in_order(ids)
