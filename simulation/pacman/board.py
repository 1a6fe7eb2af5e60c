"""The mazes of a game, read once and shared."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from simulation.errors import InputError, reading
from simulation.files import MapFile
from simulation.pacman.competition_maze import read_competition_maze
from simulation.pacman.drawn_maze import read_drawn_maze
from simulation.pacman.maze import MAX_MAZES, Maze
from simulation.pacman.survey import fill_tables
from simulation.pacman.tables import TABLES
from simulation.schema import Json


@dataclass(frozen=True)
class Board:
    names: list[str]
    mazes: list[Maze]

    @cached_property
    def tables(self) -> NDArray[np.void]:
        """Built on first use, so that checking or drawing a maze waits for no kernel."""
        tables = np.zeros(len(self.mazes), TABLES)
        for index, maze in enumerate(self.mazes):
            fill_tables(tables[index], maze)
        return tables

    def scene(self) -> Json:
        return {"mazes": [_maze_scene(*each) for each in zip(self.names, self.mazes, strict=True)]}


@lru_cache(maxsize=3)
def read_board(files: tuple[MapFile, ...]) -> Board:
    if len(files) > MAX_MAZES:
        raise InputError(f"{len(files)} mazes are over the limit of {MAX_MAZES} for one game", field="maps")
    return Board([file.name for file in files], [_read_maze(file) for file in files])


def _read_maze(file: MapFile) -> Maze:
    with reading(file.name):
        return read_competition_maze(file.text) or read_drawn_maze(file.text)


def _maze_scene(name: str, maze: Maze) -> Json:
    return {
        "name": name,
        "x": [node.x for node in maze.nodes],
        "y": [node.y for node in maze.nodes],
        "edges": maze.edges(),
        "pills": maze.pills,
        "power_pills": maze.power_pills,
        "lair": maze.lair,
        "ghost_start": maze.ghost_start,
    }
