"""Valid files to start from: the project's own, and those that its games can write."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.resources import files
from random import Random

from evolution.similarity.timeline_csv import write_timeline
from simulation.errors import InputError
from simulation.files import MapFile
from simulation.games import load_game
from simulation.pacman.competition_lines import FIELDS, Lines, _words_of
from simulation.pacman.drawn_maze import read_drawn_maze
from simulation.pacman.match import team_number
from simulation.pacman.stepper import Stepper, blank_inputs, new_state
from simulation.planetwars.maps import read_map
from simulation.replay import Replay, record
from simulation.trees import compile_tree
from simulation.trees.interop import export

MAZE = "#########\n#...G..o#\n#.#####.#\n=.#LLL#.=\n#.#####.#\n#...P...#\n#########\n"
LOOP = "A loop\n#####\n#.Go#\n#.L.#\n#PP.#\n#####\n"
GRID = "###=###\n#..G.o#\n#.L.#.#\n#.....#\n#.#.#.#\n#o P..#\n###=###\n"
PLANETS = "# Some are one turn apart.\nP 0 0 1 30 2\nP 0.9 0 0 3 1\nP 1.8 0.5 0 5 3\nP 6.5 2 2 30 2\n"
HEXES = "A small field\nR . . ~ . .\n . . . . ^ .\n. . . . . .\n . ^ . . . G # Home\n"
SMALL_MAPS = {"pacman": MAZE, "planetwars": PLANETS, "rts": HEXES}
EXPRESSIONS = [
    "n + 1",
    "min(n, 3) * -2 % (time + 1) - abs(floor(r / 0.5))",
    "not flag and (r >= 1e3 or n != $size)",
    "max($share, r) / n",
]
AUTHORS = [
    "if(randomValue<0.250)attackBase(0.394);else\nif(myPlanetsTotalRatio<0.100)doNothing(0.000);else\n"
    "reinforceBase(1.000);\n",
    '# One action.\n"attackBase(5e-1);"',
]


@cache
def small_game(name):
    return game_on(name, SMALL_MAPS[name])


def game_on(name, text):
    """A short game on one map."""
    settings = {"turn_limit": 30} if name == "planetwars" else {"tick_limit": 700}
    return load_game(name, settings, [MapFile.checked({"name": "map.txt", "text": text})])


@cache
def programs(name):
    game = small_game(name)
    return [compile_tree(tree, game.vocabulary) for tree in game.built_in_trees().values()]


def short_recording(game, tree, ticks):
    return record(game, tree, replace(game.scenarios([1]), stop_tick=ticks))


def baseline_recording(game, ticks):
    return short_recording(game, game.built_in_trees()[game.baseline], ticks)


def trees(form):
    texts = []
    for game in map(small_game, SMALL_MAPS):
        for tree in game.built_in_trees().values():
            with suppress(InputError):  # Not every form holds every tree.
                texts.append(export(tree, form, game.vocabulary))
    return texts


def projects():
    main = 'bot.btproj\n<root BTCPP_format="4"><include path="parts/a.xml"/><include path="b.xml"/></root>'
    other = (
        'b.xml\n<root><include path="parts/a.xml"/><TreeNodesModel><Action ID="B"/></TreeNodesModel></root>'
    )
    without_code = (
        re.sub("<!--bt-studio (code|source):.*?-->", "", xml, flags=re.DOTALL) for xml in trees("btcpp")
    )
    return [f"{main}\fparts/a.xml\n{xml}\f{other}" for xml in without_code]


def node_words():
    """Every word in what the games say of their nodes, arguments and keys."""
    return " ".join(str(load_game(name).vocabulary.describe()) for name in SMALL_MAPS)


def built_in_map(name):
    return load_game(name).maps[0].text


def competition_maze(drawing):
    maze = read_drawn_maze(drawing)
    counts = len(maze.nodes), len(maze.pills), len(maze.power_pills), 0
    rows = [("small", maze.pacman_start, maze.lair, maze.ghost_start, *counts)]
    for n, node in enumerate(maze.nodes):
        pills = (each.index(n) if n in each else -1 for each in (maze.pills, maze.power_pills))
        rows.append((n, node.x, node.y, *node.neighbours, *pills))
    return _tabbed(rows)


def tangled_maze(seed):
    """A graph that no drawing gives and few edits would, with loops, double edges and any coordinates."""
    random = Random(seed)
    lair = random.randint(3, 9)
    links = [[-1, (n + 1) % lair, -1, (n - 1) % lair] for n in range(lair)] + [[-1] * 4]
    ups, downs = (random.sample(range(lair), lair) for _ in range(2))
    for up, down in list(zip(ups, downs, strict=True))[: random.randint(0, lair)]:
        links[up][2], links[down][0] = down, up
    rows = [("tangle", 0, lair, random.randrange(lair), lair + 1, 1, 1, 0)]
    for n, neighbours in enumerate(links):
        rows.append((n, *random.choices((0, 1, 1000), k=2), *neighbours, (n == 1) - 1, (n == 2) - 1))
    return _tabbed(rows)


def _tabbed(rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def competition_replay(ticks):
    """Pac-Man turns now and then, and so eats and is eaten."""
    tables = small_game("pacman").board.tables
    state = new_state(team_number("random"), 1_000)
    stepper = Stepper.start(tables, state, ticks, None, pacman_listed=True, chance_listed=False)
    inputs, lines = blank_inputs(ticks), Lines(None, [], {})
    inputs["pacman"] = [tick // 3 % 4 for tick in range(ticks)]
    rows = lines.simulated(stepper.advance(inputs)[0], tables).tolist()
    words = [list(lines.strings) if field.endswith("pills") else _words_of(field) for field in FIELDS]
    cells = ([known[n] if known else str(n) for known, n in zip(words, row, strict=True)] for row in rows)
    return "".join(",".join(row) + "\n" for row in cells)


def playback(turns):
    frames = Replay(baseline_recording(small_game("planetwars"), turns)).frames(1, turns + 1)
    lists = ([*zip(each["owners"], each["ships"], strict=True), *each["fleets"]] for each in frames)
    header = ":".join(",".join(map(str, planet)) for planet in read_map(PLANETS))
    return header + "|" + "".join(",".join(".".join(map(str, r)) for r in rows) + ":\n" for rows in lists)


def sheets():
    opening = (files("simulation.rts") / "examples" / "opening.csv").read_text("utf-8")
    short = "My game\nRound;Player;Action;Arg 1;Arg 2\n;;map;meadow\n;;seed;3\n;;set;tick_limit=300\n"
    return [opening, short + "0;p1;settle;1;farm (2, 5)\n200;;stop\n"]


def timelines():
    game = small_game("rts")
    written = write_timeline(game.features, Replay(baseline_recording(game, 100)).timeline(1))
    timed = "#,Time (s),gold\n#1,0:59,2\n#2,1:00.5,3\n,Total,5\n"
    return [written, timed, 'Tuesday\ntick;gold;food;note\n1;2,5;"1 200";start\n2;3e2;-4;\n', "a\n1\n2\n"]


def recordings():
    """With and without trees. An action has a line, and no checkpoint stops a changed game early."""
    texts = []
    for name, ticks in (("pacman", 150), ("planetwars", 12), ("rts", 700)):
        recording = baseline_recording(small_game(name), ticks)
        players = [player.model_copy(update={"tree": None}) for player in recording.players]
        for each in (recording, recording.model_copy(update={"players": players, "checkpoints": []})):
            texts.append(each.to_bytes().decode().replace("],[", "],\n["))
    return texts
