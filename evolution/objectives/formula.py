"""Formulas over how a game went, in the tree language's expressions, and constraints made of them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.errors import InputError, quoted, unknown
from simulation.game import Game, Outcomes, Scenarios, Timeline
from simulation.trees import Program
from simulation.trees.expressions import Expression, Operation, parse_formula
from simulation.trees.model import Reference

NODES = "nodes"
Values = NDArray[np.float64]

_SUMMARIES: dict[str, Callable[[Values], Any]] = {
    "final": lambda values: values[-1],
    "mean": np.mean,
    "min": np.min,
    "max": np.max,
    "sum": np.sum,
}
_OUTCOMES: dict[str, Callable[[Outcomes], Any]] = {
    "score": lambda games: games["score"],
    "ticks": lambda games: games["ticks"],
    "won": lambda games: games["win"] > 0,
    "lost": lambda games: games["win"] < 0,
}
_COMPARISONS: dict[str, Callable[..., Any]] = {
    **{"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal},
    **{"==": np.equal, "!=": np.not_equal},
}
_LOGIC: dict[str, Callable[..., Any]] = {"and": np.logical_and, "or": np.logical_or, "not": np.logical_not}
_OPERATORS: dict[str, Callable[..., Any]] = {
    **_COMPARISONS,
    **_LOGIC,
    **{"+": np.add, "-": np.subtract, "*": np.multiply},
    **{"min": np.minimum, "max": np.maximum, "abs": np.abs, "floor": np.floor},
    "/": lambda left, right: np.where(right, left / right, 0),  # As in a tree.
    "%": lambda left, right: np.where(right, left % right, 0),
}
_LARGEST = 1e100  # Its square must be finite too.


class Formula:
    """A number for each game. A feature stands for its final value, and true for 1."""

    def __init__(self, text: str, game: Game, field: str) -> None:
        self.text, self._field, self._features = text, field, game.features
        outcomes = list(_OUTCOMES) if game.has_winner else ["score", "ticks"]
        self._outcomes = [name for name in outcomes if name == "score" or name not in game.features]
        try:
            self.expression = parse_formula(text, _SUMMARIES)
            summaries = set(self._summaries(self.expression, None))
        except InputError as error:
            raise self.fault(error.cause) from None
        self.reads_features = bool(summaries)
        self.reads_every_tick = bool(summaries - {"final"})

    def fault(self, cause: str) -> InputError:
        return InputError(f"in {quoted(self.text)}, {cause}", field=self._field)

    def values(self, games: Outcomes, timelines: Sequence[Timeline]) -> Values:
        return self._values(self.expression, games, timelines)

    def _values(self, part: Expression, games: Outcomes, timelines: Sequence[Timeline]) -> Values:
        def term(each: Expression) -> Any:
            if isinstance(each, str) and each in self._outcomes:
                return _OUTCOMES[each](games)
            summary = each if isinstance(each, Operation) else Operation("final", (each,))
            sum_up = _SUMMARIES[summary.operator]
            return [sum_up(self._by_tick(summary.operands[0], rows)) for rows in timelines]

        with np.errstate(all="ignore"):
            values = np.broadcast_to(_evaluated(part, term), len(games))
        if not (np.abs(values) < _LARGEST).all():
            raise self.fault("a value is too large")
        return values

    def _by_tick(self, part: Expression, rows: Timeline) -> Values:
        rows = rows if len(rows) else np.zeros((1, len(self._features)))
        values = _evaluated(part, lambda name: rows[:, self._features.index(str(name))])
        return np.broadcast_to(values, len(rows))

    def _summaries(self, part: Expression, within: str | None) -> Iterator[str]:
        """Those that features are read through. It checks the names on its way."""
        if isinstance(part, Operation):
            if within and _is_summary(part):
                raise InputError(f"{part.operator}() cannot stand inside {within}()")
            within = part.operator if _is_summary(part) else within
            yield from [part.operator] * _is_summary(part)
            for operand in part.operands:
                yield from self._summaries(operand, within)
        elif isinstance(part, Reference):
            raise InputError("a tree's parameters cannot be used")
        elif isinstance(part, str) and (within or part not in self._outcomes):
            self._check_feature(part, within)
            yield within or "final"

    def _check_feature(self, name: str, within: str | None) -> None:
        if name in self._features:
            return
        if name == NODES:
            raise InputError(f"the tree's size can only be a constraint of its own, as in '{NODES} <= 15'")
        if name in self._outcomes:
            raise InputError(f"{name} is one number for the whole game, so write it without {within}()")
        raise InputError(unknown("name", name, [*self._outcomes, *self._features]))


class Constraint(Formula):
    def __init__(self, text: str, game: Game, field: str) -> None:
        super().__init__(text, game, field)
        whole = self.expression
        if not (whole.operator in _COMPARISONS | _LOGIC if isinstance(whole, Operation) else whole == "won"):
            raise self.fault(f"there is nothing to hold or break; compare it, as in '{text} == 0'")

    def values(self, games: Outcomes, timelines: Sequence[Timeline]) -> Values:
        """0 where it holds. Otherwise 1, or nearer 2 the further off a comparison is."""
        whole, gap = self.expression, np.zeros(len(games))
        if isinstance(whole, Operation) and whole.operator in _COMPARISONS:
            left, right = (self._values(side, games, timelines) for side in whole.operands)
            gap = np.abs(left - right) / (1 + np.maximum(np.abs(left), np.abs(right)))
        return np.where(super().values(games, timelines), 0, 1 + np.minimum(gap, 1))


class FormulaJudge:
    """A game's details are the values of its formulas."""

    number = 0

    def __init__(self, formulas: Sequence[Formula]) -> None:
        self._formulas = formulas

    def __call__(self, game: Game, program: Program, scenarios: Scenarios) -> tuple[Outcomes, list[Values]]:
        if any(each.reads_features for each in self._formulas):
            last_only = not any(each.reads_every_tick for each in self._formulas)
            games, timelines = game.play_with_features(program, scenarios, last_only=last_only)
        else:
            games, timelines = game.play(program, scenarios), []
        return games, list(np.column_stack([each.values(games, timelines) for each in self._formulas]))


def node_limit(text: str, game: Game) -> int | None:
    """The most nodes that a constraint allows, if it is on those."""
    try:
        parsed = parse_formula(text, _SUMMARIES)
    except InputError:
        return None
    match parsed:
        case Operation("<=" | "<" as sign, (name, int(count))) if name == NODES and name not in game.features:
            return count - (sign == "<")
    return None


def _is_summary(part: Operation) -> bool:
    return part.operator in _SUMMARIES and len(part.operands) == 1


def _evaluated(part: Expression, term: Callable[[Expression], Any]) -> Values:
    """`term` gives the values of a name or a summary."""
    if isinstance(part, Operation) and not _is_summary(part):
        return np.asarray(
            _OPERATORS[part.operator](*(_evaluated(each, term) for each in part.operands)), float
        )
    return np.asarray(part if isinstance(part, int | float) else term(part), float)
