"""A smaller tree that plays move for move like the original."""

from dataclasses import dataclass
from functools import reduce

from evolution.insights.removal import branches_of, without, without_unused_definitions
from evolution.insights.rewriting import rewritten
from simulation.errors import InputError
from simulation.game import Game
from simulation.trees import Tree
from simulation.trees.compiler import compile_checked

_MOST_PASSES = 8
_MOST_NODES_COMPILED = 30_000


def simplify(game: Game, tree: Tree) -> Tree:
    """The tree without all that provably changes no move in this game, whatever its parameters' values.

    Raises InputError unless the game can run the tree.
    """
    return _without_moot_branches(game, tidied(game, game.vocabulary.check(tree)))


def tidied(game: Game, tree: Tree) -> Tree:
    """The part of `simplify` that needs no compiling, for a checked tree. Its time is linear."""
    simpler = tree
    for _ in range(_MOST_PASSES):
        before, simpler = simpler, rewritten(simpler, game.vocabulary)
        if simpler.definitions:
            simpler = without_unused_definitions(simpler)
        if simpler == before:
            break
    try:
        return game.vocabulary.check(simpler) if simpler.definitions else simpler
    except InputError:  # A mask's parameter can name a tag that only a dead branch had.
        return tree


def _without_moot_branches(game: Game, tree: Tree) -> Tree:
    """Where a game's key knows more than the rows do, also drop each branch that leaves the key as it is."""
    if tree.definitions:
        return tree
    program = compile_checked(tree, game.vocabulary)
    key = game.play_key(program)
    if key == program.key:
        return tree
    trimmer, size_before = _Trimmer(game, key), 0
    while tree.size != size_before:
        size_before = tree.size
        for depth in sorted({branch.depth for branch in branches_of(tree)}):
            tree = trimmer.trimmed(tree, depth)
        tree = tidied(game, tree)
    return tree


@dataclass
class _Trimmer:
    game: Game
    key: bytes
    work_left: int = _MOST_NODES_COMPILED

    def trimmed(self, tree: Tree, depth: int) -> Tree:
        """From the last branch, so that numbers stay true. Each success doubles the number tried."""
        numbers = [branch.number for branch in reversed(branches_of(tree)) if branch.depth == depth]
        at_once = 1
        while numbers and self.work_left > 0:
            smaller = reduce(without, numbers[:at_once], tree)
            self.work_left -= smaller.size
            if self.game.play_key(compile_checked(smaller, self.game.vocabulary)) == self.key:
                tree, numbers, at_once = smaller, numbers[at_once:], 2 * at_once
            elif at_once > 1:
                at_once = 1
            else:
                numbers = numbers[1:]
        return tree
