"""What one game says about a tree's likeness to a source: its worth, and clues to where better trees lie."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from evolution.similarity import compare, length_penalty
from simulation.conduct import Conduct, MatchableStyle
from simulation.evaluation import Details
from simulation.game import OUTCOME, Game, ListedPlayer, Outcomes, Scenarios, Timeline
from simulation.trees import Program

Floats = NDArray[np.float64]

GUIDE, STYLE_COST, RESIDUALS = 0, 1, slice(2, None)
"""The parts of a game's details. The residuals say by how much the tree is above the source, by period."""

_PERIODS = 30
_ACTION_PERIODS = 10
_EXACT = 1e-6  # Distances below this count as none.
_GUIDE_WEIGHT, _STYLE_GUIDE_WEIGHT = 0.3, 0.7  # Of the fitness, beside the opening.
_MIX_WEIGHT = 0.3
_MIX_SLACK, _STEEP_MIX_WEIGHT = 0.06, 0.8  # Beyond it, the mix is plainly another.
_PLACES_WEIGHT = 0.1
_NEAR = 3  # Places closer than this count partly as one.
_HALF_CREDIT_TICKS = 2


class TimelineJudge:
    """The paper's metric. Its guide mostly rewards an exact opening, since all else follows from that."""

    def __init__(self, context: Timeline, ticks: int, number: int) -> None:
        self.number = number
        self._context, self._ticks = context, ticks
        ranges = np.ptp(context, axis=0)
        self._scales = 1 / np.where(ranges, ranges, 1)
        self._starts = np.unique(np.arange(_PERIODS) * len(context) // _PERIODS)
        self._lengths = np.diff(self._starts, append=len(context))[:, None]

    def __call__(self, game: Game, program: Program, scenarios: Scenarios) -> tuple[Outcomes, Details]:
        outcomes, (timeline,) = game.play_with_timelines(program, scenarios)
        similarity, opening, residuals = self._judged(timeline, int(outcomes["ticks"][0]))
        outcomes["score"] = similarity
        guide = opening - _GUIDE_WEIGHT * np.log(_EXACT + 1 - similarity)
        return outcomes, [np.concatenate([[guide, 0], residuals])]

    def _judged(self, timeline: Timeline, ticks: int) -> tuple[float, float, Floats]:
        similarity = similarity_of(self._context, self._ticks, timeline, ticks)
        played = min(len(timeline), len(self._context))
        gaps = np.empty_like(self._context)
        gaps[:played], gaps[played:] = timeline[:played], timeline[played - 1] if played else 0
        gaps -= self._context
        gaps *= self._scales
        residuals = np.add.reduceat(gaps, self._starts) / self._lengths
        gaps[played:] = 1
        so_far = np.cumsum(np.abs(gaps, out=gaps))[gaps.shape[1] - 1 :: gaps.shape[1]] / gaps.size
        return similarity, -np.log(_EXACT + so_far).mean(), residuals.ravel()


class Overlaps(NamedTuple):
    """What two players have in common, each from 0 to 1."""

    actions: float
    places: float


class RecordedPlayer:
    """A source whose actions are known. It is replayed only when needed, which may compile the game."""

    def __init__(
        self, game: Game, player: ListedPlayer, scenario: Scenarios, spread: Callable[[int], Floats]
    ) -> None:
        """`spread` is `spread_on` in this game. Sources share its large results."""
        self._game, self.player, self.scenario, self._spread = game, player, scenario, spread
        self.style = cast(MatchableStyle, game.style)

    @cached_property
    def conduct(self) -> Conduct:
        return self.style.play(self._game, self.player, self.scenario)[2]

    def mix_overlap(self, counts: NDArray[np.int64]) -> float:
        """With that many actions of each type."""
        return _overlap(self.counts(self.conduct), counts)

    def overlaps(self, other: Conduct) -> Overlaps:
        """With a game on the same map."""
        places = _overlap(self._places, self._blurred(other.visits))
        return Overlaps(self.mix_overlap(self.counts(other)), places)

    def counts(self, conduct: Conduct) -> NDArray[np.int64]:
        return np.bincount(conduct.types, minlength=len(self.style.actions))

    def made_by(self, conduct: Conduct, ticks: int, periods: int) -> NDArray[np.int64]:
        """The actions of each type so far, at the end of each of equal periods of that many ticks."""
        kinds = len(self.style.actions)
        cells = conduct.ticks.astype(np.int64) * periods // ticks * kinds + conduct.types
        counts = np.bincount(cells, minlength=periods * kinds)[: periods * kinds]
        return counts.reshape(periods, kinds).cumsum(axis=0)

    @cached_property
    def _places(self) -> Floats:
        return self._blurred(self.conduct.visits)

    def _blurred(self, visits: Floats) -> Floats:
        spread, visited = self._spread(int(self.scenario.games["map"][0])), visits.nonzero()[0]
        return np.asarray(np.einsum("i,ij", visits[visited], spread[visited]))


class StyleJudge(TimelineJudge):
    """The score is still the paper's metric. Another mix of actions, or other places, add a cost."""

    def __init__(self, context: Timeline, ticks: int, number: int, source: RecordedPlayer) -> None:
        super().__init__(context, ticks, number)
        self._source = source

    def __call__(self, game: Game, program: Program, scenarios: Scenarios) -> tuple[Outcomes, Details]:
        outcomes, timeline, conduct = self._source.style.play(game, program, scenarios)
        similarity, opening, residuals = self._judged(timeline, int(outcomes["ticks"][0]))
        outcomes["score"] = similarity
        shared = self._source.overlaps(conduct)
        apart = 1 - shared.actions
        cost = _MIX_WEIGHT * min(apart, _MIX_SLACK) + _STEEP_MIX_WEIGHT * max(apart - _MIX_SLACK, 0)
        cost += _PLACES_WEIGHT * (1 - shared.places)
        guide = opening - _STYLE_GUIDE_WEIGHT * np.log(_EXACT + 1 - similarity + cost)
        surplus = self._source.made_by(conduct, self._ticks, _ACTION_PERIODS) - self._made
        return outcomes, [
            np.concatenate([[guide, cost], residuals, (surplus / (1 + self._made[-1])).ravel()])
        ]

    @cached_property
    def _made(self) -> NDArray[np.int64]:
        return self._source.made_by(self._source.conduct, self._ticks, _ACTION_PERIODS)


class GuessJudge:
    """The tree only watches. The details are its error at each action, and add up to between 0 and 1."""

    def __init__(self, source: RecordedPlayer, ticks: int, number: int) -> None:
        self.number = number
        self._source, self._ticks = source, ticks

    def __call__(self, game: Game, program: Program, scenarios: Scenarios) -> tuple[Outcomes, Details]:
        agreement, lateness = self._source.style.guesses(game, program, self._source.player, scenarios)
        timing = 1 / (1 + np.abs(lateness) / _HALF_CREDIT_TICKS)
        impatience = np.maximum(-lateness, 0) / self._ticks  # A long wait is one action, but much of a game.
        errors = ((2 - agreement - timing) / len(agreement) + impatience) / 3
        return np.array([(1 - errors.sum(), self._ticks, 0, 0)], OUTCOME), [errors]


def similarity_of(context: Timeline, context_ticks: int, evaluated: Timeline, ticks: int) -> float:
    """The paper's equation 2."""
    return compare(context, evaluated).value - length_penalty(context_ticks, ticks)


def _overlap(first: NDArray[np.generic], second: NDArray[np.generic]) -> float:
    """Of two histograms, each taken as shares. Two empty ones are alike."""
    if not (first.any() and second.any()):
        return float(first.any() == second.any())
    return float(1 - np.abs(first / first.sum() - second / second.sum()).sum() / 2)


def spread_on(game: Game, map_index: int) -> Floats:
    """How a visit to each place is shared among those near it."""
    points = cast(MatchableStyle, game.style).points(game, map_index)
    nearness = np.maximum(_NEAR - np.linalg.norm(points[:, None] - points, axis=2), 0)
    return np.asarray(nearness / nearness.sum(axis=1, keepdims=True))
