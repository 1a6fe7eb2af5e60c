"""Reading BehaviorTree.CPP XML, versions 3 and 4."""

import re
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from simulation.errors import InputError, quoted, unknown
from simulation.trees.foreign import BUILT_IN
from simulation.trees.interop import btcpp_document as document
from simulation.trees.interop.btcpp_document import FORMAT, MAIN, MODEL, TREE, keeping
from simulation.trees.interop.counterparts import BY_TAG, OURS, line_of, node_for, node_on, parameter_defaults
from simulation.trees.interop.elements import COMMENT, Element, parse_xml
from simulation.trees.interop.version3 import upgrade
from simulation.trees.language import KEY, PARAMETER
from simulation.trees.model import MAX_DEPTH, MAX_NODES, Node, Tree
from simulation.trees.text import MAX_LINE_LENGTH, MAX_TEXT_LENGTH, NAME_PATTERN, to_text

_SUBTREE_ATTRIBUTES = {"ID", "name", OURS}


def parse_btcpp(text: str) -> Tree:
    """Read the syntax alone, keeping all that the file says. `Vocabulary.check` says whether it can run."""
    tree = _Reader(parse_xml(text)).tree()
    _check_limits(tree)
    return tree


class _Reader:
    def __init__(self, whole: Element) -> None:
        self.whole = whole
        self.root = _checked_root(whole.elements()[0])
        self.trees = _checked_trees(self.root)
        self.main = _main_tree(self.root, self.trees)
        self.values = parameter_defaults(map(_definition, filter(_is_definition, self.root.children)))
        self.tops: list[Node] = []
        self.comments: list[str] = []
        """Those read since the last node. They go above the next."""
        self.modelled: set[str] = set()
        self.explicit: dict[str, tuple[str, set[str]]] = {}
        """The category and ports of each node written as <Action ID="..."/> and the like."""

    def tree(self) -> Tree:
        for element in self.whole.children:
            if element is self.root:
                self._read_root()
            else:
                self._read_comment(element)
        for name, (tag, ports) in self.explicit.items():
            if name not in self.modelled:
                inputs = [Element("input_port", {"name": port}) for port in sorted(ports)]
                self.tops.append(keeping(Element(tag, {"ID": name}, inputs), ()))
        return Tree.of(self.tops, self._taken_comments())

    def _read_root(self) -> None:
        attributes = {key: value for key, value in self.root.attributes.items() if key != FORMAT}
        if list(attributes) != [MAIN]:
            self._keep(replace(self.root, attributes=attributes, children=[]))
        for element in self.root.children:
            if _is_definition(element):
                self.tops.append(self._placed(_definition(element), element, self._taken_comments()))
            elif element.tag == COMMENT:
                self._read_comment(element)
            elif element.tag == TREE:
                self._read_tree(element)
            elif element.tag == MODEL:
                self._read_model(element)
            else:
                raise element.error(unknown("element", element.tag, (TREE, MODEL)))

    def _read_tree(self, element: Element) -> None:
        if element is self.main:
            others = {tree.attributes["ID"] for tree in self.trees if tree is not element}
            # Or a subtree's kept attributes would stand next to the root, once that subtree is deleted.
            follows_kept = any(map(_has_more_attributes, self.trees[: self.trees.index(element)]))
            if follows_kept or element.attributes != {"ID": document.default_main_id(others)}:
                self._keep(replace(element, children=[]))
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
            elif entry.tag in ("root", TREE):
                raise entry.error(f"<{entry.tag}> cannot stand in <{MODEL}>")
            elif OURS not in entry.attributes:
                self.modelled.add(entry.attributes.get("ID", ""))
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
        if element.tag in ("root", TREE, MODEL):
            raise element.error(f"<{element.tag}> cannot stand inside a tree")
        self._make_compact(element)
        if self.root.attributes.get(FORMAT) != "4":
            self.comments += upgrade(element)
        comments = self._taken_comments()
        return self._placed(node_for(element, self._nodes(element), self.values), element, comments)

    def _make_compact(self, element: Element) -> None:
        name = element.attributes.get("ID", "")
        if element.tag in document.MODEL_TAGS.values() and re.fullmatch(NAME_PATTERN, name):
            del element.attributes["ID"]
            if name not in BUILT_IN and name not in BY_TAG:
                _, ports = self.explicit.setdefault(name, (element.tag, set()))
                ports.update(filter(document.is_port, element.attributes))
            element.tag = name
            if name in ("root", "include", TREE, MODEL):
                raise element.error(f"a node cannot be called {name}")

    def _read_comment(self, comment: Element) -> None:
        if not comment.text.startswith(document.CODE_MARK):
            first, *others = re.split(r"\r\n?|\n", comment.text)
            margin = re.compile(rf"^[ \t]{{0,{comment.column - 1 + document.COMMENT_MARGIN}}}")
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


def _checked_root(root: Element) -> Element:
    if root.tag != "root":
        raise root.error(f"a BehaviorTree.CPP file opens with <root>, not {quoted(root.tag)}")
    if root.attributes.get(FORMAT, "3") not in ("3", "4"):
        raise root.error(f"{FORMAT} should be 3 or 4, not {quoted(root.attributes[FORMAT])}")
    return root


def _checked_trees(root: Element) -> list[Element]:
    trees = [element for element in root.children if element.tag == TREE]
    if not trees:
        raise root.error(f"the file has no <{TREE}>")
    by_id: dict[str, Element] = {}
    for tree in trees:
        name = tree.attributes.get("ID", "")
        if len(tree.elements()) != 1:
            raise tree.error(f"<{TREE}> should hold one node, not {len(tree.elements())}")
        if name in by_id or (len(trees) > 1 and not name.strip()):
            raise tree.error(f"each <{TREE}> needs an ID of its own, and {quoted(name)} is not")
        by_id[name] = tree
    try:
        TopologicalSorter({name: document.called_ids(tree) for name, tree in by_id.items()}).prepare()
    except CycleError as error:
        loop = error.args[1][::-1]
        raise by_id[loop[0]].error(f"recursion is not allowed: {quoted(' → '.join(loop))}") from None
    return trees


def _main_tree(root: Element, trees: list[Element]) -> Element:
    if MAIN not in root.attributes:
        return document.first_uncalled(trees)
    by_id = {tree.attributes.get("ID", ""): tree for tree in trees}
    if root.attributes[MAIN] not in by_id:
        raise root.error(f"{MAIN} names an {unknown('tree', root.attributes[MAIN], by_id)}")
    return by_id[root.attributes[MAIN]]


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
