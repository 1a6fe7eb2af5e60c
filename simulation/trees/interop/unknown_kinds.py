"""Declarations for the nodes that no vocabulary has, from an imported model and from how they are used."""

from collections import defaultdict

from simulation.errors import InputError
from simulation.trees.foreign import BUILT_IN, PREFIX, foreign_cause
from simulation.trees.interop.btcpp_document import MODEL_TAGS, kept_parts
from simulation.trees.interop.elements import Element
from simulation.trees.kinds import Argument, Category, NodeKind
from simulation.trees.model import Node, Tree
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
