"""Writing BehaviorTree.CPP XML, version 4."""

import re

from simulation.errors import InputError, quoted
from simulation.trees.arguments import at
from simulation.trees.foreign import BUILT_IN, PREFIX
from simulation.trees.interop import btcpp_document as document
from simulation.trees.interop.btcpp_document import CALL, FORMAT, MAIN, MODEL, MODEL_TAGS, TREE
from simulation.trees.interop.btcpp_model import implementations, model_entries
from simulation.trees.interop.btcpp_names import loadable_ids, spelt_as_modelled
from simulation.trees.interop.counterparts import (
    BY_TAG,
    COUNTERPARTS,
    OURS,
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
    lines = (
        line
        for element in _Writer(spelt_as_modelled(tree), vocabulary).document()
        for line in xml_lines(element)
    )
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
        subtrees = [node for node in tree.definitions if node.name.casefold() == SUBTREE.name]
        self.names = {id(node): element_for(node, self.values).attributes["ID"] for node in subtrees}
        if len(set(self.names.values())) != len(subtrees):
            raise InputError("two subtrees have the same name")
        self.attributes = self._kept_attributes()
        self.node_tags = {
            *(leaf.name for leaf in vocabulary.leaves),
            *(
                node.name.removeprefix(PREFIX)
                for node in tree.walk()
                if node.name.casefold() not in KINDS_BY_NAME
            ),
            *(part.attributes.get("ID", "") for _, part in self.kept if part.tag in MODEL_TAGS.values()),
        }
        self.ids = loadable_ids(self.names.values(), self.node_tags)

    def document(self) -> list[Element]:
        body = [element for top in self.tree.tops() for element in self._top(top)]
        trees = [element for element in body if element.tag == TREE]
        main = next(tree for tree in trees if "ID" not in tree.attributes)
        main.attributes = self._main_attributes()
        model = self._model(trees)
        closing = _comment(self.tree.closing_comments, 1)
        children = [*implementations(trees), *body, model, *closing]
        roots = [(node, part) for node, part in self.kept if part.tag == "root"]
        attributes = dict(roots[0][1].attributes) if roots else {MAIN: ""}
        if MAIN in attributes or document.first_uncalled(trees) is not main:
            attributes[MAIN] = main.attributes["ID"]
        heading = _comment(tuple(line for node, _ in roots for line in node.comments), 0)
        return [*heading, Element("root", {FORMAT: "4"} | attributes, children)]

    def _top(self, node: Node) -> list[Element]:
        name = node.name.casefold()
        if node is self.tree.root:
            return [Element(TREE, {}, self._elements(node, 2, set()))]
        if name == SUBTREE.name:
            return self._elements(node, 1, set())
        if name == BTCPP.name:
            return _comment(node.comments, 1) if id(node) in self.kept_trees else []
        definition = Element(COMMENT, text=f"{document.DEFINITION_MARK}{line_of(node)} ")
        return [*_comment(node.comments, 1), definition]

    def _elements(self, node: Node, depth: int, paths: set[str]) -> list[Element]:
        """`paths` has the names of the calls so far in this tree."""
        with at(node):
            _check_name(node, depth)
        element = element_for(node, self.values)
        if element.tag in (CALL, TREE):
            self._make_loadable(element, node, paths)
        if element.tag == TREE:
            element.attributes = self.attributes.get(id(node), {}) | element.attributes
        element.children = [
            each for child in node.children for each in self._elements(child, depth + 1, paths)
        ]
        return [*_comment(node.comments, depth), element]

    def _make_loadable(self, element: Element, node: Node, paths: set[str]) -> None:
        before = dict(element.attributes)
        if before.get("ID") in self.ids:
            element.attributes["ID"] = self.ids[before["ID"]]
        if element.tag == CALL and "name" in before:
            # A call's name is a step in a path with slashes, and BehaviorTree.CPP refuses a path twice.
            step = before["name"].partition("/")[0]
            if step in paths:
                del element.attributes["name"]
            paths.add(step)
        if element.attributes != before:
            element.attributes[OURS] = line_of(node)

    def _kept_attributes(self) -> dict[int, dict[str, str]]:
        """By top node. A kept <BehaviorTree> is for the subtree with its ID, or else for the next tree."""
        by_name = {name: top for top, name in self.names.items()}
        named, placed, waiting = {}, {}, None
        for top in map(id, self.tree.tops()):
            if part := self.kept_trees.get(top):
                waiting = {key: value for key, value in part.attributes.items() if key != OURS}
                if waiting.get("ID") in by_name:
                    named[by_name[waiting["ID"]]], waiting = waiting, None
            elif waiting is not None and (top in self.names or top == id(self.tree.root)):
                placed[top], waiting = waiting, None
        return placed | named

    def _main_attributes(self) -> dict[str, str]:
        kept = self.attributes.get(id(self.tree.root), {})
        name = kept.get("ID") or document.default_main_id(self.ids.values())
        return kept | {"ID": loadable_ids([name], {*self.node_tags, *self.ids.values()})[name]}

    def _model(self, trees: list[Element]) -> Element:
        entries = []
        for node, part in self.kept:
            if part.tag not in ("root", TREE):
                if part.tag == CALL and part.attributes.get("ID") in self.ids:
                    part.attributes["ID"] = self.ids[part.attributes["ID"]]
                entries += [*_comment(node.comments, 2), part]
        modelled = {entry.attributes.get("ID", "").casefold() for entry in entries if entry.tag != CALL}
        others = model_entries(self.tree, trees, self.vocabulary)
        return Element(
            MODEL, {}, entries + [each for each in others if each.attributes["ID"].casefold() not in modelled]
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
