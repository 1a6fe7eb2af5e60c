"""Greedy pruning: again and again, cut the branch that costs the least score for each node saved."""

from collections.abc import Iterator, Sequence
from math import inf

from evolution.fixtures import Fixtures
from evolution.insights.removal import Branch
from evolution.insights.scoring import Deadline, Testbed
from evolution.insights.worth import outer_branches, pruned
from simulation.game import Game, Scenarios
from simulation.trees import Tree, parse_text, to_text

_BRANCHES_TRIED = 40
_TRIALS_PER_BRANCH = 3
_FEWEST_GAMES = 2
_CUTS_AFTER_TIME = 20


def prunings(
    fixtures: Fixtures,
    series: Sequence[Scenarios],
    tree: Tree,
    games: int,
    deadline: Deadline,
    threads: int | None,
) -> Iterator[Tree]:
    """Ever smaller trees, chosen on up to `games` games of `series`.

    A cut's cost is measured again only when its last known cost is the lowest. Once time is up, the known
    costs decide.
    """
    tree = parse_text(to_text(tree))  # A branch is then known by its line, whatever is cut around it.
    judge = _Judge(
        fixtures.game, Testbed(fixtures, series, threads), tree, min(games, sum(map(len, series))), deadline
    )
    costs: dict[int, float] = {}
    late_cuts = 0
    while late_cuts < _CUTS_AFTER_TIME and (smaller := _cheapest_cut(judge, tree, costs, deadline)):
        tree, late_cuts = smaller, late_cuts + (not deadline.left)
        yield tree


class _Judge:
    def __init__(self, game: Game, testbed: Testbed, tree: Tree, games: int, deadline: Deadline) -> None:
        self.game, self._testbed = game, testbed
        self._testbed.play([self.game.compiled(tree)], 0, _FEWEST_GAMES)  # To learn the pace.
        trials = _TRIALS_PER_BRANCH * len(outer_branches(tree, _BRANCHES_TRIED)) + 1
        affordable = self._testbed.affordable(deadline, trials, games // self._testbed.opponents)
        self._games = max(affordable, _FEWEST_GAMES)
        self._scores: dict[bytes, float] = {}

    def score(self, tree: Tree) -> float:
        program = self.game.compiled(tree)
        key = self.game.play_key(program)
        if key not in self._scores:
            self._scores[key] = self._testbed.play([program], 0, self._games)[0]["score"].mean()
        return self._scores[key]


def _cheapest_cut(judge: _Judge, tree: Tree, costs: dict[int, float], deadline: Deadline) -> Tree | None:
    def known_cost(branch: Branch) -> tuple[float, int]:
        return costs.get(branch.node.line, -inf if deadline.left else inf), -branch.node.size

    branches = outer_branches(tree, _BRANCHES_TRIED)
    measured: dict[int, Tree] = {}
    while branches:
        branch = min(branches, key=known_cost)
        smaller = measured.get(branch.number) or pruned(judge.game, tree, branch)
        if smaller is None or smaller.size >= tree.size:
            branches.remove(branch)
        elif branch.number in measured or not deadline.left:
            return smaller
        else:
            measured[branch.number] = smaller
            costs[branch.node.line] = (judge.score(tree) - judge.score(smaller)) / (tree.size - smaller.size)
    return None
