"""A tree as a Python module that needs only py_trees."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from simulation.errors import InputError
from simulation.trees.foreign import BUILT_IN, PREFIX, SCRIPT_ATTRIBUTES, foreign_cause
from simulation.trees.interop.boxes import printable
from simulation.trees.interop.counterparts import line_of
from simulation.trees.interop.python_calls import Call, call_for
from simulation.trees.interop.unknown_kinds import checked_for_export, unknown_kinds
from simulation.trees.language import KEY, KINDS_BY_NAME, MASK, PARAMETER
from simulation.trees.model import Tree
from simulation.trees.parameters import bind
from simulation.trees.plan import Definition
from simulation.trees.planner import plan_tree
from simulation.trees.vocabulary import Vocabulary

_DEEPEST_CALL = 8
"""Deeper branches get a function of their own, for the reader's sake and for that of Python's parser."""
_ZEROS = {"bool": False, "int": 0, "real": 0.0}
_IMPORTS = {
    "math": "import math",
    "re": "import re",
    "Callable": "from collections.abc import Callable, Iterator, Mapping, Sequence",
    "accumulate": "from itertools import accumulate",
    "Any": "from typing import Any",
}
_HEADING = '''"""A behaviour tree from BT Studio, for py_trees 2.6.

    bot = Bot(leaves, keys, seed=0)
    status = bot.tick()  # Once a game tick.

`leaves` has a function for each of LEAVES. It is given a dict, which is empty when the leaf starts and is
kept while it runs, and the leaf's arguments by name. It returns a py_trees Status, True or False.
`keys` has a function without arguments for each of KEYS, which returns the present value.

Run this file to see the tree tick, with leaves that always succeed.
"""

from __future__ import annotations
'''
_LIBRARY_IMPORTS = """import py_trees
from py_trees.behaviour import Behaviour
from py_trees.common import Status"""
_BOT = '''class Bot(Agent):
    """The tree, for one player of one game. `root` is an ordinary py_trees behaviour."""

    def __init__(self, leaves, keys=None, seed=0, player=1):
        super().__init__(leaves, keys or {{}}, seed, player)
        missing = [*(LEAVES.keys() - self.leaves.keys()), *(KEYS.keys() - self.keys.keys())]
        if missing:
            raise ValueError(f"there is no function for {{', '.join(sorted(missing))}}")
        self.blackboard.update({blackboard!r})
{goals}        self.root = create_root(self)

    def tick(self, time=None):
        """Tick once and return the root's status. `time` is the game's, if that does not go up by one."""
        if time is not None:
            self.time = time
        self.root.tick_once()
{spawned}        self.time += 1
        return self.root.status'''
_PLACES = "        self.goals[{goal!r}] = [Place({builder}(self)) for _ in range({limit})]\n"
_SPAWNED = """        for places in self.goals.values():
            for place in places:
                place.tick()
"""
_SCRIPT = """if __name__ == "__main__":
    bot = Bot(dict.fromkeys(LEAVES, lambda memory, /, **arguments: True), dict.fromkeys(KEYS, lambda: 0))
    for _ in range(3):
        print(f"Tick {bot.time}: {bot.tick().name}")
        print(py_trees.display.unicode_tree(bot.root, show_status=True))"""


def to_py_trees(tree: Tree, vocabulary: Vocabulary) -> str:
    vocabulary = _with_unknown_leaves(tree, vocabulary)
    tree = checked_for_export(tree, vocabulary)
    module = _Module(bind(tree), vocabulary)
    bot = module.bot()
    builders = module.builders()
    names = _names_in("\n".join([bot, *builders]))
    parts = list(_parts_for(names))
    imports = [line for name, line in _IMPORTS.items() if name in names]
    tables = module.tables("\n".join(builders))
    opening = "\n".join([_HEADING, *imports, "", _LIBRARY_IMPORTS, "", *_notes(tree), tables])
    return "\n\n\n".join([opening, *builders, *parts, bot, _SCRIPT]) + "\n"


def _with_unknown_leaves(tree: Tree, vocabulary: Vocabulary) -> Vocabulary:
    """A leaf that no game has can still be plugged in. Any other foreign node is refused."""
    kinds = unknown_kinds(tree, vocabulary)
    for node in (node for node in tree.walk() if node.name in kinds):
        built_in = node.name.startswith(PREFIX) and node.name.removeprefix(PREFIX) in BUILT_IN
        if node.children or built_in or not SCRIPT_ATTRIBUTES.isdisjoint(dict(node.args)):
            cause = foreign_cause(node) or f"the meaning of {node.name} is not known"
            raise InputError(f"{cause}; so it has no py_trees form", line=node.line, column=node.column)
    if len(set(map(str.casefold, kinds))) < len(kinds):
        raise InputError("the names of two leaves differ only in letter case")
    return Vocabulary([*vocabulary.leaves, *kinds.values()], vocabulary.keys) if kinds else vocabulary


class _Module:
    def __init__(self, tree: Tree, vocabulary: Vocabulary) -> None:
        self.plan, self.vocabulary = plan_tree(tree, vocabulary, uncalled=True), vocabulary
        self.names: dict[Definition, str] = {}
        self.branches: list[tuple[str, Call]] = []

    def bot(self) -> str:
        own_keys = self.plan.keys[len(self.vocabulary.keys) :]
        blackboard = {key.name: key.default or _ZEROS[key.type] for key in own_keys}
        limits = Counter(goal for goal, _ in self.plan.pool)
        goals = "".join(
            _PLACES.format(goal=goal, builder=self._builder(("goal", goal)), limit=limit)
            for goal, limit in limits.items()
        )
        return _BOT.format(blackboard=blackboard, goals=goals, spawned=_SPAWNED if limits else "")

    def builders(self) -> list[str]:
        plans = {self._builder(definition): plan for definition, plan in self.plan.definitions.items()}
        functions = [
            self._function(name, call_for(plan, self.plan, self._builder))
            for name, plan in {"create_root": self.plan.root, **plans}.items()
        ]
        return functions + [self._function(*each) for each in self.branches]  # Branches add branches.

    def tables(self, code: str) -> str:
        names = {node.name for node in self.plan.tree.walk()} - KINDS_BY_NAME.keys()
        leaves = {
            leaf.name: "" if leaf.opcode is None else leaf.help
            for leaf in self.vocabulary.leaves
            if leaf.name in names
        }
        keys = {key.name: key.help for key in self.vocabulary.keys if f"agent[{key.name!r}]" in code}
        return "\n".join([*_table("LEAVES", leaves), *_table("KEYS", keys)])

    def _builder(self, definition: Definition) -> str:
        what, name = definition
        plain = re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII)
        return self.names.setdefault(definition, f"{what}_{name if plain else len(self.names) + 1}")

    def _function(self, name: str, body: Call) -> str:
        return "\n".join([f"def {name}(agent: Agent) -> Behaviour:", *self._lines(body, "return ", "", 1, 1)])

    def _lines(self, call: Call, before: str, after: str, indents: int, depth: int) -> Iterator[str]:
        indent = "    " * indents
        if depth > _DEEPEST_CALL and (call.child or call.children):
            self.branches.append((f"branch_{len(self.branches) + 1}", call))
            call = Call(self.branches[-1][0], ["agent"])
        yield from (f"{indent}# {printable(comment)}".rstrip() for comment in call.comments)
        if not (call.child or call.children):
            yield f"{indent}{before}{call.function}({', '.join(call.arguments)}){after}"
            return
        yield f"{indent}{before}{call.function}("
        yield from (f"{indent}    {argument}," for argument in call.arguments)
        if call.child:
            yield from self._lines(call.child, "child=", ",", indents + 1, depth + 1)
        else:
            yield f"{indent}    children=["
            for child in call.children or ():
                yield from self._lines(child, "", ",", indents + 2, depth + 1)
            yield f"{indent}    ],"
        yield f"{indent}){after}"


def _notes(tree: Tree) -> Iterator[str]:
    """The definitions that build no behaviour, and the closing comments."""
    lines: list[str] = []
    for node in tree.definitions:
        if node.name in (KEY.name, PARAMETER.name, MASK.name):
            lines += [*node.comments, line_of(node)]
    return (f"# {printable(line)}".rstrip() for line in (*lines, *tree.closing_comments))


def _table(name: str, helps: dict[str, str]) -> list[str]:
    rows = [f"    {key!r}: {help!r}," for key, help in helps.items()]
    return [f"{name} = {{", *rows, "}"] if rows else [f"{name} = {{}}"]


def _names_in(source: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}


@cache
def _parts() -> dict[str, tuple[str, set[str]]]:
    """The source of each part, and the names that it uses."""
    source = files(__package__).joinpath("py_trees_parts.py").read_text("utf-8")
    texts = re.split(r"\n\n\n", source.partition(_LIBRARY_IMPORTS)[2].strip())
    return {re.findall(r"(?:class |def )?(\w+)", text)[0]: (text, _names_in(text)) for text in texts}


def _parts_for(names: set[str]) -> Iterator[str]:
    """The parts that `names` need. What those use in turn is added to `names`."""
    for name, (_, used) in reversed(_parts().items()):  # A part uses only those above it.
        if name in names:
            names |= used
    return (text for name, (text, _) in _parts().items() if name in names)
