"""The conditions on each number that an environment observes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from simulation.kit import condition, feature
from simulation.kit.leaves import Leaf, Method
from simulation.trees import Key

_FURTHEST_AHEAD = 30


def leaves_of(observed: Sequence[Key], spans: Sequence[tuple[float, float]]) -> Iterator[Leaf]:
    names = {key.name for key in observed}
    for index, (key, span) in enumerate(zip(observed, spans, strict=True)):
        words = key.name.replace("_", " ")
        values = key if math.isfinite(sum(key.bounds or ())) else replace(key, bounds=None)
        yield replace(
            feature(_described(_reading(index), f"The observed {words}."), values=values), name=key.name
        )
        for suffix, leaf in _conditions(index, words, span):
            if f"{key.name}_{suffix}" not in names:
                yield replace(
                    leaf, name=f"{key.name}_{suffix}", stands_in=suffix not in ("rising", "falling")
                )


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

    def positive(state: Any) -> bool:
        return bool(state.now[index] > 0)

    def negative(state: Any) -> bool:
        return bool(state.now[index] < 0)

    def soon_positive(state: Any, ticks: int = 1) -> bool:
        return bool(state.now[index] + ticks * (state.now[index] - state.before[index]) > 0)

    def soon_negative(state: Any, ticks: int = 1) -> bool:
        return bool(state.now[index] + ticks * (state.now[index] - state.before[index]) < 0)

    for test in (above, below):
        meaning = f"The {words} is {test.__name__} a value."
        yield test.__name__, condition(_described(test, meaning), value=span)
    has_both_signs = span[0] < 0 < span[1]
    for fact in (rising, falling, positive, negative) if has_both_signs else (rising, falling):
        yield fact.__name__, condition(_described(fact, f"The {words} is {fact.__name__}."))
    for forecast, sign in (
        ((soon_positive, "positive"), (soon_negative, "negative")) if has_both_signs else ()
    ):
        meaning = f"At its present rate, the {words} will be {sign} in so many ticks."
        yield forecast.__name__, condition(_described(forecast, meaning), ticks=(1, _FURTHEST_AHEAD))


def _described(function: Method, meaning: str) -> Method:
    function.__doc__ = meaning
    return function
