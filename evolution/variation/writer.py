"""Writing and changing `test` and `set` nodes, at the scales of the states that have been seen."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from evolution.variation.linear import DIGITS, ZERO, Sum, condition_node, set_node, sum_in
from evolution.variation.states import States
from simulation.trees import Key, Node

_CASE = re.compile(r"(\w+) == (-?\d+)")
MOST_CASES = 8
_SHARE_AT_ZERO = 0.3
_LIKE_SCALES = 4
"""Keys whose scales differ by more than this factor are seldom in the same units."""
_ROUGH_DIGITS = 2


@dataclass(frozen=True)
class Writer:
    states: States
    outputs: Sequence[Key]
    random: Random

    def condition(self) -> Node:
        """A threshold, a category, one key against another, or a short weighted sum."""
        key = self.states.keys[self.random.choice(self.states.testable)]
        if key.type == "bool":
            return _test(self.random.choice((key.name, f"not {key.name}")))
        if key.categorical and (key.name not in self.states.quantities or self.random.random() < 0.3):
            is_case = self.random.random() < 0.9
            return cases_node(key.name, [self.case(key.name)]) if is_case else self._threshold(key.name)
        forms = (self._threshold, self._threshold, self._threshold, self._against, self._against, self._sum)
        return self.random.choice(forms)(key.name)

    def rare_condition(self, share: float) -> Node:
        """A test of a few quantities that holds in about this share of the states."""
        total = self._terms(self.random.randint(1, 3))
        threshold = float(np.quantile(self._values(total), 1 - share))
        return condition_node(Sum(total.weights, -threshold), self.states)

    def assignment(self, output: Key) -> Node:
        """A constant, or a short sum."""
        low, high = output.bounds or (-1, 1)
        if output.categorical or not self.states.quantities or self.random.random() < 0.4:
            anywhere = self.random.uniform(low, high + (output.type == "int"))
            value = self.random.choice((low, high, anywhere, anywhere))
            return set_node(output, Sum({}, value), self.states, _ROUGH_DIGITS)
        total = ZERO.plus(self._terms(self.random.choice((1, 1, 2))), _reach(output) * self._size(0.2, 3))
        centre = 0 if self.random.random() < 0.5 else float(self._values(total).mean())
        return set_node(output, Sum(total.weights, (low + high) / 2 - centre), self.states, _ROUGH_DIGITS)

    def can_vary(self, node: Node) -> bool:
        return bool(self.cases_in(node)) or self.sum_in(node) is not None

    def varied(self, node: Node) -> Node:
        """With a number moved or rounded, or a term or a case more or fewer."""
        if cases := self.cases_in(node):
            key, values = cases
            other = self.case(key) if self.random.random() < 0.7 else self.random.choice(values)
            changed = sorted({*values} ^ {other})
            return cases_node(key, changed) if 0 < len(changed) <= MOST_CASES else node
        total = self.sum_in(node)
        assert total is not None
        changes: list[Callable[[Sum, float], Sum]] = [self._shifted, self._shifted, self._reweighted]
        if len(total.weights) > (node.name == "test"):
            changes += [self._shortened, self._reweighted]
        digits = self.random.choice((1, _ROUGH_DIGITS, DIGITS, DIGITS))
        if digits == 1:
            return self.with_sum(node, total, digits)
        step = self.spread(node, total) * self._size(0.03, 1) * self.random.choice((-1, 1))
        return self.with_sum(node, self.random.choice(changes)(total, step), digits)

    def sum_in(self, node: Node) -> Sum | None:
        """Only of what it may write: a `set` of the tree's own key is left alone."""
        return sum_in(node, self.states) if node.name == "test" or self._output(node) else None

    def with_sum(self, node: Node, total: Sum, digits: int = DIGITS) -> Node:
        if output := self._output(node):
            return set_node(output, total, self.states, digits)
        return condition_node(total, self.states, digits)

    def spread(self, node: Node, total: Sum) -> float:
        """The size of a large change to the node's sum."""
        output = self._output(node)
        return max(total.spread(self.states), _reach(output) if output else 0) or 1

    def _output(self, node: Node) -> Key | None:
        name = dict(node.args)["key"] if node.name == "set" else None
        return next((each for each in self.outputs if each.name == name), None)

    def _threshold(self, key: str) -> Node:
        """Between two values that were seen, so that a rare one can be picked out."""
        values = self.states.distinct[key]
        above = self.random.randrange(1, len(values))
        straddles = values[0] < 0 < values[-1] and self.random.random() < _SHARE_AT_ZERO
        return self._either_way(Sum({key: 1}, 0 if straddles else -(values[above - 1] + values[above]) / 2))

    def _against(self, key: str) -> Node:
        """Keys that share a word, as `x` and `goal_x` do, are the likeliest pair."""
        scales, words = self.states.scales, set(key.split("_"))
        others = [each for each in self.states.quantities if each != key]
        if not others:
            return self._threshold(key)
        weights = [
            (1 / _LIKE_SCALES < scales[each] / scales[key] < _LIKE_SCALES)
            + 3 * bool(words & set(each.split("_")))
            + 0.1
            for each in others
        ]
        return self._either_way(Sum({key: 1, self.random.choices(others, weights)[0]: -1}))

    def _sum(self, key: str) -> Node:
        total = self._terms(self.random.choice((1, 1, 2))).plus(Sum({key: 1 / self.states.scales[key]}))
        at_zero = self.random.random() < _SHARE_AT_ZERO
        return self._either_way(
            Sum(total.weights, 0 if at_zero else -self.random.choice(self._values(total)))
        )

    def _either_way(self, total: Sum) -> Node:
        return condition_node(ZERO.plus(total, self.random.choice((-1, 1))), self.states, _ROUGH_DIGITS)

    def _terms(self, count: int) -> Sum:
        keys = self.random.sample(self.states.quantities, min(count, len(self.states.quantities)))
        return Sum({key: self.random.gauss() / self.states.scales[key] for key in keys})

    def _values(self, total: Sum) -> np.ndarray:
        terms = [weight * self.states.columns[key] for key, weight in total.weights.items()]
        return np.asarray(np.sum(terms, axis=0))

    def _size(self, least: float, most: float) -> float:
        return float(least * (most / least) ** self.random.random())

    def _shifted(self, total: Sum, step: float) -> Sum:
        """A threshold on whole numbers moves by at least one."""
        is_whole = total.weights and all(self.states.is_whole[key] for key in total.weights)
        return total.plus(Sum({}, float(np.sign(step)) * max(abs(step), 1) if is_whole else step))

    def _reweighted(self, total: Sum, step: float) -> Sum:
        """One of its own terms as often as any other."""
        keys = self.random.choice((list(total.weights), self.states.quantities)) or self.states.quantities
        if not keys:
            return total
        key = self.random.choice(keys)
        centre = self.random.choice((0, self.states.centres[key]))
        return total.plus(Sum({key: 1}, -centre), step / self.states.scales[key])

    def _shortened(self, total: Sum, _: float) -> Sum:
        effects = total.effects(self.states)
        return total.without(
            min(self.random.choices(list(effects), k=2), key=effects.__getitem__), self.states
        )

    def case(self, key: str) -> int:
        """Mostly one that was seen."""
        bounds = self.states.keys[key].bounds
        if bounds and self.random.random() < 0.3:
            return self.random.randint(int(bounds[0]), int(bounds[1]))
        return int(self.random.choice(self.states.distinct[key]))

    def cases_in(self, node: Node) -> tuple[str, list[int]] | None:
        """The key and the values of a test such as `cell == 3 or cell == 5`."""
        parts = str(dict(node.args)["that"]).split(" or ") if node.name == "test" else []
        cases = [found for part in parts if (found := _CASE.fullmatch(part))]
        keys = {each[1] for each in cases}
        if len(cases) < len(parts) or len(keys) != 1 or not keys <= self.states.scales.keys():
            return None
        return cases[0][1], [int(each[2]) for each in cases]


def _reach(output: Key) -> float:
    """Half of its range."""
    low, high = output.bounds or (-1, 1)
    return (high - low) / 2


def cases_node(key: str, values: Sequence[int]) -> Node:
    return _test(" or ".join(f"{key} == {value}" for value in values))


def _test(text: str) -> Node:
    return Node("test", args=(("that", text),))
