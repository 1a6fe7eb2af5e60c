"""The text form (`.bt`): one node a line, children indented, `#` comments, `name(key=value)`."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lark import Lark, Token, UnexpectedInput, UnexpectedToken
from lark import Tree as Syntax

from simulation.errors import InputError, quoted
from simulation.trees.model import MAX_DEPTH, MAX_NODES, Node, Reference, Scalar, Tree, Value

MAX_TEXT_LENGTH = 2**20
MAX_LINE_LENGTH = 10_000
NAME_PATTERN = r"[^\W\d][\w.\-]*"

_GRAMMAR = rf"""
line: NAME ("(" (argument ("," argument)* ","?)? ")")? REMARK?
argument: NAME "=" (_scalar | list)
list: "[" (_scalar ("," _scalar)* ","?)? "]"
_scalar: NAME | NUMBER | STRING | PARAMETER
NAME: /{NAME_PATTERN}/
NUMBER: /[+-]?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?/
STRING: /"(\\.|[^"\\])*"/
PARAMETER: /\$[^\W\d]\w*/
REMARK: /#.*/
%ignore /\s+/
"""
_EXPECTED_WORDS = {
    "NAME": "a name",
    "NUMBER": "a number",
    "STRING": "quoted text",
    "PARAMETER": "a $parameter",
    "LPAR": "'('",
    "RPAR": "')'",
    "RSQB": "']'",
    "COMMA": "','",
    "EQUAL": "'='",
    "REMARK": "the end of the line",
}
_BOOLEANS = {"true": True, "false": False}
_LARGEST_INTEGER = 2**53


class _Line(NamedTuple):
    name: str
    args: tuple[tuple[str, Value], ...]
    remark: str


@dataclass
class _OpenNode:
    """A node whose children are still being read."""

    content: _Line
    indent: str
    number: int
    comments: tuple[str, ...]
    children: list["_OpenNode"] = field(default_factory=list)

    def closed(self) -> Node:
        name, args, remark = self.content
        children = tuple(child.closed() for child in self.children)
        return Node(name, children, args, self.comments, remark, self.number, len(self.indent) + 1)


def parse_text(text: str) -> Tree:
    """Read the syntax alone. `Vocabulary.check` then says whether a game can run the tree."""
    return Tree.of(*_read_nodes(text))


def to_text(tree: Tree) -> str:
    lines: list[str] = []
    spaced = False
    for top in tree.tops():
        if lines and (spaced or top.children or top.comments):
            lines.append("")
        lines += _node_lines(top, "")
        spaced = bool(top.children)
    return "\n".join([*lines, *map(_comment_text, tree.closing_comments)]) + "\n"


def node_label(node: Node) -> str:
    """A node's own line, without indentation or comment."""
    if not node.args:
        return node.name
    return f"{node.name}({', '.join(f'{key}={value_text(value)}' for key, value in node.args)})"


def value_text(value: Value) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(value_text, value))}]"
    if isinstance(value, Reference):
        return str(value)
    if isinstance(value, str) and re.fullmatch(NAME_PATTERN, value) and value.casefold() not in _BOOLEANS:
        return value
    return json.dumps(value, ensure_ascii=False)


def _node_lines(node: Node, indent: str) -> Iterator[str]:
    for comment in node.comments:
        yield indent + _comment_text(comment)
    yield indent + node_label(node) + (f"  {_comment_text(node.remark)}" if node.remark else "")
    for child in node.children:
        yield from _node_lines(child, indent + "  ")


def _comment_text(comment: str) -> str:
    return f"# {comment}".rstrip()


def _comment_of(text: str) -> str:
    return text.removeprefix("#").removeprefix(" ").rstrip()


def _read_nodes(text: str) -> tuple[list[Node], tuple[str, ...]]:
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"the tree's text is over the limit of {MAX_TEXT_LENGTH:,} characters")
    tops: list[_OpenNode] = []
    path: list[_OpenNode] = []
    comments: list[str] = []
    count = 0
    for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        body = line.strip()
        if body.startswith("#"):
            comments.append(_comment_of(body))
        elif body:
            count += 1
            node = _open_node(line, number, tuple(comments))
            comments.clear()
            _climb_to_parent(path, node)
            (path[-1].children if path else tops).append(node)
            path.append(node)
            _check_limits(count, len(path), number)
    return [top.closed() for top in tops], tuple(comments)


def _check_limits(nodes: int, depth: int, line: int) -> None:
    if nodes > MAX_NODES:
        raise InputError(f"the tree is over the limit of {MAX_NODES:,} nodes", line=line)
    if depth > MAX_DEPTH:
        raise InputError(f"the tree is over the limit of {MAX_DEPTH} levels", line=line)


def _open_node(line: str, number: int, comments: tuple[str, ...]) -> _OpenNode:
    indent = line[: len(line) - len(line.lstrip())]
    try:
        return _OpenNode(_parse_line(line.strip()), indent, number, comments)
    except InputError as error:
        raise InputError(error.cause, line=number, column=len(indent) + error.column) from None


def _climb_to_parent(path: list[_OpenNode], node: _OpenNode) -> None:
    sibling = None
    while path and not (node.indent.startswith(path[-1].indent) and node.indent != path[-1].indent):
        sibling = path.pop()
    if sibling and sibling.indent != node.indent:
        mixed = len(set(sibling.indent + node.indent)) > 1
        cause = "the indentation " + ("mixes tabs and spaces" if mixed else "matches no line above")
        raise InputError(cause, line=node.number, column=len(node.indent) + 1)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="line", parser="lalr")


@lru_cache(maxsize=4096)  # Populations repeat a few dozen lines thousands of times.
def _parse_line(body: str) -> _Line:
    if len(body) > MAX_LINE_LENGTH:
        raise InputError(f"the line is over the limit of {MAX_LINE_LENGTH:,} characters", column=1)
    try:
        name, *parts = _parser().parse(body).children
    except UnexpectedInput as error:
        raise _syntax_error(error, body) from None
    remark = _comment_of(str(parts.pop())) if parts and isinstance(parts[-1], Token) else ""
    args: dict[str, Value] = {}
    for argument in parts:
        assert isinstance(argument, Syntax)
        key, value = argument.children
        assert isinstance(key, Token)
        if key in args:
            raise InputError(f"the argument '{key}' is given twice", column=key.column or 1)
        args[str(key)] = _value(value)
    return _Line(str(name), tuple(args.items()), remark)


def _syntax_error(error: UnexpectedInput, body: str) -> InputError:
    ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    column = len(body) + 1 if ended else error.column
    parser: Any = error.interactive_parser
    accepted = parser.accepts() if parser else ()
    expected = " or ".join(word for name, word in _EXPECTED_WORDS.items() if name in accepted)
    rest = body[column - 1 :]
    found = "the line ends" if ended else f"found {quoted(rest)}"
    hint = _hint(body[: column - 1].rstrip(), rest)
    return InputError(f"expected {expected or 'the end of the line'}, but {found}{hint}", column=column)


def _hint(before: str, rest: str) -> str:
    """What to write in place of another language's habit."""
    if rest.startswith("//"):
        return "; a comment starts with #"
    if rest.startswith(tuple("'\N{LEFT SINGLE QUOTATION MARK}\N{LEFT DOUBLE QUOTATION MARK}")):
        return '; text goes in straight double quotes, "like this"'
    if not rest:
        return "; a node and all its arguments go on one line" if before.endswith(("(", ",")) else ""
    if re.fullmatch(r"[^(]*\(\s*\w*", before):
        return "; write each argument as name=value"
    if re.search(r"=\s*[\w.$]+$", before) and rest.startswith(tuple("<>=!+-*/%")):
        return '; an expression goes in double quotes, "like this"'
    return ""


def _value(syntax: Token | Syntax[Token]) -> Value:
    if isinstance(syntax, Syntax):
        return tuple(_scalar(item) for item in syntax.children if isinstance(item, Token))
    return _scalar(syntax)


def _scalar(token: Token) -> Scalar | Reference:
    if token.type == "PARAMETER":
        return Reference(token[1:])
    if token.type == "NAME":
        return _BOOLEANS.get(token.casefold(), str(token))
    if token.type == "STRING":
        return _string(token)
    number = float(token)
    is_integer = token.lstrip("+-").isdigit()
    if not math.isfinite(number) or (is_integer and abs(number) > _LARGEST_INTEGER):
        raise InputError("the number is too large", column=token.column or 1)
    return int(number) if is_integer else number


def _string(token: Token) -> str:
    try:
        text: str = json.loads(token, strict=False)
        text.encode()
    except ValueError:
        raise InputError("the quoted text has a bad backslash escape", column=token.column or 1) from None
    return text
