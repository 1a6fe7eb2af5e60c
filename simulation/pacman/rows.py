"""The rows of the competition's files, however an editor or a spreadsheet saved them."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from simulation.csv_rows import below_titles
from simulation.errors import InputError, quoted

_SEPARATORS = str.maketrans(',;|"', "    ")
_INTEGER = re.compile(r"[+-]?[0-9]{1,9}(\.0*)?")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def integer(self, position: int, name: str, low: int, high: int) -> int:
        cell = self.cells[position]
        if not is_integer(cell) or not low <= (value := int(float(cell))) <= high:
            cause = f"should be a whole number from {low} to {high}, not {quoted(cell)}"
            raise InputError(cause, line=self.line, field=name)
        return value

    def check_length(self, cells: int) -> None:
        if len(self.cells) != cells:
            raise InputError(f"has {len(self.cells)} values, but needs {cells}", line=self.line)


def is_integer(cell: str) -> bool:
    return _INTEGER.fullmatch(cell) is not None


def data_rows(text: str, is_data: Callable[[Row], bool]) -> Iterator[Row]:
    lines = enumerate(re.finditer(r"^.*$", text, re.MULTILINE), start=1)
    rows = (Row(n, cells) for n, line in lines if (cells := line[0].translate(_SEPARATORS).split()))
    return below_titles(rows, is_data)
