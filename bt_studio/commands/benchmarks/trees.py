"""A 30-node stateful tree on our kernel and, if it is installed, as its export on py_trees."""

import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from bt_studio.commands.benchmarks import Figure
from simulation.jit import Record, entry_kernel, kernel
from simulation.trees import NodeKind, Vocabulary, compile_tree, parse_text
from simulation.trees.interop import export
from simulation.trees.kernel import STATUS_NAMES, Code, Memory, start_agent, tick

if TYPE_CHECKING:
    from bt_studio.commands.benchmarks.workbench import Workbench

TREE = """
selector
  sequence
    threatened
    timeout(ticks=20)
      sequence(memory=true)
        turn
        retry(times=3)
          flee
  cooldown(ticks=5)
    sequence(memory=true)
      sees
      parallel(successes=2)
        aim
        repeat(times=2)
          fire
        not
          threatened
  sequence(memory=true)
    hungry
    random_selector(weights=[3, 1])
      hunt
      forage
  selector(memory=true)
    counter(times=1000000000)
      delay(ticks=2)
        patrol
    force(status=success)
      until(status=failure)
        turn
    rest
"""
_CONDITIONS = ("threatened", "sees", "hungry")
_ACTIONS = ("turn", "flee", "aim", "fire", "hunt", "forage", "patrol", "rest")
VOCABULARY = Vocabulary(
    NodeKind(name, "condition" if name in _CONDITIONS else "action", "Follows a script.", opcode)
    for opcode, name in enumerate((*_CONDITIONS, *_ACTIONS))
)
_SCRIPT_TICKS = 4_096
_ROUNDS = 5
_KERNEL_SHARE = 200
"""How many times more ticks the kernel is timed over, so that both sides take about as long."""

Script = NDArray[np.int64]
"""The status of each leaf on each tick."""
Player = Callable[[int], list[int]]
"""Plays a game of so many ticks, and counts those that end in each status."""


def measure(bench: "Workbench") -> Iterator[Figure]:
    return compare(bench.sizes(300, 10_000)[-1])


def compare(ticks: int) -> Iterator[Figure]:
    script = scripted_statuses()
    ours = _on_kernel(script)
    theirs = _on_py_trees(script) if find_spec("py_trees") else None
    counts = ours(ticks)
    if theirs and theirs(ticks) != counts:
        raise RuntimeError("the kernel and py_trees did not play alike")
    rounds = [
        (_seconds_a_tick(ours, ticks * _KERNEL_SHARE), _seconds_a_tick(theirs, ticks) if theirs else 0)
        for _ in range(_ROUNDS)
    ]
    our_time, their_time = map(float, np.median(rounds, axis=0))
    yield Figure("30-node stateful tree: our kernel", "library", our_time * 1e9, "ns/tick")
    if theirs:
        yield Figure("30-node stateful tree: py_trees", "library", their_time * 1e9, "ns/tick")
        yield Figure("30-node stateful tree: speed-up", "library", their_time / our_time, "times")


def _seconds_a_tick(play: Player, ticks: int) -> float:
    started = time.process_time()
    play(ticks)
    return (time.process_time() - started) / ticks


def scripted_statuses() -> Script:
    random = np.random.default_rng(0)
    conditions = random.choice(3, (_SCRIPT_TICKS, len(_CONDITIONS)), p=(0.3, 0.7, 0))
    actions = random.choice(3, (_SCRIPT_TICKS, len(_ACTIONS)), p=(0.4, 0.2, 0.4))
    return np.hstack([conditions, actions])


@kernel
def _leaf(statuses: Record, row: Record, memory: Memory) -> int:
    return int(statuses[row.opcode])


@entry_kernel
def _play(code: Code, memory: Memory, script: Script, ticks: int, counts: NDArray[np.int64]) -> None:
    start_agent(memory, 0, 1)
    for now in range(ticks):
        counts[tick(code, memory, _leaf, script[now % _SCRIPT_TICKS], now)] += 1


def _on_kernel(script: Script) -> Player:
    program = compile_tree(parse_text(TREE), VOCABULARY)

    def play(ticks: int) -> list[int]:
        counts = np.zeros(len(STATUS_NAMES), np.int64)
        _play(program.code, program.new_memory(), script, ticks, counts)
        return list(map(int, counts))

    return play


def _on_py_trees(script: Script) -> Player:
    module: dict[str, Any] = {"__name__": "exported"}
    exec(export(parse_text(TREE), "py_trees", VOCABULARY), module)
    statuses = [module["Status"][name.upper()] for name in STATUS_NAMES]
    columns = [[statuses[each] for each in column] for column in script.T]

    def play(ticks: int) -> list[int]:
        def scripted(column: list[Any]) -> Callable[[Any], Any]:
            return lambda memory: column[bot.time % _SCRIPT_TICKS]

        bot: Any = module["Bot"](
            {leaf.name: scripted(columns[n]) for n, leaf in enumerate(VOCABULARY.leaves)}
        )
        results = [bot.tick() for _ in range(ticks)]
        return [results.count(status) for status in statuses]

    return play
