import ast
import subprocess
import sys
from random import Random
from zlib import crc32

import pytest
from py_trees.common import Status

from simulation.errors import InputError
from simulation.games import game_names, load_game
from simulation.trees import Node, Tree, parse_text, to_text
from simulation.trees.interop import export
from simulation.trees.model import MAX_DEPTH
from tests.simulation.trees.interop.random_trees import NODES, random_tree
from tests.simulation.trees.scripted import LETTERS, SCRIPTED, VOCABULARY, WALK_TICKS, Agent

TICKS = 30
STATUSES = dict(zip(LETTERS, (Status.SUCCESS, Status.FAILURE, Status.RUNNING), strict=True))


def loaded(tree, vocabulary=VOCABULARY):
    module = {"__name__": "exported"}
    exec(export(tree, "py_trees", vocabulary), module)
    return module


def ticks_on_py_trees(tree, seed, x, scripts):
    calls = []

    def scripted(name):
        return lambda memory: calls.append(name) or STATUSES[scripts[name][bot.time]]

    def walk(memory):
        calls.append("walk")
        memory["steps"] = memory.get("steps", 0) + 1
        return Status.SUCCESS if memory["steps"] == WALK_TICKS else Status.RUNNING

    leaves = {"walk": walk} | {name: scripted(name) for name in SCRIPTED}
    bot = loaded(tree)["Bot"](leaves, {"x": lambda: x[bot.time]}, seed=seed)
    for _ in range(TICKS):
        status = bot.tick()
        yield f"{' '.join(calls)}: {status.name[0]}", {"x": x[bot.time - 1], **bot.blackboard}
        calls.clear()


def assert_alike(tree, seed):
    random = Random(f"scripts {seed}")
    scripts = {
        name: random.choices(LETTERS, [random.random() for _ in LETTERS], k=TICKS) for name in SCRIPTED
    }
    x = random.choices(range(-1, 4), k=TICKS)
    agent = Agent(tree, seed=seed, x=x, **scripts)
    ours = [(agent.tick(), agent.blackboard) for _ in range(TICKS)]
    theirs = list(ticks_on_py_trees(tree, seed, x, scripts))
    assert [calls for calls, _ in theirs] == [calls for calls, _ in ours], to_text(tree)
    assert theirs[-1][1] == ours[-1][1], to_text(tree)
    return [calls for calls, _ in ours]


@pytest.mark.parametrize(
    ("first", "checksum"), [(0, 1168666051), (250, 3528155385), (500, 3577721731), (750, 2301349461)]
)
def test_py_trees_ticks_a_thousand_random_trees_as_the_kernel_does(first, checksum):
    """Both start from the planner, so only the checksum of the released ticks shows a change in that."""
    used, ticks = set(), []
    for seed in range(first, first + 250):
        tree = random_tree(seed)
        ticks += assert_alike(tree, seed)
        used |= {node.name for node in tree.root.walk()}
    assert used >= {kind.name for kind in NODES}
    assert crc32("\n".join(ticks).encode()) == checksum


def test_a_switch_halts_the_child_that_it_leaves():
    assert_alike(parse_text('switch(on="time % 2 + 1")\n  walk\n  walk'), 1)


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("step", {"persistent": "when_fails", "ignore_failure": True}),
        ("guard", {"precondition": "x > -2", "success": "x > 2", "context": "x > -2"}),
    ],
)
def test_the_deepest_tree_exports_and_ticks(name, args):
    node = Node("walk")
    for _ in range(MAX_DEPTH - 1):
        node = Node(name, (node,), tuple(args.items()))
    assert_alike(Tree(node), 1)


def test_the_module_keeps_names_comments_and_every_subtree():
    tree = parse_text(
        "sequence(memory=true)\n  call(subtree=eat)  # first\n"
        "subtree(name=eat)\n  # slowly\n  guard(context=true)\n    a\n"
        "subtree(name=spare)\n  b"
    )
    text, module = export(tree, "py_trees"), loaded(tree)
    assert all(part in text for part in ("# first", "# slowly", "subtree_eat(agent),"))
    bot = module["Bot"](dict.fromkeys("ab", lambda memory: True))
    assert (bot.root.memory, bot.root.children[0].name) == (True, "guard(context=true)")
    assert module["subtree_spare"](bot).name == "b"


@pytest.mark.parametrize("name", game_names())
def test_every_built_in_tree_exports_and_ticks(name):
    game = load_game(name)
    for tree in game.built_in_trees().values():
        module = loaded(tree, game.vocabulary)
        leaves = dict.fromkeys(module["LEAVES"], lambda memory, **arguments: True)
        assert module["Bot"](leaves, dict.fromkeys(module["KEYS"], lambda: 0)).tick() in STATUSES.values()


def test_the_module_is_a_script_with_only_the_parts_that_it_uses(tmp_path):
    text = export(parse_text("cooldown(ticks=1)\n  shoot(power=2)"), "py_trees")
    assert "class Cooldown" in text
    assert "class Shuffled" not in text
    assert "simulation" not in text
    (tmp_path / "bot.py").write_text(text, "utf-8")
    output = subprocess.check_output([sys.executable, "-X", "utf8", tmp_path / "bot.py"], encoding="utf-8")
    assert [line for line in output.splitlines() if line.startswith("Tick")] == [
        "Tick 0: SUCCESS",
        "Tick 1: FAILURE",
        "Tick 2: SUCCESS",
    ]


def test_two_bots_share_nothing():
    make = loaded(parse_text('key(name=n)\nset(key=n, to="n + 1")'))["Bot"]
    first, second = make({}), make({})
    first.tick()
    assert (first.blackboard, second.blackboard) == ({"n": 1}, {"n": 0})


def test_a_missing_or_silent_leaf_is_named():
    make = loaded(parse_text("a"))["Bot"]
    with pytest.raises(ValueError, match="no function for a"):
        make({})
    with pytest.raises(TypeError, match="a should return"):
        make({"a": lambda memory: None}).tick()


def test_names_and_comments_stay_text():
    name = "x'''\"\"\"\n\\\x00{0}); breakpoint() #"
    call = Node("call", (), (("subtree", name),), comments=("\x0c\x00\\", '"""'), remark="\rbreakpoint()")
    subtree = Node("subtree", (Node("log", (Node("a"),), (("message", name),)),), (("name", name),))
    tree = Tree(call, (subtree,))
    assert "breakpoint" not in {
        getattr(each, "id", "") for each in ast.walk(ast.parse(export(tree, "py_trees")))
    }
    bot = loaded(tree)["Bot"]({"a": lambda memory: True})
    assert (bot.tick(), bot.root.feedback_message) == (Status.SUCCESS, name)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("RoundRobin\n  a", "line 1, column 1: the meaning of RoundRobin is not known"),
        ("not\n  btcpp.Sleep(msec=5)", "line 2, column 3: BehaviorTree.CPP's Sleep"),
        ('Eat(_skipIf="full")', "script in _skipIf"),
    ],
)
def test_a_foreign_node_is_refused_by_name(text, cause):
    with pytest.raises(InputError, match=cause):
        export(parse_text(text), "py_trees")
