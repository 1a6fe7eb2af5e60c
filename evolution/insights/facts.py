"""What the tests already made in a tick say about later ones."""

from collections.abc import Iterable
from operator import le
from typing import Any, NamedTuple

from simulation.trees import Node, NodeKind
from simulation.trees.arguments import argument_values
from simulation.trees.expressions import Expression, Operation

_MOST_FACTS = 64  # Keeps the work on a long chain of tests linear.
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Fact(NamedTuple):
    """That a test holds, or does not. Among tests of one subject, higher levels are easier to pass."""

    subject: object
    levels: tuple[Any, ...] = ()
    holds: bool = True

    def negated(self) -> "Fact":
        return Fact(self.subject, self.levels, not self.holds)


Facts = frozenset[Fact]
NOTHING: Facts = frozenset()


def answer(facts: Facts, claim: Fact) -> bool | None:
    """Whether `claim` is true, if the facts settle that."""
    if (direct := _direct_answer(facts, claim)) is not None:
        return direct
    for known in facts:
        parts = known.subject
        if isinstance(parts, frozenset) and all(_direct_answer(facts | {claim}, each) for each in parts):
            return False
    return None


def not_all(claims: Iterable[Fact]) -> Fact:
    """What the failure of a sequence of them shows."""
    return Fact(frozenset(claims), holds=False)


def _direct_answer(facts: Facts, claim: Fact) -> bool | None:
    for known in facts:
        if known.subject == claim.subject:
            harder, easier = (known, claim) if known.holds else (claim, known)
            if all(map(le, harder.levels, easier.levels)):
                return known.holds == claim.holds
    return None


def knowing(facts: Facts, fact: Fact) -> Facts:
    return facts | {fact} if len(facts) < _MOST_FACTS else facts


def leaf_claim(node: Node, kind: NodeKind) -> Fact:
    """That a game's leaf succeeds. A parameter is no level, since it may take any value."""
    fixed: list[object] = [kind.name]
    levels = []
    for position, (name, value) in enumerate(argument_values(node, kind, {}).items()):
        easing = kind.eased_by[position] if kind.eased_by else 0
        if easing and isinstance(value, int | float):
            levels.append(easing * value)
        else:
            fixed.append((name, value))
    return Fact(tuple(fixed), tuple(levels))


def expression_claim(expression: Expression) -> Fact:
    """That an expression is true. A comparison with a number becomes one of "is below" or its negation."""
    if not isinstance(expression, Operation):
        return Fact(expression)
    operator, operands = expression.operator, expression.operands
    if operator == "not":
        return expression_claim(operands[0]).negated()
    if operator == "!=":
        return Fact(Operation("==", operands), holds=False)
    if operator in _MIRRORED:
        for sign, (value, limit) in ((operator, operands), (_MIRRORED[operator], operands[::-1])):
            if isinstance(limit, int | float):
                level = (limit, sign in ("<=", ">"))
                return Fact(Operation("<", (value,)), (level,), holds=sign in ("<", "<="))
    return Fact(expression)
