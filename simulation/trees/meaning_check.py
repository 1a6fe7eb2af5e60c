"""The second check of a tree: names that refer to definitions, types, and every value of each parameter."""

from collections.abc import Collection

from simulation.errors import InputError, quoted, unknown
from simulation.trees.arguments import at, checked_scalar, items_of
from simulation.trees.expressions import parse_expression, type_of, type_of_constant
from simulation.trees.kinds import LARGEST_NUMBER, Argument, NodeKind, ValueType
from simulation.trees.language import PARAMETER
from simulation.trees.model import Node, Reference, Scalar, Value
from simulation.trees.scope import Scope
from simulation.trees.text import value_text

_TYPE_WORDS = {"bool": "true or false", "int": "a whole number", "real": "a real number"}
_LISTS_BY_CHILD = {"weights": 0, "cases": 0, "lengths": 1}
"""The language's lists that run parallel to the children, and by how many each is shorter."""


def possible_values(value: Value, scope: Scope) -> tuple[Scalar, ...]:
    """A single written value, or the extremes of the parameter that stands for it."""
    assert not isinstance(value, tuple)
    if not isinstance(value, Reference):
        return (value,)
    if value.name not in scope.parameters:
        raise InputError(unknown("parameter", str(value), (f"${name}" for name in scope.parameters)))
    return scope.parameters[value.name].extremes()


def check_meaning(node: Node, kind: NodeKind, scope: Scope) -> None:
    if kind is PARAMETER:  # It can refer to nothing, so its shape and the scope have settled all.
        return
    args = dict(node.args)
    for argument in kind.arguments:
        if argument.name in args:
            with at(node, argument.name):
                _check_argument(node, argument, args[argument.name], scope)
    with at(node):
        if node.name == "switch":
            _check_switch(args, scope)
        elif node.name == "set":
            _check_assignment(args, scope)
        elif node.name == "key" and "default" in args:
            _check_default(args, scope)


def _check_argument(node: Node, argument: Argument, value: Value, scope: Scope) -> None:
    items = items_of(argument, value)
    if argument.name in _LISTS_BY_CHILD and node.children:
        wanted = len(node.children) - _LISTS_BY_CHILD[argument.name]
        if len(items) != wanted:
            raise InputError(f"has {len(items)} values, but {len(node.children)} children need {wanted}")
    if argument.type == "test":
        _check_fits("bool", _expression_type(value, scope), "the test")
    for item in items:
        for possible in possible_values(item, scope):
            try:
                _check_possible(node, argument, possible, scope)
            except InputError as error:
                prefix = f"{item} can be {value_text(possible)}: " if isinstance(item, Reference) else ""
                raise InputError(prefix + error.cause) from None


def _check_possible(node: Node, argument: Argument, value: Scalar, scope: Scope) -> None:
    spelt = checked_scalar(argument, value, len(node.children))
    if spelt != value:
        raise InputError(f"write it as '{spelt}'")
    if argument.type == "key" and value in scope.game_keys and value not in scope.writable_keys:
        raise InputError(f"{quoted(value)} belongs to the game, so a tree can only read it")
    if argument.type in ("key", "subtree", "behaviour", "tag"):
        defined = _defined(argument.type, scope)
        if value not in defined:
            hint = "" if defined else f"; the tree has no {argument.type}(name=...)"
            raise InputError(unknown(argument.type, str(value), defined) + hint)


def _defined(what: str, scope: Scope) -> Collection[str]:
    if what == "tag":
        return scope.tags
    return scope.writable_keys if what == "key" else scope.subtrees if what == "subtree" else scope.behaviours


def _expression_type(value: Value, scope: Scope) -> ValueType:
    return type_of(parse_expression(value), scope.types)


def _check_fits(wanted: ValueType, found: ValueType, what: str) -> None:
    if found != wanted and (wanted, found) != ("real", "int"):
        hint = "; floor() makes it whole" if (wanted, found) == ("int", "real") else ""
        raise InputError(f"{what} should be {_TYPE_WORDS[wanted]}, but is {_TYPE_WORDS[found]}{hint}")


def _check_switch(args: dict[str, Value], scope: Scope) -> None:
    cases = args.get("cases")
    if not isinstance(cases, tuple):
        _check_fits("int", _expression_type(args["on"], scope), "without cases=[...], 'on'")
        return
    words = [value_text(case) for case in cases]
    if len(set(words)) != len(words):
        raise InputError("a case is listed twice")
    for value in possible_values(args["on"], scope):
        if value_text(value) not in words:
            raise InputError(unknown("case", value_text(value), words))


def _check_assignment(args: dict[str, Value], scope: Scope) -> None:
    found = _expression_type(args["to"], scope)
    for name in possible_values(args["key"], scope):
        _check_fits(scope.writable_keys[str(name)].type, found, f"the value for {name}")


def _check_default(args: dict[str, Value], scope: Scope) -> None:
    wanted = scope.own_keys[str(args["name"])].type
    for value in possible_values(args["default"], scope):
        if isinstance(value, str) or abs(value) > LARGEST_NUMBER:
            raise InputError(f"the default should be {_TYPE_WORDS[wanted]}, not {quoted(value)}")
        _check_fits(wanted, type_of_constant(value), "the default")
