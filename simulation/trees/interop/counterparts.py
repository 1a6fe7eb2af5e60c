"""The BehaviorTree.CPP elements that are read as one of our nodes. Children are the caller's business."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from simulation.errors import InputError, quoted
from simulation.trees.arguments import Values, argument_values, at, substituted
from simulation.trees.expressions import parse_expression
from simulation.trees.foreign import BUILT_IN, PREFIX
from simulation.trees.interop.btcpp_scripts import expression_text
from simulation.trees.interop.elements import OURS, Element
from simulation.trees.kinds import Argument
from simulation.trees.language import KINDS_BY_NAME, PARAMETER, SUBTREE
from simulation.trees.model import Node, Reference, Scalar, Value
from simulation.trees.parameters import Parameter
from simulation.trees.shape_check import checked_shape
from simulation.trees.text import NAME_PATTERN, node_label, parse_text, value_text

FRAME, PLACE, PARTLY_COUNTED = "StudioTree", "StudioPlace", "StudioParallel"
"""Generated nodes that stand for no one node of ours."""
_THRESHOLDS = {"all": "-1", "any": "1"}
_NUMBER = re.compile(r"-?\d{1,15}(\.\d{1,20})?(e[+-]\d\d)?")


@dataclass(frozen=True)
class Counterpart:
    tag: str
    name: str
    ports: Mapping[str, str] = field(default_factory=dict)
    """Our argument for each of its attributes."""
    implied: Mapping[str, Scalar] = field(default_factory=dict)
    """Our arguments that the tag stands for."""
    fixed: Mapping[str, str] = field(default_factory=dict)
    """The attributes that it needs in order to mean the same."""
    defaults: Mapping[str, str] = field(default_factory=dict)


def _generated(name: str) -> Counterpart:
    ports = {argument.name: argument.name for argument in KINDS_BY_NAME[name].arguments}
    return Counterpart("Studio" + name.title().replace("_", ""), name, ports)


GENERATED = (
    *map(_generated, ("random_selector", "random_sequence", "time_selector")),
    *map(_generated, ("repeat", "retry", "counter", "timeout", "delay", "cooldown")),
    *map(_generated, ("test", "set", "log")),
    Counterpart("StudioSwitch", "switch", {"on": "on"}),
    Counterpart("StudioSpawn", "spawngoal", {"goal": "name", "limit": "limit"}),
    Counterpart("StudioUntilSuccess", "until", implied={"status": "success"}),
)
"""These have a class in btcpp_nodes.hpp."""
COUNTERPARTS = (
    Counterpart("ReactiveSequence", "sequence", implied={"memory": False}),
    Counterpart("Sequence", "sequence", implied={"memory": True}),
    Counterpart("ReactiveFallback", "selector", implied={"memory": False}),
    Counterpart("Fallback", "selector", implied={"memory": True}),
    Counterpart(
        "Parallel",
        "parallel",
        {"success_count": "successes", "failure_count": "failures"},
        defaults={"success_count": "-1", "failure_count": "1"},
    ),
    Counterpart("Inverter", "not"),
    Counterpart("ForceSuccess", "force", implied={"status": "success"}),
    Counterpart("ForceFailure", "force", implied={"status": "failure"}),
    Counterpart("KeepRunningUntilFailure", "until", implied={"status": "failure"}),
    Counterpart("RunOnce", "once", fixed={"then_skip": "false"}),
    Counterpart("AlwaysSuccess", "succeed"),
    Counterpart("AlwaysFailure", "fail"),
    Counterpart("SubTree", "call", {"ID": "subtree"}),
    Counterpart("BehaviorTree", SUBTREE.name, {"ID": "name"}),
    *GENERATED,
)
BY_TAG = {each.tag: each for each in COUNTERPARTS}
TAKEN_TAGS = frozenset({*BUILT_IN, *BY_TAG, FRAME, PLACE, PARTLY_COUNTED})


def spelt(node: Node) -> Node:
    """A node of the language, checked by itself and spelt as declared."""
    alone = replace(node, children=(Node("succeed"),) * len(node.children))
    checked = checked_shape(alone, lambda each: KINDS_BY_NAME[each.name.casefold()])
    return replace(checked, children=node.children)


def parameter_defaults(definitions: Iterable[Node]) -> Values:
    defaults = {}
    for node in definitions:
        if node.name.casefold() == PARAMETER.name:
            with at(node):
                parameter = Parameter.declared(spelt(node))
            defaults[parameter.name] = parameter.default
    return defaults


def line_of(node: Node) -> str:
    return node_label(node) + (f"  # {node.remark}" if node.remark else "")


def node_on(line: str) -> Node:
    nodes = parse_text(f"_\n {line}").root.children
    if len(nodes) != 1 or nodes[0].children:
        raise InputError(f"{quoted(line)} should be one line of a tree")
    return nodes[0]


def is_verbatim(node: Node) -> bool:
    """Whether its element only names it: a leaf, a call, or a node of another tool."""
    return node.name.casefold() not in KINDS_BY_NAME or node.name.casefold() == "call"


def verbatim_element(node: Node, values: Values) -> Element:
    """For such a node, or a subtree. `values` are the parameters'."""
    with at(node):
        bound = replace(node, args=tuple((key, substituted(value, values)) for key, value in node.args))
        if node.name.casefold() in KINDS_BY_NAME:
            tag = "BehaviorTree" if node.name.casefold() == SUBTREE.name else "SubTree"
            return Element(tag, {"ID": port_text(spelt(bound).args[0][1])})
        ports = {key: port_text(value) for key, value in bound.args if key != OURS}
        return Element(node.name.removeprefix(PREFIX), ports)


def labelled(element: Element, node: Node) -> Element:
    """The element that stands for `node`, with what else it takes to read that node's very line from it."""
    attributes = ({"name": node.remark} if node.remark else {}) | element.attributes
    if node.name.casefold() in KINDS_BY_NAME:
        args = dict(spelt(node).args)
        for port, name in BY_TAG[element.tag].ports.items():
            if name in ("successes", "failures") and args.get(name, "all") == "all":
                attributes[port] = _THRESHOLDS["all"]
            elif name == "weights" and name not in args:
                del attributes[port]
    element = replace(element, attributes=attributes)
    if line_of(_plain_node(element, node.children)) != line_of(node):
        attributes[OURS] = line_of(node)
    return element


def node_for(element: Element, children: tuple[Node, ...], values: Values) -> Node:
    attributes = dict(element.attributes)
    line = attributes.pop(OURS, "")
    element = replace(element, attributes=attributes)
    with suppress(InputError):  # If the element was edited since, the edit is what counts.
        if line and _is_written_as(node := replace(node_on(line), children=children), element, values):
            return node
    with suppress(InputError):
        if element.tag == PARTLY_COUNTED:
            return _with_uncounted(element, children)
    return _plain_node(element, children)


def plain_id(name: str) -> str:
    """Without the characters that BehaviorTree.CPP forbids in a tree's ID."""
    return re.sub(r"""[\x00-\x20\x7f<>&"'/\\:*?|.]""", "_", name)


def _is_written_as(node: Node, element: Element, values: Values) -> bool:
    if is_verbatim(node) or node.name.casefold() == SUBTREE.name:
        written = verbatim_element(node, values)
        ports = written.attributes if written.tag == element.tag else None
    else:
        ports = _ports(node, BY_TAG[element.tag], values) if element.tag in BY_TAG else None
    if ports is None:
        return False
    expected, found = ({"name": node.remark} if node.remark else {}) | ports, element.attributes
    # So that the file loads, the writer may have changed a tree's ID or left out a call's name.
    if element.tag in ("SubTree", "BehaviorTree") and "ID" in expected:
        if re.fullmatch(re.escape(plain_id(expected["ID"])) + "_*", found.get("ID", "")):
            expected["ID"] = found.get("ID", "")
        if element.tag == "SubTree" and "name" not in found:
            expected.pop("name", None)
    return expected == found


def _ports(node: Node, counterpart: Counterpart, values: Values) -> dict[str, str] | None:
    """The attributes from which `counterpart` is read as this node. None if there are none such."""
    if node.name.casefold() != counterpart.name:
        return None
    kind = KINDS_BY_NAME[counterpart.name]
    args = argument_values(spelt(node), kind, values)
    for each in kind.arguments:
        if each.type in ("test", "expression") and args[each.name] is not None:
            args[each.name] = expression_text(parse_expression(args[each.name]), values)
        elif each.counts_children:
            args[each.name] = _THRESHOLDS.get(args[each.name], args[each.name])
    given = {port: args[name] for port, name in counterpart.ports.items() if args[name] not in (None, ())}
    ports = {port: port_text(value) for port, value in given.items()} | dict(counterpart.fixed)
    return ports if counterpart.implied.items() <= args.items() and not args.get("cases") else None


def _with_uncounted(element: Element, children: tuple[Node, ...]) -> Node:
    attributes = dict(element.attributes)
    uncounted = attributes.pop("uncounted", "").split(";")
    steps = tuple(
        Node("step", (child,), (("effect_only", True),)) if str(position) in uncounted else child
        for position, child in enumerate(children)
    )
    remark = " ".join(attributes.pop("name", "").split())
    args = tuple((port, _scalar(text) or "all") for port, text in attributes.items())
    return spelt(Node("parallel", steps, args, remark=remark))


def _plain_node(element: Element, children: tuple[Node, ...]) -> Node:
    attributes = dict(element.attributes)
    label = attributes.get("name", "")
    remark = attributes.pop("name") if re.fullmatch(r"[^\r\n]*\S", label) else ""
    if counterpart := BY_TAG.get(element.tag):
        with suppress(InputError):  # What is not exactly one of our nodes stays foreign.
            return spelt(Node(counterpart.name, children, _args(counterpart, attributes), remark=remark))
    for name in (element.tag, *attributes):
        if not re.fullmatch(NAME_PATTERN, name):
            raise element.error(f"the name {quoted(name)} should have only letters, digits, _, - and .")
    args = tuple((key, _scalar(text)) for key, text in attributes.items())
    return Node(foreign_name(element.tag), children, args, remark=remark)


def foreign_name(tag: str) -> str:
    marked = tag in TAKEN_TAGS or tag.casefold() in KINDS_BY_NAME or tag.startswith(PREFIX)
    return PREFIX + tag if marked else tag


def _args(counterpart: Counterpart, attributes: Mapping[str, str]) -> tuple[tuple[str, Value], ...]:
    given = {**counterpart.defaults, **attributes}
    if {key: text for key, text in given.items() if key not in counterpart.ports} != counterpart.fixed:
        raise InputError("it has other attributes")
    declared = {argument.name: argument for argument in KINDS_BY_NAME[counterpart.name].arguments}
    args: dict[str, Value] = {key: value for key, value in counterpart.implied.items() if value}
    for port, name in counterpart.ports.items():
        if port in given and (value := _value(declared[name], given[port])) != declared[name].default:
            args[name] = value
    return tuple(args.items())


def _value(argument: Argument, text: str) -> Value:
    if argument.many:
        return tuple(map(_scalar, text.split(";")))
    if argument.counts_children:
        return next((word for word, count in _THRESHOLDS.items() if count == text), _scalar(text))
    return text if argument.type in ("name", "subtree", "behaviour", "key", "text") else _scalar(text)


def _scalar(text: str) -> Scalar:
    """A number or a truth value if that is written back as the very same text."""
    value: Scalar = {"true": True, "false": False}.get(text, text)
    if _NUMBER.fullmatch(text):
        value = int(text) if text.lstrip("-").isdigit() else float(text)
    return value if port_text(value) == text else text


def port_text(value: Value) -> str:
    if isinstance(value, Reference):
        raise InputError(f"unknown parameter '{value}'")
    if isinstance(value, tuple):
        return ";".join(map(port_text, value))
    return value if isinstance(value, str) else value_text(value)
