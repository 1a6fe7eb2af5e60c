"""What reading and writing a BehaviorTree.CPP document agree on."""

from collections.abc import Collection, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from simulation.errors import InputError, quoted
from simulation.trees.arguments import at
from simulation.trees.interop.counterparts import spelt
from simulation.trees.interop.elements import COMMENT, Element, compact_xml, parse_xml
from simulation.trees.kinds import Category
from simulation.trees.language import BTCPP
from simulation.trees.model import Node, Tree

FORMAT, MAIN = "BTCPP_format", "main_tree_to_execute"
TREE, CALL, MODEL = "BehaviorTree", "SubTree", "TreeNodesModel"
INCLUDE, FILE = "include", "file"
"""In the tree of a project, a kept <file path="..."/> stands above all that came from that file."""
STRUCTURE = ("root", INCLUDE, TREE, MODEL)
MODEL_TAGS: dict[Category, str] = {
    "composite": "Control",
    "decorator": "Decorator",
    "condition": "Condition",
    "action": "Action",
}
DEFINITION_MARK = "bt-studio definition: "
CODE_MARK, SOURCE_MARK = "bt-studio code:", "bt-studio source:"
"""Comments that open with these, with no space before, are the writer's own."""
PALETTE_ROOT = Node("succeed", remark="Only a palette was imported. Replace this node to start a tree.")


def is_palette(tree: Tree) -> bool:
    """Whether it came from a node model with no tree, and still has none."""
    kinds = {node.name for node in tree.definitions}
    as_imported = (tree.root, tree.root.remark, tree.root.comments) == (PALETTE_ROOT, PALETTE_ROOT.remark, ())
    return as_imported and kinds == {BTCPP.name}


def comment(lines: tuple[str, ...]) -> list[Element]:
    return [Element(COMMENT, text=" " + "\n".join(lines) + " ")] if lines else []


def default_main_id(other_ids: Collection[str]) -> str:
    name = "MainTree"
    while name in other_ids:
        name += "_"
    return name


def called_ids(tree: Element) -> set[str]:
    calls = (each for each in tree.walk() if each.tag in (CALL, "SubTreePlus"))
    return {each.attributes.get("ID", "") for each in calls}


def trees_in(*roots: Element) -> list[Element]:
    return [element for root in roots for element in root.children if element.tag == TREE]


def unmarked_main(roots: Sequence[Element]) -> Element:
    """The tree that runs when the main file, which is the first, marks none."""
    trees = trees_in(*roots)
    called = set().union(*map(called_ids, trees))
    own, marked = set(map(id, trees_in(roots[0]))), {root.attributes.get(MAIN, "") for root in roots[1:]}

    def rank(tree: Element) -> tuple[bool, ...]:
        name = tree.attributes.get("ID")
        return name in called, id(tree) not in own, name not in marked

    return min(trees, key=rank)


def check_no_recursion(trees: Sequence[Element]) -> None:
    by_id = {tree.attributes.get("ID", ""): tree for tree in trees}
    try:
        TopologicalSorter({name: called_ids(tree) for name, tree in by_id.items()}).prepare()
    except CycleError as error:
        loop = error.args[1][::-1]
        raise by_id[loop[0]].error(f"recursion is not allowed: {quoted(' → '.join(loop))}") from None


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
