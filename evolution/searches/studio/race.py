"""A race on shared seeds, in heats, and what it shows of each entrant."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from math import inf, isclose, nextafter, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evolution.objective import Objective, Played
from evolution.searches.studio.contender import Contender
from evolution.variation.complexity import complexity

Floats = NDArray[np.float64]

_SHARE_GOING_ON = 0.4
_CAUTION = 2
"""Standard errors taken off a mean, so that a lucky newcomer does not lead."""
_MARGIN = 1.5
"""The further standard errors by which the best of many new trees must win, to lead at once."""
_PARSIMONY = 0.004
"""What a unit of complexity costs, in standard deviations of one game."""


class Race:
    def __init__(
        self, objective: Objective[Any], field: Sequence[Contender], exempt: Collection[int]
    ) -> None:
        """Those at the positions in `exempt` run every heat."""
        self._objective, self._field, self._exempt = objective, field, exempt
        self.racing = list(range(len(field)))
        self.complexities = [complexity(each.tree) for each in field]
        self.merits: list[Floats] = [np.empty(0) for _ in field]
        self._scores = [0.0 for _ in field]
        self._heats: list[list[bytes]] = [[] for _ in field]

    def add(self, heat: Sequence[Played]) -> None:
        for position, played in zip(self.racing, heat, strict=True):
            scores, merits = self._objective.each_game(played)
            self._scores[position] += float(scores.sum())
            self.merits[position] = np.concatenate([self.merits[position], merits])
            self._heats[position].append(merits.tobytes() + self._objective.descriptors(played).tobytes())

    def narrow(self) -> None:
        """The best go on. Of those that have played alike so far, the simplest goes first."""
        rated = self._rated(self.racing)[0]
        ranking = sorted(self.racing, key=lambda n: (-rated[n].mean, self.complexities[n]))
        first_alike: dict[bytes, int] = {}
        for position in sorted(self.racing, key=self.complexities.__getitem__):
            first_alike.setdefault(b"".join(self._heats[position]), position)
        ranking.sort(key={*first_alike.values()}.__contains__, reverse=True)
        self.racing = sorted({*ranking[: max(int(len(ranking) * _SHARE_GOING_ON), 2)], *self._exempt})

    @property
    def is_flat(self) -> bool:
        """Whether the first tree has one merit in every game, and neither it nor another has done better."""
        before, first = self._field[self.racing[0]], self.merits[self.racing[0]]
        has_done_better = before.games and before.mean > first.min() and not isclose(before.mean, first.min())
        return (
            len(first) > 1
            and not has_done_better
            and all((self.merits[n] <= first.min()).all() for n in self.racing)
        )

    @property
    def is_settled(self) -> bool:
        """Whether more heats can show nothing: it is flat, and no simpler tree may do as well."""
        first, *others = self.racing
        rivals = (n for n in others if self.merits[n].min() == self.merits[first].min())
        is_proven = self._field[first].games > len(self.merits[first])
        return (
            is_proven
            and self.is_flat
            and all(self.complexities[n] >= self.complexities[first] for n in rivals)
        )

    def are_alike(self, first: int, second: int) -> bool:
        """In every heat that both ran."""
        return all(one == other for one, other in zip(self._heats[first], self._heats[second], strict=False))

    def result(self) -> tuple[list[Contender], list[float], float]:
        """The entrants with this race's games, their fitnesses, and a finalist's standard error."""
        rated, noise = self._rated(range(len(self._field)))
        field, first = list(rated.values()), self.racing[0]
        for position in self.racing:
            if self._field[first].games and self.are_alike(position, first):  # So it has the same past.
                field[position] = field[position].with_record_of(field[first])
        return field, self._untied(self._fitnesses(field, noise)), noise / sqrt(len(self.merits[first]))

    def _fitnesses(self, field: Sequence[Contender], noise: float) -> list[float]:
        """An early loser stays behind the finalists, and a new tree leads only by a clear margin."""
        full, simplest = len(self.merits[self.racing[0]]), min(self.complexities[n] for n in self.racing)
        errors = [noise / sqrt(each.games) for each in field]
        for position in self.racing:  # Others' noise says nothing of a leader whose games never vary.
            if self.are_alike(position, self.racing[0]) and not np.ptp(self.merits[position]):
                errors[position] = 0
        bounds = [
            each.mean - _CAUTION * error - _PARSIMONY * noise * max(size - simplest, 0)
            for each, error, size in zip(field, errors, self.complexities, strict=True)
        ]
        proven = [n for n, each in enumerate(field) if each.games > full or n in self._exempt]
        lead, last = max((bounds[n] for n in proven), default=inf), min(bounds[n] for n in self.racing)
        for position, each in enumerate(field):
            if each.games < full:
                bounds[position] = min(bounds[position], last)
            elif position not in proven and bounds[position] - _MARGIN * errors[position] < lead:
                bounds[position] = min(bounds[position], nextafter(lead, -inf))
        return bounds

    def _rated(self, positions: Sequence[int]) -> tuple[dict[int, Contender], float]:
        """With this race's games, and the standard deviation of a game once its seed's luck is taken out.

        The first tree that is still racing shows which seeds were easy: it is a control variate.
        """
        first, *others = self.racing
        before, control = self._field[first], self.merits[first]
        mean = (before.total_merit + control.sum()) / (before.games + len(control))
        slope = _slope(control, [self.merits[n] for n in others])
        luck, drift = slope * (control - mean), slope * (mean - before.mean) if before.games else 0
        rated = {}
        for position in positions:
            each, merits = self._field[position], self.merits[position]
            gained = float((merits - luck[: len(merits)]).sum() + each.games * drift)
            rated[position] = replace(
                each,
                games=each.games + len(merits),
                total_score=each.total_score + self._scores[position],
                total_merit=each.total_merit + gained,
            )
        return rated, sqrt(np.mean([(self.merits[n] - luck).var() for n in others or [first]]))

    def _untied(self, fitnesses: list[float]) -> list[float]:
        """Of equals, the simplest finalist keeps its fitness. The rest are just below."""
        order = sorted(range(len(fitnesses)), key=lambda n: (n not in self.racing, self.complexities[n]))
        firsts = {fitnesses[n]: n for n in reversed(order)}
        return [each if firsts[each] == n else nextafter(each, -inf) for n, each in enumerate(fitnesses)]


def _slope(control: Floats, others: Sequence[Floats]) -> float:
    """How far other trees' merits follow the control's, from 0 to 1."""
    if not others or not np.ptp(control):
        return 0
    deviations = control - control.mean()
    return float(np.clip((np.mean(others, axis=0) * deviations).sum() / (deviations**2).sum(), 0, 1))
