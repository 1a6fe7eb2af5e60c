"""Our maze format: a drawing with one character a tile."""

from itertools import pairwise
from statistics import mean

from simulation.errors import InputError, quoted
from simulation.pacman.maze import CLOSED, MAX_COORDINATE, OFFSETS, Maze, MazeNode, check_size

_NODES_PER_TILE = 4
_MAX_TILES = MAX_COORDINATE // _NODES_PER_TILE
_WALL, _PILL, _POWER_PILL, _TUNNEL, _PACMAN, _GHOSTS, _LAIR = "#.o=pgl"
_WALKABLE = " .o=pg"
_LEGEND = "# wall, . pill, o power pill, space corridor, = tunnel, P Pac-Man, G ghosts' start, L lair"

_Point = tuple[int, int]


def read_drawn_maze(text: str) -> Maze:
    drawing = _Drawing(text)
    links = drawing.links()
    points = sorted(links, key=lambda point: point[::-1])
    index = {point: number for number, point in enumerate(points)}
    nodes = [
        MazeNode(
            *point, tuple(index[each] if each else CLOSED for each in links[point]), *drawing.place(point)
        )
        for point in points
    ]
    lair = drawing.middle(_LAIR, "lair")
    nodes.append(MazeNode(*lair, (CLOSED,) * 4, *drawing.place(lair)))
    return Maze(
        nodes,
        pacman_start=index[drawing.start(_PACMAN, "start for Pac-Man")],
        ghost_start=index[drawing.start(_GHOSTS, "start for the ghosts")],
        lair=len(points),
        pills=[index[point] for point in drawing.marked(_PILL)],
        power_pills=[index[point] for point in drawing.marked(_POWER_PILL)],
    )


def _is_mostly_wall(row: str) -> bool:
    return row.count(_WALL) > max(len(row.strip()) // 2, 2)


class _Drawing:
    """The tiles, each under the coordinates of the node at its centre."""

    def __init__(self, text: str) -> None:
        rows = [(number, line.rstrip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
        first = next((n for n, (_, row) in enumerate(rows) if _is_mostly_wall(row)), None)
        if first is None:
            raise InputError("no maze found: a drawing starts with a row of # walls")
        rows = rows[first:]  # What stands above the drawing is its title.
        self.margin = min(len(row) - len(row.lstrip()) for _, row in rows)
        rows = [(number, row[self.margin :]) for number, row in rows]
        self.lines = [number for number, _ in rows]
        self.width, self.height = len(rows[0][1]), len(rows)
        if max(self.width, self.height) > _MAX_TILES:
            raise InputError(f"the maze is over the limit of {_MAX_TILES} tiles a side")
        self.tiles: dict[_Point, str] = {}
        for y, (number, row) in enumerate(rows):
            if len(row) != self.width:
                raise InputError(
                    f"this row has {len(row)} tiles, but the first has {self.width}", line=number
                )
            for x, tile in enumerate(row):
                self._add(x, y, tile)

    def place(self, point: _Point) -> tuple[int, int]:
        return self.lines[point[1] // _NODES_PER_TILE], point[0] // _NODES_PER_TILE + 1 + self.margin

    def marked(self, mark: str) -> list[_Point]:
        return [point for point, tile in self.tiles.items() if tile == mark]

    def middle(self, mark: str, what: str) -> _Point:
        points = self.marked(mark)
        if not points:
            raise InputError(f"the maze has no {what}; mark it with {mark.upper()}")
        return int(mean(x for x, _ in points)), int(mean(y for _, y in points))

    def start(self, mark: str, what: str) -> _Point:
        """The marked tile, or the point between two that are side by side."""
        middle = self.middle(mark, what)
        for x, y in self.marked(mark)[::-1]:
            if abs(x - middle[0]) + abs(y - middle[1]) > _NODES_PER_TILE // 2 or len(self.marked(mark)) > 2:
                raise self._fault((x, y), f"a second {what}; mark one tile, or two side by side")
        return middle

    def links(self) -> dict[_Point, list[_Point | None]]:
        """Every node's neighbours: those at the tiles' centres, and three between each pair of tiles."""
        centres = [point for point, tile in self.tiles.items() if tile in _WALKABLE]
        check_size(len(centres))
        links: dict[_Point, list[_Point | None]] = {point: [None] * 4 for point in centres}
        for centre in centres:
            for move in range(4):
                path = self._path(centre, move)
                for here, there in pairwise(path):
                    links.setdefault(here, [None] * 4)[move] = there
        return links

    def _path(self, centre: _Point, move: int) -> list[_Point]:
        (x, y), (dx, dy) = centre, OFFSETS[move]
        path = [(x + dx * step, y + dy * step) for step in range(_NODES_PER_TILE + 1)]
        if path[-1] in self.tiles:
            return path if self.tiles[path[-1]] in _WALKABLE else []
        across = (path[-1][0] % (self.width * _NODES_PER_TILE), path[-1][1] % (self.height * _NODES_PER_TILE))
        if self.tiles[across] != _TUNNEL:
            raise self._fault(centre, "this tunnel needs its other end, =, straight across the maze")
        return [centre, across]

    def _add(self, x: int, y: int, tile: str) -> None:
        point = (x * _NODES_PER_TILE, y * _NODES_PER_TILE)
        self.tiles[point] = mark = tile.lower()
        on_border = x in (0, self.width - 1) or y in (0, self.height - 1)
        if mark not in _WALKABLE + _WALL + _LAIR:
            raise self._fault(point, f"unknown tile {quoted(tile)}; use {_LEGEND}")
        if on_border and mark not in (_WALL, _TUNNEL):
            raise self._fault(point, "the border can hold only # walls and = tunnels")
        if mark == _TUNNEL and not on_border:
            raise self._fault(point, "a tunnel must be on the border")

    def _fault(self, point: _Point, cause: str) -> InputError:
        line, column = self.place(point)
        return InputError(cause, line=line, column=column)
