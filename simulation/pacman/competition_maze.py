"""The competition's maze format: a header, then one row a node."""

from simulation.errors import InputError
from simulation.files.numerals import is_whole
from simulation.files.tabular import Row, below_titles, word_rows
from simulation.pacman.maze import CLOSED, MAX_COORDINATE, MOVE_NAMES, Maze, MazeNode, check_size

_HEADER_NUMBERS = 7
_NODE_CELLS = 9
_PILL_CELL, _POWER_PILL_CELL = 7, 8


def read_competition_maze(text: str) -> Maze | None:
    """The maze, or None if the text is not in this format."""
    rows = list(below_titles(word_rows(text), _is_numeric))
    if not rows:
        return None
    header, body = Row(rows[0].line, rows[0].cells[-_HEADER_NUMBERS:]), rows[1:]
    if len(rows[0].cells) == _NODE_CELLS and is_whole(rows[0].cells[0]):
        raise InputError("the header, with the maze's name, starts and counts, is missing", line=header.line)
    header.check_length(_HEADER_NUMBERS)
    check_size(len(body))
    count = header.whole(3, "count of nodes", 1, 10**9)
    if count != len(body):
        raise InputError(f"the header counts {count} nodes, but {len(body)} follow", line=header.line)
    return Maze(
        [_node(row, index, count) for index, row in enumerate(body)],
        pacman_start=header.whole(0, "Pac-Man's start", 0, count - 1),
        lair=header.whole(1, "lair", 0, count - 1),
        ghost_start=header.whole(2, "ghosts' start", 0, count - 1),
        pills=_pills(body, _PILL_CELL, "pill", header.whole(4, "count of pills", 0, count)),
        power_pills=_pills(
            body, _POWER_PILL_CELL, "power pill", header.whole(5, "count of power pills", 0, count)
        ),
    )


def _is_numeric(row: Row) -> bool:
    return sum(map(is_whole, row.cells)) >= _HEADER_NUMBERS - 1


def _node(row: Row, index: int, count: int) -> MazeNode:
    row.check_length(_NODE_CELLS)
    if row.whole(0, "node index", 0, count - 1) != index:
        raise InputError(f"node {index} should come here, as nodes are listed in order", line=row.line)
    if min(row.whole(cell, "pill index", -1, count) for cell in (_PILL_CELL, _POWER_PILL_CELL)) >= 0:
        raise InputError("a node cannot hold both a pill and a power pill", line=row.line)
    x, y = row.whole(1, "x", 0, MAX_COORDINATE), row.whole(2, "y", 0, MAX_COORDINATE)
    neighbours = (row.whole(3 + m, f"{MOVE_NAMES[m]} neighbour", CLOSED, count - 1) for m in range(4))
    return MazeNode(x, y, tuple(neighbours), row.line)


def _pills(body: list[Row], cell: int, what: str, count: int) -> list[int]:
    """The node of each pill, in the order of the pills' indices."""
    nodes: dict[int, int] = {}
    for node, row in enumerate(body):
        pill = row.whole(cell, f"{what} index", -1, count - 1)
        if pill in nodes:
            raise InputError(f"{what} {pill} is already on line {body[nodes[pill]].line}", line=row.line)
        if pill >= 0:
            nodes[pill] = node
    if len(nodes) != count:
        raise InputError(f"the header counts {count} {what}s, but the nodes hold {len(nodes)}")
    return [nodes[pill] for pill in range(count)]
