"""Scores and rates in figures, with as many decimals as their size needs."""

from collections.abc import Sequence
from math import floor, log10


def score_text(score: float) -> str:
    """7,412 or 12.3 or 0.457."""
    return _trimmed(score, _decimals(abs(score), 3))


def percent(rate: float, more_decimals: int = 0) -> str:
    """43 or 0.15 or 99.85, so it is 0 only for never and 100 only for always."""
    return _trimmed(100 * rate, _decimals(100 * min(rate, 1 - rate), 2) + more_decimals)


def percent_range(interval: Sequence[float], dash: str = "\N{EN DASH}") -> str:
    """Ends that would round alike get another decimal."""
    low, high = interval
    more = int(percent(low) == percent(high))
    return f"{percent(low, more)}{dash}{percent(high, more)}"


def _decimals(size: float, digits: int) -> int:
    return max(digits - 1 - floor(log10(size)), 0) if size > 0 else 0


def _trimmed(value: float, decimals: int) -> str:
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text
