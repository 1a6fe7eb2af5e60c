"""The lines of the competition's replay file, as columns of numbers: read from text, or made by our rules."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from simulation.errors import InputError, quoted
from simulation.files.tabular import Row
from simulation.pacman.engine import Records
from simulation.pacman.footage import ghost_values
from simulation.pacman.maze import MOVE_NAMES
from simulation.pacman.rules import PILL_POINTS, POWER_PILL_POINTS
from simulation.pacman.state import GHOST_NAMES, GHOSTS, LIFE_LOST

MAX_LINES = 24_000
FIELDS = (
    *("maze", "total time", "score", "level time", "level"),
    *("Pac-Man's node", "Pac-Man's move", "lives", "extra life given"),
    *(f"{name}'s {what}" for name in GHOST_NAMES for what in ("node", "edible time", "lair time", "move")),
    *("pills", "power pills", "reversal time", "Pac-Man eaten"),
    *(f"{name} eaten" for name in GHOST_NAMES),
    *("pill eaten", "power pill eaten"),
)
_PILLS, _POWER_PILLS = FIELDS.index("pills"), FIELDS.index("power pills")
_BOOLEANS = ("false", "true")


def _words_of(field: str) -> tuple[str, ...]:
    return MOVE_NAMES if field.endswith("move") else _BOOLEANS if field.endswith(("eaten", "given")) else ()


@dataclass
class Lines:
    """A column for each of FIELDS. The pills' two columns hold numbers that stand for their strings."""

    values: NDArray[np.int64]
    line_numbers: list[int]
    strings: dict[str, int]

    @classmethod
    def read(cls, rows: Iterable[Row]) -> "Lines":
        kept = list(islice(rows, MAX_LINES + 1))
        if len(kept) > MAX_LINES:
            raise InputError(f"a game has at most {MAX_LINES:,} ticks", line=kept[-1].line)
        for row in kept:
            row.check_length(len(FIELDS))
        lines = cls(np.zeros((len(kept), len(FIELDS)), np.int64), [row.line for row in kept], {})
        for position, cells in enumerate(zip(*(row.cells for row in kept), strict=True)):
            first_rows = dict(zip(cells[::-1], kept[::-1], strict=True))
            numbers = {cell: lines._number(row, position) for cell, row in reversed(first_rows.items())}
            lines.values[:, position] = list(map(numbers.__getitem__, cells))
        return lines

    def column(self, field: str) -> NDArray[np.int64]:
        return self.values[:, FIELDS.index(field)]

    def simulated(self, snapshots: Records, tables: Records) -> NDArray[np.int64]:
        """The values that the competition's engine would write for our snapshots."""
        shots = snapshots
        ghosts = ghost_values(shots)[:, :, [0, 2, 3, 1]].reshape(len(shots), 4 * GHOSTS)
        eaten = [shots["happened"] & bit != 0 for bit in (LIFE_LOST, *(1 << n for n in range(GHOSTS)))]
        return np.column_stack(
            [
                *(shots["maze"], shots["time"], shots["score"], shots["time"] - shots["level_start"]),
                *(shots[name] for name in ("level", "pacman", "move", "lives", "extra_life_given")),
                *(ghosts, self._pill_numbers(shots, tables), shots["reversed_at"], *eaten),
                *(shots["meal"] == PILL_POINTS, shots["meal"] == POWER_PILL_POINTS),
            ]
        )

    def difference(self, index: int, simulated: NDArray[np.int64]) -> InputError:
        position = int((self.values[index] != simulated).argmax())
        field, pair = FIELDS[position], (self.values[index, position], simulated[position])
        if position in (_PILLS, _POWER_PILLS):
            cause = _pill_difference(field, *(list(self.strings)[number] for number in pair))
        else:
            recorded, ours = (_words_of(field)[value] if _words_of(field) else value for value in pair)
            cause = f"{field} is recorded as {recorded}, but the rules give {ours}"
        if index == 0 or self.column("level time")[index] == 0:
            cause += "; are these the mazes that it was played on, in their order?"
        return InputError(cause, line=self.line_numbers[index], field=f"tick {index + 1}")

    def _number(self, row: Row, position: int) -> int:
        field, cell = FIELDS[position], row.cells[position]
        if position in (_PILLS, _POWER_PILLS):
            return self._string_number(cell)
        words = [word.casefold() for word in _words_of(field)]
        if not words:
            return row.whole(position, field, -1, 10**9)
        if cell.casefold() not in words:
            cause = f"should be one of {', '.join(_words_of(field))}, not {quoted(cell)}"
            raise InputError(cause, line=row.line, field=field)
        return words.index(cell.casefold())

    def _string_number(self, text: str) -> int:
        return self.strings.setdefault(text, len(self.strings))

    def _pill_numbers(self, snapshots: Records, tables: Records) -> NDArray[np.int64]:
        digits = (snapshots["pill_points"] != 0).view(np.uint8) + ord("0")
        spans = tables[["normal_pills", "all_pills"]].tolist()
        numbers = []
        for row, maze in zip(digits, snapshots["maze"].tolist(), strict=True):
            text, (normal, end) = row.tobytes().decode(), spans[maze]
            numbers.append((self._string_number(text[:normal]), self._string_number(text[normal:end])))
        return np.array(numbers, np.int64).reshape(-1, 2)


def _pill_difference(field: str, recorded: str, ours: str) -> str:
    if len(recorded) != len(ours):
        return f"{field} has {len(recorded)} digits, but the maze has {len(ours)} {field}"
    index = next(n for n in range(len(ours)) if recorded[n] != ours[n])
    return f"{field[:-1]} {index} is recorded as {recorded[index]}, but the rules give {ours[index]}"
