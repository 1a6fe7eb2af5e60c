"""The names in an exported document: ones that BehaviorTree.CPP loads, spelt as the user's file had them."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from simulation.errors import InputError, quoted
from simulation.trees.arguments import at
from simulation.trees.foreign import PREFIX
from simulation.trees.interop.btcpp_document import MODEL_TAGS, STRUCTURE, TREE, is_port, keeping, kept_parts
from simulation.trees.interop.counterparts import TAKEN_TAGS, plain_id
from simulation.trees.interop.elements import Element, parse_xml
from simulation.trees.language import KINDS_BY_NAME
from simulation.trees.model import Node, Tree
from simulation.trees.vocabulary import Vocabulary

_RESERVED = {"", "root", "Root", *TAKEN_TAGS} - {TREE}  # That is the ID that Groot gives a new tree.


def check_names(tree: Tree) -> None:
    """Those of its leaves and other tools' nodes, which are written as they are."""
    for node in tree.walk():
        if node.name.casefold() not in KINDS_BY_NAME:
            with at(node):
                _check_name(node)


def _check_name(node: Node) -> None:
    tag = node.name.removeprefix(PREFIX)
    if tag in STRUCTURE:
        raise InputError(f"in BehaviorTree.CPP a node cannot be called {tag}")
    if node.name in TAKEN_TAGS:
        raise InputError(f"BehaviorTree.CPP has its own {tag}; if that is meant, write {PREFIX}{tag}")
    for name in (tag, *(key for key, _ in node.args)):
        if not re.fullmatch(r"[A-Za-z_][\w.\-]*", name, re.ASCII):
            try:
                parse_xml(f"<{name}/>")
            except InputError:
                raise InputError(f"{quoted(name)} cannot be a name in XML") from None


def loadable_ids(names: Collection[str], nodes: Iterable[str]) -> dict[str, str]:
    """An ID for each tree. It must be a plain word, and not the name of one of the `nodes`."""
    taken = _RESERVED | set(nodes)
    ids = {name: name for name in names if name == plain_id(name) and name not in taken}
    taken |= set(ids)
    for name in names:
        if name not in ids:
            ids[name] = plain_id(name)
            while ids[name] in taken:
                ids[name] += "_"
            taken.add(ids[name])
    return ids


def with_spellings_kept(tree: Tree, vocabulary: Vocabulary) -> Tree:
    """An imported tree, with a model entry for each leaf that the game is about to spell its own way."""
    leaves, modelled = {leaf.name.casefold(): leaf for leaf in vocabulary.leaves}, _models(tree)
    entries = []
    for node in tree.walk():
        leaf = leaves.get(node.name.casefold())
        if leaf is None or node.name.casefold() in modelled:
            continue
        ports = {each.name.casefold(): each.name for each in leaf.arguments if is_port(each.name)}
        written = ports | {key.casefold(): key for key, _ in node.args if is_port(key)}
        if node.name != leaf.name or written != ports:
            inputs = [Element("input_port", {"name": port}) for port in written.values()]
            modelled[node.name.casefold()] = Element(MODEL_TAGS[leaf.category], {"ID": node.name}, inputs)
            entries.append(keeping(modelled[node.name.casefold()], ()))
    return replace(tree, definitions=(*tree.definitions, *entries))


def spelt_as_modelled(tree: Tree) -> Tree:
    """Letter case counts in BehaviorTree.CPP, and the user's code has the names of the imported model."""
    models = _models(tree)
    exact = {
        part.attributes.get("ID"): part for _, part in kept_parts(tree) if part.tag in MODEL_TAGS.values()
    }

    def respelt(node: Node) -> Node:
        node = replace(node, children=tuple(map(respelt, node.children)))
        model = exact.get(node.name) or models.get(node.name.casefold())
        if model is None or node.name.casefold() in KINDS_BY_NAME:
            return node
        names = [port.attributes.get("name", "") for port in model.elements()]
        ports = {name.casefold(): name for name in names}
        args = tuple(
            (key if key in names else ports.get(key.casefold(), key), value) for key, value in node.args
        )
        return replace(node, name=model.attributes["ID"], args=args)

    if not models:
        return tree
    return replace(tree, root=respelt(tree.root), definitions=tuple(map(respelt, tree.definitions)))


def _models(tree: Tree) -> dict[str, Element]:
    """The kept entries of custom nodes, by their names in lower case."""
    entries = (part for _, part in kept_parts(tree) if part.tag in MODEL_TAGS.values())
    named = ((part.attributes.get("ID", ""), part) for part in entries)
    return {name.casefold(): part for name, part in named if name not in _RESERVED}
