"""A simplified branch, with what is proved about it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import is_
from typing import NamedTuple

from evolution.insights.facts import NOTHING, Fact, Facts
from simulation.trees import Node
from simulation.trees.kernel import FAILURE, RUNNING, SUCCESS

Exits = dict[int, Facts]
"""Each status that a branch may end with, and what is then known."""

ANY_EXIT: Exits = dict.fromkeys((SUCCESS, FAILURE, RUNNING), NOTHING)
CONSTANTS = {SUCCESS: "succeed", FAILURE: "fail"}
_COUNTING_STEPS = ("parallel", "behaviour")


class Flow(NamedTuple):
    node: Node
    exits: Exits
    idle: bool = False
    """Whether it does nothing but succeed or fail: no act, no write, no draw, and nothing to remember."""
    claim: Fact | None = None
    """For a leaf or a test that changes nothing when it fails: that it succeeds."""


def constant(status: int, facts: Facts, in_place_of: Node) -> Flow:
    name = CONSTANTS[status]
    return Flow(in_place_of if in_place_of.name == name else Node(name), {status: facts}, idle=True)


def merged(exits: Iterable[tuple[int, Facts]]) -> Exits:
    """Where several ways lead to one status, only what is known on all of them is known."""
    result: Exits = {}
    for status, facts in exits:
        result[status] = result[status] & facts if status in result else facts
    return result


def hoisted(child: Node, parent: Node) -> Node:
    """A child in its parent's place, with the comments of both."""
    if not has_comment(parent):
        return child
    above = (*parent.comments, *([parent.remark] if parent.remark else ()))
    return replace(child, comments=(*above, *child.comments))


def has_comment(node: Node) -> bool:
    return bool(node.comments or node.remark)


def with_children(node: Node, children: Sequence[Node]) -> Node:
    is_same = len(children) == len(node.children) and all(map(is_, children, node.children))
    return node if is_same else replace(node, children=tuple(children))


def placed(child: Node, in_place_of: Node, parent: Node) -> Node:
    """A step changes how a parallel or a behaviour treats it, so none may come up to be the child of one."""
    rises = child.name == "step" and in_place_of.name != "step" and parent.name in _COUNTING_STEPS
    return Node("sequence", (child,)) if rises else child
