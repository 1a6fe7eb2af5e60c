"""Trees as lists of rules, and the small changes that are made to them.

A rule is a sequence of steps, usually conditions and then an action. The first rule that succeeds wins.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from evolution.searches.tuners.operators import neighbour
from evolution.variation.leaves import nudged, random_leaf, searched_arguments
from evolution.variation.points import Point, node_points, replaced
from evolution.variation.space import Space, is_fixed
from simulation.trees import Node, Tree, Vocabulary
from simulation.trees.language import SELECTOR, SEQUENCE
from simulation.trees.parameters import parameters_of, with_checked_defaults

_SHARE_RETUNED = 0.5

Rule = list[Node]
Rules = list[Rule]


def rules_of(tree: Tree) -> Rules:
    """Any tree is such a list: what does not fit the form is one step."""
    return [_parts(branch, SEQUENCE.name) for branch in _parts(tree.root, SELECTOR.name)]


def _parts(node: Node, composite: str) -> list[Node]:
    return list(node.children) if _is_plain(node, composite) else [node]


def _is_plain(node: Node, composite: str) -> bool:
    return node.name == composite and not node.args


def with_rules(tree: Tree, rules: Rules) -> Tree:
    branches = (rule[0] if len(rule) == 1 else Node(SEQUENCE.name, tuple(rule)) for rule in rules if rule)
    return replace(tree, root=Node(SELECTOR.name, tuple(branches)))


@dataclass(frozen=True)
class Mutator:
    vocabulary: Vocabulary
    random: Random

    def random_tree(self) -> Tree:
        rules = [self._random_rule() for _ in range(self.random.randint(1, 4))]
        return with_rules(Tree(Node(SELECTOR.name)), [*rules, [self._random_action()]])

    def mutated(self, tree: Tree, donor: Tree) -> Tree:
        """One change, or now and then a few, to its parameters or to one of its lists of rules."""
        count = self.random.choice((1, 1, 1, 2, 2, 3))
        if any(not is_fixed(each) for each in parameters_of(tree)) and self.random.random() < _SHARE_RETUNED:
            return self._retuned(tree, count)
        root = Point(0, (tree.root,))  # By number, since equal subtrees may be one object.
        inner = [point for point in node_points(tree) if _is_plain(point.nodes[0], SELECTOR.name)]
        place = self.random.choice([root, *inner]) if inner else root
        host = Tree(place.nodes[0])
        rules = rules_of(host)
        changes = self._changes(rules, rules_of(donor) if donor.definitions == tree.definitions else [])
        for _ in range(count):
            self.random.choice(changes)(rules)
        return replaced(tree, place, [with_rules(host, rules).root])

    def _changes(self, rules: Rules, lent: Rules) -> list[Callable[[Rules], None]]:
        """Each as often as it is to be drawn."""
        changes: list[Callable[[Rules], None]] = [
            *(self._add_rule, self._add_rule, self._drop_rule, self._move_rule),
            *(self._replace_step, self._replace_step, self._add_condition, self._drop_step),
        ]
        if self._tunable(rules):
            changes += [self._nudge] * 4
        if lent:
            changes.append(lambda rules: self._insert(rules, self.random.choice(lent)))
        return changes

    def _retuned(self, tree: Tree, count: int) -> Tree:
        space = Space(tree, {})
        vector = space.untuned
        for _ in range(2 * count):
            vector = neighbour(vector, space, self.random)
        return with_checked_defaults(tree, space.values(vector))

    def _random_action(self) -> Node:
        return random_leaf(self.random, self.random.choice(self.vocabulary.actions))

    def _random_conditions(self, count: int) -> Rule:
        kinds = self.random.choices(self.vocabulary.conditions, k=count) if self.vocabulary.conditions else []
        return [random_leaf(self.random, kind) for kind in kinds]

    def _random_rule(self) -> Rule:
        return [*self._random_conditions(self.random.choice((0, 1, 1, 1, 1, 2))), self._random_action()]

    def _insert(self, rules: Rules, rule: Rule) -> None:
        rules.insert(self.random.randint(0, len(rules)), rule)

    def _add_rule(self, rules: Rules) -> None:
        self._insert(rules, self._random_rule())

    def _drop_rule(self, rules: Rules) -> None:
        if len(rules) > 1:
            del rules[self.random.randrange(len(rules))]

    def _move_rule(self, rules: Rules) -> None:
        self._insert(rules, rules.pop(self.random.randrange(len(rules))))

    def _replace_step(self, rules: Rules) -> None:
        rule = self.random.choice(rules)
        step = self.random.randrange(len(rule))
        is_condition = self.vocabulary.kind(rule[step]).category == "condition"
        rule[step] = [*self._random_conditions(is_condition), self._random_action()][0]

    def _add_condition(self, rules: Rules) -> None:
        rule = self.random.choice(rules)
        step = self.random.randrange(len(rule))
        rule[step:step] = self._random_conditions(1)

    def _drop_step(self, rules: Rules) -> None:
        rule = self.random.choice(rules)
        if len(rule) > 1:
            del rule[self.random.randrange(len(rule) - 1)]

    def _nudge(self, rules: Rules) -> None:
        if places := self._tunable(rules):
            rule, step = self.random.choice(places)
            rule[step] = nudged(self.random, rule[step], self.vocabulary.kind(rule[step]))

    def _tunable(self, rules: Rules) -> Sequence[tuple[Rule, int]]:
        kinds = ((rule, step, self.vocabulary.kind(node)) for rule in rules for step, node in enumerate(rule))
        return [
            (rule, step) for rule, step, kind in kinds if kind.opcode is not None and searched_arguments(kind)
        ]
