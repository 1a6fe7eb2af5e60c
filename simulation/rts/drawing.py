"""A map's text: rows of hexes, with one mark for each."""

from collections.abc import Iterator
from itertools import dropwhile, islice
from zlib import crc32

from simulation.errors import InputError, quoted
from simulation.files.tabular import SEPARATORS
from simulation.rts.kernels.state import STRIDE

OPEN, WATER, MOUNTAIN = ".~^"
CASTLES = {"R": "red", "G": "green"}
_MARKS = frozenset((OPEN, WATER, MOUNTAIN, *CASTLES))
_LEGEND = ". open, ~ water, ^ mountain, R red's castle, G green's castle"
_SPACING = str.maketrans("", "", SEPARATORS + ' \r\xa0"')
_SMALLEST_SIDE = 2


def read_drawing(text: str) -> tuple[list[int], list[str]]:
    """The rows of marks with their line numbers. What stands above them is a title."""
    bare = map(_without_comment, _bare_lines(text))
    filled = ((number, row) for number, row in enumerate(bare, start=1) if row)
    drawn = list(islice(dropwhile(lambda each: not _is_drawn(each[1]), filled), STRIDE + 1))
    if len(drawn) < _SMALLEST_SIDE:
        raise InputError(f"no map found: draw rows of hexes with {_LEGEND}")
    width = len(drawn[0][1])
    if max(len(drawn), width) > STRIDE:
        raise InputError(f"the map is over the limit of {STRIDE} cells a side")
    for number, row in drawn:
        if stray := next((mark for mark in row if mark not in _MARKS), None):
            raise _unknown_mark(stray, number)
        if len(row) != width:
            raise InputError(f"this row has {len(row)} cells, but the first has {width}", line=number)
    return [number for number, _ in drawn], [row for _, row in drawn]


def check_comments(text: str) -> None:
    """Refuse a map in which a row that starts with `#`, meant as a wall, would be lost as a comment."""
    rows = _rows_if_drawn(text)
    if all(castle in "".join(rows) for castle in CASTLES):
        for number, row in enumerate(_bare_lines(text), start=1):
            if row.startswith("#") and len(row) == len(rows[0]) and set(row) <= _MARKS | {"#"}:
                raise _unknown_mark("#", number)


def checksum(text: str) -> str:
    """Of the marks alone, so that comments and spacing do not count. No spreadsheet takes it for a number."""
    return f"x{crc32(' '.join(_rows_if_drawn(text)).encode()):08x}"


def _rows_if_drawn(text: str) -> list[str]:
    try:
        return read_drawing(text)[1]
    except InputError:
        return []


def _bare_lines(text: str) -> Iterator[str]:
    return (line.translate(_SPACING).upper() for line in text.split("\n"))


def _unknown_mark(mark: str, line: int) -> InputError:
    return InputError(f"unknown mark {quoted(mark)}; use {_LEGEND}", line=line)


def _without_comment(row: str) -> str:
    """A `#` among marks alone was meant as a wall, and stays to be reported."""
    before = row.partition("#")[0]
    return row if before and set(row) <= _MARKS | {"#"} else before


def _is_drawn(row: str) -> bool:
    """Mostly marks, so that a first row with a slip in it is reported and not taken for a title."""
    return sum(mark in _MARKS for mark in row) * 2 > len(row)
