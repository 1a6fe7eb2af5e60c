"""Declarations for the nodes that no vocabulary has, from an imported model and from how they are used."""

import re
from collections import defaultdict

from simulation.errors import InputError
from simulation.trees.foreign import BUILT_IN, PREFIX, foreign_cause
from simulation.trees.interop.btcpp_document import MODEL_TAGS, kept_parts
from simulation.trees.interop.counterparts import BY_TAG, foreign_name
from simulation.trees.interop.elements import Element
from simulation.trees.kinds import Argument, Category, NodeKind
from simulation.trees.model import Node, Tree
from simulation.trees.text import NAME_PATTERN
from simulation.trees.vocabulary import Vocabulary

_CATEGORIES = {tag: category for category, tag in MODEL_TAGS.items()}


def unknown_kinds(tree: Tree, vocabulary: Vocabulary) -> dict[str, NodeKind]:
    known = {kind.name.casefold() for kind in vocabulary.kinds}
    uses: defaultdict[str, list[Node]] = defaultdict(list)
    for node in tree.walk():
        if node.name.casefold() not in known:
            uses[node.name].append(node)
    models = {each.attributes.get("ID"): each for _, each in kept_parts(tree) if each.tag in _CATEGORIES}
    return {name: _kind(nodes, models.get(name.removeprefix(PREFIX))) for name, nodes in uses.items()}


def declared_kinds(tree: Tree, vocabulary: Vocabulary) -> dict[str, NodeKind]:
    """Those of an imported model, whether or not the tree uses them."""
    known = {kind.name.casefold() for kind in vocabulary.kinds}
    models = {
        foreign_name(tag): part
        for _, part in kept_parts(tree)
        if part.tag in _CATEGORIES and re.fullmatch(NAME_PATTERN, tag := part.attributes.get("ID", ""))
        if tag not in BY_TAG
    }
    return {
        name: _kind([Node(name)], model) for name, model in models.items() if name.casefold() not in known
    }


def categories(tree: Tree, vocabulary: Vocabulary) -> dict[str, Category]:
    """Of every node that the tree has, by its name in lower case."""
    kinds = (*vocabulary.kinds, *unknown_kinds(tree, vocabulary).values())
    return {kind.name.casefold(): kind.category for kind in kinds}


def checked_for_export(tree: Tree, vocabulary: Vocabulary) -> Tree:
    try:
        return vocabulary.check(tree)
    except InputError as error:
        if vocabulary.keys or not error.cause.startswith("unknown key"):
            raise
        cause = f"{error.cause} (to export a tree that reads a game's keys, give its game)"
        raise InputError(cause, line=error.line, column=error.column) from None


def _kind(uses: list[Node], model: Element | None) -> NodeKind:
    name = uses[0].name
    helps = {key: "" for node in uses for key, _ in node.args}
    for port in model.elements() if model else ():
        if port.tag.endswith("_port") and "name" in port.attributes:
            helps[port.attributes["name"]] = port.text
    arguments = tuple(Argument(key, "value", help) for key, help in helps.items())
    help = foreign_cause(uses[0]) or "It belongs to no game here, so it cannot run"
    return NodeKind(name, _category(uses, model), f"{help}.", arguments=arguments)


def _category(uses: list[Node], model: Element | None) -> Category:
    tag = uses[0].name.removeprefix(PREFIX)
    if tag != uses[0].name and tag in BUILT_IN:
        return BUILT_IN[tag]
    if model:
        return _CATEGORIES[model.tag]
    most = max(len(node.children) for node in uses)
    return "composite" if most > 1 else "decorator" if most else "action"
