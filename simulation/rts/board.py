"""Maps, and the tables that kernels read."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from simulation.errors import InputError, reading
from simulation.files import MapFile
from simulation.rts.drawing import CASTLES, MOUNTAIN, OPEN, WATER, read_drawing
from simulation.rts.kernels.state import BOARD, CELLS, DIRECTIONS, FAR, NEARBY_CELLS, STRIDE

# East, then clockwise, as (columns from an even row, columns from an odd row, rows).
_STEPS = ((1, 1, 0), (0, 1, 1), (-1, 0, 1), (-1, -1, 0), (-1, 0, -1), (0, 1, -1))


def cell_at(column: int, row: int) -> int:
    return row * STRIDE + column


def position_of(cell: int) -> tuple[int, int]:
    """Column and row."""
    return cell % STRIDE, cell // STRIDE


@dataclass(frozen=True)
class HexMap:
    rows: tuple[str, ...]
    """The terrain alone."""
    cells: NDArray[np.intp]
    """The enabled cells, in order."""
    starts: tuple[int, ...]
    neighbours: NDArray[np.intp]
    distances: NDArray[np.uint8]
    """Between the enabled cells."""


@lru_cache(maxsize=3)
def read_boards(files: tuple[MapFile, ...]) -> tuple[list[HexMap], NDArray[np.void]]:
    """Each file's map, and its BOARD."""
    maps, boards = [], np.zeros(len(files), BOARD)
    for index, file in enumerate(files):
        with reading(file.name):
            maps.append(_read_map(file.text))
        _fill(boards[index], maps[-1])
    return maps, boards


def _read_map(text: str) -> HexMap:
    lines, rows = read_drawing(text)
    marks = {cell_at(column, row): mark for row, each in enumerate(rows) for column, mark in enumerate(each)}
    cells = np.array([cell for cell, mark in marks.items() if mark not in (WATER, MOUNTAIN)], np.intp)
    starts = tuple(_start(marks, mark, lines) for mark in CASTLES)
    neighbours = _neighbours(cells)
    distances = _distances(np.searchsorted(cells, neighbours[cells]))
    for cell in cells[distances[np.searchsorted(cells, starts[0])] == FAR][:1].tolist():
        cause = f"cannot be reached from red's castle in {FAR - 1} steps; open a way to it or disable it"
        raise _fault(cell, lines, cause)
    if distances.max() == FAR:
        raise InputError(f"some cells are more than the limit of {FAR - 1} steps apart")
    terrain = tuple(row.translate(dict.fromkeys(map(ord, CASTLES), OPEN)) for row in rows)
    return HexMap(terrain, cells, starts, neighbours, distances)


def _start(marks: dict[int, str], castle: str, lines: list[int]) -> int:
    found = [cell for cell, mark in marks.items() if mark == castle]
    if not found:
        raise InputError(f"{CASTLES[castle]} has no castle; mark its cell with {castle}")
    if len(found) > 1:
        raise _fault(
            found[1], lines, f"is a second castle for {CASTLES[castle]}; each player starts with one"
        )
    return found[0]


def _fault(cell: int, lines: list[int], cause: str) -> InputError:
    column, row = position_of(cell)
    return InputError(f"the cell ({column}, {row}) {cause}", line=lines[row])


def _neighbours(cells: NDArray[np.intp]) -> NDArray[np.intp]:
    """By cell and direction. Where there is no way, the cell itself."""
    every = np.arange(CELLS)
    row, column = np.divmod(every, STRIDE)
    ways = []
    for from_even, from_odd, down in _STEPS:
        across = column + np.where(row % 2, from_odd, from_even)
        there = (row + down) * STRIDE + across
        ways.append(np.where((across >= 0) & (across < STRIDE) & np.isin(there, cells), there, every))
    return np.stack(ways, axis=1)


def _distances(neighbours: NDArray[np.intp]) -> NDArray[np.uint8]:
    """A breadth-first search from every cell at once."""
    reached = np.eye(len(neighbours), dtype=np.bool_)
    distances = np.zeros(reached.shape, np.uint8)
    for _ in range(FAR):
        if reached.all():
            break
        distances += ~reached
        reached |= reached[neighbours].any(axis=1)
    return distances


def _fill(board: np.void, hex_map: HexMap) -> None:
    cells, count = hex_map.cells, len(hex_map.cells)
    board["cell_count"], board["cell_end"] = count, len(hex_map.rows) * STRIDE
    board["start"] = hex_map.starts
    board["enabled"][cells] = True
    board["distance"][: board["cell_end"]] = FAR
    board["distance"][np.ix_(cells, cells)] = hex_map.distances
    ranks = np.minimum(np.arange(NEARBY_CELLS), count - 1)
    for side, order in enumerate((slice(None), slice(None, None, -1))):
        board["cells"][side, :count] = cells[order]
        board["neighbours"][side] = np.roll(hex_map.neighbours, side * DIRECTIONS // 2, axis=1)
        by_distance = np.argsort(hex_map.distances[:, order], axis=1, kind="stable")
        board["nearby"][side, cells] = cells[order][by_distance[:, ranks]]
