"""What an exported document says of its nodes: the palette for Groot2, and C++ for those that are ours."""

from collections.abc import Iterator
from dataclasses import replace
from importlib.resources import files

from simulation.trees.foreign import BUILT_IN, PREFIX, SEQUENCE_STAR
from simulation.trees.interop.btcpp_document import CODE_MARK, MODEL_TAGS, is_port
from simulation.trees.interop.counterparts import (
    FRAME,
    GENERATED,
    PARTLY_COUNTED,
    PLACE,
    Counterpart,
    port_text,
)
from simulation.trees.interop.elements import COMMENT, OURS, Element
from simulation.trees.interop.unknown_kinds import unknown_kinds
from simulation.trees.kinds import Argument, Category, NodeKind
from simulation.trees.language import KINDS_BY_NAME
from simulation.trees.model import Tree
from simulation.trees.vocabulary import Vocabulary

_PORT_TYPES = {"bool": "bool", "int": "int", "real": "double", "choice": "std::string"}


def _declared(tag: str, category: Category, **helps: str) -> NodeKind:
    ports = tuple(Argument(name, "value", help) for name, help in helps.items())
    return NodeKind(tag, category, "", arguments=ports)


def _of_counterpart(counterpart: Counterpart) -> NodeKind:
    kind = KINDS_BY_NAME[counterpart.name]
    arguments = {each.name: each for each in kind.arguments}
    ports = tuple(replace(arguments[name], name=port) for port, name in counterpart.ports.items())
    return replace(kind, name=counterpart.tag, arguments=ports)


GENERATED_KINDS = (
    *map(_of_counterpart, GENERATED),
    _declared(
        FRAME,
        "composite",
        keys="The tree's keys, with their values unless the blackboard has others.",
        inputs="The same for the game's keys.",
        before="What is written before each tick.",
        after="What is written after each tick.",
    ),
    _declared(PLACE, "decorator", goal="The goal that can be spawned here.", place="Which of its places."),
    _declared(
        PARTLY_COUNTED,
        "composite",
        successes="It succeeds when this many children have.",
        failures="It fails when this many children have.",
        uncounted="The positions, from 0, of the children that do not count.",
    ),
    _declared(SEQUENCE_STAR, "composite"),
)


def model_entries(tree: Tree, trees: list[Element], vocabulary: Vocabulary) -> Iterator[Element]:
    """Every leaf of the game, and each other node in use that BehaviorTree.CPP does not have."""
    others = (*vocabulary.leaves, *unknown_kinds(tree, vocabulary).values())
    kinds = {kind.name.removeprefix(PREFIX): kind for kind in others}
    kinds = {tag: kind for tag, kind in kinds.items() if tag not in BUILT_IN}
    for tag, kind in (kinds | {kind.name: kind for kind in _generated_in(trees)}).items():
        ports = [_port(each) for each in kind.arguments if is_port(each.name)]
        yield Element(MODEL_TAGS[kind.category], {"ID": tag, OURS: "generated"}, ports)


def implementations(trees: list[Element]) -> list[Element]:
    """A comment with the C++ header of the generated nodes, if any is used."""
    if not _generated_in(trees):
        return []
    header = files(__package__).joinpath("btcpp_nodes.hpp").read_text("utf-8")
    return [Element(COMMENT, text=f"{CODE_MARK} save the lines below as a C++ header.\n{header}")]


def _generated_in(trees: list[Element]) -> list[NodeKind]:
    used = {element.tag for tree in trees for element in tree.walk()}
    return [kind for kind in GENERATED_KINDS if kind.name in used]


def _port(argument: Argument) -> Element:
    attributes = {"name": argument.name}
    if kind := _PORT_TYPES.get(argument.type):
        attributes["type"] = f"std::vector<{kind}>" if argument.many else kind
    if argument.default is not None:
        attributes["default"] = port_text(argument.default)
    return Element("input_port", attributes, text=argument.help)
