"""What each branch is worth: the score that a tree loses without it."""

from collections.abc import Iterable, Iterator

from evolution.fixtures import Fixtures
from evolution.insights.removal import Branch, branches_of, without
from evolution.insights.scoring import Deadline, Estimate, Testbed
from evolution.insights.simplifying import tidied
from simulation.errors import InputError
from simulation.game import Game
from simulation.schema import Schema
from simulation.trees import Node, Program, Tree, node_label, to_text

MOST_BRANCHES = 200
_LEAVES_NAMED = 4


class BranchWorth(Schema):
    number: int
    """Its top node's."""
    depth: int
    """How many branches it lies within."""
    title: str
    size: int
    loss: Estimate
    """The tree's score less its score without this branch, game by game."""
    games_changed: int
    """Those that ended with another score or at another time."""
    moot: bool
    """Whether the tree provably plays alike without it."""


class Worth(Schema):
    text: str
    """The tree."""
    games: int
    """Played by the tree, and again without each branch."""
    distinct: int
    repeats: int
    score: Estimate
    branches: list[BranchWorth]
    left_out: int
    """How many were not measured, besides those within moot ones. Outer branches come first."""


def branch_worth(
    fixtures: Fixtures,
    tree: Tree,
    *,
    seed: int = 0,
    games: int = 1_000,
    seconds: float | None = None,
    threads: int | None = None,
) -> Worth:
    """Play the tree, and the tree without each branch, on up to `games` games that no run trains on."""
    game, deadline = fixtures.game, Deadline.after(seconds)
    tree = game.vocabulary.check(tree)
    whole = game.compiled(tidied(game, tree))
    whole_key = game.play_key(whole)
    variants = list(_variants(game, tree, whole_key, deadline.share(1 / 3)))
    programs = {whole_key: whole} | {key: program for _, key, program in variants}
    testbed = Testbed(fixtures, fixtures.unseen(seed), threads)
    played = dict(zip(programs, testbed.compare([*programs.values()], games, deadline), strict=False))
    base = played[whole_key]

    def worth_of(branch: Branch, key: bytes) -> BranchWorth:
        count, outcomes = testbed.count(base, played[key]), played[key].outcomes
        return BranchWorth(
            number=branch.number,
            depth=branch.depth,
            title=_title(branch.node),
            size=branch.node.size,
            loss=Estimate.of(base.outcomes["score"] - outcomes["score"], count),
            games_changed=int(count.weights[base.outcomes != outcomes].sum()),
            moot=key == whole_key,
        )

    measured = [worth_of(branch, key) for branch, key, _ in variants if key in played]
    count = testbed.count(base)
    moot = [branch for branch, key, _ in variants if key == whole_key]
    return Worth(
        text=to_text(tree),
        games=int(count.weights.sum()),
        distinct=count.distinct,
        repeats=count.repeats,
        score=Estimate.of(base.outcomes["score"], count),
        branches=sorted(measured, key=lambda each: each.number),
        left_out=sum(not _lies_within(each, moot) for each in branches_of(tree)) - len(measured),
    )


def outer_branches(tree: Tree, most: int) -> list[Branch]:
    return sorted(branches_of(tree), key=lambda branch: branch.depth)[:most]


def pruned(game: Game, tree: Tree, branch: Branch) -> Tree | None:
    """None if the rest cannot run, as when a parameter may ask a parallel for more children than are left."""
    try:
        return game.vocabulary.check(tidied(game, without(tree, branch.number)))
    except InputError:
        return None


def _variants(
    game: Game, tree: Tree, whole: bytes, deadline: Deadline
) -> Iterator[tuple[Branch, bytes, Program]]:
    """The tree without each branch. What lies within a moot branch is moot too, so it is passed over."""
    moot: list[Branch] = []
    for branch in outer_branches(tree, MOST_BRANCHES):
        if not _lies_within(branch, moot) and (smaller := pruned(game, tree, branch)):
            program = game.compiled(smaller)
            if (key := game.play_key(program)) == whole:
                moot.append(branch)
            yield branch, key, program
        if not deadline.left:
            return


def _lies_within(branch: Branch, others: Iterable[Branch]) -> bool:
    return any(0 < branch.number - other.number < other.node.size for other in others)


def _title(node: Node) -> str:
    """A composite is told from its like by its first leaves."""
    if not node.children:
        return node_label(node)
    leaves = [each.name for each in node.walk() if not each.children]
    return f"{node_label(node)}: {', '.join(leaves[:_LEAVES_NAMED])}{', …' * (len(leaves) > _LEAVES_NAMED)}"
