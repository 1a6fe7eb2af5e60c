"""The domain that a tuner searches: a tree's parameters, some of them fixed or narrowed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

from simulation.errors import InputError, known_name, quoted
from simulation.trees import Tree
from simulation.trees.model import Reference, Scalar
from simulation.trees.parameters import Parameter, complete_values, parameters_of
from simulation.trees.text import value_text

Vector = tuple[Scalar, ...]
"""A value for each of a tree's parameters, in the order written."""

PHASES = "time_selector"
_SIGNIFICANT_DIGITS = 4  # Of a real's range. More would only make a tuned tree harder to read.
_NEAR_BOUND = 0.01


class Space:
    def __init__(self, tree: Tree, limits: Mapping[str, str]) -> None:
        """`tree` is a checked one."""
        self.declared = parameters_of(tree)
        if not self.declared:
            raise InputError("has no parameter to tune; declare some with parameter(...)", field="tree")
        self.names = tuple(each.name for each in self.declared)
        by_name = {self.names[self.position(name)]: limit for name, limit in limits.items()}
        self.parameters = tuple(
            _limited(each, by_name[each.name]) if each.name in by_name else each for each in self.declared
        )
        """With their limits. A default outside them has moved inside."""
        self.free = tuple(position for position, each in enumerate(self.parameters) if not is_fixed(each))
        if not self.free:
            raise InputError("every parameter is fixed, so there is nothing to tune", field="limits")
        self.limited = frozenset(by_name)
        self.next_phases = {
            self.position(first.name): self.position(second.name)
            for node in tree.walk()
            if node.name == PHASES and isinstance(lengths := dict(node.args).get("lengths"), tuple)
            for first, second in pairwise(lengths)
            if isinstance(first, Reference) and isinstance(second, Reference)
        }
        """For the length of a phase, the length of the next, both by position."""

    @property
    def untuned(self) -> Vector:
        return tuple(each.default for each in self.declared)

    def position(self, name: str) -> int:
        return self.names.index(name if name in self.names else known_name("parameter", name, self.names))

    def values(self, vector: Vector) -> dict[str, Scalar]:
        return dict(zip(self.names, vector, strict=True))

    def checked(self, stored: Sequence[Scalar]) -> Vector:
        """Vectors reach kernels as they are, so one from a checkpoint is held to the declarations."""
        complete_values(self.declared, self.values(tuple(stored)))
        return tuple(stored)

    def random(self, random: Random) -> Vector:
        return tuple(value_at(each, random.random()) for each in self.parameters)


def is_fixed(parameter: Parameter) -> bool:
    return len(parameter.choices) < 2 and parameter.low == parameter.high


def count_values(parameter: Parameter) -> int | None:
    """None for a real."""
    if parameter.type == "real":
        return None
    return len(parameter.choices) or int(parameter.high - parameter.low) + 1


def value_at(parameter: Parameter, share: float) -> Scalar:
    """The value at `share` of the way through the domain. Each choice or whole number has an equal part."""
    count = count_values(parameter)
    if count is None:
        return nearest(parameter, parameter.low + share * (parameter.high - parameter.low))
    index = min(max(int(share * count), 0), count - 1)
    return parameter.choices[index] if parameter.choices else int(parameter.low) + index


def share_of(parameter: Parameter, value: Scalar) -> float:
    """The inverse of `value_at`: the middle of that value's part."""
    offset = parameter.choices.index(value) if parameter.choices else float(value) - parameter.low
    count = count_values(parameter)
    return offset / (parameter.high - parameter.low) if count is None else (offset + 0.5) / count


def nearest(parameter: Parameter, number: float) -> int | float:
    """The value of a numeric parameter that is closest to `number`."""
    magnitude = int(f"{parameter.high - parameter.low:e}".partition("e")[2])
    rounded = round(number) if parameter.type == "int" else round(number, _SIGNIFICANT_DIGITS - 1 - magnitude)
    return min(max(rounded, parameter.low), parameter.high)


def bound_reached(parameter: Parameter, value: Scalar) -> str | None:
    """Whether a tuned number is at the "low" or "high" end of its range, which may then be too narrow."""
    if parameter.choices or is_fixed(parameter):
        return None
    share = (float(value) - parameter.low) / (parameter.high - parameter.low)
    return "low" if share <= _NEAR_BOUND else "high" if share >= 1 - _NEAR_BOUND else None


def _limited(parameter: Parameter, limit: str) -> Parameter:
    try:
        return _with_choices(parameter, limit) if parameter.choices else _with_range(parameter, limit)
    except InputError as error:
        raise InputError(error.cause, field=parameter.name) from None


def _with_choices(parameter: Parameter, limit: str) -> Parameter:
    by_text = {value_text(choice): choice for choice in parameter.choices}
    named = {known_name("choice", word, by_text) for word in limit.split(",")}
    choices = tuple(choice for text, choice in by_text.items() if text in named)
    default = parameter.default if parameter.default in choices else choices[0]
    return replace(parameter, choices=choices, default=default)


def _with_range(parameter: Parameter, limit: str) -> Parameter:
    first, dots, second = limit.partition("..")
    try:
        ends = [float(word) for word in (first, second if dots else first)]
    except ValueError:
        raise InputError(f"should be a number or LOW..HIGH, not {quoted(limit)}") from None
    low, high = (parameter.checked(int(end) if end.is_integer() else end) for end in ends)
    assert not isinstance(low, str)
    assert not isinstance(high, str)
    if low > high:
        raise InputError(f"the range {low}..{high} is empty; write the lower end first")
    default = min(max(low, parameter.default, key=float), high, key=float)
    return replace(parameter, low=low, high=high, default=default)
