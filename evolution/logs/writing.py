"""Rules as a tree that needs no game: it declares the columns that it reads as its own keys."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil, floor
from textwrap import wrap
from typing import NamedTuple

from evolution.logs.columns import Column
from evolution.logs.layout import free_name
from evolution.logs.reading import Log
from evolution.logs.sample import Action, Condition, Rule, Rules, column_of
from evolution.sums import comparison_text, sum_text
from simulation.trees import Node, NodeKind, Tree, Vocabulary
from simulation.trees.expressions import RESERVED_WORDS
from simulation.trees.language import KINDS_BY_NAME
from simulation.trees.model import Scalar

_COMMENT_WIDTH = 96


class Written(NamedTuple):
    tree: Tree
    leaves: dict[str, int]
    """The category that each of its leaves stands for. With none, it sets the action's key."""

    def vocabulary(self) -> Vocabulary:
        return Vocabulary(NodeKind(name, "action", "", opcode=code) for name, code in self.leaves.items())


def write_tree(rules: Rules, log: Log) -> Written:
    return _Writer(rules, log).written()


class _Writer:
    def __init__(self, rules: Rules, log: Log) -> None:
        self._rules, self._action = rules, log.action
        self._columns = {each.name: each for each in log.observed}
        self._words = next((each.words for each in (log.action, *log.observed) if each.words), ())
        self._sets = log.action.kind != "category" or any(rule.action.terms for rule in rules)
        self._key_names = {*RESERVED_WORDS, *map(str.casefold, [log.action.name, *self._columns])}
        self._leaf_names = set(KINDS_BY_NAME)
        self._constants: dict[int, str] = {}
        self._leaves: dict[int, str] = {}

    def written(self) -> Written:
        *branches, last = map(self._branch, self._rules)
        root = Node("selector", (*branches, last)) if branches else last
        keys = tuple(self._keys())
        tops = [*keys, root]
        heading = "Give the keys that are named after the log's columns their values before each tick."
        tops[0] = replace(tops[0], comments=(heading,) * bool(keys) + tops[0].comments)
        return Written(Tree.of(tops), {name: code for code, name in self._leaves.items()})

    def _keys(self) -> Iterator[Node]:
        sums = [each.terms for rule in self._rules for each in rule.conditions]
        sums += [rule.action.terms for rule in self._rules]
        read = {column_of(name) for terms in sums for name, _ in terms}
        yield from (self._key(column) for name, column in self._columns.items() if name in read)
        if self._sets:
            is_real = any(self._is_real(rule.action) for rule in self._rules)
            key = self._key(replace(self._action, kind="real") if is_real else self._action)
            yield replace(key, remark="Read it after the tick.")
        for code, name in sorted(self._constants.items()):
            yield Node("key", args=(("name", name), ("default", code)))

    def _key(self, column: Column) -> Node:
        kind, codes = column.kind, ""
        if kind == "category":
            used = sorted(set(column.values.tolist()))
            kind, codes = "int", ", ".join(f"{code} is {self._word(code)}" for code in used)
        return Node(
            "key", args=(("name", column.name), ("type", kind)), comments=tuple(wrap(codes, _COMMENT_WIDTH))
        )

    def _branch(self, rule: Rule) -> Node:
        tests = [Node("test", args=(("that", self._test(each)),)) for each in rule.conditions]
        act = self._act(rule.action)
        return Node("sequence", (*tests, act)) if tests else act

    def _act(self, action: Action) -> Node:
        code = int(action.constant)
        if not self._sets:
            word = self._word(code)
            if code not in self._leaves:
                stem = f"do {word}" if word.casefold() in KINDS_BY_NAME or word[:1].isdigit() else word
                self._leaves[code] = free_name(stem, f"action_{code}", self._leaf_names)
            return Node(
                self._leaves[code], remark="" if word.replace(" ", "_") in self._leaves[code] else word
            )
        value: Scalar = code if action.constant == code else action.constant
        if action.terms:
            value = sum_text(action.terms, action.constant)
        elif not self._action.is_number:
            value = bool(code) if self._action.kind == "bool" else self._constant(code)
        return Node("set", args=(("key", self._action.name), ("to", value)))

    def _test(self, condition: Condition) -> str:
        terms, operator, threshold = condition.terms, condition.operator, condition.threshold
        column = self._columns[column_of(terms[0][0])]
        if len(terms) == 1 and column.kind == "bool":
            return column.name if (operator == "==") == bool(threshold) else f"not {column.name}"
        if len(terms) == 1 and column.kind == "category":
            return f"{column.name} {operator} {self._constant(int(threshold))}"
        if condition.is_ordered and not self._is_real(Action(terms)):
            operator, threshold = _for_whole_numbers(operator, threshold, prefers_zero=len(terms) > 1)
        in_order = sorted(terms, key=lambda term: list(self._columns).index(column_of(term[0])))
        return comparison_text(in_order, operator, threshold)

    def _is_real(self, action: Action) -> bool:
        kinds = (self._columns[column_of(name)].kind for name, _ in action.terms)
        return "real" in kinds or any(each % 1 for each in (action.constant, *dict(action.terms).values()))

    def _constant(self, code: int) -> str:
        if code not in self._constants:
            self._constants[code] = free_name(self._word(code), f"category_{code}", self._key_names)
        return self._constants[code]

    def _word(self, code: int) -> str:
        return "".join(each if each.isprintable() else " " for each in self._words[code][:_COMMENT_WIDTH])


def _for_whole_numbers(operator: str, threshold: float, *, prefers_zero: bool) -> tuple[str, float]:
    """`x <= 3` for `x < 3.5`, but `a < b` for `a <= b - 1`."""
    last = floor(threshold) if operator in ("<=", ">") else ceil(threshold) - 1
    if "<" in operator:
        return ("<", 0) if prefers_zero and last == -1 else ("<=", last)
    return (">", 0) if prefers_zero and last == 0 else (">=", last + 1)
