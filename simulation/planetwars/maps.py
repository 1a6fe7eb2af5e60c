"""The contest's map files."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from simulation.errors import InputError, quoted, reading
from simulation.files import MapFile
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
_NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[+-]?[0-9]+)?", re.IGNORECASE)
_SEPARATORS = str.maketrans(',;|"\ufeff', "     ")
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
    for line, content in enumerate(re.split(r"\r\n?|\n", text), start=1):
        kind, *cells = content.partition("#")[0].translate(_SEPARATORS).split() or [""]
        if kind.upper() == "P":
            planets.append(read_planet(cells, line))
            lines.append(line)
        elif kind.upper() == "F":
            raise InputError("this is a fleet, but a game starts with none: remove the line", line=line)
        elif kind and (planets or not _is_title(cells)):
            raise InputError(f"should be a planet, as '{_FORM}', but starts with {quoted(kind)}", line=line)
        if len(planets) > MAX_PLANETS:
            break
    check_planets(planets, lines)
    return planets


def write_map(planets: Sequence[Planet]) -> str:
    return "".join(f"P {' '.join(map(str, planet))}\n" for planet in planets)


def read_planet(cells: Sequence[str], line: int) -> Planet:
    if len(cells) != len(_RANGES):
        cause = f"a planet has {len(_RANGES)} values ({', '.join(_RANGES)}), not {len(cells)}"
        hint = "; write decimals with a point" if len(cells) > len(_RANGES) else ""
        raise InputError(cause + hint, line=line)
    x, y, owner, ships, growth = (_value(*each, line) for each in zip(_RANGES, cells, strict=True))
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
    return sum(bool(_NUMBER.fullmatch(cell)) for cell in cells) < len(_RANGES) - 1


def _value(name: str, cell: str, line: int) -> float:
    low, high = _RANGES[name]
    whole = name not in ("x", "y")
    if not _NUMBER.fullmatch(cell) or not low <= (value := float(cell)) <= high or (whole and value % 1):
        what = "a whole number" if whole else "a number"
        cause = f"should be {what} from {low:,} to {high:,}, not {quoted(cell)}"
        raise InputError(cause, line=line, field=name)
    return value
