"""What changed between two trees, line by line."""

from itertools import groupby
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

Change = Literal["same", "removed", "added"]


class Line(NamedTuple):
    change: Change
    old: int | None
    new: int | None
    text: str


def compare(old_text: str, new_text: str) -> list[Line]:
    """Every line of both, with as few as possible removed and added."""
    old, new = _pieces(old_text), _pieces(new_text)
    changes: list[tuple[Change, str]] = []
    for tag, old_start, old_end, new_start, new_end in Indel.opcodes(old, new).as_list():
        change: Change = "same" if tag == "equal" else "added" if tag == "insert" else "removed"
        pieces = new[new_start:new_end] if change == "added" else old[old_start:old_end]
        changes += [(change, line) for piece in pieces for line in piece.split("\n")]
    return _numbered(changes)


def _pieces(text: str) -> list[str]:
    """Lines, with each run of comments as one, so that the limit on nodes bounds the work."""
    pieces: list[str] = []
    for are_comments, run in groupby(text.split("\n")[:-1], key=lambda line: line.lstrip()[:1] == "#"):
        lines = list(run)
        pieces += ["\n".join(lines)] if are_comments else lines
    return pieces


def _numbered(changes: list[tuple[Change, str]]) -> list[Line]:
    lines, old, new = [], 0, 0
    for _, stretch in groupby(changes, key=lambda each: each[0] == "same"):
        for change, text in sorted(stretch, key=lambda each: each[0] == "added"):
            in_old, in_new = change != "added", change != "removed"
            old, new = old + in_old, new + in_new
            lines.append(Line(change, old if in_old else None, new if in_new else None, text))
    return lines
