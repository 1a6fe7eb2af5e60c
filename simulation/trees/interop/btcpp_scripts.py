"""Expressions in an exported document: as BehaviorTree.CPP's scripts where those mean the same.

Its scripts have no functions and no `%`, divide by zero, do not stop at LARGEST_VALUE, and take reals that
are close for equal. All else stays a generated node, which reads the expression in our own words.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from math import inf

from simulation.errors import InputError
from simulation.trees.arguments import Values
from simulation.trees.expressions import TIME, Expression, Operation, parse_expression, terms, type_of
from simulation.trees.interop.elements import OURS, Element
from simulation.trees.kernel import LARGEST_VALUE
from simulation.trees.kinds import Key, ValueType
from simulation.trees.model import Reference
from simulation.trees.text import value_text

TEST, SET, SWITCH = "StudioTest", "StudioSet", "StudioSwitch"
_LARGEST_INPUT = 1e12
"""What the time, and a key that only the game writes, are taken to stay within."""
_CASE = "studio_case"
"""A switch reads its variable as text, so it cannot be given a key that holds a number."""
_SWITCH_SIZES = range(2, 7)
_OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _SIGN, _TERM = range(8)
_LEVELS = {"or": _OR, "and": _AND, "+": _SUM, "-": _SUM, **dict.fromkeys("*/%", _PRODUCT)}
_LEVELS |= dict.fromkeys(("<", "<=", ">", ">=", "==", "!="), _COMPARISON)
_SCRIPT_SIGNS = {"and": "&&", "or": "||"}


def expression_text(expression: Expression, values: Values | None = None, *, script: bool = False) -> str:
    """With `values` for its parameters. A script's keys are on the root blackboard, for subtrees."""

    def within(part: Expression, least: int) -> str:
        text, level = written(part)
        return text if level >= least else f"({text})"

    def written(part: Expression) -> tuple[str, int]:
        if isinstance(part, Reference):
            part = (values or {}).get(part.name, part)
        if isinstance(part, str):
            return f"@{part}" if script else part, _TERM
        if not isinstance(part, Operation):
            return value_text(part), _SIGN if value_text(part).startswith("-") else _TERM
        operator, (left, *others) = part.operator, part.operands
        if operator == "not":
            return f"!{within(left, _TERM)}" if script else f"not {within(left, _NOT)}", _NOT
        if operator not in _LEVELS:
            return f"{operator}({', '.join(within(each, _OR) for each in part.operands)})", _TERM
        if operator == "-" and within(left, _OR) == "0":
            return f"-{within(others[0], _TERM)}", _SIGN
        level = _LEVELS[operator]
        # The grammar of version 4.6 lets only arithmetic mix without brackets.
        least = (_TERM, _TERM) if script and level < _SUM else (level + (level == _COMPARISON), level + 1)
        sides = map(within, part.operands, least)
        return f" {_SCRIPT_SIGNS.get(operator, operator) if script else operator} ".join(sides), level

    return written(expression)[0]


class Scripts:
    def __init__(self, game_keys: tuple[Key, ...], own_keys: list[Key]) -> None:
        self._types: dict[str, ValueType] = {TIME: "int"}
        self._types |= {key.name: key.type for key in (*game_keys, *own_keys)}
        self._inputs = {TIME, *(key.name for key in game_keys if not (key.output or key.shared))}

    def preferred(self, element: Element, expression: Expression) -> Element:
        """A test, a set or a switch in the library's own nodes if they can say it, and else as it is."""
        names = (element.attributes.get("key", ""), *terms(expression))
        is_plain = all(name.isascii() for name in names if isinstance(name, str))
        fits = element.tag != SWITCH or len(element.elements()) in _SWITCH_SIZES
        exact = self._largest(expression) <= LARGEST_VALUE
        return _scripted(element, expression) if is_plain and fits and exact else element

    def _largest(self, expression: Expression) -> float:
        """The most that a script makes of it, either side of zero. Infinite if its value may differ."""
        if isinstance(expression, str):
            return _LARGEST_INPUT if expression in self._inputs else LARGEST_VALUE
        if not isinstance(expression, Operation):
            assert not isinstance(expression, Reference)
            return float(abs(expression))
        operator, operands = expression.operator, expression.operands
        sizes = [self._largest(each) for each in operands]
        if operator in ("==", "!=") and any(type_of(each, self._types) == "real" for each in operands):
            return inf
        if _LEVELS.get(operator) == _COMPARISON and min(sizes) < LARGEST_VALUE and max(sizes) < inf:
            return 1  # Whether the larger side has stopped makes no difference.
        if max(sizes) > LARGEST_VALUE:
            return inf
        if operator in ("+", "-"):
            return sum(sizes)
        if operator == "*":
            return sizes[0] * sizes[1]
        if operator == "/":
            return sizes[0] / sizes[1] if isinstance(operands[1], int | float) and sizes[1] else inf
        return 1 if operator == "not" or _LEVELS.get(operator, _TERM) <= _COMPARISON else inf


def _scripted(element: Element, expression: Expression) -> Element:
    """It always has the attribute OURS, since another's script is not read as one of our nodes."""
    label = {name: text for name, text in element.attributes.items() if name == "name"}
    mark, code = {OURS: element.attributes.get(OURS, "")}, expression_text(expression, script=True)
    if element.tag == TEST:
        return Element("ScriptCondition", label | {"code": code} | mark)
    if element.tag == SET:
        return Element("Script", label | {"code": f"@{element.attributes.get('key')} := {code}"} | mark)
    numbers = range(1, len(element.elements()) + 1)
    ports = {"variable": f"{{{_CASE}}}"} | {f"case_{number}": str(number) for number in numbers}
    switch = Element(f"Switch{len(numbers)}", ports, [*element.children, Element("AlwaysFailure")])
    choice = Element("Script", {"code": f"{_CASE} := {code}"})
    return Element("ReactiveSequence", label | mark, [choice, switch])


def unscripted(element: Element) -> Element:
    """The generated node that `Scripts.preferred` would have written so, or else the element itself."""
    if OURS not in element.attributes:
        return element
    script, tag, children = element, {"ScriptCondition": TEST, "Script": SET}.get(element.tag), []
    if element.tag == "ReactiveSequence" and len(element.children) == 2:
        script, tag, children = element.children[0], SWITCH, element.children[1].children[:-1]
    key, _, code = script.attributes.get("code", "").rpartition(":=")
    words = {"@": "", "&&": " and ", "||": " or ", "!": " not "}
    with suppress(InputError):
        expression = parse_expression(re.sub(r"@|&&|\|\||!(?!=)", lambda found: words[found[0]], code))
        text = expression_text(expression)
        ports: Mapping[str | None, dict[str, str]] = {
            TEST: {"that": text},
            SET: {"key": key.strip().removeprefix("@"), "to": text},
            SWITCH: {"on": text},
        }
        kept = {name: element.attributes[name] for name in ("name", OURS) if name in element.attributes}
        plain = replace(element, tag=tag or "", attributes=kept | ports.get(tag, {}), children=children)
        if tag and _outline(_scripted(plain, expression)) == _outline(element):
            return plain
    return element


def _outline(element: Element, levels: int = 2) -> object:
    attributes = {name: "".join(text.split()) for name, text in element.attributes.items()}
    children = (
        [_outline(child, levels - 1) for child in element.children] if levels else len(element.children)
    )
    return element.tag, attributes, children
