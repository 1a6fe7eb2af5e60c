"""Programs that speak the Planet Wars contest's protocol, as players."""

import shlex
import sys
from pathlib import Path

import psutil
import pytest
from django.core.management import CommandError

from bt_studio.arena.models import Arena
from simulation.games import load_game
from simulation.planetwars.bot_export import to_bot
from simulation.programs import player

SHORT = "--game planetwars --map-range 1 --set turn_limit=25 --threads 1"
EVALUATE = f"evaluate hand {SHORT} --games 2 --opponent"
PASSES = """
import sys
for turn, _ in enumerate(line for line in sys.stdin if line == "go\\n"):
    if turn == {turn}:
        {deed}
    print("go", flush=True)
"""


def program(source, name="bot.py"):
    Path(name).write_text(source, encoding="utf-8")
    return f"program:{shlex.quote(sys.executable)} {name}"


def exported(name):
    game = load_game("planetwars")
    return program(to_bot(game.load_tree(name), game.vocabulary))


def test_an_exported_tree_plays_as_the_tree_does_and_is_then_ended(studio):
    before = set(psutil.Process().children())
    outside, inside = studio(EVALUATE, exported("rage")), studio(EVALUATE, "rage")
    keys = "games", "mean", "sd", "wins", "ticks"
    assert [outside[key] for key in keys] == [inside[key] for key in keys]
    assert list(outside["forfeits"].values()) == [[]]
    assert set(psutil.Process().children()) <= before


def test_an_arena_ranks_programs_and_is_not_kept(studio):
    idle, rash = (program(PASSES.format(turn=n, deed="print(0, 1, 1)"), f"bot{n}.py") for n in (-1, 1))
    report = studio(f"arena {SHORT} --seeds 1 hand", idle, rash)
    wins = {row["name"]: row["total"]["wins"] for row in report["ranking"]}
    assert (wins[rash], len(report["forfeits"][rash]), report["forfeits"][idle]) == (0, 4, [])
    assert min(wins["hand"], wins[idle]) >= 2
    assert not Arena.objects.exists()


@pytest.mark.parametrize(
    ("deed", "cause"),
    [
        ("print(0, 1, 5)", "does not own planet 0"),
        ("print(1, 0, 2.5)", "three whole numbers, not '1 0 2.5'"),
        ("sys.exit('out of ideas')", "exit status 1; its last words: out of ideas"),
    ],
)
def test_a_fault_forfeits_the_game_and_is_reported(studio, deed, cause):
    name = program(PASSES.format(turn=2, deed=deed))
    report = studio(EVALUATE, name)
    assert (report["wins"], report["ticks"]) == (2, 6)
    assert [
        each.startswith("galaxy1.txt, turn 3") and cause in each for each in report["forfeits"][name]
    ] == [
        True,
        True,
    ]


def test_a_line_that_is_no_order_is_ignored(studio):
    name = program(PASSES.format(turn=0, deed="print('thinking hard')"))
    assert studio(EVALUATE, name)["forfeits"] == {name: []}


def test_a_program_that_never_answers_gives_no_wins(studio, monkeypatch):
    monkeypatch.setattr(player, "SECONDS_A_TURN", 0.2)
    with pytest.raises(CommandError, match=r"turn 1.*did not answer within 0\.2 s"):
        studio(EVALUATE, program("import sys; sys.stdin.read()"))


@pytest.mark.parametrize(
    ("line", "name", "cause"),
    [
        (EVALUATE, "program:./missing", "cannot be started"),
        (EVALUATE, "program: ", "needs a command"),
        (EVALUATE, "program:'open", "No closing quotation"),
        (f"evaluate {SHORT}", "program:./bot", "as the --opponent"),
        (f"arena {SHORT} --name cup hand", "program:./bot", "takes no name"),
        ("evaluate hand --game pacman --opponent", "program:./bot", "has no protocol"),
    ],
)
def test_what_cannot_play_is_refused(studio, line, name, cause):
    with pytest.raises(CommandError, match=cause):
        studio(line, name)
