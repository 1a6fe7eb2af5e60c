"""Small changes to a tuned tree's rules, for when its parameters cannot go far enough.

A rule is a child of a plain selector, in the root or in any subtree. No parameter is added or removed.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from random import Random

from evolution.variation.space import bound_reached, nearest
from simulation.errors import InputError
from simulation.trees import Argument, Node, Tree, Vocabulary
from simulation.trees.expressions import IDENTIFIER
from simulation.trees.language import PARAMETER, SELECTOR
from simulation.trees.model import Reference, Scalar
from simulation.trees.parameters import Parameter, parameters_of
from simulation.trees.text import node_label

_WIDENING = 0.5
_SHARE_WIDENED = 0.2

Path = tuple[int, ...]
"""A position among a tree's tops, then among the children at each level."""


class Reviser:
    def __init__(self, tree: Tree, vocabulary: Vocabulary, limited: Collection[str], random: Random) -> None:
        """`limited` parameters keep their ranges and rules. No leaf of a kind that takes one is altered."""
        self._tree, self._vocabulary, self._limited, self._random = tree, vocabulary, set(limited), random
        self._nodes = dict(_placed(tree.tops(), ()))
        self._subtrees = {dict(each.args)["name"]: each for each in tree.definitions if each.children}
        self._guarded = {each.name for each in self._nodes.values() if _mentions(each) & self._limited}
        self._rules = [
            (*path, position)
            for path, node in self._nodes.items()
            if node.name == SELECTOR.name and not node.args
            for position in range(len(node.children))
        ]
        self.at_bounds = [
            each
            for each in parameters_of(tree)
            if each.name not in limited and bound_reached(each, each.default)
        ]

    def revised(self) -> Tree | None:
        """The tree with one change, which a closing comment names. None if the one drawn cannot be made."""
        changes = (self._drop, self._drop, self._move, self._move, self._add, self._alter)
        try:
            if not self._rules or self._random.random() < _SHARE_WIDENED:
                return self._widen(self._random.choice(self.at_bounds))
            revised = self._random.choice(changes)(self._random.choice(self._rules))
            return revised and self._vocabulary.check(revised)
        except InputError:
            return None

    def _widen(self, parameter: Parameter) -> Tree | None:
        reach = max(_WIDENING * (parameter.high - parameter.low), parameter.type == "int")
        upwards = bound_reached(parameter, parameter.default) == "high"
        old = parameter.high if upwards else parameter.low
        new = old + reach if upwards else max(old - reach, 0) if old >= 0 else old - reach
        new = round(new) if parameter.type == "int" else float(f"{new:.6g}")
        if new == old:
            return None
        wider = replace(parameter, low=min(parameter.low, new), high=max(parameter.high, new))
        values = {
            "min": wider.low,
            "max": wider.high,
            "default": nearest(wider, self._random.uniform(old, new)),
        }
        if values["default"] == parameter.default:
            values["default"] = new
        path, node = next(
            (path, node)
            for path, node in self._nodes.items()
            if node.name == PARAMETER.name and ("name", parameter.name) in node.args
        )
        declared = replace(node, args=tuple((dict(node.args) | values).items()))
        words = f"widened {parameter.name} to {wider.low:g}..{wider.high:g}"
        return self._vocabulary.check(self._with(path, [declared], words))

    def _drop(self, path: Path) -> Tree | None:
        if len(self._nodes[path[:-1]].children) < 2 or self._reaches_limits(self._nodes[path]):
            return None
        return self._with(path, [], f"dropped {self._named(path)}")

    def _move(self, path: Path) -> Tree | None:
        selector = self._nodes[path[:-1]]
        rules, position = list(selector.children), self._random.randrange(len(selector.children))
        rules.insert(position, rules.pop(path[-1]))
        words = f"moved {self._named(path)} from place {path[-1] + 1} to {position + 1}"
        return self._with(path[:-1], [replace(selector, children=tuple(rules))], words)

    def _add(self, path: Path) -> Tree | None:
        """A rule like this one, just before or after it."""
        rule = self._nodes[path]
        if (variant := self._variant(rule)) is None:
            return None
        added, _, leaf = variant
        pair = self._random.sample([rule, replace(added, comments=(), remark="")], 2)
        return self._with(path, pair, f"added a rule with {node_label(leaf)} in {self._top_name(path)}")

    def _alter(self, path: Path) -> Tree | None:
        if (variant := self._variant(self._nodes[path])) is None:
            return None
        rule, old, new = variant
        return self._with(path, [rule], f"made {node_label(old)} into {node_label(new)}")

    def _variant(self, rule: Node) -> tuple[Node, Node, Node] | None:
        """The rule with another value for one argument of a game's leaf, and that leaf before and after."""
        options = [
            (path, leaf, argument)
            for path, leaf in _placed([rule], ())
            if (kind := self._vocabulary.kind(leaf)).opcode is not None and leaf.name not in self._guarded
            for argument in kind.arguments
            if argument.type in ("int", "real", "choice")
            and not isinstance(dict(leaf.args).get(argument.name), Reference | tuple)
        ]
        if not options:
            return None
        path, leaf, argument = self._random.choice(options)
        value = self._other_value(argument, dict(leaf.args).get(argument.name, argument.default))
        changed = replace(leaf, args=tuple((dict(leaf.args) | {argument.name: value}).items()))
        return _spliced((rule,), path, [changed])[0], leaf, changed

    def _other_value(self, argument: Argument, value: object) -> Scalar:
        if argument.type == "choice":
            return self._random.choice(argument.words)
        number = (value if isinstance(value, int | float) and value else 1) * 4 ** self._random.uniform(-1, 1)
        number = min(max(round(number, 2), argument.low), argument.high)
        return round(number) if argument.type == "int" else float(number)

    def _reaches_limits(self, rule: Node) -> bool:
        for node in rule.walk():
            called = (self._subtrees[value] for _, value in node.args if value in self._subtrees)
            if _mentions(node) & self._limited or (
                node.name == "call" and any(map(self._reaches_limits, called))
            ):
                return True
        return False

    def _named(self, path: Path) -> str:
        leaf = next(each for each in self._nodes[path].walk() if not each.children)
        return f"the rule with {node_label(leaf)} in {self._top_name(path)}"

    def _top_name(self, path: Path) -> str:
        top = self._nodes[path[:1]]
        return "the root" if top is self._tree.root else str(dict(top.args)["name"])

    def _with(self, path: Path, nodes: Sequence[Node], words: str) -> Tree:
        comments = (*self._tree.closing_comments, f"Mimicking {words}.")
        return Tree.of(_spliced(self._tree.tops(), path, nodes), comments)


def _placed(siblings: Sequence[Node], above: Path) -> Iterator[tuple[Path, Node]]:
    for position, node in enumerate(siblings):
        yield (*above, position), node
        yield from _placed(node.children, (*above, position))


def _spliced(siblings: tuple[Node, ...], path: Path, nodes: Sequence[Node]) -> tuple[Node, ...]:
    position, below = path[0], path[1:]
    if below:
        nodes = [replace(siblings[position], children=_spliced(siblings[position].children, below, nodes))]
    return (*siblings[:position], *nodes, *siblings[position + 1 :])


def _mentions(node: Node) -> set[str]:
    return set(re.findall(rf"\$({IDENTIFIER})", node_label(node)))
