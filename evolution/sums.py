"""Weighted sums of keys as expressions, with constants rounded to the digits that matter."""

from collections.abc import Iterable
from math import floor, log10

Terms = Iterable[tuple[str, float]]
"""Keys, each with its weight."""

_MOST_DIGITS = 17


def sum_text(terms: Terms, constant: float = 0) -> str:
    """Such as `x - 0.5 * speed + 3`. What is added comes first, and what is zero is left out."""
    parts = [(weight < 0, _product_text(key, abs(weight))) for key, weight in terms if weight]
    parts += [(constant < 0, number_text(abs(constant)))] if constant or not parts else []
    (is_negative, first), *rest = sorted(parts, key=lambda part: part[0])
    return "-" * is_negative + first + "".join(f" {'-' if minus else '+'} {text}" for minus, text in rest)


def comparison_text(terms: Terms, operator: str, threshold: float) -> str:
    """`sum operator threshold`, with what is subtracted moved to the right: `x < goal_x + 2`."""
    terms = [(key, weight) for key, weight in terms if weight]
    if all(weight < 0 for _, weight in terms):
        mirrored = operator.translate(str.maketrans("<>", "><"))
        return f"{sum_text((key, -weight) for key, weight in terms)} {mirrored} {number_text(-threshold)}"
    left = sum_text(term for term in terms if term[1] > 0)
    return f"{left} {operator} {sum_text([(key, -weight) for key, weight in terms if weight < 0], threshold)}"


def number_text(value: float) -> str:
    """It reads back exactly, and as an int if it is whole."""
    return str(int(value)) if value == int(value) else repr(float(value))


def significant(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def roundest(low: float, high: float) -> float:
    """Of the numbers from `low` to `high`, one with the fewest digits: the one nearest to the middle."""
    if low <= 0 <= high:
        return 0.0
    middle, first = (low + high) / 2, -floor(log10(max(abs(low), abs(high))))
    nearest = (round(float(middle), decimals) for decimals in range(first, first + _MOST_DIGITS))
    return next((each for each in nearest if low <= each <= high), float(low))


def _product_text(key: str, weight: float) -> str:
    return key if weight == 1 else f"{number_text(weight)} * {key}"
