"""What the mimicry experiments share. They are about the RTS's trees and players."""

import time
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from evolution.objectives.mimicking import Mimicking, Standing
from evolution.runner import Runner
from evolution.similarity import warm_up
from evolution.spec import RunSpec
from evolution.tuning.mimicry import Gameplay, game_of, mimic_spec
from evolution.variation.space import Space
from simulation.evaluation import Evaluator
from simulation.game import Game
from simulation.trees import Tree
from simulation.trees.parameters import with_defaults


class Tuned(NamedTuple):
    spec: RunSpec
    tree: Tree
    similarity: float
    untuned: float
    games: int
    seconds: float
    standing: Standing
    """The similarity, on the held-out games if there are any."""


def applies_to(game: Game) -> bool:
    return {"t_a", "t_b"} <= set(game.built_in_trees())


def with_hidden_parameters(tree: Tree, seed: int) -> Tree:
    """Random ones, for a tuner to find."""
    space = Space(tree, {})
    return with_defaults(tree, space.values(space.random(Random(seed))))


def tuned(gameplays: Sequence[Gameplay], **options: Any) -> Tuned:
    """A whole run, with `mimic_spec`'s options."""
    warm_up()
    spec = mimic_spec(game_of(gameplays), gameplays, **options)
    started = time.perf_counter()
    runner = Runner(spec)
    games = sum(runner.step().games for _ in range(spec.generations))
    report = runner.tuning_report()
    assert report
    assert report.training
    gain, seconds = report.training, time.perf_counter() - started
    assert isinstance(runner.objective, Mimicking)
    standing = runner.objective.standings(runner.best, Evaluator(runner.game))[0]
    return Tuned(spec, runner.best, gain.tuned, gain.untuned, games, seconds, standing)
