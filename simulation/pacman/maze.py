"""A maze as a graph, and the checks that make it safe for the kernels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from simulation.errors import InputError

UP, RIGHT, DOWN, LEFT, NEUTRAL = range(5)
MOVE_NAMES = ("UP", "RIGHT", "DOWN", "LEFT", "NEUTRAL")
OFFSETS = ((0, -1), (1, 0), (0, 1), (-1, 0))
CLOSED = -1

MAX_NODES = 3_000
MAX_PILLS = 800
MAX_HUBS = 255
MAX_MAZES = 8
MAX_COORDINATE = 1_000


class MazeNode(NamedTuple):
    x: int
    y: int
    neighbours: tuple[int, ...]
    """A node or CLOSED for each direction."""
    line: int
    column: int = 0

    def fault(self, cause: str) -> InputError:
        return InputError(cause, line=self.line, column=self.column)


@dataclass(frozen=True)
class Maze:
    """A maze that exists has passed every check."""

    nodes: Sequence[MazeNode]
    pacman_start: int
    ghost_start: int
    lair: int
    pills: Sequence[int]
    power_pills: Sequence[int]

    def __post_init__(self) -> None:
        check_size(len(self.nodes))
        if not 0 < len(self.pills) + len(self.power_pills) <= MAX_PILLS:
            count = len(self.pills) + len(self.power_pills)
            raise InputError(f"the maze has {count} pills; it needs between 1 and {MAX_PILLS}")
        if self.lair in (self.pacman_start, self.ghost_start, *self.pills, *self.power_pills):
            raise self.nodes[self.lair].fault("the lair cannot hold a pill or be a start")
        if self.pacman_start in (*self.pills, *self.power_pills):
            raise self.nodes[self.pacman_start].fault("Pac-Man's start cannot hold a pill")
        for index, node in enumerate(self.nodes):
            self._check_edges(index, node)
        self._check_connected()
        if len(self.hubs()) > MAX_HUBS:
            raise InputError(f"the maze is over the limit of {MAX_HUBS} junctions and power pills")

    def edges(self) -> list[tuple[int, int]]:
        return [(a, b) for a, node in enumerate(self.nodes) for b in node.neighbours if b > a]

    def hubs(self) -> list[int]:
        """The junctions and the power pills. A maze that is one bare loop has the ghosts' start instead."""
        junctions = {index for index, node in enumerate(self.nodes) if node.neighbours.count(CLOSED) < 2}
        return sorted({*junctions, *self.power_pills}) or [self.ghost_start]

    def _check_edges(self, index: int, node: MazeNode) -> None:
        exits = {each for each in node.neighbours if each != CLOSED}
        if index == self.lair and exits:
            raise node.fault("the lair must have no neighbours")
        if index != self.lair and len(exits - {index}) < 2:
            raise node.fault("this is a dead end, where a ghost could not go on")
        for move, neighbour in enumerate(node.neighbours):
            if neighbour != CLOSED and self.nodes[neighbour].neighbours[move ^ 2] != index:
                raise node.fault(f"{MOVE_NAMES[move]} leads to node {neighbour}, which does not lead back")

    def _check_connected(self) -> None:
        reached = {CLOSED, self.lair}
        frontier = {self.pacman_start}
        while frontier:
            reached |= frontier
            frontier = {each for node in frontier for each in self.nodes[node].neighbours} - reached
        for index, node in enumerate(self.nodes):
            if index not in reached:
                raise node.fault("Pac-Man cannot reach this part of the maze")


def check_size(nodes: int) -> None:
    if nodes > MAX_NODES:
        raise InputError(f"the maze is over the limit of {MAX_NODES:,} nodes (four to a tile)")
