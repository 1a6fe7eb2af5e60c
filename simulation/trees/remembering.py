"""Doing once the work that a node's own line decides. A population repeats few lines many times."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from simulation.trees.kinds import NodeKind
from simulation.trees.model import Node

Result = TypeVar("Result")

_LINES_KEPT = 4_096


def once_a_line(work: Callable[[Node, NodeKind], Result]) -> Callable[[Node, NodeKind], Result]:
    """For work that reads no more of a node than its arguments, remark and number of children.

    Faults are not remembered, so each names its own place.
    """
    known: dict[object, tuple[Result, NodeKind]] = {}  # It holds the kind, so that no other gets its id.
    by_identity: dict[int, tuple[Result, NodeKind, Node]] = {}  # Offspring share their parents' nodes.

    @wraps(work)
    def remembered(node: Node, kind: NodeKind) -> Result:
        if (same := by_identity.get(id(node))) and same[1] is kind:
            return same[0]
        key = id(kind), repr(node.args), node.remark, len(node.children)  # As values, true equals 1 and 1.0.
        if (found := known.get(key)) is None:
            if len(known) >= _LINES_KEPT:
                known.clear()
            found = known[key] = work(node, kind), kind
        if not node.children:  # Holding a branch could keep a large tree alive.
            if len(by_identity) >= _LINES_KEPT:
                by_identity.clear()
            by_identity[id(node)] = (*found, node)
        return found[0]

    return remembered
