"""Reading and checking the values of arguments."""

import re
from collections.abc import Mapping
from typing import Any

from simulation.errors import InputError, known_name, quoted, unknown
from simulation.trees.expressions import IDENTIFIER
from simulation.trees.kinds import Argument, NodeKind
from simulation.trees.model import Node, Reference, Scalar, Value
from simulation.trees.text import value_text

Values = Mapping[str, Scalar]
"""A value for each of some parameters."""


class at:
    """Give the node's place to any InputError that has none. As a generator it would slow every check."""

    def __init__(self, node: Node, field: str = "") -> None:
        self._node, self._field = node, field

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, InputError) and not error.line and not error.field:
            node, field = self._node, self._field
            error.field = f"{node.name}({field})" if field else "" if node.line else node.name
            error.line, error.column = node.line, node.column


def given_arguments(node: Node, kind: NodeKind) -> list[tuple[Argument, Value]]:
    """Each written argument with its declaration. Raises InputError for unknown, repeated or missing ones."""
    declared = {argument.name.casefold(): argument for argument in kind.arguments}
    given: dict[str, tuple[Argument, Value]] = {}
    for name, value in node.args:
        argument = declared.get(name.casefold())
        if argument is None:
            names = [argument.name for argument in kind.arguments]
            raise InputError(unknown("argument", name, names) if names else f"{kind.name} takes no arguments")
        if argument.name in given:
            raise InputError(f"the argument '{argument.name}' is given twice")
        given[argument.name] = (argument, value)
    for argument in kind.arguments:
        if argument.required and argument.name not in given:
            raise InputError(f"{kind.name} needs the argument '{argument.name}'. {argument.help}")
    return list(given.values())


def argument_values(node: Node, kind: NodeKind, values: Values) -> dict[str, Any]:
    """Every argument of a checked node, with defaults filled in and parameters replaced by `values`."""
    written = dict(node.args)
    return {each.name: substituted(written.get(each.name, each.default), values) for each in kind.arguments}


def substituted(value: Any, values: Values) -> Any:
    if isinstance(value, tuple):
        return tuple(substituted(item, values) for item in value)
    return values.get(value.name, value) if isinstance(value, Reference) else value


def items_of(argument: Argument, value: Value) -> tuple[Scalar | Reference, ...]:
    if argument.many != isinstance(value, tuple):
        wanted = "a list in [ ]" if argument.many else "a single value"
        raise InputError(f"should be {wanted}, not {value_text(value)}")
    return value if isinstance(value, tuple) else (value,)


def checked_scalar(argument: Argument, value: Scalar, children: int = 0) -> Scalar:
    """The value, with a word spelt as declared, if it is of the argument's type and in its range."""
    if argument.words and (isinstance(value, str) or argument.type == "choice"):
        return known_name("word", value if isinstance(value, str) else value_text(value), argument.words)
    if argument.type in ("int", "real"):
        _check_number(argument, value, children if argument.counts_children else argument.high)
    elif argument.type == "bool" and not isinstance(value, bool):
        raise InputError(f"should be true or false, not {_shown(value)}")
    elif argument.type == "text" and not isinstance(value, str):
        raise InputError(f"should be text in double quotes, not {_shown(value)}")
    elif argument.type == "name" and not (isinstance(value, str) and value.strip()):
        raise InputError(f"should be a name, not {_shown(value)}")
    return value


def check_identifier(name: str) -> None:
    if not re.fullmatch(IDENTIFIER, name):
        raise InputError(f"{quoted(name)} should be letters, digits and _, and not start with a digit")


def _check_number(argument: Argument, value: Scalar, high: float) -> None:
    types = int if argument.type == "int" else (int, float)
    if isinstance(value, bool) or not isinstance(value, types) or not argument.low <= value <= high:
        what = "a whole number" if argument.type == "int" else "a number"
        words = "".join(f", or {word}" for word in argument.words)
        raise InputError(f"should be {what} from {argument.low:,} to {high:,}{words}, not {_shown(value)}")


def _shown(value: Scalar) -> str:
    return quoted(value) if isinstance(value, str) else value_text(value)
