"""The first check of a tree, node by node: names, children and the values written in arguments."""

from collections.abc import Callable
from dataclasses import replace

from simulation.errors import InputError
from simulation.trees.arguments import at, checked_scalar, given_arguments, items_of
from simulation.trees.kinds import Argument, NodeKind
from simulation.trees.language import PARAMETER
from simulation.trees.model import MAX_DEPTH, Node, Reference, Value
from simulation.trees.remembering import once_a_line

KindOf = Callable[[Node], NodeKind]


def checked_shape(node: Node, kind_of: KindOf, depth: int = 1) -> Node:
    """The node, with its names and words spelt as declared."""
    kind = kind_of(node)
    if not (node.args or node.children or kind.arguments) and kind.children == "none":
        return node if node.name == kind.name else replace(node, name=kind.name)
    with at(node):
        _check_place(node, kind, depth)
    args = _checked_arguments(node, kind)
    children = tuple(checked_shape(child, kind_of, depth + 1) for child in node.children)
    unchanged = (kind.name, args) == (node.name, node.args) and children == node.children
    return node if unchanged else replace(node, name=kind.name, args=args, children=children)


def _check_place(node: Node, kind: NodeKind, depth: int) -> None:
    count = len(node.children)
    if kind.category == "definition" and depth > 1:
        raise InputError(f"{kind.name} is a definition, so it stands at the left margin, outside the tree")
    if count and depth >= MAX_DEPTH:
        raise InputError(f"the tree is over the limit of {MAX_DEPTH} levels")
    if kind.children == "none" and count:
        raise InputError(f"{kind.name} takes no children, but {node.children[0].name} is indented under it")
    if kind.children != "none" and not count:
        raise InputError(f"{kind.name} needs a child, indented under it")
    if kind.children == "one" and count > 1:
        raise InputError(f"{kind.name} takes one child, not {count}; put them in a sequence or a selector")


@once_a_line
def _checked_arguments(node: Node, kind: NodeKind) -> tuple[tuple[str, Value], ...]:
    with at(node):
        given = given_arguments(node, kind)
    return tuple((argument.name, _checked_value(node, kind, argument, value)) for argument, value in given)


def _checked_value(node: Node, kind: NodeKind, argument: Argument, value: Value) -> Value:
    shapes_the_tree = kind is PARAMETER or argument.type == "name"
    shapes_the_tree |= (kind.name, argument.name) in (("key", "type"), ("switch", "cases"))
    with at(node, argument.name):
        items = items_of(argument, value)
        if shapes_the_tree and any(isinstance(item, Reference) for item in items):
            raise InputError("this cannot be a parameter")
        items = tuple(
            item if isinstance(item, Reference) else checked_scalar(argument, item, len(node.children))
            for item in items
        )
    return items if argument.many else items[0]
