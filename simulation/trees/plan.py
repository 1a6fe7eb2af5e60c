"""A tree reduced to a small core, which is all that the compiler and code generators need to know.

Parameters are bound, calls and goals are written out, and each node of the language is one or a few Plans.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from simulation.trees.kinds import Key

Operator = Literal[
    "leaf",  # kind, args: a game's leaf.
    "constant",  # status.
    "test",  # expression.
    "set",  # key, expression.
    "spawn",  # goal, limit: takes the first free place among that goal's first `limit` in the pool.
    "chain",  # goes_on (the status that leads to the next child), memory.
    "shuffle",  # goes_on, weights: a chain with memory, in a random order.
    "parallel",  # successes, failures, optional (for each child, whether it is left out of the count).
    "switch",  # expression: the child's number, from 1.
    "phases",  # lengths.
    "map",  # statuses: what the child's success, failure and running become.
    "loop",  # goes_on, times: repeat and retry.
    "counter",  # times.
    "timeout",  # ticks.
    "delay",  # ticks.
    "cooldown",  # ticks, after (the statuses that start it).
    "once",
]


@dataclass(slots=True)
class Plan:
    operator: Operator
    children: list["Plan"] = field(default_factory=list)
    args: dict[str, Any] = field(default_factory=dict)
    numbers: tuple[int, ...] = ()
    """The tree's nodes that end when this does, innermost first."""

    def walk(self) -> Iterator["Plan"]:
        pending = [self]
        while pending:
            plan = pending.pop()
            yield plan
            pending.extend(reversed(plan.children))


@dataclass
class TreePlan:
    root: Plan
    pool: list[tuple[str, Plan]]
    """The places for spawned goals, each with its goal. Those that are taken are ticked after the root."""
    keys: list[Key]
    """The game's, then the tree's."""

    def walk(self) -> Iterator[Plan]:
        for top in (self.root, *(plan for _, plan in self.pool)):
            yield from top.walk()
