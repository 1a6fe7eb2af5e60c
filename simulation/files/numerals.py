"""Numbers as people type them and spreadsheets save them."""

import re
from collections.abc import Iterable
from math import isfinite

from simulation.errors import InputError, quoted
from simulation.schema import Json

POINT, COMMA, EITHER = ".", ",", ""
"""The decimal mark to assume. It matters only to numbers such as 1,200 and 1.200, which EITHER refuses."""
_GROUPING = {POINT: r"[,'’\s]", COMMA: r"[.'’\s]"}
_PATTERNS = {
    mark: re.compile(
        rf"[+-]?(?:[1-9][0-9]{{0,2}}({group})[0-9]{{3}}(?:\1[0-9]{{3}})*|[0-9]+|(?=[{mark}][0-9]))"
        rf"(?:[{mark}][0-9]*)?(?:e[+-]?[0-9]+)?",
        re.IGNORECASE,
    )
    for mark, group in _GROUPING.items()
}
_USUAL = re.compile(r"-?[0-9]{1,20}(\.[0-9]+)?")
_ROUNDED_FROM = 1e11  # Spreadsheets save a longer number as 1.23457E+11.
_EXACT_BELOW = 2**53


def is_number(text: str) -> bool:
    return bool(_spellings(text))


def is_whole(text: str) -> bool:
    return any(each.is_integer() and abs(each) < _ROUNDED_FROM for each in _readings(text, POINT))


def read_number(text: str, decimal: str = POINT) -> float:
    """Reads `1,500`, `1 500.5`, `0,5` and `2e3`. Raises InputError, with no place, for anything else."""
    return _only(text, _readings(text, decimal), "a number")


def read_whole(text: str, decimal: str = POINT) -> int:
    """Under EITHER, 1,200 and 1.200 can only be a thousand and more, but 1,000 may still be one."""
    wholes = {each for each in _readings(text, decimal) if each.is_integer()}
    value = _only(text, wholes, "a whole number")
    if abs(value) >= _EXACT_BELOW:
        raise InputError(f"{quoted(text)} is too large")
    if abs(value) >= _ROUNDED_FROM and "e" in text.lower():
        raise InputError(f"{quoted(text)} may have been rounded; write all its digits")
    return int(value)


def ungrouped(value: Json) -> Json:
    """A typed number without the marks between its thousands. Anything else is left alone."""
    return _spellings(value).get(POINT, value) if isinstance(value, str) else value


def decimal_mark(column: Iterable[str]) -> str:
    """The mark that a column's numbers show that they use, or EITHER."""
    cells = {cell: spellings for cell in map(str.strip, set(column)) if (spellings := _spellings(cell))}
    marks = {mark for spellings in cells.values() if len(spellings) == 1 for mark in spellings}
    digits = [len(cell) for cell in cells if cell.isdigit()]
    if not marks and 0 < max(digits, default=0) <= 3:
        # No format of decimals writes both 950 and 1,200: it would be 950,000 or 1,2.
        padded = (cell for cell, each in cells.items() if len(set(each.values())) > 1 and cell.endswith("0"))
        marks = {POINT if COMMA in cell else COMMA for cell in padded}
    return marks.pop() if len(marks) == 1 else EITHER


def _spellings(text: str) -> dict[str, str]:
    """The number as Python writes it, under each decimal mark that makes it one."""
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    if text.isascii() and text.isdigit():
        return {POINT: text, COMMA: text}
    return {
        mark: (text.replace(found[1], "") if found[1] else text).replace(COMMA, POINT)
        for mark, pattern in _PATTERNS.items()
        if (found := pattern.fullmatch(text))
    }


def _readings(text: str, decimal: str) -> set[float]:
    if decimal == POINT and _USUAL.fullmatch(text):  # Only quicker.
        return {float(text)}
    spellings = _spellings(text)
    meant = [spellings[decimal]] if decimal in spellings else spellings.values()
    return set(filter(isfinite, map(float, meant)))


def _only(text: str, values: set[float], what: str) -> float:
    if len(values) > 1:
        raise InputError(f"{quoted(text)} may have decimals or thousands; save it without digit grouping")
    if not values:
        raise InputError(f"should be {what}, not {quoted(text)}" if text.strip() else "is empty")
    return values.pop()
