"""Conformance cases: a tree's data and a script for its leaves, and what the kernel makes of them.

A driver reads, for each case, the data, a form feed, and a line of the seed, the agent's number, the number
of ticks, and for each tick eight statuses and the key x. It prints a line for each case. That has four groups
a tick, each ended by |: the status, the output and the allocations; each leaf called, with the sum of its
arguments; the blackboard; the trace. Numbers are the bits of doubles.
"""

from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from simulation.jit import entry_kernel, kernel
from simulation.trees import Argument, Key, Node, NodeKind, Tree, Vocabulary, compile_tree
from simulation.trees.interop.runtimes.data import portable, program_data
from simulation.trees.kernel import FIRST_KEY, LOG_LENGTH, RUNNING, SUCCESS, start_agent, tick
from tests.runtimes.engines import run
from tests.simulation.trees.interop.random_trees import random_tree

TICKS = 24
_AIM, _WALK, _X = 7, 8, 9
_STEER = FIRST_KEY + 1
_ARGUMENTS = (
    Argument("steps", "int", "", 1, low=0, high=9),
    Argument("share", "real", "", 0, low=-1, high=1),
    Argument("way", "choice", "", "left", words=("left", "right")),
    Argument("fast", "bool", "", False),
)
VOCABULARY = portable(
    Vocabulary(
        [
            *(NodeKind(name, "action", "", never_fails=name == "f") for name in "abcdef"),
            NodeKind("g", "condition", ""),
            NodeKind("zielé", "action", "", arguments=_ARGUMENTS),
            NodeKind("walk", "action", "", memory=1),
        ],
        [Key("x", "int"), Key("steer", "real", default=0.5, output=True, bounds=(-1, 2))],
    )
)


class Case(NamedTuple):
    data: str
    script: np.ndarray = np.zeros((TICKS, 9), np.int64)
    seed: int = 0
    number: int = 1
    tree: Tree | None = None


@cache
def random_case(seed):
    """A case, and the kernel's groups for it. Every fifth is traced."""
    random = Random(seed)
    tree = random_tree(seed)
    root, *definitions = (_varied(node, random) for node in (tree.root, *tree.definitions))
    tree = replace(tree, root=root, definitions=tuple(definitions))
    program = compile_tree(tree, VOCABULARY, traced=seed % 5 == 0)
    script = np.random.default_rng(seed).integers(0, [3] * 6 + [2, 3, 6], (TICKS, 9)) - [*[0] * 8, 2]
    case = Case(program_data(program, VOCABULARY), script, random.getrandbits(53), random.randint(1, 9), tree)
    return case, list(_on_kernel(program, case))


def _varied(node, random):
    """Adds what the trees of the other exports' tests lack: arguments and an output."""
    if node.name == "h":
        values = (
            random.randint(0, 9),
            random.uniform(-1, 1),
            random.choice(["left", "right"]),
            random.random() < 0.5,
        )
        return Node("zielé", (), tuple(zip((each.name for each in _ARGUMENTS), values, strict=True)))
    if node.name == "e" and random.random() < 0.7:
        return Node("set", (), (("key", "steer"), ("to", random.choice(["steer + x / 3", "r", "0.1"]))))
    return replace(node, children=tuple(_varied(child, random) for child in node.children))


def _on_kernel(program, case):
    memory, calls = program.new_memory(), np.zeros(100_000)
    for now, values in enumerate(case.script):
        status = _tick(program.code, memory, values, calls, now, case.seed, case.number)
        yield [status, min(max(memory[_STEER], -1), 2), 0]
        yield calls[1 : 1 + int(calls[0])].tolist()
        yield memory[FIRST_KEY:][: len(program.keys)].tolist()
        yield memory[program.log_start :][: 3 * int(memory[LOG_LENGTH])].tolist()


@kernel
def _leaf(world, row, memory):
    values, calls = world
    if row.opcode == _X:
        memory[row.slot] = values[8]
        return SUCCESS
    at = int(calls[0])
    calls[0], calls[at + 1] = at + 2, row.opcode
    calls[at + 2] = row.args[1] + row.args[0] + row.args[2] + row.args[3]
    if row.opcode != _WALK:
        return values[row.opcode]
    memory[row.slot] += 1
    return SUCCESS if memory[row.slot] == 3 else RUNNING


@entry_kernel
def _tick(code, memory, values, calls, now, seed, number):
    if now == 0:
        start_agent(memory, seed, number)
    memory[_STEER], calls[0] = 0.5, 0
    return tick(code, memory, _leaf, (values, calls), now)


def played(command, cases, folder):
    """For each case the driver's groups, or why it refused the tree."""
    lines = (
        f"{each.data}\f{each.seed} {each.number} {len(each.script)} {' '.join(map(str, each.script.flat))}\n"
        for each in cases
    )
    (folder / "cases.txt").write_bytes("".join(lines).encode())
    printed = run([*command, folder / "cases.txt"])
    assert len(printed) == len(cases)
    return [
        line if line.startswith("refused") else list(map(_group, line.split("|")[:-1])) for line in printed
    ]


def _group(text):
    return np.array(text.split(), np.int64).view(np.float64).tolist()
