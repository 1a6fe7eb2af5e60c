"""The expression language of tests and assignments: syntax and types."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from lark import Lark, Token, UnexpectedInput
from lark import Tree as Syntax

from simulation.errors import InputError, quoted, unknown
from simulation.trees.kinds import ValueType
from simulation.trees.model import Reference, Value

MAX_EXPRESSION_LENGTH = 500
MAX_EXPRESSION_DEPTH = 40
IDENTIFIER = r"[^\W\d]\w*"
TIME = "time"
"""The one key that every game has: the ticks played so far."""

_GRAMMAR = rf"""
?either: both | either OR both
?both: negation | both AND negation
?negation: comparison | NOT negation
?comparison: sum | sum COMPARE sum
?sum: product | sum ADD product
?product: signed | product MULTIPLY signed
?signed: atom | ADD signed
?atom: NUMBER | NAME | PARAMETER | "(" either ")" | NAME "(" either ("," either)* ")" -> function
OR: "or"
AND: "and"
NOT: "not"
COMPARE: "<=" | ">=" | "==" | "!=" | "<" | ">"
ADD: "+" | "-"
MULTIPLY: "*" | "/" | "%"
NUMBER: /[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]{{1,3}})?/
NAME: /{IDENTIFIER}/
PARAMETER: /\${IDENTIFIER}/
%ignore /\s+/
"""
_FUNCTIONS = {"min": 2, "max": 2, "abs": 1, "floor": 1}
_BOOLEANS = {"true": True, "false": False}
_HINTS = {
    "=": "; to compare, write ==",
    "&": "; write 'and'",
    "|": "; write 'or'",
    "!": "; write 'not'",
    ".": "; a real has digits on both sides of its point, as in 0.5",
}
"""By the character at which the habits of other languages stop the parser."""
_LARGEST_LITERAL = 2**53
RESERVED_WORDS = frozenset({"and", "or", "not", TIME, *_BOOLEANS, *_FUNCTIONS})


@dataclass(frozen=True)
class Operation:
    operator: str
    operands: tuple["Expression", ...]


Expression = bool | int | float | str | Reference | Operation
"""A `str` is the name of a key."""


def parse_expression(value: Value) -> Expression:
    """The expression in an argument: text, or a bare number, truth value or parameter."""
    if isinstance(value, tuple):
        raise InputError("should be an expression, not a list")
    return _parsed(value) if isinstance(value, str) else value


def parse_formula(text: str, summaries: Iterable[str]) -> Expression:
    """An expression that may also call `summaries`, with one value each."""
    return _parsed(text, tuple(summaries))


def terms(expression: Expression) -> Iterator[Expression]:
    """The constants, keys and parameters in an expression."""
    if isinstance(expression, Operation):
        for operand in expression.operands:
            yield from terms(operand)
    else:
        yield expression


def type_of_constant(value: object) -> ValueType:
    return "bool" if isinstance(value, bool) else "int" if isinstance(value, int) else "real"


def type_of(expression: Expression, types: Mapping[str, ValueType]) -> ValueType:
    """`types` has the keys, and the parameters as `$name`. Raises InputError if the types do not fit."""
    if isinstance(expression, Operation):
        return _result_type(expression.operator, [type_of(each, types) for each in expression.operands])
    if not isinstance(expression, str | Reference):
        return type_of_constant(expression)
    if str(expression) not in types:
        what = "key" if isinstance(expression, str) else "numeric or true/false parameter"
        raise InputError(unknown(what, str(expression), types))
    return types[str(expression)]


def _result_type(operator: str, types: list[ValueType]) -> ValueType:
    truths = types.count("bool")
    if operator in ("and", "or", "not"):
        if truths != len(types):
            raise InputError(f"'{operator}' needs true or false, not a number")
        return "bool"
    if truths and not (operator in ("==", "!=") and truths == len(types)):
        raise InputError(f"'{operator}' needs numbers, not true or false")
    if operator in ("==", "!=", "<", "<=", ">", ">="):
        return "bool"
    return "real" if operator == "/" or ("real" in types and operator != "floor") else "int"


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="either", parser="lalr")


@lru_cache(maxsize=4096)
def _parsed(text: str, summaries: tuple[str, ...] = ()) -> Expression:
    if len(text) > MAX_EXPRESSION_LENGTH:
        raise InputError(f"the expression is over the limit of {MAX_EXPRESSION_LENGTH} characters")
    try:
        return _expression(_parser().parse(text), 1, summaries)
    except UnexpectedInput as error:
        if getattr(error, "token", None) == "":
            raise InputError("the expression ends too soon") from None
        position = error.pos_in_stream or 0
        hint = _HINTS.get(text[position : position + 1], "")
        cause = (
            f"the expression cannot be read from character {position + 1}, {quoted(text[position:])}{hint}"
        )
        raise InputError(cause) from None


def _expression(syntax: Syntax[Token] | Token, depth: int, summaries: tuple[str, ...]) -> Expression:
    if isinstance(syntax, Token):
        return _term(syntax)
    if depth > MAX_EXPRESSION_DEPTH:
        raise InputError(f"the expression is over the limit of {MAX_EXPRESSION_DEPTH} nested operations")
    parts = list(syntax.children)
    operator = str(parts.pop(1 if len(parts) == 3 and syntax.data != "function" else 0))
    operands = tuple(_expression(part, depth + 1, summaries) for part in parts)
    if syntax.data == "function":
        _check_call(operator, len(operands), summaries)
    return Operation(operator, (0, *operands) if syntax.data == "signed" else operands)


def _check_call(name: str, count: int, summaries: tuple[str, ...]) -> None:
    counts = dict.fromkeys(summaries, 1) | _FUNCTIONS
    if name not in counts:
        raise InputError(unknown("function", name, counts))
    if count != counts[name] and not (name in summaries and count == 1):
        raise InputError(f"{name} takes {'two values' if counts[name] == 2 else 'one value'}, not {count}")


def _term(token: Token) -> Expression:
    if token.type == "PARAMETER":
        return Reference(token[1:])
    if token.type == "NAME":
        return _BOOLEANS.get(token.casefold(), str(token))
    if float(token) > _LARGEST_LITERAL:
        raise InputError(f"the number {quoted(str(token))} is too large")
    return int(token) if token.isdigit() else float(token)
