"""The name of an environment's game, such as `FrozenLake-v1(is_slippery=false)`.

Arguments change the spaces, and so the keys and leaves. That makes them part of the name and not settings.
"""

import ast
import keyword
import re
from typing import Any

from simulation.errors import InputError, quoted

LONGEST_NAME = 96
"""With its prefix, it fits where runs and recordings store it."""
_WORDS = {"true": True, "false": False, "none": None}


def split_name(name: str) -> tuple[str, dict[str, Any]]:
    """The id and its arguments, which are Python's literals or bare words. Nothing in them is run."""
    identifier, bracket, rest = name.partition("(")
    if len(name) > 10 * LONGEST_NAME:
        raise _too_long()
    try:
        call = ast.parse(f"make({rest if bracket else ')'}", mode="eval").body
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and not call.args):
            raise ValueError
        pairs = [(each.arg, ast.literal_eval(_Words().visit(each.value))) for each in call.keywords]
        arguments = {key: value for key, value in pairs if key}
        if len(arguments) != len(pairs):
            raise ValueError
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        form = 'such as FrozenLake-v1(is_slippery=false, map_name="8x8")'
        raise InputError(f"{quoted(name)} should be an id with named arguments, {form}") from None
    return identifier.strip(), arguments


def spelt(identifier: str, arguments: dict[str, Any]) -> str:
    """The one way to write it, so that a game has one name."""
    listed = ",".join(f"{name}={_text(value)}" for name, value in sorted(arguments.items()))
    name = f"{identifier}({listed})" if listed else identifier
    if len(name) > LONGEST_NAME:
        raise _too_long()
    return name


def _too_long() -> InputError:
    return InputError(
        f"an environment's id and arguments may have {LONGEST_NAME} characters; "
        "give them to gymnasium.register in a module of your own, under a new id"
    )


def _text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{','.join(map(_text, value))}]"
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    is_word = isinstance(value, str) and re.fullmatch(r"[a-z_][a-z0-9_]*", value) and value not in _WORDS
    return value if is_word and not keyword.iskeyword(value) else repr(value)


class _Words(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.Constant:
        return ast.Constant(_WORDS.get(node.id.casefold(), node.id))
