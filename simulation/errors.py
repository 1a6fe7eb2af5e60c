"""The one error for anything wrong in what a user gave us."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

_MOST_NAMES_LISTED = 12
_LONGEST_QUOTE = 60


class InputError(ValueError):
    """Bad input, with its cause and as much of its place as is known."""

    def __init__(
        self, cause: str, *, source: str = "", line: int = 0, column: int = 0, field: str = ""
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.source = source
        self.line = line
        self.column = column
        self.field = field

    def __str__(self) -> str:
        parts = (
            self.source,
            self.line and f"line {self.line}",
            self.column and f"column {self.column}",
            self.field,
        )
        place = ", ".join(part for part in parts if part)
        return f"{place}: {self.cause}" if place else self.cause


class GameError(InputError):
    """A game that is not there, not allowed, or at fault. The cause names it."""


@contextmanager
def reading(source: str) -> Iterator[None]:
    """Name `source` in any InputError that does not name its own."""
    try:
        yield
    except InputError as error:
        error.source = error.source or source
        raise


def quoted(value: object) -> str:
    """A user's value, short and on one line, for a message."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is not a known `what`, with the nearest valid name or else the choices."""
    by_folded = {choice.casefold(): choice for choice in known}
    message = f"unknown {what} {quoted(name)}"
    if nearest := get_close_matches(name[:_LONGEST_QUOTE].casefold(), by_folded, n=1):
        return f"{message}; did you mean '{by_folded[nearest[0]]}'?"
    if 0 < len(by_folded) <= _MOST_NAMES_LISTED:
        return f"{message}; choose from {', '.join(by_folded.values())}"
    return message


def known_name(what: str, name: str, known: Iterable[str], *, field: str = "") -> str:
    """The entry of `known` that is `name` but for letter case."""
    choices = list(known)
    for choice in choices:
        if choice.casefold() == name.strip().casefold():
            return choice
    raise InputError(unknown(what, name, choices), field=field)
