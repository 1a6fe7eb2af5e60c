"""A tree reduced to a small core, which is all that the compiler and code generators need to know.

Parameters are bound, and each node of the language is one or a few Plans.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from simulation.trees.kinds import Key
from simulation.trees.model import Node, Tree
from simulation.trees.text import node_label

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
    "log",  # message: for a debugger. It ends as its child does.
    "call",  # definition: the child is that definition's plan, with a state of its own for each call.
]
Definition = tuple[Literal["subtree", "goal"], str]


@dataclass(slots=True)
class Plan:
    operator: Operator
    children: list["Plan"] = field(default_factory=list)
    args: dict[str, Any] = field(default_factory=dict)
    numbers: tuple[int, ...] = ()
    """The tree's nodes that end when this does, innermost first."""
    part: str = ""
    """Without `numbers`: which part of a node it is, such as "precondition"."""

    def walk(self) -> Iterator["Plan"]:
        pending = [self]
        while pending:
            plan = pending.pop()
            yield plan
            pending.extend(reversed(plan.children))


@dataclass
class TreePlan:
    tree: Tree
    root: Plan
    pool: list[tuple[str, Plan]]
    """The places for spawned goals, each with its goal. Those that are taken are ticked after the root."""
    keys: list[Key]
    """The game's, then the tree's."""
    definitions: dict[Definition, Plan]
    """Each is planned once, and shared by its calls."""

    def name(self, plan: Plan) -> str:
        return node_label(self._nodes[plan.numbers[0]]) if plan.numbers else plan.part

    def comments(self, plan: Plan) -> list[str]:
        nodes = (self._nodes[number] for number in reversed(plan.numbers))
        return [line for node in nodes for line in (*node.comments, *filter(None, [node.remark]))]

    @cached_property
    def _nodes(self) -> list[Node]:
        return list(self.tree.walk())

    def walk(self) -> Iterator[Plan]:
        for top in (self.root, *(plan for _, plan in self.pool)):
            yield from top.walk()
