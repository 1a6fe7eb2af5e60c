"""Writing BehaviorTree.CPP XML, version 4."""

import re

from simulation.errors import InputError, quoted
from simulation.trees.arguments import at
from simulation.trees.foreign import BUILT_IN, PREFIX
from simulation.trees.interop import btcpp_document as document
from simulation.trees.interop.btcpp_document import FORMAT, MAIN, MODEL, TREE
from simulation.trees.interop.btcpp_model import implementations, model_entries
from simulation.trees.interop.counterparts import (
    BY_TAG,
    COUNTERPARTS,
    element_for,
    line_of,
    parameter_defaults,
)
from simulation.trees.interop.elements import COMMENT, INDENT, Element, parse_xml, xml_lines
from simulation.trees.language import BTCPP, KEY, KINDS_BY_NAME, PARAMETER, SUBTREE
from simulation.trees.model import DEFINITION_NAMES, Node, Tree
from simulation.trees.vocabulary import Vocabulary

_REFUSED = KINDS_BY_NAME.keys() - {
    *(each.name for each in COUNTERPARTS),
    KEY.name,
    PARAMETER.name,
    BTCPP.name,
}


def to_btcpp(tree: Tree, vocabulary: Vocabulary) -> str:
    _refuse_by_name(tree)
    lines = (line for element in _Writer(tree, vocabulary).document() for line in xml_lines(element))
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *lines]) + "\n"


def _refuse_by_name(tree: Tree) -> None:
    refused = [node for node in tree.walk() if node.name.casefold() in _REFUSED]
    if refused:
        names = ", ".join(dict.fromkeys(node.name.casefold() for node in refused))
        cause = f"BehaviorTree.CPP has no exact counterpart of {names}; the py_trees form has every node"
        raise InputError(cause, line=refused[0].line, column=refused[0].column)


class _Writer:
    def __init__(self, tree: Tree, vocabulary: Vocabulary) -> None:
        self.tree, self.vocabulary = tree, vocabulary
        self.values = parameter_defaults(tree.definitions)
        self.kept = list(document.kept_parts(tree))
        self.kept_trees = {id(node): part for node, part in self.kept if part.tag == TREE}

    def document(self) -> list[Element]:
        body = [element for top in self.tree.tops() for element in self._top(top)]
        trees = [element for element in body if element.tag == TREE]
        main = next(tree for tree in trees if "ID" not in tree.attributes)
        self._restore_attributes(main, trees)
        model = self._model(trees)
        closing = _comment(self.tree.closing_comments, 1)
        children = [*implementations(trees), *body, model, *closing]
        roots = [(node, part) for node, part in self.kept if part.tag == "root"]
        attributes = dict(roots[0][1].attributes) if roots else {MAIN: ""}
        if MAIN in attributes or document.first_uncalled(trees) is not main:
            attributes[MAIN] = main.attributes.setdefault("ID", self._default_id(trees))
        heading = _comment(tuple(line for node, _ in roots for line in node.comments), 0)
        return [*heading, Element("root", {FORMAT: "4"} | attributes, children)]

    def _top(self, node: Node) -> list[Element]:
        name = node.name.casefold()
        if node is self.tree.root:
            return [Element(TREE, {}, self._elements(node, 2))]
        if name == SUBTREE.name:
            return self._elements(node, 1)
        if name == BTCPP.name:
            return _comment(node.comments, 1) if id(node) in self.kept_trees else []
        definition = Element(COMMENT, text=f"{document.DEFINITION_MARK}{line_of(node)} ")
        return [*_comment(node.comments, 1), definition]

    def _elements(self, node: Node, depth: int) -> list[Element]:
        with at(node):
            _check_name(node, depth)
        element = element_for(node, self.values)
        element.children = [each for child in node.children for each in self._elements(child, depth + 1)]
        return [*_comment(node.comments, depth), element]

    def _restore_attributes(self, main: Element, trees: list[Element]) -> None:
        """A kept <BehaviorTree> belongs to the subtree with its ID, or else to the root."""
        subtrees = {tree.attributes["ID"]: tree for tree in trees if tree is not main}
        if len(subtrees) != len(trees) - 1:
            raise InputError("two subtrees have the same name")
        main.attributes = {"ID": self._default_id(trees)}
        for part in self.kept_trees.values():
            if subtree := subtrees.get(part.attributes.get("ID", "")):
                subtree.attributes = part.attributes | subtree.attributes
            else:
                main.attributes = dict(part.attributes)
        if subtrees:
            main.attributes.setdefault("ID", self._default_id(trees))

    @staticmethod
    def _default_id(trees: list[Element]) -> str:
        return document.default_main_id({tree.attributes.get("ID", "") for tree in trees})

    def _model(self, trees: list[Element]) -> Element:
        entries = []
        for node, part in self.kept:
            if part.tag not in ("root", TREE):
                entries += [*_comment(node.comments, 2), part]
        modelled = {entry.attributes.get("ID") for entry in entries}
        others = model_entries(self.tree, trees, self.vocabulary)
        return Element(
            MODEL, {}, entries + [each for each in others if each.attributes["ID"] not in modelled]
        )


def _check_name(node: Node, depth: int) -> None:
    if node.name.casefold() in DEFINITION_NAMES and depth > 1:
        raise InputError(f"{node.name} is a definition, so it stands at the left margin, outside the tree")
    if node.name.casefold() in KINDS_BY_NAME:
        return
    tag = node.name.removeprefix(PREFIX)
    if tag in ("root", "include", TREE, MODEL):
        raise InputError(f"in BehaviorTree.CPP a node cannot be called {tag}")
    if node.name in BUILT_IN or node.name in BY_TAG:
        raise InputError(f"BehaviorTree.CPP has its own {tag}; if that is meant, write {PREFIX}{tag}")
    for name in (tag, *(key for key, _ in node.args)):
        if not re.fullmatch(r"[A-Za-z_][\w.\-]*", name, re.ASCII):
            try:
                parse_xml(f"<{name}/>")
            except InputError:
                raise InputError(f"{quoted(name)} cannot be a name in XML") from None


def _comment(lines: tuple[str, ...], depth: int) -> list[Element]:
    margin = "\n" + INDENT * depth + " " * document.COMMENT_MARGIN
    return [Element(COMMENT, text=f" {margin.join(lines)} ")] if lines else []
