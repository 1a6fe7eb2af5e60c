"""Advancing any search, a generation at a time."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import Any

from evolution.draws import Draws
from evolution.generation import Generation
from evolution.objective import Objective
from evolution.results import HeldOut, TuningReport
from evolution.spec import RunSpec
from evolution.stopping.referee import Referee, Stopping
from simulation.evaluation import Evaluator
from simulation.game import Game
from simulation.schema import Json, Schema
from simulation.trees import Tree, parse_text, to_text


class Runner:
    def __init__(
        self,
        spec: RunSpec,
        state: Json = None,
        threads: int | None = None,
        evaluator: Callable[[Game], Evaluator] | None = None,
    ) -> None:
        """A new run, or with `state` one that carries on from where `state()` was called.

        `evaluator` makes what plays the games, in place of a pool of `threads`.
        """
        self.spec = spec
        self.objective = spec.load_objective()
        self.game = self.objective.game
        self.generations_done = 0
        self._best: Tree | None = None
        self._evaluator = evaluator(self.game) if evaluator else Evaluator(self.game, threads)
        self._search = spec.new_search(self.objective)
        self._referee = Referee(spec.stop, spec.search.has_survivors, state and state["referee"])
        if state:
            self.generations_done = state["generations_done"]
            self._best = parse_text(state["best"]) if state["best"] else None
            self._search.restore(state["search"])

    @property
    def finished(self) -> bool:
        return self.stopping.reason is not None

    @property
    def stopping(self) -> Stopping:
        return self._referee.verdict(self.spec.generations, self.spec.finish_at)

    @property
    def best(self) -> Tree:
        """The fittest tree of the latest generation. Earlier records were set on other games."""
        if self._best is None:
            raise RuntimeError("no generation has been played yet")
        return self._best

    @property
    def seconds_left(self) -> float:
        """Of the time limit."""
        return 60 * (self.spec.stop.minutes or inf) - self._referee.seconds

    def spend(self, seconds: float) -> None:
        """Count time that went into a generation outside `step`."""
        self._referee.seconds += seconds

    def step(self) -> Generation:
        """Play the next generation. If this raises, carry on with a new runner from the last `state()`."""
        started = time.perf_counter()
        draws = Draws(self.spec.seed, self.generations_done)
        evaluator = self._evaluator
        games, ticks = evaluator.games_played, evaluator.ticks_played
        generation = None
        while generation is None:
            generation = self._search.tell(draws, evaluator.run(self._search.ask(draws)))
        self.generations_done += 1
        self._best = generation.best.tree
        games, ticks = evaluator.games_played - games, evaluator.ticks_played - ticks
        ages = [each.age for each in generation.individuals]
        self._referee.observe(generation.best.fitness, ages, games, time.perf_counter() - started)
        return replace(generation, games=games, ticks=ticks)

    def state(self) -> Json:
        return {
            "generations_done": self.generations_done,
            "best": self._best and to_text(self._best),
            "search": self._search.state(),
            "referee": self._referee.state(),
        }

    def test(self) -> HeldOut | None:
        """The best tree's scores in unseen games. None where scores do not matter."""
        objective, evaluator = self._testing
        return objective.test(self.best, self.spec.seed, evaluator)

    def tuning_report(self, tree: Tree | None = None) -> TuningReport | None:
        """The best tree, or another of the run, beside the one that it was made from."""
        (objective, evaluator), tree = self._testing, tree or self.best
        gains = objective.gains(tree, self._search.untuned, self.spec.seed, evaluator)
        return TuningReport(**dict(gains), parameters=self._search.parameters(tree)) if gains else None

    def report(self) -> Schema | None:
        """Whatever else the objective says of the best tree."""
        objective, evaluator = self._testing
        return self._search.report(objective, self.best, self.spec.seed, evaluator)

    @cached_property
    def _testing(self) -> tuple[Objective[Any], Evaluator]:
        if not self.spec.test_maps:
            return self.objective, self._evaluator
        objective = self.spec.load_objective(self.spec.load_test_game())
        return objective, self._evaluator.for_game(objective.game)


def spent_by(state: Json) -> dict[str, float]:
    """What a run in this state has used of each limit, with the time of a generation that was dropped."""
    spent = state["referee"] if state else {"seconds": 0, "games": 0}
    return {"minutes": spent["seconds"] / 60, "max_games": spent["games"]}
