import ast
import subprocess
import sys
from collections import Counter

import pytest

from simulation.games import load_game
from simulation.planetwars.bot_export import bundled_modules, to_bot
from simulation.replay import Replay, record

# Chance of three kinds, memory, and a comment that must stay a comment.
MOTLEY = '''
# """\\ \u2028 exit(1)
selector
  cooldown(ticks=7)
    sequence
      randomValue(below=0.5)
      attackRandomPlanet(share=0.3)
  sequence
    actualLandedFlyingRatio(below=0.3)
    attackWealthestPlanet(share=0.2)
  random_selector
    takeBestInvestment
    playLike(bot=expgenebot)
    attackBeneficiousPlanet(share=0.1)
'''


def state_text(planets, frame, side):
    """As the contest's engine writes it, with the bot's own side as player 1."""
    seen = {0: 0, side: 1, 3 - side: 2}
    rows = zip(planets, frame["owners"], frame["ships"], strict=True)
    lines = [f"P {at['x']} {at['y']} {seen[owner]} {ships} {at['growth']}" for at, owner, ships in rows]
    lines += [f"F {seen[owner]} {' '.join(map(str, rest))}" for owner, *rest in frame["fleets"]]
    return "\n".join([*lines, "go\n"])


@pytest.mark.parametrize(("name", "side"), [("hand", 1), ("motley", 2)])
def test_the_bot_as_a_process_gives_every_order_that_the_tree_gave(game, tmp_path, name, side):
    tree = game.read_tree(MOTLEY) if name == "motley" else game.load_tree(name)
    replay = Replay(record(game, tree, game.scenarios([11, 11])[side - 1 : side]))
    (tmp_path / "bot.py").write_text(to_bot(tree, game.vocabulary), encoding="utf-8")
    planets, given = replay.game.scene()["maps"][0]["planets"], []
    command = [sys.executable, "-W", "error", tmp_path / "bot.py", "11", str(side)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:
        for tick, frame in enumerate(replay.frames(0, replay.ticks)):
            print(state_text(planets, frame, side), end="", file=bot.stdin, flush=True)
            while (line := next(bot.stdout)) != "go\n":
                given.append((tick, "send", tuple(map(int, line.split()))))
    assert bot.returncode == 0
    assert len(given) > 20
    assert given == replay.recording.players[side - 1].actions


def test_the_bot_imports_only_numpy_and_the_standard_library(game):
    nodes = list(ast.walk(ast.parse(to_bot(game.load_tree("hand"), game.vocabulary))))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    assert {module.partition(".")[0] for module in modules} - sys.stdlib_module_names == {"numpy"}


def test_no_two_bundled_modules_define_one_name():
    names = Counter()
    for statement in ast.parse("".join(bundled_modules().values())).body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names[statement.name] += 1
        elif isinstance(statement, ast.Assign):
            names.update(
                node.id for each in statement.targets for node in ast.walk(each) if isinstance(node, ast.Name)
            )
    assert [name for name, count in names.items() if count > 1] == []


def test_a_bot_given_other_arguments_shows_its_usage(tmp_path):
    game, path = load_game("planetwars"), tmp_path / "bot.py"
    path.write_text(to_bot(game.load_tree("hand"), game.vocabulary))
    ended = subprocess.run([sys.executable, path, "--help"], input="", capture_output=True, text=True)
    assert ended.returncode == 1
    assert "Usage: python BOT.py" in ended.stderr
    assert "Traceback" not in ended.stderr
