import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import shortest_path

from simulation.errors import InputError
from simulation.files import MapFile, decode
from simulation.games import load_game
from simulation.pacman.tables import FAR

SMALL = """\
#########
#...G..o#
#.#####.#
=.#LLL#.=
#.#####.#
#...P...#
#########
"""


def board(text):
    return load_game("pacman", maps=[MapFile(name="maze.txt", text=text)]).board


def looked_up_distances(tables, count):
    place = tables["place"][:count]
    ways, offsets = (
        tables["ways"][place["row"][:, None] + place["column"]],
        place["offset"][:, None].astype(int),
    )
    return np.abs(np.minimum(ways[..., 0] + offsets, ways[..., 1] - offsets))


def test_our_mazes_are_at_the_scale_of_the_competition():
    mazes = load_game("pacman").board.mazes
    assert len(mazes) == 4
    for maze in mazes:
        assert 1_250 < len(maze.nodes) < 1_450
        assert 220 <= len(maze.pills) <= 260
        assert len(maze.power_pills) == 4


@pytest.mark.parametrize("text", [SMALL, SMALL.replace("=", "#"), load_game("pacman").maps[1].text], ids=len)
def test_segments_give_the_shortest_paths(text):
    (maze,), tables = board(text).mazes, board(text).tables[0]
    count = len(maze.nodes)
    graph = coo_array((np.ones(len(maze.edges())), np.transpose(maze.edges())), shape=(count, count))
    expected = shortest_path(graph.tocsr(), directed=False, unweighted=True)
    assert (np.minimum(looked_up_distances(tables, count), FAR) == np.minimum(expected, FAR)).all()


def test_a_drawing_has_four_nodes_to_a_tile_and_a_tunnel_of_one_step():
    (maze,) = board(SMALL).mazes
    assert maze.nodes[maze.pacman_start][:2] == (16, 20)
    assert [(maze.nodes[a].x, maze.nodes[b].x) for a, b in maze.edges() if maze.nodes[a].x == 0] == [
        (0, 1),
        (0, 32),
    ]


def test_a_drawing_as_people_save_it_is_the_same_maze():
    saved = ("\ufeff# My maze\r\n#\r\n\r\n  " + SMALL.swapcase().replace("\n", "  \r\n  ")).encode()
    assert board(decode(saved)).scene() == board(SMALL).scene()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("G..o", "G.?o", "maze.txt, line 2, column 7: unknown tile '?'"),
        ("G..o#", "G..o", "line 2: this row has 8 tiles"),
        ("G..o", "G#.o", "line 2, column 5: this is a dead end"),
        ("#.=", "#.#", "line 4, column 1: this tunnel needs its other end"),
        ("#...P", "....P", "line 6, column 1: the border can hold only"),
        ("#########\n#...G", "## ######\n#...G", "line 1, column 3: the border can hold only"),
        ("P", ".", "no start for Pac-Man"),
        ("#...P", "#P..P", "a second start for Pac-Man"),
        ("LLL", "###", "no lair"),
        (SMALL, "hello", "no maze found"),
        (SMALL, "#" * 300, "over the limit of 250 tiles"),
    ],
)
def test_a_bad_drawing_is_refused_with_its_place(old, new, message):
    with pytest.raises(InputError) as raised:
        board(SMALL.replace(old, new))
    assert message in str(raised.value)


def test_a_competition_maze_as_a_spreadsheet_saves_it_is_the_same_maze(competition_mazes):
    text = competition_mazes[0].text
    assert (
        board("Level one,,\n" + text.replace("\t", ",").replace("\n", ",,\n")).scene() == board(text).scene()
    )


@pytest.mark.parametrize(
    ("line", "cell", "value", "message"),
    [
        (1, 1, "1293", "line 1, Pac-Man's start: should be a whole number from 0 to 1292"),
        (1, 4, "1200", "the header counts 1200 nodes, but 1293 follow"),
        (3, 0, "7", "line 3: node 1 should come here"),
        (3, 4, "9999", "line 3, RIGHT neighbour: should be a whole number"),
        (3, 4, "50", "line 3: RIGHT leads to node 50, which does not lead back"),
        (3, 7, "0", "line 3: pill 0 is already on line 2"),
        (3, 1, "five", "line 3, x: should be a whole number"),
    ],
)
def test_a_bad_competition_maze_is_refused_with_its_place(competition_mazes, line, cell, value, message):
    rows = [row.split() for row in competition_mazes[0].text.splitlines()]
    rows[line - 1][cell] = value
    with pytest.raises(InputError) as raised:
        board("\n".join(map("\t".join, rows)))
    assert message in str(raised.value)
