"""Trees as lists of rules, and the small changes that are made to them.

A rule is a sequence of steps, usually conditions and then an action. The first rule that succeeds wins.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from evolution.searches.tuners.operators import neighbour
from evolution.variation.leaves import nudged, random_leaf, searched_arguments
from evolution.variation.points import Point, node_points, replaced
from evolution.variation.space import Space, is_fixed
from evolution.variation.states import States
from evolution.variation.writer import MOST_CASES, Writer, cases_node
from simulation.trees import Node, NodeKind, Tree, Vocabulary
from simulation.trees.language import SELECTOR, SEQUENCE
from simulation.trees.parameters import parameters_of, with_checked_defaults

_SHARE_RETUNED = 0.5
_SHARE_COMPLETE = 0.7
_WANDERER_ACTIONS = 12
_SHARE_WRITTEN = 0.25, 0.8
"""The least and the most of new conditions that are written, where the game also has its own."""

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


def has_only_moves(vocabulary: Vocabulary) -> bool:
    """Whether no action knows anything of the game, so that all the skill must lie in the tree."""
    return all(map(_is_move, vocabulary.actions))


def _is_move(kind: NodeKind) -> bool:
    return kind.never_fails and not kind.arguments


def _weight(action: NodeKind) -> int:
    """An action that knows something of the game is likelier to help than a bare move."""
    return 1 if _is_move(action) else 2


@dataclass(frozen=True)
class Mutator:
    vocabulary: Vocabulary
    states: States
    random: Random

    @cached_property
    def writer(self) -> Writer:
        return Writer(self.states, self.vocabulary.outputs, self.random)

    def random_tree(self) -> Tree:
        """Half of them use as many different actions as they can, since a score may need them all."""
        rules = [self._random_rule() for _ in range(self.random.randint(1, 4))]
        if self.vocabulary.actions and self.random.random() < _SHARE_COMPLETE:
            rules = self._rule_for_each_action()
        return with_rules(Tree(Node(SELECTOR.name)), [*rules, self.random_action()])

    def wanderer(self) -> Tree:
        """A tree that acts at random."""
        actions = (Node(SEQUENCE.name, tuple(self.random_action())) for _ in range(_WANDERER_ACTIONS))
        return Tree(Node("random_selector", tuple(actions)))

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

    def pruned(self, tree: Tree) -> Tree:
        """With a rule or a step fewer, where the draw finds one to spare."""
        rules = rules_of(tree)
        self.random.choice((self._drop_rule, self._drop_step))(rules)
        return with_rules(tree, rules)

    def _changes(self, rules: Rules, lent: Rules) -> list[Callable[[Rules], None]]:
        """Each as often as it is to be drawn."""
        changes: list[Callable[[Rules], None]] = [
            *(self._add_rule, self._add_rule, self._drop_rule, self._move_rule),
            *(self._replace_step, self._replace_step, self._add_condition, self._drop_step),
        ]
        if self._tunable(rules):
            changes += [self._nudge] * 4
        if self.states.categories:
            is_table = self.states.categories == self.states.testable and not self.states.quantities
            changes += [self._reassign_case] * (16 if is_table else 1)
        if lent:
            changes.append(lambda rules: self._insert(rules, self.random.choice(lent)))
        return changes

    def _retuned(self, tree: Tree, count: int) -> Tree:
        space = Space(tree, {})
        vector = space.untuned
        for _ in range(2 * count):
            vector = neighbour(vector, space, self.random)
        return with_checked_defaults(tree, space.values(vector))

    def random_action(self) -> Rule:
        """One of the game's actions, or a value for each of a few of its outputs."""
        actions, outputs = self.vocabulary.actions, self.vocabulary.outputs
        weights = [*map(_weight, actions), *(1 for _ in outputs)]
        if (drawn := self.random.choices(range(len(weights)), weights)[0]) < len(actions):
            return [random_leaf(self.random, actions[drawn])]
        chosen = {drawn - len(actions), *self.random.choices(range(len(outputs)), k=2)}
        return [self.writer.assignment(outputs[n]) for n in sorted(chosen)]

    def _random_conditions(self, count: int) -> Rule:
        keys = self.states.testable
        kinds = [kind for kind in self.vocabulary.conditions if not (kind.stands_in and keys)]
        if not (kinds and keys):
            written = float(bool(keys))
        elif has_only_moves(self.vocabulary):
            written = _SHARE_WRITTEN[1]
        else:
            written = _SHARE_WRITTEN[0]
        return [
            self.writer.condition()
            if self.random.random() < written
            else random_leaf(self.random, self.random.choice(kinds))
            for _ in range(count if kinds or keys else 0)
        ]

    def _rule_for_each_action(self) -> Rules:
        """An action that cannot fail needs a condition, or nothing after it would run."""
        actions, random = self.vocabulary.actions, self.random
        kinds = sorted(actions, key=lambda kind: random.random() / _weight(kind))[: random.randint(3, 6)]
        kinds.sort(key=lambda kind: random.random() / _weight(kind))
        return [
            [*self._random_conditions(kind.never_fails or random.random() < 0.3), random_leaf(random, kind)]
            for kind in kinds
        ]

    def _random_rule(self) -> Rule:
        return [*self._random_conditions(self.random.choice((0, 1, 1, 1, 1, 2))), *self.random_action()]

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
        new = self._random_conditions(is_condition) or self.random_action()
        if new[0].name == "set":
            new = [each for each in new if each.args[0] in rule[step].args] or new
        rule[step : step + 1] = new

    def _add_condition(self, rules: Rules) -> None:
        rule = self.random.choice(rules)
        first_set = next((n for n, node in enumerate(rule) if node.name == "set"), len(rule))
        step = min(self.random.randrange(len(rule)), first_set)  # What is set stays so if a later test fails.
        rule[step:step] = self._random_conditions(1)

    def _drop_step(self, rules: Rules) -> None:
        rule = self.random.choice(rules)
        if len(rule) > 1:
            del rule[self.random.randrange(len(rule) - 1)]

    def _reassign_case(self, rules: Rules) -> None:
        """Give one value of a category another action, as one would change an entry of a table."""
        key = self.random.choice(self.states.categories)
        value, action, joined = self.writer.case(key), self.random_action(), False
        for rule in rules:
            if (cases := self.writer.cases_in(rule[0])) and cases[0] == key:
                values = {*cases[1]} - {value}
                if not joined and rule[1:] == action and len(values) < MOST_CASES:
                    values, joined = values | {value}, True
                rule[:] = [cases_node(key, sorted(values)), *rule[1:]] if values else []
        rules[:] = filter(None, [[] if joined else [cases_node(key, [value]), *action], *rules])

    def _nudge(self, rules: Rules) -> None:
        if places := self._tunable(rules):
            rule, step = self.random.choice(places)
            node, kind = rule[step], self.vocabulary.kind(rule[step])
            rule[step] = self.writer.varied(node) if kind.opcode is None else nudged(self.random, node, kind)

    def _tunable(self, rules: Rules) -> Sequence[tuple[Rule, int]]:
        return [(rule, step) for rule in rules for step, node in enumerate(rule) if self._has_numbers(node)]

    def _has_numbers(self, node: Node) -> bool:
        kind = self.vocabulary.kind(node)
        return self.writer.can_vary(node) if kind.opcode is None else bool(searched_arguments(kind))
