"""A new run like an old one: run again with changes, or forked from one of its generations.

It is built from the old run's own copies of maps, trees and gameplays, so it needs nothing from the library.
"""

from collections.abc import Collection, Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.text import Truncator

from bt_studio.mimicry.models import SourceGame
from bt_studio.runs.models import Run
from bt_studio.runs.services import LONGEST_NAME, start_run, unused_name
from evolution.methods import SEARCHES, searches_for
from evolution.search import SearchSettings
from evolution.settings import Settings
from evolution.spec import RunSpec
from simulation.errors import InputError, known_name
from simulation.games import game_class
from simulation.schema import Json
from simulation.trees import to_text


def methods_for(spec: RunSpec) -> Collection[str]:
    """Those that can do the same job."""
    return [name for name, each in searches_for(spec.objective).items() if each.tunes == spec.search.tunes]


def kept_settings(spec: RunSpec, method: str) -> dict[str, Json]:
    """Another method keeps the game's settings, the limits and the size, and otherwise has its defaults."""
    own = spec.method_settings | spec.objective_settings
    if method != spec.method:
        own = {name: value for name, value in own.items() if name in SearchSettings.model_fields}
    most = spec.search_settings().with_most_generations().generations
    if SEARCHES[method].runs_on_a_budget and spec.stop.has_budget and spec.generations == most:
        del own["generations"]  # A mere cap, which is worked out afresh.
    return own | spec.game_settings | spec.stop.model_dump()


def setting_names(spec: RunSpec, method: str) -> list[str]:
    """The method's and the objective's settings, but for those that mean nothing to this run."""
    names = [*SEARCHES[method].Settings.model_fields, *spec.objective.Settings.model_fields]
    return [name for name in names if name not in spec.objective.idle_settings]


def changed_spec(
    run: Run,
    *,
    method: str | None = None,
    opponent: str | None = None,
    seed: int | None = None,
    settings: Mapping[str, Json] | None = None,
    generation: int | None = None,
) -> RunSpec:
    """What is not given stays. A setting that is None is off, or else has its default."""
    spec = run.read_spec()
    method = known_name("method", method or spec.method, methods_for(spec), field="method")
    merged = kept_settings(spec, method) | {name.lower(): value for name, value in (settings or {}).items()}
    off = type(spec.stop)().model_dump()
    chosen = {name: off.get(name) if value is None else value for name, value in merged.items()}
    maps = (*spec.maps, *spec.test_maps)
    arguments: dict[str, Any] = {
        "game": spec.game,
        "method": method,
        "opponent": spec.rivals if opponent in (None, spec.opponent) else opponent,
        "seed": spec.seed if seed is None else seed,
        "settings": {name: value for name, value in chosen.items() if value is not None or name in off},
        "maps": maps,
        "test_map_range": f"{len(spec.maps) + 1}-{len(maps)}" if spec.test_maps else None,
        "tree_name": spec.tree_name,
        "limits": spec.limits,
        "task": spec.task,
    }
    if generation is None:
        return RunSpec.build(**arguments, seed_trees=spec.seed_trees)
    settled = Settings.settled(game_class(spec.game), method, spec.objective, arguments["settings"])
    count = 1 if spec.search.tunes else settled.method["population"]
    return RunSpec.build(**arguments, seed_trees=_fittest(run, generation, count))


def _fittest(run: Run, generation: int, count: int) -> list[str]:
    row = run.generations.filter(number=generation).first() if generation <= run.generations_done else None
    if row is None:
        raise InputError(f"the run has {run.generations_done:,} generations", field="generation")
    packed = row.read()
    return [to_text(packed.tree(position)) for position in packed.ranking[:count]]


@transaction.atomic
def start_child(parent: Run, spec: RunSpec, user: User, name: str, generation: int | None) -> Run:
    how = f", from generation {generation}" if generation else ", again"
    stem = parent.name.removesuffix(how)
    name = name or unused_name(parent.project, Truncator(stem).chars(LONGEST_NAME - len(how)) + how)
    child = start_run(parent.project, spec, user=user, name=name)
    origin = {"parent": parent, "forked_at": generation, "maps": parent.maps, "map_set": parent.map_set_id}
    Run.objects.filter(pk=child.pk).update(**origin)
    SourceGame.objects.bulk_create(
        SourceGame(run=child, number=each.number, packed=each.packed) for each in parent.source_games.all()
    )
    child.refresh_from_db()
    return child
