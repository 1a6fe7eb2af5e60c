"""Reading BehaviorTree.CPP XML, versions 3 and 4."""

import re
from collections.abc import Mapping
from dataclasses import replace

from simulation.errors import InputError, quoted, unknown
from simulation.trees.interop import btcpp_document as document
from simulation.trees.interop.btcpp_document import (
    FILE,
    FORMAT,
    INCLUDE,
    MAIN,
    MODEL,
    STRUCTURE,
    TREE,
    keeping,
)
from simulation.trees.interop.btcpp_frame import unframed, with_implied
from simulation.trees.interop.btcpp_scripts import unscripted
from simulation.trees.interop.btcpp_source import source_tree
from simulation.trees.interop.counterparts import (
    TAKEN_TAGS,
    line_of,
    node_for,
    node_on,
    parameter_defaults,
)
from simulation.trees.interop.elements import COMMENT, COMMENT_MARGIN, OURS, Element
from simulation.trees.interop.version3 import upgrade
from simulation.trees.language import KEY, PARAMETER
from simulation.trees.model import MAX_DEPTH, MAX_NODES, Node, Tree
from simulation.trees.text import MAX_LINE_LENGTH, MAX_TEXT_LENGTH, NAME_PATTERN, to_text

_SUBTREE_ATTRIBUTES = {"ID", "name", OURS}


def tree_of(documents: Mapping[str, Element]) -> Tree:
    """Of a main file, and then all that it includes, by their paths."""
    tree = source_tree(list(documents.values())) or _Reader(documents).tree()
    _check_limits(tree)
    return tree


class _Reader:
    def __init__(self, documents: Mapping[str, Element]) -> None:
        self.documents = documents
        roots = [checked_root(whole) for whole in documents.values()]
        self.trees = _checked_trees(roots)
        self.main = _main_tree(roots, self.trees)
        parts = [element for root in roots for element in root.children]
        self.values = parameter_defaults(map(_definition, filter(_is_definition, parts)))
        self.tops: list[Node] = []
        self.implied: list[Node] = []
        """The keys and goals that the main tree's frame stands for."""
        self.comments: list[str] = []
        """Those read since the last node. They go above the next."""
        entries = (entry for part in parts if part.tag == MODEL for entry in part.elements())
        self.modelled = {entry.attributes.get("ID", "") for entry in entries if OURS not in entry.attributes}
        self.explicit: dict[str, tuple[str, set[str]]] = {}
        """The category and ports of each node written as <Action ID="..."/> and the like."""
        self.is_version_3 = False

    def tree(self) -> Tree:
        if not self.trees:
            self.tops.append(document.PALETTE_ROOT)
        for path, whole in self.documents.items():
            self._read_file(path, whole)
        return Tree.of(with_implied(self.tops, self.implied, self.values), self._taken_comments())

    def _read_file(self, path: str, whole: Element) -> None:
        if len(self.documents) > 1:
            self._keep(Element(FILE, {"path": path}))
        for element in whole.children:
            if element.tag == COMMENT:
                self._read_comment(element)
            else:
                self._read_root(element)
        for name, (tag, ports) in self.explicit.items():
            if name not in self.modelled:
                self.modelled.add(name)
                inputs = [Element("input_port", {"name": port}) for port in sorted(ports)]
                self.tops.append(keeping(Element(tag, {"ID": name}, inputs), ()))

    def _read_root(self, root: Element) -> None:
        self.is_version_3 = root.attributes.get(FORMAT) != "4"
        attributes = {key: value for key, value in root.attributes.items() if key != FORMAT}
        if (attributes or self.comments) if len(self.documents) > 1 else list(attributes) != [MAIN]:
            self._keep(replace(root, attributes=attributes, children=[]))
        for element in root.children:
            if _is_definition(element):
                self.tops.append(self._placed(_definition(element), element, self._taken_comments()))
            elif element.tag == COMMENT:
                self._read_comment(element)
            elif element.tag == TREE:
                self._read_tree(element)
            elif element.tag == MODEL:
                self._read_model(element)
            elif element.tag == INCLUDE:
                self._keep(element)
            else:
                raise element.error(unknown("element", element.tag, (TREE, MODEL, INCLUDE)))

    def _read_tree(self, element: Element) -> None:
        if element is self.main:
            others = {tree.attributes["ID"] for tree in self.trees if tree is not element}
            # Or a subtree's kept attributes would stand next to the root, once that subtree is deleted.
            follows_kept = any(map(_has_more_attributes, self.trees[: self.trees.index(element)]))
            if follows_kept or element.attributes != {"ID": document.default_main_id(others)}:
                self._keep(replace(element, children=[]))
            element, self.implied = unframed(element)
            self.tops += self._nodes(element)
            return
        own = {key: value for key, value in element.attributes.items() if key in _SUBTREE_ATTRIBUTES}
        if _has_more_attributes(element):
            self._keep(replace(element, children=[]))
        comments = self._taken_comments()
        node = node_for(replace(element, attributes=own), self._nodes(element), self.values)
        self.tops.append(self._placed(node, element, comments))

    def _read_model(self, model: Element) -> None:
        for entry in model.children:
            if entry.tag == COMMENT:
                self._read_comment(entry)
            elif entry.tag in (*STRUCTURE, FILE):
                raise entry.error(f"<{entry.tag}> cannot stand in <{MODEL}>")
            elif OURS not in entry.attributes:
                self._keep(entry)

    def _nodes(self, parent: Element) -> tuple[Node, ...]:
        if parent.text:
            raise parent.error(f"<{parent.tag}> holds the text {quoted(parent.text)}, which is not a node")
        nodes = []
        for element in parent.children:
            if element.tag == COMMENT:
                self._read_comment(element)
            else:
                nodes.append(self._node(element))
        return tuple(nodes)

    def _node(self, element: Element) -> Node:
        if element.tag in STRUCTURE:
            raise element.error(f"<{element.tag}> cannot stand inside a tree")
        self._make_compact(element)
        element = unscripted(element)
        if self.is_version_3:
            self.comments += upgrade(element)
        comments = self._taken_comments()
        return self._placed(node_for(element, self._nodes(element), self.values), element, comments)

    def _make_compact(self, element: Element) -> None:
        name = element.attributes.get("ID", "")
        if element.tag in document.MODEL_TAGS.values() and re.fullmatch(NAME_PATTERN, name):
            del element.attributes["ID"]
            if name not in TAKEN_TAGS:
                _, ports = self.explicit.setdefault(name, (element.tag, set()))
                ports.update(filter(document.is_port, element.attributes))
            element.tag = name
            if name in STRUCTURE:
                raise element.error(f"a node cannot be called {name}")

    def _read_comment(self, comment: Element) -> None:
        if not comment.text.startswith((document.CODE_MARK, document.SOURCE_MARK)):
            first, *others = re.split(r"\r\n?|\n", comment.text)
            margin = re.compile(rf"^[ \t]{{0,{comment.column - 1 + COMMENT_MARGIN}}}")
            lines = (first.removeprefix(" "), *(margin.sub("", line) for line in others))
            self.comments += (line.rstrip() for line in lines)

    def _keep(self, element: Element) -> None:
        self.tops.append(keeping(element, self._taken_comments()))

    def _taken_comments(self) -> tuple[str, ...]:
        taken, self.comments = tuple(self.comments), []
        return taken

    @staticmethod
    def _placed(node: Node, element: Element, comments: tuple[str, ...]) -> Node:
        return replace(node, comments=comments, line=element.line, column=element.column)


def _has_more_attributes(tree: Element) -> bool:
    return not tree.attributes.keys() <= _SUBTREE_ATTRIBUTES


def _is_definition(element: Element) -> bool:
    return element.tag == COMMENT and element.text.startswith(document.DEFINITION_MARK)


def _definition(comment: Element) -> Node:
    try:
        node = node_on(comment.text.removeprefix(document.DEFINITION_MARK))
    except InputError as error:
        raise comment.error(error.cause) from None
    if node.name.casefold() not in (KEY.name, PARAMETER.name):
        raise comment.error("only a key or a parameter can be defined in a comment")
    return replace(node, line=comment.line, column=comment.column)


def checked_root(whole: Element) -> Element:
    root = whole.elements()[0]
    if root.tag != "root":
        raise root.error(f"a BehaviorTree.CPP file opens with <root>, not {quoted(root.tag)}")
    if root.attributes.get(FORMAT, "3") not in ("3", "4"):
        raise root.error(f"{FORMAT} should be 3 or 4, not {quoted(root.attributes[FORMAT])}")
    return root


def _checked_trees(roots: list[Element]) -> list[Element]:
    trees = document.trees_in(*roots)
    if not trees and not any(
        each.elements() for root in roots for each in root.children if each.tag == MODEL
    ):
        raise roots[0].error(f"the file has no <{TREE}>, and no nodes in a <{MODEL}>")
    by_id: dict[str, Element] = {}
    for tree in trees:
        name = tree.attributes.get("ID", "")
        if len(tree.elements()) != 1:
            raise tree.error(f"<{TREE}> should hold one node, not {len(tree.elements())}")
        if name in by_id and by_id[name].source != tree.source:
            raise tree.error(f"the tree {quoted(name)} is also in {by_id[name].source}")
        if name in by_id or (len(trees) > 1 and not name.strip()):
            raise tree.error(f"each <{TREE}> needs an ID of its own, and {quoted(name)} is not")
        by_id[name] = tree
    document.check_no_recursion(trees)
    return trees


def _main_tree(roots: list[Element], trees: list[Element]) -> Element | None:
    marked = roots[0].attributes.get(MAIN)
    if not trees or marked is None:
        return document.unmarked_main(roots) if trees else None
    by_id = {tree.attributes.get("ID", ""): tree for tree in trees}
    if marked not in by_id:
        raise roots[0].error(f"{MAIN} names an {unknown('tree', marked, by_id)}")
    return by_id[marked]


def _check_limits(tree: Tree) -> None:
    """The limits are the text's: every tree must have that form too."""
    pending = [(top, 1) for top in reversed(tree.tops())]
    for count in range(1, tree.size + 1):
        node, depth = pending.pop()
        pending += ((child, depth + 1) for child in reversed(node.children))
        for found, limit, unit in (
            (count, MAX_NODES, "nodes"),
            (depth, MAX_DEPTH, "levels"),
            (len(line_of(node)), MAX_LINE_LENGTH, "characters for one node"),
        ):
            if found > limit:
                raise InputError(f"the tree is over the limit of {limit:,} {unit}", line=node.line)
    if len(to_text(tree)) > MAX_TEXT_LENGTH:
        raise InputError(f"the tree's text is over the limit of {MAX_TEXT_LENGTH:,} characters")
