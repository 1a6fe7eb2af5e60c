"""A simplified tree plays as the original does: in recorded games, and leaf for leaf under scripts."""

from dataclasses import replace
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evolution.insights import simplify
from simulation.games import load_game
from simulation.replay import record
from simulation.trees import Node, Tree
from simulation.trees.parameters import parameters_of, with_defaults
from tests.simulation.trees.interop.random_trees import random_tree
from tests.simulation.trees.scripted import LEAVES, SCRIPTED, VOCABULARY, Agent

GAMES = {
    "pacman": ("pacman", {"vocabulary": "paper", "tick_limit": 400}),
    "pacman extended": ("pacman", {"vocabulary": "extended", "tick_limit": 400}),
    "planetwars": ("planetwars", {"vocabulary": "paper", "turn_limit": 30}),
    "planetwars extended": ("planetwars", {"vocabulary": "extended", "turn_limit": 30}),
    "rts": ("rts", {"tick_limit": 400}),
}
SEEDS = st.integers(0, 2**32)
EXAMPLES = 20


@cache
def game_of(title):
    return load_game(*GAMES[title])


class Leaves:
    """A few of a game's leaves, so that tests repeat and imply each other."""

    def __init__(self, vocabulary, random):
        self.random, self.all = random, vocabulary
        self.conditions = random.sample(vocabulary.conditions, 3)

    def condition(self):
        return self.node(self.random.choice(self.conditions))

    def action(self):
        return self.node(self.random.choice(self.all.actions))

    def any(self):
        return self.condition() if self.random.random() < 0.5 else self.action()

    def node(self, kind):
        numeric = [each for each in kind.arguments if each.type in ("int", "real") and each.high <= 250]
        return Node(kind.name, (), tuple((each.name, self.value(each)) for each in numeric[:2]))

    def value(self, argument):
        value = argument.low + (argument.high - argument.low) * self.random.choice([0.1, 0.3, 0.6])
        return int(value) if argument.type == "int" else value


def plain(leaves, depth):
    random = leaves.random
    if not depth:
        return leaves.any()
    name = random.choice(["selector", "selector", "sequence", "sequence", "not"])
    count = 1 if name == "not" else random.randint(1, 4)
    return Node(name, tuple(plain(leaves, random.randrange(depth)) for _ in range(count)))


def stateful(leaves):
    """A tree of the whole language, in which the game's leaves and time replace the scripted leaves and x."""

    def value(written):
        return written.replace("x", "time").replace("matime", "max") if isinstance(written, str) else written

    def converted(node):
        if node.name in LEAVES:
            return plain(leaves, leaves.random.randrange(3))
        args = tuple((name, value(written)) for name, written in node.args)
        return replace(node, args=args, children=tuple(map(converted, node.children)))

    tree = random_tree(leaves.random.randrange(10**6))
    return Tree(converted(tree.root), tuple(map(converted, tree.definitions)))


def grown(game, seed, is_stateful):
    """The baseline has its turn too, so that there are moves to compare."""
    leaves = Leaves(game.vocabulary, Random(seed))
    tree = stateful(leaves) if is_stateful else Tree(plain(leaves, 5))
    baseline = game.built_in_trees()[game.baseline]
    rule = Node("sequence", (leaves.condition(), tree.root, leaves.condition(), leaves.action()))
    root = Node("selector", (rule, plain(leaves, 2), baseline.root))
    if game.pacer:  # Its trees act only after their opening leaves.
        *opening, rest = baseline.root.children
        root = Node("sequence", (*opening, Node("selector", (rule, rest))))
    return game.vocabulary.check(Tree(root, (*tree.definitions, *baseline.definitions)))


def retuned(tree, simpler, random):
    """Both trees, with any values for their parameters."""
    values = {each.name: random.choice(each.extremes()) for each in parameters_of(tree)}
    kept = {each.name: values[each.name] for each in parameters_of(simpler)}
    return with_defaults(tree, values), with_defaults(simpler, kept)


def moves(game, tree, seed):
    recording = record(game, tree, game.scenarios([seed]))
    return [player.actions for player in recording.players], recording.chance, recording.result


@pytest.mark.parametrize("is_stateful", [False, True], ids=["plain", "stateful"])
@pytest.mark.parametrize("title", GAMES)
def test_recorded_games_are_the_same(title, is_stateful):
    game, seen = game_of(title), []

    @settings(max_examples=EXAMPLES)
    @given(SEEDS, SEEDS)
    def compare(tree_seed, game_seed):
        tree = grown(game, tree_seed, is_stateful)
        simpler = simplify(game, tree)
        played = [moves(game, each, game_seed) for each in (tree, simpler)]
        assert played[0] == played[1]
        assert simpler.size <= tree.size
        seen.append((simpler.root.size < tree.root.size, bool(played[0][0][0])))

    compare()
    shrank_and_moved = sum(map(all, seen))
    assert shrank_and_moved >= len(seen) / 2


def test_every_leaf_is_called_alike_whatever_the_parameters():
    """Scripted leaves can also be running, and each call of one counts as a move."""
    game, shrank = SimpleNamespace(vocabulary=VOCABULARY, play_key=lambda program: program.key), []

    @settings(max_examples=5 * EXAMPLES)
    @given(SEEDS)
    def compare(seed):
        tree, random = random_tree(seed), Random(seed)
        simpler = simplify(game, tree)
        scripts = {name: random.choices("SSFFR", k=40) for name in SCRIPTED}
        scripts["x"] = random.choices(range(4), k=40)
        agents = [Agent(each, seed=seed, **scripts) for each in retuned(tree, simpler, random)]
        calls = [[tick.partition(":")[0] for tick in agent.ticks(40)] for agent in agents]
        assert calls[0] == calls[1]
        shrank.append(simpler.root.size < tree.root.size)

    compare()
    assert sum(shrank) >= len(shrank) / 3
