"""The conditions on each number that an environment observes."""

from collections.abc import Iterator, Sequence
from typing import Any

from simulation.kit import condition, feature
from simulation.kit.leaves import Leaf, Method

_FURTHEST_AHEAD = 30


def leaves_of(names: Sequence[str], bounds: Sequence[tuple[float, float]]) -> dict[str, Leaf]:
    leaves = {}
    for index, (name, span) in enumerate(zip(names, bounds, strict=True)):
        words = name.replace("_", " ")
        leaves[name] = feature(_described(_reading(index), f"The observed {words}."))
        leaves |= {f"{name}_{suffix}": leaf for suffix, leaf in _conditions(index, words, span)}
    return leaves


def _reading(index: int) -> Method:
    return lambda state: state.now[index]


def _conditions(index: int, words: str, span: tuple[float, float]) -> Iterator[tuple[str, Leaf]]:
    middle = round(sum(span) / 2, 3)

    def above(state: Any, value: float = middle) -> bool:
        return bool(state.now[index] > value)

    def below(state: Any, value: float = middle) -> bool:
        return bool(state.now[index] < value)

    def rising(state: Any) -> bool:
        return bool(state.now[index] > state.before[index])

    def falling(state: Any) -> bool:
        return bool(state.now[index] < state.before[index])

    def positive(state: Any, ahead: int = 0) -> bool:
        return bool(state.now[index] + ahead * (state.now[index] - state.before[index]) > 0)

    def negative(state: Any, ahead: int = 0) -> bool:
        return bool(state.now[index] + ahead * (state.now[index] - state.before[index]) < 0)

    for test in (above, below):
        yield (
            test.__name__,
            condition(_described(test, f"The {words} is {test.__name__} a value."), value=span),
        )
    for trend in (rising, falling):
        yield trend.__name__, condition(_described(trend, f"The {words} is {trend.__name__}."))
    for sign in (positive, negative) if span[0] < 0 < span[1] else ():
        meaning = f"At its present rate, the {words} will be {sign.__name__} so many ticks ahead."
        yield sign.__name__, condition(_described(sign, meaning), ahead=(0, _FURTHEST_AHEAD))


def _described(function: Method, meaning: str) -> Method:
    function.__doc__ = meaning
    return function
