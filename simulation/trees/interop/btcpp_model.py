"""What an exported document says of its nodes: the palette for Groot2, and C++ for those that are ours."""

import re
from collections.abc import Iterator
from importlib.resources import files

from simulation.trees.foreign import BUILT_IN, PREFIX
from simulation.trees.interop.btcpp_document import CODE_MARK, MODEL_TAGS, is_port
from simulation.trees.interop.counterparts import GENERATED, OURS, Counterpart, port_text
from simulation.trees.interop.elements import COMMENT, Element
from simulation.trees.interop.unknown_kinds import unknown_kinds
from simulation.trees.kinds import Argument, NodeKind
from simulation.trees.language import KINDS_BY_NAME
from simulation.trees.model import Tree
from simulation.trees.vocabulary import Vocabulary

_PORT_TYPES = {"bool": "bool", "int": "int", "real": "double", "choice": "std::string"}


def model_entries(tree: Tree, trees: list[Element], vocabulary: Vocabulary) -> Iterator[Element]:
    """Every leaf of the game, and each other node in use that BehaviorTree.CPP does not have."""
    for each in _generated_in(trees):
        yield _entry(each.tag, KINDS_BY_NAME[each.name], set(each.implied))
    for kind in (*vocabulary.leaves, *unknown_kinds(tree, vocabulary).values()):
        tag = kind.name.removeprefix(PREFIX)
        if tag not in BUILT_IN:
            yield _entry(tag, kind, set())


def implementations(trees: list[Element]) -> list[Element]:
    """A comment with a C++ header for the nodes that need one, if there are any."""
    tags = [each.tag for each in _generated_in(trees)]
    if not tags:
        return []
    opening, *classes = files(__package__).joinpath("btcpp_nodes.hpp").read_text("utf-8").split("\n\n\n")
    wanted = [text.strip() for text in classes if set(re.findall(r"\bStudio\w+", text)) & set(tags)]
    registrations = "".join(f'  factory.registerNodeType<{tag}>("{tag}", &game);\n' for tag in tags)
    register = (
        f"inline void registerStudioNodes(BT::BehaviorTreeFactory& factory, Game& game) {{\n{registrations}}}"
    )
    code = "\n\n".join([opening, *wanted, register, "}  // namespace studio"])
    return [Element(COMMENT, text=f"{CODE_MARK} save the lines below as a C++ header.\n{code}\n")]


def _generated_in(trees: list[Element]) -> list[Counterpart]:
    used = {element.tag for tree in trees for element in tree.walk()}
    return [each for each in GENERATED if each.tag in used]


def _entry(tag: str, kind: NodeKind, implied: set[str]) -> Element:
    ports = [_port(each) for each in kind.arguments if is_port(each.name) and each.name not in implied]
    return Element(MODEL_TAGS[kind.category], {"ID": tag, OURS: "generated"}, ports)


def _port(argument: Argument) -> Element:
    attributes = {"name": argument.name}
    if kind := _PORT_TYPES.get(argument.type):
        attributes["type"] = f"std::vector<{kind}>" if argument.many else kind
    if argument.default is not None:
        attributes["default"] = port_text(argument.default)
    return Element("input_port", attributes, text=argument.help)
