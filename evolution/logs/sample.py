"""The rows that rules are fitted to, and the parts that rules are made of."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from evolution.logs.columns import Column
from evolution.logs.episodes import Places
from evolution.logs.reading import Log
from evolution.sums import number_text

Values = NDArray[np.float64]
Mask = NDArray[np.bool_]
Terms = tuple[tuple[str, float], ...]
"""Each is a column's name, or `abs(name)`, with its weight."""

_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_OPPOSITES = {"<": ">=", "<=": ">", "==": "!=", ">=": "<", ">": "<=", "!=": "=="}
_TERM_COST, _DIGIT_COST = 0.4, 0.25


def column_of(term: str) -> str:
    return term.removeprefix("abs(").removesuffix(")")


def terms_cost(terms: Terms) -> float:
    """What a reader must take in beyond one plain column, where a whole condition costs 1."""
    digits = sum(
        len(number_text(abs(weight)).replace(".", "").strip("0")) for _, weight in terms if abs(weight) != 1
    )
    return _TERM_COST * (len(terms) - 1) + _DIGIT_COST * (digits + sum("(" in name for name, _ in terms))


class Sample:
    """Some rows of a log, as floats."""

    def __init__(self, log: Log, rows: Places) -> None:
        self.size, self.action = len(rows), log.action
        self.actions: Values = log.action.values[rows].astype(np.float64)
        self.columns: Mapping[str, Column] = {each.name: each for each in log.observed}
        self._values = {each.name: each.values[rows].astype(np.float64) for each in log.observed}
        self.varied = [each for each in log.observed if np.ptp(self._values[each.name]) > 0]
        self.numbers = [each.name for each in self.varied if each.is_number]

    def __getitem__(self, term: str) -> Values:
        if term not in self._values:
            self._values[term] = np.abs(self._values[column_of(term)])
        return self._values[term]

    def total(self, terms: Terms, rows: Places | slice = slice(None)) -> Values:
        first, *others = [weight * self[name][rows] for name, weight in terms] or [0 * self.actions[rows]]
        return sum(others, first)

    def is_whole(self, terms: Terms) -> bool:
        return all(self.columns[column_of(name)].kind != "real" and weight % 1 == 0 for name, weight in terms)


@dataclass(frozen=True)
class Condition:
    terms: Terms
    operator: str
    threshold: float

    @cached_property
    def cost(self) -> float:
        is_offset = len(self.terms) > 1 and self.threshold != 0
        return 1 + terms_cost(self.terms) + _DIGIT_COST * is_offset

    @property
    def is_ordered(self) -> bool:
        return self.operator not in ("==", "!=")

    def opposite(self) -> "Condition":
        return replace(self, operator=_OPPOSITES[self.operator])

    def holds(self, sample: Sample, rows: Places | slice = slice(None)) -> Mask:
        return np.asarray(_COMPARE[self.operator](sample.total(self.terms, rows), self.threshold))


@dataclass(frozen=True)
class Action:
    """A constant, what a column says, or a weighted sum."""

    terms: Terms = ()
    constant: float = 0

    @cached_property
    def cost(self) -> float:
        return terms_cost(self.terms) + _TERM_COST + _DIGIT_COST * bool(self.terms and self.constant)

    def values(self, sample: Sample, rows: Places | slice = slice(None)) -> Values:
        return sample.total(self.terms, rows) + self.constant


@dataclass(frozen=True)
class Rule:
    conditions: tuple[Condition, ...]
    action: Action

    @cached_property
    def cost(self) -> float:
        return 1 + self.action.cost + sum(each.cost for each in self.conditions)


Rules = tuple[Rule, ...]
"""The first whose conditions all hold acts. The last has none."""


def cost_of(rules: Rules) -> float:
    return sum(rule.cost for rule in rules)
