"""Scoring a draft beside another tree, on the same games, while the user waits."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bt_studio.core.kernels import warm_up
from evolution.draws import unseen_seeds
from evolution.intervals import mean_interval
from evolution.repeats import Played, count_games
from simulation.errors import InputError
from simulation.evaluation import Evaluator, Job, Summary, summarise
from simulation.files import MapFile
from simulation.game import Game, Outcomes, Scenarios
from simulation.games import load_game
from simulation.schema import Json
from simulation.trees import Program, Tree, compile_tree

MAX_GAMES = 1_000
SECONDS = 1.5
MAX_STEPS_A_GAME = 50_000_000
"""A game cannot be interrupted, so its ticks times its tree's rows are held to this."""
_FIRST_ROUND = 2  # One from each side.


@dataclass(frozen=True)
class TryOut:
    tree: Summary
    beside: Summary
    difference: float
    interval: tuple[float, float] | None
    differing_games: int
    distinct: int
    repeats: int
    shortened_to: int | None


def run_trial(
    game: str,
    tree: Tree,
    beside: Tree,
    *,
    opponent: str | None,
    settings: Mapping[str, Json],
    maps: Sequence[MapFile],
    seed: int,
) -> TryOut:
    warm_up(game)
    full = load_game(game, settings, maps)
    programs = [_compiled(full, tree, "tree"), _compiled(full, beside, "beside")]
    shortened_to = _affordable_ticks(full, programs)
    played = load_game(game, {**settings, "tick_limit": shortened_to}, maps) if shortened_to else full
    scenarios = played.scenarios(unseen_seeds(seed, MAX_GAMES), opponent)
    first, second = outcomes = _play_for_a_while(played, programs, scenarios)
    count = count_games(played, [scenarios[: len(first)]], *map(Played, programs, outcomes))
    differences = first["score"] - second["score"]
    return TryOut(
        tree=summarise(played, first.repeat(count.weights)),
        beside=summarise(played, second.repeat(count.weights)),
        difference=float(differences.repeat(count.weights).mean()),
        interval=mean_interval(differences, count.weights),
        differing_games=int(np.count_nonzero(differences * count.weights)),
        distinct=count.distinct,
        repeats=count.repeats,
        shortened_to=shortened_to,
    )


def _compiled(game: Game, tree: Tree, field: str) -> Program:
    try:
        return compile_tree(tree, game.vocabulary)
    except InputError as error:
        error.field = field
        raise


def _affordable_ticks(game: Game, programs: Sequence[Program]) -> int | None:
    """A lower tick limit, if the game's own would let one game take too long."""
    affordable = MAX_STEPS_A_GAME // max(1, *(len(program.code) for program in programs))
    return affordable if affordable < game.settings.model_dump().get("tick_limit", 0) else None


def _play_for_a_while(game: Game, programs: Sequence[Program], scenarios: Scenarios) -> list[Outcomes]:
    """Rounds that double in size for as long as the next should end in time."""
    evaluator, started = Evaluator(game), time.perf_counter()
    rounds, done, size = [], 0, _FIRST_ROUND
    while size > 0:
        rounds.append(evaluator.run([Job(program, scenarios[done : done + size]) for program in programs]))
        done += size
        spent = time.perf_counter() - started
        affordable = int((SECONDS - spent) * done / spent)
        size = min(done, affordable, len(scenarios) - done) // _FIRST_ROUND * _FIRST_ROUND
    return [np.concatenate(each) for each in zip(*rounds, strict=True)]
