"""Improving a tree by the best small edit, for as long as there is one.

Breeding finds a player's main habits quickly, but seldom the rare ones, such as what they do with a ghost at
their heels. Those few decisions settle the score.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, permutations, product

import numpy as np
from numpy.typing import NDArray

from evolution.objectives.decisions.judge import Judge
from evolution.variation.leaves import searched_arguments
from evolution.variation.points import Point, replaced
from simulation.observing import Intents
from simulation.trees import Argument, Node, NodeKind, Tree
from simulation.trees.compiler import compile_checked
from simulation.trees.language import SELECTOR, SEQUENCE
from simulation.trees.model import Scalar

_MOST_RULES = 2_000
_GRID = tuple(np.linspace(0, 1, 9).tolist())
_STEPS = tuple(sign / 2**power for power in range(3, 10) for sign in (-1, 1))
"""With the grid, the values tried for an argument, as shares of its range."""
RULES_TRIED = 3
_CONTROLS = (SELECTOR.name, SEQUENCE.name)


class Refiner:
    def __init__(self, judge: Judge, allows: Callable[[Tree], bool]) -> None:
        self._judge, self._allows = judge, allows
        self._rules, intents = self._listed_rules()
        self._rule_intents = judge.evidence.met(intents)
        self._fires = (self._rule_intents != judge.evidence.idle).astype(np.float64)
        self._rule_sizes = np.array([rule.size for rule in self._rules])

    def refined(self, tree: Tree, most_edits: int) -> Tree:
        for _ in range(most_edits):
            better = next(filter(None, (self._best_of(tree, each) for each in self._edits(tree))), None)
            if better is None:
                break
            tree = better
        return tree

    def _edits(self, tree: Tree) -> Iterator[Iterator[Tree]]:
        """Groups of edited trees. The first group that holds a better one is taken."""
        return (edit(tree) for edit in (self._retuned, self._with_a_rule, self._trimmed))

    def _best_of(self, tree: Tree, edited: Iterator[Tree]) -> Tree | None:
        fitness = self._judge.fitness
        gains = [each for each in edited if each.root.children and fitness(each) > fitness(tree)]
        return next(filter(self._allows, sorted(gains, key=fitness, reverse=True)), None)

    def _with_a_rule(self, tree: Tree) -> Iterator[Tree]:
        """The most promising rules, put before a child of the top selector or in its place."""
        children = tree.root.children
        worth = self._judge.worth(tree)
        situations = np.arange(len(worth))
        fired = worth[situations, self._rule_intents] * self._fires
        for position in range(len(children) + 1):
            before = children[:position]
            reached = self._intents(before) == self._judge.evidence.idle
            for after in dict.fromkeys([children[position:], children[position + 1 :]]):
                without = worth[situations, self._intents(before + after)]
                for rule in self._promising(fired, without, reached):
                    yield _selector((*before, rule, *after))

    def _promising(
        self, fired: NDArray[np.float64], without: NDArray[np.float64], reached: NDArray[np.bool_]
    ) -> Iterator[Node]:
        """From what each situation is worth with each rule and with none, and whether it gets that far."""
        costs = self._judge.parsimony * self._rule_sizes
        gains = np.einsum("rs,s->r", fired - self._fires * without, reached) - costs
        return (self._rules[rule] for rule in np.argsort(-gains.round(6), kind="stable")[:RULES_TRIED])

    def _retuned(self, tree: Tree) -> Iterator[Tree]:
        """With another value for one argument of one leaf."""
        for number, node in enumerate(tree.root.walk()):
            kind = self._judge.game.vocabulary.kind(node)
            for variant in () if kind.opcode is None else _variants(node, kind, _STEPS):
                yield replaced(tree, Point(number, (node,)), [variant])

    def _trimmed(self, tree: Tree) -> Iterator[Tree]:
        """Without one node, or with one child of the top selector moved."""
        for number, node in list(enumerate(tree.root.walk()))[1:]:
            trimmed = replaced(tree, Point(number, (node,)), [])
            if all(each.children or each.name not in _CONTROLS for each in trimmed.walk()):
                yield trimmed
        for old, new in permutations(range(len(tree.root.children)), 2):
            children = list(tree.root.children)
            children.insert(new, children.pop(old))
            yield _selector(children)

    def _intents(self, children: Sequence[Node]) -> NDArray[np.uint8]:
        evidence = self._judge.evidence
        if not children:
            return np.full(len(evidence.counts), evidence.idle, np.uint8)
        return evidence.met(self._judge.intents(_selector(children)))

    def _listed_rules(self) -> tuple[list[Node], Intents]:
        """Sequences of up to two conditions and an action."""
        vocabulary = self._judge.game.vocabulary
        conditions, actions = with_variants(vocabulary.conditions), with_variants(vocabulary.actions)
        most = 2 if len(conditions) ** 2 * len(actions) <= _MOST_RULES else 1
        tests = chain.from_iterable(permutations(conditions, count) for count in range(most + 1))
        rules = ((*steps, action) for steps, action in islice(product(tests, actions), _MOST_RULES))
        return distinct_rules(self._judge, rules)


def _selector(children: Sequence[Node]) -> Tree:
    return Tree(Node(SELECTOR.name, tuple(children)))


def distinct_rules(judge: Judge, rules: Iterable[Sequence[Node]]) -> tuple[list[Node], Intents]:
    """As sequences, those that each play in a way of their own, with their intents."""
    distinct: dict[bytes, Node] = {}
    for steps in rules:
        rule = Node(SEQUENCE.name, tuple(steps))
        program = compile_checked(Tree(rule), judge.game.vocabulary)
        distinct.setdefault(judge.evidence.intents(program).tobytes(), rule)
    return list(distinct.values()), np.array([np.frombuffer(each, np.uint8) for each in distinct])


def with_variants(kinds: Iterable[NodeKind]) -> list[Node]:
    """Each leaf, and the same with other values for one argument."""
    return [each for kind in kinds for each in (Node(kind.name), *_variants(Node(kind.name), kind))]


def _variants(leaf: Node, kind: NodeKind, steps: Sequence[float] = ()) -> Iterator[Node]:
    args = dict(leaf.args)
    for argument in searched_arguments(kind):
        for value in _values(argument, args.get(argument.name, argument.default), steps):
            yield replace(leaf, args=tuple((args | {argument.name: value}).items()))


def _values(argument: Argument, present: object, steps: Sequence[float]) -> Sequence[Scalar]:
    if argument.type not in ("int", "real"):
        return argument.words or (False, True)
    low, high = argument.low, argument.high
    near = [present + step * (high - low) for step in steps] if isinstance(present, int | float) else []
    values = (*(low + share * (high - low) for share in _GRID), *near)
    rounded = (round(each) if argument.type == "int" else round(each, 3) for each in values)
    return [each for each in dict.fromkeys(rounded) if low <= each <= high]
