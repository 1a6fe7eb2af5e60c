"""The weighted sum in a `test` or a `set`: reading it, and writing it back with other numbers."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from math import ceil, floor, hypot
from typing import NamedTuple

from evolution.sums import comparison_text, roundest, significant, sum_text
from evolution.variation.states import States
from simulation.trees import Key, Node
from simulation.trees.expressions import Expression, Operation, parse_expression
from simulation.trees.model import Value

DIGITS = 3
EXPRESSION_ARGUMENTS = {"test": "that", "set": "to"}
_SIGNS = {">": 1, ">=": 1, "<": -1, "<=": -1}


class Sum(NamedTuple):
    """As a test, it holds if it is above zero."""

    weights: Mapping[str, float]
    constant: float = 0

    def plus(self, other: "Sum", times: float = 1) -> "Sum":
        weights = dict(self.weights)
        for key, weight in other.weights.items():
            weights[key] = weights.get(key, 0) + times * weight
        return Sum(weights, self.constant + times * other.constant)

    def effects(self, states: States) -> dict[str, float]:
        """How much each term varies over the states."""
        return {key: abs(weight) * states.scales[key] for key, weight in self.weights.items()}

    def spread(self, states: States) -> float:
        return hypot(*self.effects(states).values())

    def without(self, key: str, states: States) -> "Sum":
        """The term's mean takes its place."""
        weights = {name: weight for name, weight in self.weights.items() if name != key}
        return Sum(weights, self.constant + self.weights[key] * states.centres[key])


ZERO = Sum({})


def sum_in(node: Node, states: States) -> Sum | None:
    """None unless the node's expression is a sum of keys whose scales are known, or compares two."""
    if node.name not in EXPRESSION_ARGUMENTS:
        return None
    found = _read(dict(node.args)[EXPRESSION_ARGUMENTS[node.name]])
    return found if found and found.weights.keys() <= states.scales.keys() else None


def condition_node(total: Sum, states: States, digits: int = DIGITS) -> Node:
    return Node("test", args=(("that", _comparison(total, states, digits)),))


def set_node(output: Key, total: Sum, states: States, digits: int = DIGITS) -> Node:
    value: Value
    if output.type == "bool":
        value = _comparison(total, states, digits)
    else:
        terms, constant = _rounded(total, states, digits)
        if not terms:
            low, high = output.bounds or (constant, constant)
            value = min(max(constant, low), high)
            value = floor(value) if output.type == "int" or value == floor(value) else float(value)
        else:
            value = (
                f"floor({sum_text(terms, constant)})" if output.type == "int" else sum_text(terms, constant)
            )
    return Node("set", args=(("key", output.name), ("to", value)))


@lru_cache(maxsize=4096)
def _read(source: Value) -> Sum | None:
    expression = parse_expression(source)
    if isinstance(expression, bool):
        return Sum({}, expression - 0.5)
    if isinstance(expression, Operation) and expression.operator == "floor":
        return _linear(expression.operands[0])
    if isinstance(expression, Operation) and expression.operator in _SIGNS:
        difference = _linear(replace(expression, operator="-"))
        return difference and ZERO.plus(difference, _SIGNS[expression.operator])
    return _linear(expression)


def _linear(expression: Expression) -> Sum | None:
    if isinstance(expression, str):
        return Sum({expression: 1})
    if isinstance(expression, int | float) and not isinstance(expression, bool):
        return Sum({}, expression)
    if not isinstance(expression, Operation) or expression.operator not in ("+", "-", "*"):
        return None
    left, right = map(_linear, expression.operands)
    if left is None or right is None:
        return None
    if expression.operator != "*":
        return left.plus(right, 1 if expression.operator == "+" else -1)
    factor, other = (right, left) if left.weights else (left, right)
    return None if factor.weights else ZERO.plus(other, factor.constant)


def _comparison(total: Sum, states: States, digits: int) -> Value:
    """Scaled so that the term that matters most has no weight."""
    effects = total.effects(states)
    if not any(effects.values()):
        return bool(total.constant > 0)
    lead = total.weights[max(effects, key=effects.__getitem__)]
    terms, constant = _rounded(ZERO.plus(total, 1 / lead), states, digits)
    threshold = -constant
    if all(states.is_whole[key] and abs(weight) == 1 for key, weight in terms):
        threshold = floor(threshold) if lead > 0 else ceil(threshold)
    return comparison_text(terms, ">" if lead > 0 else "<", threshold)


def _rounded(total: Sum, states: States, digits: int) -> tuple[list[tuple[str, float]], float]:
    """The terms, from the one that matters most. Each number keeps what shows at `digits` of the whole."""
    effects, slack = total.effects(states), total.spread(states) * 10**-digits * 2
    terms, constant = [], total.constant
    for key in sorted(effects, key=lambda key: -effects[key]):
        weight, room = total.weights[key], slack / states.scales[key]
        terms.append((key, roundest(weight - room, weight + room)))
        constant += (weight - terms[-1][1]) * states.centres[key]
    constant = roundest(constant - slack, constant + slack) if slack else significant(constant, digits)
    return [term for term in terms if term[1]], constant
