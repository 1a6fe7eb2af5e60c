"""Writing BehaviorTree.CPP XML, for version 4.6 or later: as one file, or as the files that it came from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from simulation.errors import InputError, quoted
from simulation.trees.arguments import at
from simulation.trees.foreign import PREFIX
from simulation.trees.interop import btcpp_document as document
from simulation.trees.interop.btcpp_bodies import Bodies
from simulation.trees.interop.btcpp_document import (
    CALL,
    FILE,
    FORMAT,
    INCLUDE,
    MAIN,
    MODEL,
    MODEL_TAGS,
    TREE,
    comment,
)
from simulation.trees.interop.btcpp_model import implementations, model_entries
from simulation.trees.interop.btcpp_names import check_names, loadable_ids, spelt_as_modelled
from simulation.trees.interop.btcpp_source import source_comments
from simulation.trees.interop.counterparts import labelled, line_of, spelt, verbatim_element
from simulation.trees.interop.elements import COMMENT, OURS, Element, xml_lines
from simulation.trees.language import BEHAVIOUR, KEY, KINDS_BY_NAME, PARAMETER, SUBTREE
from simulation.trees.model import Node, Tree
from simulation.trees.vocabulary import Vocabulary

_LONE_FILE = "tree.xml"


def to_btcpp(tree: Tree, vocabulary: Vocabulary) -> str:
    return _Writer(tree, vocabulary, split=False).texts()[_LONE_FILE]


def to_btcpp_files(tree: Tree, vocabulary: Vocabulary) -> dict[str, str]:
    """By their paths, with the main file first."""
    return _Writer(tree, vocabulary, split=True).texts()


@dataclass
class _File:
    heading: list[Element] = field(default_factory=list)
    attributes: dict[str, str] | None = None
    body: list[Element] = field(default_factory=list)
    model: list[Element] = field(default_factory=list)
    closing: list[Element] = field(default_factory=list)

    def document(self) -> Element:
        model = [Element(MODEL, {}, self.model)] if self.model else []
        root = Element("root", {FORMAT: "4"} | (self.attributes or {}), [*self.body, *model, *self.closing])
        return Element("", {}, [*self.heading, root])


class _Writer:
    def __init__(self, tree: Tree, vocabulary: Vocabulary, split: bool) -> None:
        self.source, self.tree, self.vocabulary = tree, spelt_as_modelled(tree), vocabulary
        check_names(self.tree)
        self.bodies = Bodies(self.tree, vocabulary)
        self.kept = {id(node): part for node, part in document.kept_parts(self.tree)}
        self.split = split and any(part.tag == FILE for part in self.kept.values())
        self.node_tags = {
            *(leaf.name for leaf in vocabulary.leaves),
            *(
                node.name.removeprefix(PREFIX)
                for node in self.tree.walk()
                if node.name.casefold() not in KINDS_BY_NAME
            ),
            *(
                part.attributes.get("ID", "")
                for part in self.kept.values()
                if part.tag in MODEL_TAGS.values()
            ),
        }
        self.ids = loadable_ids(list(self.bodies.names.values()), self.node_tags)
        self.attributes = self._kept_attributes()
        self.unwritten_goals = {name for what, name in self.bodies.names if what == "goal"}
        self.main = Element(TREE, self._main_attributes(), self.bodies.root())

    def texts(self) -> dict[str, str]:
        files = self._files()
        first = next(iter(files.values()))
        trees = [element for file in files.values() for element in file.body if element.tag == TREE]
        for tree in trees:
            self._make_calls_loadable(tree)
        document.check_no_recursion(trees)
        modelled = {each.attributes.get("ID", "").casefold() for each in self.kept.values() if _is_node(each)}
        others = model_entries(self.tree, trees, self.vocabulary)
        first.model += [each for each in others if each.attributes["ID"].casefold() not in modelled]
        if first.attributes is None:
            first.attributes = {MAIN: ""} if trees and not self.split else {}
        documents = [file.document() for file in files.values()]
        roots = [each.elements()[0] for each in documents]
        if trees and (MAIN in roots[0].attributes or document.unmarked_main(roots) is not self.main):
            roots[0].attributes[MAIN] = self.main.attributes["ID"]
        roots[0].children += [*source_comments(self.source, documents), *implementations(trees)]
        return {path: _text(each) for path, each in zip(files, documents, strict=True)}

    def _files(self) -> dict[str, _File]:
        """All that stands after a kept <file> is in that file."""
        file = _File()
        files = {} if self.split else {_LONE_FILE: file}
        for node in self.tree.tops():
            part = self.kept.get(id(node))
            if part is None:
                file.body += self._top(node)
            elif part.tag == FILE and self.split:
                file.closing += comment(node.comments)
                file = _File() if files else file
                with at(node):
                    files[_new_path(part, files)] = file
            elif part.tag == "root":
                file.heading += comment(node.comments)
                file.attributes = dict(part.attributes) if file.attributes is None else file.attributes
            elif part.tag in (TREE, FILE, INCLUDE):
                file.body += [
                    *comment(node.comments),
                    *([part] if part.tag == INCLUDE and self.split else []),
                ]
            else:
                if part.tag == CALL and part.attributes.get("ID") in self.ids:
                    part.attributes["ID"] = self.ids[part.attributes["ID"]]
                file.model += [*comment(node.comments), part]
        file.closing += comment(self.tree.closing_comments)
        if not self.split and any(part.tag == FILE for part in self.kept.values()):
            file.model = list(_once_each(file.model))
        return files

    def _top(self, node: Node) -> list[Element]:
        kind = node.name.casefold()
        if node is self.tree.root:
            return [] if document.is_palette(self.tree) else [self.main]
        if kind == SUBTREE.name:
            element = labelled(verbatim_element(node, {}), node)
            element.children = self.bodies.of(("subtree", _name(node)))
            self._make_loadable(element, node)
            element.attributes = self.attributes.get(id(node), {}) | element.attributes
            return [*comment(node.comments), element]
        if kind == BEHAVIOUR.name and _name(node) in self.unwritten_goals:
            self.unwritten_goals.remove(_name(node))
            name = self.bodies.names["goal", _name(node)]
            return [Element(TREE, {"ID": self.ids[name]}, self.bodies.of(("goal", _name(node))))]
        if kind in (KEY.name, PARAMETER.name):
            return [
                *comment(node.comments),
                Element(COMMENT, text=f"{document.DEFINITION_MARK}{line_of(node)} "),
            ]
        return []

    def _make_calls_loadable(self, tree: Element) -> None:
        steps: set[str] = set()
        for call in (each for each in tree.walk() if each.tag == CALL):
            # A call's name is a step in a path with slashes, and BehaviorTree.CPP refuses a path twice.
            step = call.attributes["name"].partition("/")[0] if "name" in call.attributes else None
            self._make_loadable(call, self.bodies.callers.get(id(call)), drop_name=step in steps)
            steps |= set() if step is None else {step}

    def _make_loadable(self, element: Element, node: Node | None, drop_name: bool = False) -> None:
        before = dict(element.attributes)
        if before.get("ID") in self.ids:
            element.attributes["ID"] = self.ids[before["ID"]]
        if drop_name:
            del element.attributes["name"]
        if node and element.attributes != before:
            element.attributes[OURS] = line_of(node)

    def _kept_attributes(self) -> dict[int, dict[str, str]]:
        """By top node. A kept <BehaviorTree> is for the subtree with its ID, or else for the next tree."""
        subtrees = {
            _name(top): id(top) for top in self.tree.definitions if top.name.casefold() == SUBTREE.name
        }
        trees = {id(self.tree.root), *subtrees.values()}
        named, placed, waiting = {}, {}, None
        for top in map(id, self.tree.tops()):
            if top in self.kept and self.kept[top].tag == TREE:
                waiting = {key: value for key, value in self.kept[top].attributes.items() if key != OURS}
                if waiting.get("ID") in subtrees:
                    named[subtrees[waiting["ID"]]], waiting = waiting, None
            elif waiting is not None and top in trees:
                placed[top], waiting = waiting, None
        return placed | named

    def _main_attributes(self) -> dict[str, str]:
        kept = self.attributes.get(id(self.tree.root), {})
        name = kept.get("ID") or document.default_main_id(self.ids.values())
        return kept | {"ID": loadable_ids([name], {*self.node_tags, *self.ids.values()})[name]}


def _name(definition: Node) -> str:
    return str(dict(spelt(definition).args)["name"])


def _is_node(part: Element) -> bool:
    return part.tag in MODEL_TAGS.values()


def _once_each(model: list[Element]) -> Iterator[Element]:
    """The files of a project each declare the nodes that they use."""
    seen = set()
    for entry in model:
        key = (entry.tag, entry.attributes.get("ID"), entry.text)
        if key not in seen:
            seen.add(key)
            yield entry


def _new_path(part: Element, taken: dict[str, _File]) -> str:
    path = part.attributes.get("path", "")
    if re.search(r"[\x00-\x1f\\:]", path) or {"", ".", ".."} & set(path.split("/")):
        raise InputError(f"a file's path should stay within the project, and {quoted(path)} does not")
    if path in taken:
        raise InputError(f"two files are called {quoted(path)}")
    return path


def _text(whole: Element) -> str:
    lines = (line for element in whole.children for line in xml_lines(element))
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *lines]) + "\n"
