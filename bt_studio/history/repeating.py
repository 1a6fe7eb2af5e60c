"""A new run like an old one: run again with changes, or forked from one of its generations.

It is built from the old run's own copies of maps, trees and gameplays, so it needs nothing from the library.
"""

from collections.abc import Collection, Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.text import Truncator

from bt_studio.mimicry.ghosts import ghost_data, start_named_run
from bt_studio.mimicry.models import SourceGame
from bt_studio.runs.models import Run
from bt_studio.runs.services import LONGEST_NAME, unused_name
from evolution.methods import SEARCHES, searches_for
from evolution.objective import Task
from evolution.objectives.likeness import Timelines, default_tree_name
from evolution.objectives.registry import OBJECTIVES
from evolution.objectives.score import Scoring
from evolution.objectives.self_play import SelfPlaying
from evolution.objectives.weakness import Countering
from evolution.rivals import SELF, split_names
from evolution.search import SearchSettings
from evolution.settings import Settings
from evolution.spec import RunSpec
from evolution.tuning.mimicry import RECORDED_OPPONENT
from simulation.errors import InputError, known_name
from simulation.games import game_class
from simulation.schema import Json
from simulation.trees import parse_text, to_text
from simulation.trees.parameters import parameters_of


@transaction.atomic
def run_again(
    parent: Run,
    user: User,
    *,
    name: str = "",
    ghost: str | None = None,
    generation: int | None = None,
    **changes: Any,
) -> Run:
    """The form and the API both come here. `changes` are `_changed_spec`'s."""
    spec = _changed_spec(parent, generation, **changes)
    if ghost and not parent.mimics:
        raise InputError("only a run that mimics makes a ghost player", field="ghost")
    how = f", from generation {generation}" if generation else ", again"
    stem = parent.name.removesuffix(how)
    name = name or unused_name(parent.project, Truncator(stem).chars(LONGEST_NAME - len(how)) + how)
    child = start_named_run(parent.project, spec, ghost or ghost_name(parent), name, user=user)
    origin = {"parent": parent, "forked_at": generation, "maps": parent.maps, "map_set": parent.map_set_id}
    Run.objects.filter(pk=child.pk).update(**origin)
    SourceGame.objects.bulk_create(
        SourceGame(run=child, number=each.number, packed=each.packed) for each in parent.source_games.all()
    )
    child.refresh_from_db()
    return child


def ghost_name(run: Run) -> str | None:
    ghost = ghost_data(run)
    return str(ghost["name"]) if ghost else None


def methods_for(spec: RunSpec) -> Collection[str]:
    """Those that suit its objective. A tuner also needs a tree to tune."""
    suited = searches_for(spec.objective).items()
    return [name for name, search in suited if not search.tunes or starting_trees(spec, name)[0]]


def opponent_of(spec: RunSpec) -> str:
    """Whom it really plays. Version 0.1.0 could label a repeat with an opponent that it never met."""
    sources = spec.task.sources if isinstance(spec.task, Timelines) else ()
    return RECORDED_OPPONENT if any(each.opponent_actions is not None for each in sources) else spec.opponent


def starting_trees(spec: RunSpec, method: str) -> tuple[tuple[str, ...], str]:
    """Their texts and name. A tuner needs one tree with parameters, which few other methods can breed."""
    game, tunes = game_class(spec.game), SEARCHES[method].tunes
    if not tunes:
        holds_tempo = isinstance(spec.task, Timelines) and spec.task.tempo
        return ((), "") if spec.search.tunes and not holds_tempo else (spec.seed_trees, spec.tree_name)
    if len(spec.seed_trees) == 1 and parameters_of(parse_text(spec.seed_trees[0])):
        return spec.seed_trees, spec.tree_name
    built_in = game.built_in_trees()
    names = (name for name in (default_tree_name(game), *built_in) if parameters_of(built_in[name]))
    return next((((to_text(built_in[name]),), name) for name in names), ((), ""))


def kept_settings(spec: RunSpec, method: str) -> dict[str, Json]:
    """Another method keeps the game's settings, the goal and the limits. One of a kind keeps the size too."""
    own, search = spec.method_settings | spec.objective_settings, SEARCHES[method]
    most = spec.search_settings().with_most_generations().generations
    if spec.finish_at:
        own["generations"] = spec.finish_at
    elif search.runs_on_a_budget and spec.stop.has_budget and spec.generations == most:
        del own["generations"]  # A mere cap, which is worked out afresh.
    if method != spec.method:
        game = game_class(spec.game)
        by_method = {*search.defaults_for(game), *spec.search.defaults_for(game)}
        size = SearchSettings.model_fields if search.tunes == spec.search.tunes else ()
        kept = {*size, *(spec.objective_settings.keys() - by_method)}
        own = {name: value for name, value in own.items() if name in kept}
    stop = spec.stop.model_dump()
    if spec.finish_at and (spec.stop.stop_generations or 0) > spec.finish_at:
        stop["stop_generations"] = None  # It could never fire.
    return own | spec.game_settings | stop


def fixed_rules(run: Run) -> Collection[str]:
    """The game's settings, where recordings decided them."""
    return game_class(run.game).Settings.model_fields if run.source_games.exists() else ()


def _changed_spec(
    run: Run,
    generation: int | None,
    *,
    method: str | None = None,
    opponent: str | None = None,
    seed: int | None = None,
    settings: Mapping[str, Json] | None = None,
) -> RunSpec:
    """What is not given stays. A setting that is None is off, or else has its default."""
    spec, game = run.read_spec(), game_class(run.game)
    method = known_name("method", method or spec.method, methods_for(spec), field="method")
    merged = kept_settings(spec, method) | {name.lower(): value for name, value in (settings or {}).items()}
    off = type(spec.stop)().model_dump()
    chosen = {name: off.get(name) if value is None else value for name, value in merged.items()}
    chosen = {name: value for name, value in chosen.items() if value is not None or name in off}
    keeps_opponent = not opponent or opponent == opponent_of(spec)
    task = spec.task if keeps_opponent else _task_against(spec.task, opponent)
    objective = OBJECTIVES[task.objective]
    if objective is not spec.objective:  # The old one's own settings go with it.
        left = spec.objective_settings.keys() - objective.Settings.model_fields.keys()
        chosen = {name: value for name, value in chosen.items() if name not in left}
    settled, tunes = Settings.settled(game, method, objective, chosen), SEARCHES[method].tunes
    for name in fixed_rules(run):
        if name in spec.game_settings and settled.game[name] != spec.game_settings[name]:
            raise InputError("is a rule of the game, which the recordings decide", field=name)
    trees, tree_name = starting_trees(spec, method)
    if generation:
        trees, tree_name = (
            _fittest(run, generation, 1 if tunes else settled.method["population"]),
            spec.tree_name,
        )
    changed = RunSpec.build(
        game=spec.game,
        method=method,
        opponent=spec.rivals if keeps_opponent else opponent,
        seed=spec.seed if seed is None else seed,
        settings=chosen,
        maps=spec.maps,
        test_maps=spec.test_maps,
        seed_trees=trees,
        tree_name=tree_name,
        limits=spec.limits if tunes else None,
        task=task,
    )
    return changed.model_copy(update={"opponent": opponent_of(spec)}) if keeps_opponent else changed


def _task_against(task: Task, opponent: str | None) -> Task:
    """For a run that changes its opponent."""
    if isinstance(task, Scoring | SelfPlaying | Countering):
        return SelfPlaying() if SELF.name in split_names((opponent or "").casefold()) else Scoring()
    if not isinstance(task, Timelines):
        return task
    sources = tuple(each.model_copy(update={"opponent_actions": None}) for each in task.sources)
    return task.model_copy(update={"sources": sources})


def _fittest(run: Run, generation: int, count: int) -> tuple[str, ...]:
    row = run.generations.filter(number=generation).first() if generation <= run.generations_done else None
    if row is None:
        raise InputError(f"the run has {run.generations_done:,} generations", field="generation")
    packed = row.read()
    return tuple(to_text(packed.tree(position)) for position in packed.bred[:count])
