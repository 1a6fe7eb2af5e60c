"""The contest's map files."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import numpy as np

from simulation.errors import InputError, quoted, reading
from simulation.files import MapFile
from simulation.files.numerals import COMMA, POINT, decimal_mark, is_number, read_number, read_whole
from simulation.files.tabular import word_rows
from simulation.planetwars.board import Planet, board_of, trips_between
from simulation.planetwars.kernels.engine import Records
from simulation.planetwars.kernels.state import MAX_PLANETS, MAX_TRIP

MAX_SHIPS, MAX_GROWTH, MAX_COORDINATE = 1_000_000, 1_000, 1_000_000
_RANGES = {
    "x": (-MAX_COORDINATE, MAX_COORDINATE),
    "y": (-MAX_COORDINATE, MAX_COORDINATE),
    "owner": (0, 2),
    "ships": (0, MAX_SHIPS),
    "growth": (0, MAX_GROWTH),
}
_FORM = "P x y owner ships growth"


@lru_cache(maxsize=8)
def read_boards(files: tuple[MapFile, ...]) -> tuple[list[list[Planet]], Records]:
    maps = []
    for file in files:
        with reading(file.name):
            maps.append(read_map(file.text))
    return maps, np.concatenate([board_of(planets) for planets in maps])


def read_map(text: str) -> list[Planet]:
    planets: list[Planet] = []
    lines = []
    rows = list(word_rows(re.sub(r"#[^\r\n]*", "", text), width=1 + len(_RANGES)))
    decimal = decimal_mark(cell for row in rows if row.cell(0).upper() == "P" for cell in row.cells)
    for line, (kind, *cells) in rows:
        if kind.upper() == "P":
            planets.append(read_planet(cells, line, decimal))
            lines.append(line)
        elif kind.upper() == "F":
            raise InputError("this is a fleet, but a game starts with none: remove the line", line=line)
        elif planets or not _is_title(cells):
            raise InputError(f"should be a planet, as '{_FORM}', but starts with {quoted(kind)}", line=line)
        if len(planets) > MAX_PLANETS:
            break
    check_planets(planets, lines)
    return planets


def write_map(planets: Sequence[Planet]) -> str:
    return "".join(f"P {' '.join(map(str, planet))}\n" for planet in planets)


def read_planet(cells: Sequence[str], line: int, decimal: str = POINT) -> Planet:
    if len(cells) != len(_RANGES):
        cause = f"a planet has {len(_RANGES)} values ({', '.join(_RANGES)}), not {len(cells)}"
        hint = "; write decimals with a point" if len(cells) > len(_RANGES) else ""
        raise InputError(cause + hint, line=line)
    x, y, owner, ships, growth = (_value(*each, line, decimal) for each in zip(_RANGES, cells, strict=True))
    return Planet(x, y, int(owner), int(ships), int(growth))


def check_planets(planets: Sequence[Planet], lines: Sequence[int]) -> None:
    if not planets:
        raise InputError(f"there are no planets; each takes a line, as '{_FORM}'")
    if len(planets) > MAX_PLANETS:
        raise InputError(f"a map may have at most {MAX_PLANETS} planets", line=lines[MAX_PLANETS])
    for player in sorted({1, 2} - {planet.owner for planet in planets}):
        raise InputError(f"player {player} has no planet to start from")
    trips = trips_between(planets)
    for later, earlier in np.argwhere(np.tril(trips) > MAX_TRIP)[:1].tolist():
        cause = f"planet {later} is {trips[later, earlier]:,} turns from planet {earlier}"
        raise InputError(f"{cause}, over the limit of {MAX_TRIP}", line=lines[later])


def _is_title(cells: Sequence[str]) -> bool:
    return sum(map(is_number, cells)) < len(_RANGES) - 1


def _value(name: str, cell: str, line: int, decimal: str) -> float:
    low, high = _RANGES[name]
    what, read = ("a number", read_number) if name in ("x", "y") else ("a whole number", read_whole)
    # The contest's files have decimal points. A decimal comma counts only in a map that has them throughout.
    if COMMA in cell and read is read_number and not decimal:
        raise InputError(f"write decimals with a point, not as in {quoted(cell)}", line=line, field=name)
    with suppress(InputError):
        if low <= (value := read(cell, decimal if COMMA in cell else decimal or POINT)) <= high:
            return value
    raise InputError(f"should be {what} from {low:,} to {high:,}, not {quoted(cell)}", line=line, field=name)
