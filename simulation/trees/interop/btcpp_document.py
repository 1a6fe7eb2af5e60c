"""What reading and writing a BehaviorTree.CPP document agree on."""

from collections.abc import Collection, Iterator, Sequence

from simulation.errors import InputError
from simulation.trees.arguments import at
from simulation.trees.interop.counterparts import spelt
from simulation.trees.interop.elements import Element, compact_xml, parse_xml
from simulation.trees.kinds import Category
from simulation.trees.language import BTCPP
from simulation.trees.model import Node, Tree

FORMAT, MAIN = "BTCPP_format", "main_tree_to_execute"
TREE, CALL, MODEL = "BehaviorTree", "SubTree", "TreeNodesModel"
MODEL_TAGS: dict[Category, str] = {
    "composite": "Control",
    "decorator": "Decorator",
    "condition": "Condition",
    "action": "Action",
}
DEFINITION_MARK = "bt-studio definition: "
CODE_MARK = "bt-studio code:"
"""Comments that open with these, with no space before, are the writer's own."""
COMMENT_MARGIN = len("<!-- ")


def default_main_id(other_ids: Collection[str]) -> str:
    name = "MainTree"
    while name in other_ids:
        name += "_"
    return name


def called_ids(tree: Element) -> set[str]:
    calls = (each for each in tree.walk() if each.tag in (CALL, "SubTreePlus"))
    return {each.attributes.get("ID", "") for each in calls}


def first_uncalled(trees: Sequence[Element]) -> Element:
    """The tree that runs when the file marks none."""
    called = set().union(*map(called_ids, trees))
    return next((tree for tree in trees if tree.attributes.get("ID") not in called), trees[0])


def keeping(element: Element, comments: tuple[str, ...]) -> Node:
    """A definition that holds a part of the document which is not a node."""
    return Node(BTCPP.name, (), (("xml", compact_xml(element)),), comments, line=element.line)


def kept_parts(tree: Tree) -> Iterator[tuple[Node, Element]]:
    for node in tree.definitions:
        if node.name.casefold() == BTCPP.name:
            text = str(dict(spelt(node).args)["xml"])
            with at(node, "xml"):
                try:
                    element = parse_xml(text).elements()[0]
                except InputError as error:
                    raise InputError(error.cause) from None
            yield node, element


def is_port(attribute: str) -> bool:
    return attribute not in ("ID", "name") and not attribute.startswith("_")
