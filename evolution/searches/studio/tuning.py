"""CMA-ES on the weights of one structure. It goes on from generation to generation while it gains."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Any, Self, TypeVar

import numpy as np

from evolution.draws import Draws
from evolution.objective import Objective, by_tree, jobs
from evolution.searches.studio.contender import Contender
from evolution.searches.studio.race import Floats
from evolution.searches.studio.weights import Weights
from evolution.searches.tuners.strategy import Strategy
from evolution.variation.states import States
from evolution.variation.writer import Writer
from simulation.evaluation import Job
from simulation.game import Outcomes
from simulation.schema import Json
from simulation.trees import Tree, parse_text, to_text

Result = TypeVar("Result")
Playing = Generator[list[Job], Sequence[Outcomes], Result]
"""A computation that yields the jobs of each round, and is sent their outcomes."""

_MOST_MISSES, _LONGEST = 3, 9
"""Generations without a gain, and in all."""
_CATCHING_UP = 8
"""A gain counts if so many like it would reach the best tree."""
_NARROWING, _LATE_GAMES = 0.97, 6
_SHRINKING = 0.5
_SHARE_OF_PAST = 0.6
_ORIGIN = "tuning"
_WIDTH = 200
"""Of the strategy's unit cube, in the weights' own units. So its bounds are never felt."""
_MOST_STEPS = 32
_SIMPLER = ((3, 0), (2, 0.05), (2, 0.15), (1, 0.1))
"""The digits and the least effect of a term, in each form in which the result enters the race."""


@dataclass
class Tuning:
    weights: Weights
    strategy: Strategy
    size: int
    games: int
    """That each sample plays. It rises, since late gains are small beside the noise."""
    age: int = 0
    misses: int = 0
    record: float | None = None
    past: tuple[int, float, float] = (0, 0, 0)
    """The games, total score and total merit that its next result inherits, being much like the last."""
    bar: float = -inf
    """The merit of the tree that it starts from. Its first step shrinks until a sample does as well."""

    @classmethod
    def of(cls, weights: Weights, size: int, games: int, step: float, bar: float) -> Self:
        centre = np.full(len(weights.steps), 0.5)
        strategy = Strategy(weights, size, centre, np.full(len(centre), step / _WIDTH))
        return cls(weights, strategy, size, games, bar=bar)

    def advance(self, objective: Objective[Any], draws: Draws, budget: int) -> Playing[list[Contender]]:
        """Spend about `budget` games. Gives the strategy's mean, and then simpler forms of it."""
        random, (best, luckiest) = draws.random("tuning"), (-inf, self.strategy.mean)
        for step in range(min(max(budget // (self.size * self.games), 1), _MOST_STEPS)):
            own = Draws(random.getrandbits(48), draws.generation * _MOST_STEPS + step)
            trials = objective.trials(own, max(self.games, len(objective.fixtures.opponents)))
            points, raw = self.strategy.ask(random.getrandbits(32))
            outcomes = yield jobs([objective.game.compiled(self._tree(each)) for each in points], trials)
            merits = [objective.each_game(played)[1] for played in by_tree(outcomes, len(trials))]
            means = [float(each.mean()) for each in merits]
            if max(means) > best:
                best, luckiest = max(means), points[int(np.argmax(means))]
            if max(means) < self.bar:
                self.strategy.narrow(_SHRINKING)
                continue
            self.bar = -inf
            self.strategy.tell(raw, means)
            self.strategy.narrow(_NARROWING if self.games >= _LATE_GAMES else 1)
        self.bar = -inf
        mean, *simpler = (self._tree(self.strategy.mean, *form) for form in _SIMPLER)
        simpler.append(self._tree(luckiest))
        return [
            Contender(mean, (), _ORIGIN, 0, *self.past),
            *(Contender(each, (), _ORIGIN) for each in simpler),
        ]

    def judge(self, result: Contender, best: float, error: float, most_games: int) -> bool:
        """Take how its result did in the race, beside the best tree's mean. Gives whether to go on."""
        mean = result.mean
        gained = self.record is None or mean - self.record > max(best - mean, 0) / _CATCHING_UP
        self.misses = 0 if gained else self.misses + 1
        self.record = mean if gained or self.record is None else (mean + self.record) / 2
        self.age, self.games = self.age + 1, max(min(self.games + 1, most_games), self.games)
        if not gained or self.past[0]:
            kept = result.with_record_of(result, _SHARE_OF_PAST)
            self.past = kept.games, kept.total_score, kept.total_merit
        is_outrun = not gained and best - mean > 4 * error
        return not is_outrun and self.misses < _MOST_MISSES and self.age < _LONGEST

    def state(self) -> Json:
        weights = self.weights
        return {
            "tree": to_text(weights.tree),
            "states": weights.writer.states.rows.tolist(),
            "keys": weights.keys,
            "strategy": self.strategy.state(),
            "counts": [self.size, self.games, self.age, self.misses, self.record, self.past],
        }

    @classmethod
    def restored(cls, state: Json, writer: Writer) -> Self:
        states = States(list(writer.states.keys.values()), state["states"])
        weights = Weights(parse_text(state["tree"]), replace(writer, states=states), state["keys"])
        return cls(
            weights, Strategy.restored(weights, state["counts"][0], state["strategy"]), *state["counts"]
        )

    def _tree(self, point: Floats, *form: Any) -> Tree:
        return self.weights.at((point - 0.5) * _WIDTH, *form)
