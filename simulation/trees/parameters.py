"""Tunable parameters: a tree's parameter vector, and binding one."""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal

from simulation.errors import InputError, quoted, unknown
from simulation.trees.arguments import Values, argument_values, checked_scalar, substituted
from simulation.trees.expressions import IDENTIFIER
from simulation.trees.kinds import Argument, NodeKind
from simulation.trees.language import KINDS_BY_NAME, PARAMETER
from simulation.trees.model import Node, Scalar, Tree, Value
from simulation.trees.remembering import once_a_line
from simulation.trees.text import value_text

MAX_PARAMETERS = 500
MAX_CHOICES = 32


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Literal["int", "real", "choice"]
    default: Scalar
    low: float = 0
    high: float = 0
    choices: tuple[Scalar, ...] = ()
    help: str = ""
    """The comment at the end of its line."""

    @staticmethod
    def declared(node: Node) -> "Parameter":
        """Read a `parameter` node whose arguments are each valid. Raises InputError if they disagree."""
        return _declared(node, PARAMETER)

    def extremes(self) -> tuple[Scalar, ...]:
        """If an argument accepts all of these, it accepts the whole domain."""
        return self.choices or (self.low, self.high)

    def checked(self, value: Scalar) -> Scalar:
        if self.type != "choice":
            checked_scalar(Argument(self.name, self.type, "", low=self.low, high=self.high), value)
            return float(value) if self.type == "real" else value
        texts = [value_text(choice) for choice in self.choices]
        if value_text(value) not in texts:
            raise InputError(f"should be one of {', '.join(texts)}, not {quoted(value)}")
        return value


@once_a_line
def _declared(node: Node, kind: NodeKind) -> Parameter:
    args = argument_values(node, kind, {})
    domain = _choice_domain(args) if args["type"] == "choice" else _numeric_domain(args)
    parameter = Parameter(args["name"], args["type"], args["default"], help=node.remark, **domain)
    try:
        return replace(parameter, default=parameter.checked(parameter.default))
    except InputError as error:
        raise InputError(f"the default {error.cause}") from None


def _choice_domain(args: dict[str, Any]) -> dict[str, Any]:
    choices = args["choices"] or ()
    if args["min"] is not None or args["max"] is not None or not 0 < len(choices) <= MAX_CHOICES:
        raise InputError(f"a choice takes no min or max, but 1 to {MAX_CHOICES} choices=[...]")
    if len(set(map(value_text, choices))) != len(choices):
        raise InputError("a choice is listed twice")
    return {"choices": choices}


def _numeric_domain(args: dict[str, Any]) -> dict[str, Any]:
    low, high = args["min"], args["max"]
    if low is None or high is None or args["choices"] is not None:
        raise InputError("an int or a real takes min and max; for choices, write type=choice")
    if args["type"] == "int" and not (isinstance(low, int) and isinstance(high, int)):
        raise InputError("the min and max of an int should be whole numbers; for others, write type=real")
    if low > high:
        raise InputError(f"min, {low}, is above max, {high}")
    return {"low": low, "high": high} if args["type"] == "int" else {"low": float(low), "high": float(high)}


def parameters_of(tree: Tree) -> tuple[Parameter, ...]:
    """The parameter vector of a checked tree, in the order written."""
    return tuple(Parameter.declared(node) for node in tree.definitions if node.name == PARAMETER.name)


def complete_values(parameters: tuple[Parameter, ...], values: Values | None) -> dict[str, Scalar]:
    """`values`, checked, with the default of each parameter that they leave out."""
    by_name = {parameter.name: parameter for parameter in parameters}
    complete = {name: parameter.default for name, parameter in by_name.items()}
    for name, value in (values or {}).items():
        if name not in by_name:
            raise InputError(unknown("parameter", name, by_name))
        try:
            complete[name] = by_name[name].checked(value)
        except InputError as error:
            raise InputError(error.cause, field=name) from None
    return complete


def with_defaults(tree: Tree, values: Values) -> Tree:
    """The tree with `values` as its parameters' defaults: it plays as bound, and can be tuned again."""
    return with_checked_defaults(tree, complete_values(parameters_of(tree), values))


def defaults_of(tree: Tree) -> dict[str, Scalar]:
    """Each parameter's default in a checked tree, in the order written."""
    declarations: list[Any] = [dict(node.args) for node in tree.definitions if node.name == PARAMETER.name]
    return {args["name"]: args["default"] for args in declarations}


def with_checked_defaults(tree: Tree, values: Values) -> Tree:
    """`with_defaults` for a valid value of every parameter, which tuning need not check every time."""

    def updated(node: Node) -> Node:
        args = dict(node.args)
        old, new = args["default"], values[str(args["name"])]
        is_same = type(old) is type(new) and old == new  # Caches know a node that is kept by its identity.
        return node if is_same else replace(node, args=tuple({**args, "default": new}.items()))

    return replace(
        tree,
        definitions=tuple(
            updated(node) if node.name == PARAMETER.name else node for node in tree.definitions
        ),
    )


def bind(tree: Tree, values: Values | None = None) -> Tree:
    """An ordinary tree: a checked one with each parameter replaced by its value, or else its default."""
    complete = complete_values(parameters_of(tree), values)
    tops = [_bound(node, complete) for node in tree.tops() if node.name != PARAMETER.name]
    return Tree.of(tops, tree.closing_comments)


def _bound(node: Node, values: Values) -> Node:
    kind = KINDS_BY_NAME.get(node.name)
    expressions = (
        {each.name for each in kind.arguments if each.type in ("test", "expression")} if kind else ()
    )
    args = tuple(
        (name, _bound_expression(value, values) if name in expressions else substituted(value, values))
        for name, value in node.args
    )
    return replace(node, args=args, children=tuple(_bound(child, values) for child in node.children))


def _bound_expression(value: Value, values: Values) -> Any:
    if not isinstance(value, str):
        return substituted(value, values)

    def literal(match: re.Match[str]) -> str:
        text = value_text(values[match[2]])
        return f"{match[1]} {text}" if match[1] else text

    return re.sub(rf"(\w?)\$({IDENTIFIER})", literal, value)
