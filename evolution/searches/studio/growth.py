"""The structures whose numbers are tuned: a linear rule for each move, or a good tree with room to grow."""

from math import inf

from evolution.searches.studio.contender import Contender
from evolution.searches.studio.rules import Mutator, Rules, has_only_moves, rules_of, with_rules
from evolution.searches.studio.settings import StudioSettings
from evolution.searches.studio.tuning import Tuning
from evolution.searches.studio.weights import MAX_CONSTANTS, MOST_TERMS, Weights
from evolution.variation.linear import Sum, set_node
from simulation.trees import Node, Tree
from simulation.trees.language import SELECTOR

_SPARE_PARTS, _FIRST_CONSTANTS = 4, 30
_SHARE_FRESH = 0.3
_FIRST_GAMES, _LATER_GAMES = 2, 6
_EMPTY = Tree(Node(SELECTOR.name))
_STEPS = 0.2, 0.4
_GROWTHS = 1, 2, 2
"""How many tests are added at once, each as often as it is to be drawn."""
_RARE = 0.02, 0.15
"""The shares of states in which a new condition may change what a tree does."""


def next_tuning(leader: Contender | None, mutator: Mutator, settings: StudioSettings) -> Tuning | None:
    """Only where the actions are bare moves. Elsewhere the skill lies in which leaves a tree has."""
    if not (has_only_moves(mutator.vocabulary) and mutator.states.quantities):
        return None
    random, size = mutator.random, max(settings.population // 2, 4)
    if leader is None or random.random() < _SHARE_FRESH:
        tree, games, step, bar = linear_tree(mutator, settings.max_nodes), _FIRST_GAMES, 1.0, -inf
    else:
        tree, games, step = leader.tree, _LATER_GAMES, random.uniform(*_STEPS)
        bar = leader.mean if leader.games else -inf
        for _ in range(random.choice(_GROWTHS)):
            larger = grown(tree, mutator)
            tree = larger if larger.size <= settings.max_nodes else tree
    weights = Weights.of(tree, mutator.writer)
    return Tuning.of(weights, size, min(games, settings.games), step, bar) if len(weights.steps) > 1 else None


def linear_tree(mutator: Mutator, max_nodes: int) -> Tree:
    """A rule for each move, and then more rules and tests while they fit. Tuning gives them their weights.

    Spare parts let CMA-ES get round what would be a local optimum. Races prune them afterwards.
    """
    vocabulary, random = mutator.vocabulary, mutator.random
    middles = [(each, Sum({}, sum(each.bounds or (0, 0)) / 2)) for each in vocabulary.outputs]
    actions = [[Node(kind.name)] for kind in vocabulary.actions]
    default, *others = [[set_node(*each, mutator.states) for each in middles]] if middles else actions
    random.shuffle(others)
    width = min(len(mutator.states.quantities), MOST_TERMS)
    rules: Rules = [default[: max_nodes - 2]]

    def fits(more: Rules, most_constants: int) -> bool:
        sums = [node.name for rule in more for node in rule if node.args]
        is_small = with_rules(_EMPTY, more).size <= max_nodes
        return is_small and width * len(sums) + sums.count("set") <= most_constants

    for action in others:
        more = [[mutator.writer.rare_condition(0.5), *action], *rules]
        rules = more if fits(more, MAX_CONSTANTS * width) else rules
    for _ in range(_SPARE_PARTS):
        test = mutator.writer.rare_condition(0.5)
        lone = [n for n, rule in enumerate(rules) if len(rule) == 2 and others]
        if lone and random.random() < 2 / 3:
            place = random.choice(lone)
            more = [*rules[:place], [test, *rules[place]], *rules[place + 1 :]]
        else:
            more = [[test, *random.choice([default, *others])], *rules]
        rules = more if fits(more, _FIRST_CONSTANTS) else rules
    return with_rules(_EMPTY, rules)


def grown(tree: Tree, mutator: Mutator) -> Tree:
    """With a further test that changes little or nothing until it is tuned."""
    random, writer, rules = mutator.random, mutator.writer, rules_of(tree)
    place = random.randrange(len(rules))
    rule, rare = rules[place], random.uniform(*_RARE)
    if rule[-1].name == "set":
        rules.insert(place, [writer.rare_condition(random.uniform(0.1, 0.5)), *rule])
    elif len(rule) > 1 and random.random() < 1 / 3:
        rule.insert(0, writer.rare_condition(1 - rare))
    else:
        rules.insert(place, [writer.rare_condition(rare), *mutator.random_action()])
    return with_rules(tree, rules)
