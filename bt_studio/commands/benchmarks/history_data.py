"""A large history, made quickly: a few real things, each copied many times with its true size."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from itertools import cycle
from random import Random
from typing import Any

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from bt_studio.arena.services import create_arena
from bt_studio.maps.services import store_map_set
from bt_studio.projects.models import Project
from bt_studio.projects.services import local_user
from bt_studio.recordings.storage import store_recording
from bt_studio.runs.models import Generation, Run, Status, Tag
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from bt_studio.studies.services import start_study
from bt_studio.trees.services import create_tree
from evolution.arena.playing import batches
from evolution.arena.spec import ArenaSpec
from evolution.spec import RunSpec
from evolution.studies.experiment import Order
from evolution.studies.grid import Grid
from simulation.game import Game
from simulation.games import game_names, load_game
from simulation.replay import record

_BATCH = 200
_TAGS = ("baseline", "keeper", "tuning", "paper", "draft")
_EVOLVED_GENERATIONS = 12


def multiply(row: Any, count: int, vary: Callable[[int], dict[str, Any]] = lambda _: {}) -> list[int]:
    """Copies of a named row, with its parts. Returns their ids."""
    model, ids = type(row), list[int]()
    values = model._base_manager.filter(pk=row.pk).values().get()
    del values["id"]
    for start in range(0, count, _BATCH):
        numbers = range(start, min(start + _BATCH, count))
        copies = [model(**values | {"name": f"{row.name[:80]} {n + 1}"} | vary(n)) for n in numbers]
        with transaction.atomic():
            made = [each.pk for each in model._base_manager.bulk_create(copies)]
            for relation in model._meta.related_objects:
                if relation.related_name in ("state", "generations", "versions", "timelines", "trials"):
                    _copy_children(relation.field, row, made)
        ids += made
    return ids


def _copy_children(link: Any, original: Model, copies: Sequence[int]) -> None:
    child, quote = link.model._meta, connection.ops.quote_name
    columns = [quote(each.column) for each in child.concrete_fields if not each.unique and each != link]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(child.db_table)} ({quote(link.column)}, {', '.join(columns)}) "
            f"SELECT %s, {', '.join(columns)} FROM {quote(child.db_table)} WHERE {quote(link.column)} = %s",
            [(copy, original.pk) for copy in copies],
        )


def evolved(project: Project, game: Game, method: str, **settings: int) -> Run:
    spec = RunSpec.build(game=game.name, method=method, settings={"games": 1, **settings}, maps=game.maps)
    return run_in_terminal(start_run(project, spec, user=local_user(), in_terminal=True), lambda _: None)


def add_many_runs(original: Run, count: int) -> None:
    """They differ in all that the list filters and sorts by."""
    random, now = Random(original.pk), timezone.now()
    statuses = [Status.FINISHED] * 17 + [Status.PAUSED, Status.CANCELLED, Status.FAILED]

    def vary(_: int) -> dict[str, Any]:
        return {
            "status": random.choice(statuses),
            "score": (original.score or 1) * random.uniform(0.5, 1.5),
            "starred": random.random() < 0.05,
            "notes": random.choice(["", "", "", "Worth another try with more games."]),
            "settings": original.settings | {"games": random.choice([10, 20, 50, 100])},
            "binned_at": now - timedelta(hours=1) if random.random() < 0.02 else None,
        }

    ids = multiply(original, count, vary)
    Tag.objects.bulk_create(Tag(run_id=pk, name=name) for pk in ids for name in random.sample(_TAGS, pk % 3))


def add_library(project: Project, game: Game, count: int) -> list[str]:
    """`count` trees, recordings, arenas and studies, and some map sets. Returns a page of each kind."""
    user, baseline = local_user(), game.load_tree(game.baseline)
    duel = next(each for each in map(load_game, game_names()) if each.is_duel)
    spec = ArenaSpec.build(duel, list(duel.opponents)[:2])
    things = [
        create_tree(project, game.name, "tree", baseline, user),
        store_recording(project, record(game, baseline, game.scenarios([1])), "recording", user),
        create_arena(project, spec, user, played=list(batches(spec))),
        start_study(project, Grid().design(Order(game=game.name)), user, in_terminal=True),
    ]
    for thing in things:
        multiply(thing, count)
    multiply(store_map_set(project, game.name, "maps", game.maps, user), count // 25)
    return [thing.get_absolute_url() for thing in things]  # type: ignore[attr-defined]


def add_big_run(project: Project, game: Game, size: int) -> Run:
    """`size` generations of `size` individuals. A few are evolved, and the last of those then repeat."""
    run = evolved(project, game, "ebt-hc", population=size, generations=_EVOLVED_GENERATIONS)
    latest = cycle(run.generations.values()[_EVOLVED_GENERATIONS // 2 :])
    numbers = range(_EVOLVED_GENERATIONS + 1, size + 1)
    rows = (Generation(**next(latest) | {"id": None, "number": number}) for number in numbers)
    Generation.objects.bulk_create(rows, batch_size=50)
    run.generations_done = run.generations_planned = run.scored_generation = size
    run.settings["generations"] = run.state.spec["method_settings"]["generations"] = size
    run.save()
    run.state.save()
    return run
