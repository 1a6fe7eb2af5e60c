"""A log's column, read a few thousand cells at a time."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from simulation.errors import InputError, quoted
from simulation.files.numerals import COMMA, POINT, decimal_mark, is_number, read_number

MAX_CATEGORIES = 64
LARGEST_NUMBER = 1e15
_MOST_SPELLINGS = 4_096
"""A column is kept as text until it has so many different cells."""
_TRUTHS = {
    **dict.fromkeys(("true", "yes", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"), 1),
    **dict.fromkeys(("false", "no", "falsch", "faux", "falso", "onwaar"), 0),
}
"""Excel saves them in its user's language."""
_NO_VALUE = re.compile(r"nan|#n/a|#name\?|#[a-z/0]+!", re.IGNORECASE)
_NOT_NUMBERS = {"", "nan", "inf", "infinity", "na", "n/a", "#n/a", "null", "none"}

Kind = Literal["int", "real", "bool", "category", "text", "empty"]
Lines = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    """Trees read none of `text`, which has too many different values, and of one that is mostly `empty`."""
    values: NDArray[Any]
    words: tuple[str, ...] = ()
    """What the values of a category stand for, from 0."""

    @property
    def is_number(self) -> bool:
        return self.kind in ("int", "real")


def is_truth(cell: str) -> bool:
    return cell.casefold() in _TRUTHS


def is_blank(cell: str) -> bool:
    """Whether it is what programs write in place of a number."""
    return cell.casefold().lstrip("+-") in _NOT_NUMBERS


def plain(cell: str) -> str:
    """Without the differences that cannot be seen: kinds of space, padding, and how an accent is stored."""
    return " ".join(unicodedata.normalize("NFC", cell).replace("\0", " ").split())


def _without_percent(cell: str) -> str:
    """`30%` is 30, as it is shown."""
    return cell.strip()[:-1].strip() if cell.strip().endswith("%") and is_number(cell.strip()[:-1]) else cell


def folded(word: str) -> str:
    """Categories match in any letter case, but for single letters, which may be keys with Shift."""
    word = unicodedata.normalize("NFKC", word)
    return word.casefold() if len(word) > 1 else word


class ColumnReader:
    """What a column holds is decided on all its cells, and so only by `column`."""

    def __init__(self, name: str, decimal: str, *, is_label: bool = False) -> None:
        """A label, such as an action, must be complete, and may mix words with numbers."""
        self._name, self._decimal, self._is_label = name, decimal, is_label
        self._codes: defaultdict[str, int] | None = defaultdict(count().__next__)
        self._parts: list[NDArray[Any]] = []
        self._lines: list[Lines] = []
        self._unread: Kind | None = None

    def add(self, cells: Sequence[str], lines: Lines) -> None:
        if self._unread:
            return
        if self._codes is None:
            self._parts.append(_compact(self._numbers(cells, lines)))
            return
        had = len(self._codes)
        self._parts.append(_compact(np.fromiter(map(self._codes.__getitem__, cells), np.int32, len(cells))))
        self._lines.append(lines)
        if had <= _MOST_SPELLINGS < len(self._codes):
            so_far = self.column()
            if so_far.is_number:
                self._parts, self._codes = [so_far.values], None
            elif not self._is_label:
                self._parts, self._unread = [], so_far.kind

    def column(self) -> Column:
        if self._unread:
            return Column(self._name, self._unread, np.empty(0))
        values = np.concatenate(self._parts)
        if self._codes is None:
            return self._of_numbers(values)
        cells, counts = [_without_percent(plain(cell)) for cell in self._codes], np.bincount(values)
        if 2 * counts[[not cell for cell in cells]].sum() > len(values) and not self._is_label:
            return Column(self._name, "empty", np.empty(0))
        lines = np.concatenate(self._lines)[np.unique(values, return_index=True)[1]]
        numbers, truths = (counts[list(map(test, cells))].sum() for test in (is_number, is_truth))
        words = counts[[not (is_number(cell) or is_blank(cell)) for cell in cells]].sum()
        if numbers > words and not (self._is_label and words and len(cells) <= MAX_CATEGORIES):
            self._decimal = decimal_mark(cells) or self._decimal
            return self._of_numbers(_compact(self._numbers(cells, lines))[values])
        kinds = {folded(cell) for cell in cells}
        if len(kinds) > MAX_CATEGORIES and not self._is_label:
            return Column(self._name, "text", np.empty(0))
        for cell, line in zip(cells, lines, strict=True):
            if not cell or _NO_VALUE.fullmatch(cell):
                raise self._fault(f"is missing its value: {quoted(cell)}" if cell else "is empty", line)
        if truths == len(values):
            return Column(
                self._name, "bool", np.array([_TRUTHS[x.casefold()] for x in cells], np.int8)[values]
            )
        return self._of_words(cells, counts, values)

    def _of_numbers(self, values: NDArray[Any]) -> Column:
        if max(abs(float(values.min())), abs(float(values.max()))) > LARGEST_NUMBER:
            return Column(self._name, "text", values)  # Such as ids and nanoseconds.
        return Column(self._name, "real" if values.dtype.kind == "f" else "int", values)

    def _of_words(self, cells: list[str], counts: NDArray[np.int64], values: NDArray[Any]) -> Column:
        spellings: dict[str, str] = {}
        for place, _ in Counter(dict(enumerate(counts.tolist()))).most_common():
            spellings.setdefault(folded(cells[place]), cells[place])
        codes = {word: code for code, word in enumerate(sorted(spellings))}
        recoded = _compact(np.array([codes[folded(cell)] for cell in cells]))[values]
        kind: Kind = "category" if len(codes) <= MAX_CATEGORIES else "text"
        return Column(self._name, kind, recoded, tuple(spellings[word] for word in codes))

    def _numbers(self, cells: Sequence[str], lines: Lines) -> NDArray[np.float64]:
        text = "\n".join(cells)
        if self._decimal == POINT or (self._decimal == COMMA and POINT not in text):  # Only quicker.
            with suppress(ValueError):
                pointed = cells if self._decimal == POINT else text.replace(COMMA, POINT).split("\n")
                numbers = np.fromiter(map(float, pointed), np.float64)
                if np.isfinite(numbers).all() and "_" not in text and len(numbers) == len(cells):
                    return numbers
        return np.array([self._number(cell, line) for cell, line in zip(cells, lines, strict=True)])

    def _number(self, cell: str, line: int) -> float:
        try:
            return read_number(_without_percent(cell), self._decimal)
        except InputError as error:
            raise self._fault(error.cause, line) from None

    def _fault(self, cause: str, line: int) -> InputError:
        remedy = "" if self._is_label else "; mend the cell, or ignore the column"
        return InputError(cause + remedy, line=int(line), field=self._name)


def _compact(values: NDArray[Any]) -> NDArray[Any]:
    """Whole numbers in the smallest type that holds them."""
    size = np.abs(values).max()
    if size > LARGEST_NUMBER or (values != np.floor(values)).any():
        return values
    return values.astype(np.min_scalar_type(-int(size) - 1))
