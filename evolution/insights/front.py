"""Score against size: smaller trees from which to pick one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from math import inf
from typing import Literal, NamedTuple

import numpy as np

from evolution.draws import Draws
from evolution.fixtures import Fixtures
from evolution.generation import Generation
from evolution.insights.pruning import prunings
from evolution.insights.scoring import Deadline, Estimate, Testbed
from evolution.insights.simplifying import simplify
from evolution.intervals import FEWEST_FOR_AN_INTERVAL
from evolution.repeats import Played, seed_matters
from simulation.game import Game, Scenarios
from simulation.schema import Schema
from simulation.trees import Tree, to_text

Origin = Literal["original", "simplified", "pruned", "individual"]

_MOST_PRUNED, _MOST_INDIVIDUALS = 10, 6
_MOST_PRUNING_GAMES = 1_000


class Point(Schema):
    text: str
    size: int
    origin: Origin
    generation: int | None
    """An individual's, from 1."""
    score: Estimate
    games: int
    """Those that `score` and `wins` are of."""
    wins: int | None
    change: Estimate
    """Its score less the original's, game by game."""
    on_front: bool
    """Whether it outscores every smaller tree here, and all of its size."""


class Front(Schema):
    games: int
    """Played by each tree."""
    distinct: int
    repeats: int
    unseen: bool
    """Whether the games had no part in choosing the trees."""
    points: list[Point]
    """From the smallest."""
    left_out: int
    """Trees that there was no time to score."""


class _Candidate(NamedTuple):
    tree: Tree
    origin: Origin
    generation: int | None = None


def size_front(
    fixtures: Fixtures,
    tree: Tree,
    generations: Iterable[Generation] = (),
    *,
    training: Fixtures | None = None,
    seed: int = 0,
    games: int = 1_000,
    seconds: float | None = None,
    threads: int | None = None,
) -> Front:
    """Prunings of `tree` and the generations' best of each size, on games that did not choose them.

    Pruning plays on training seeds, and on the maps of `training`: those that `tree` was chosen on, if any.
    """
    game, deadline = fixtures.game, Deadline.after(seconds)
    tree = game.vocabulary.check(tree)
    simplest = simplify(game, tree)
    individuals = _spread(_leaders(generations, simplest.size), _MOST_INDIVIDUALS)
    choosing, scoring, unseen = _games(fixtures, training, tree, seed)
    cut = prunings(training or fixtures, choosing, simplest, games, deadline.share(0.45), threads)
    pruned = _spread([_Candidate(each, "pruned") for each in cut], _MOST_PRUNED)
    others = filter(None, chain.from_iterable(zip_longest(pruned, individuals)))
    first = _Candidate(simplest, "simplified") if simplest.size < tree.size else _Candidate(tree, "original")
    candidates = _distinct(game, [first, *_simplified(game, others, deadline.share(0.2))])
    programs = [game.compiled(each.tree) for each in candidates]
    testbed = Testbed(fixtures, scoring, threads)
    played = testbed.compare(programs, games, deadline)
    scored = list(zip(candidates, played, strict=False))
    if first.origin == "simplified":
        scored.append((_Candidate(tree, "original"), played[0]))
    count = testbed.count(played[0])
    return Front(
        games=int(count.weights.sum()),
        distinct=count.distinct,
        repeats=count.repeats,
        unseen=unseen,
        points=list(_marked(_point(game, testbed, *each, played[0]) for each in scored)),
        left_out=len(candidates) - len(played),
    )


def _games(
    fixtures: Fixtures, training: Fixtures | None, tree: Tree, seed: int
) -> tuple[list[Scenarios], list[Scenarios], bool]:
    """Those to prune on, those to score on, and whether the two differ.

    Where a new seed makes no new game, each takes every other map, if there are enough.
    """
    game, trainer = fixtures.game, training or fixtures
    choosing, scoring = trainer.training(Draws(seed, 0), _MOST_PRUNING_GAMES), fixtures.unseen(seed)
    has_own_maps = {each.text for each in game.maps}.isdisjoint(each.text for each in trainer.game.maps)
    if has_own_maps or all(seed_matters(game, game.compiled(tree), each) for each in scoring):
        return choosing, scoring, True
    if training or game.map_choices() < FEWEST_FOR_AN_INTERVAL:
        return choosing, scoring, False
    return _every_other_map(choosing, 0), _every_other_map(scoring, 1), True


def _every_other_map(series: Iterable[Scenarios], first: int) -> list[Scenarios]:
    return [replace(each, games=each.games[each.games["map"] % 2 == first]) for each in series]


def _point(game: Game, testbed: Testbed, candidate: _Candidate, played: Played, original: Played) -> Point:
    count, outcomes = testbed.count(played), played.outcomes
    return Point(
        text=to_text(candidate.tree),
        size=candidate.tree.size,
        origin=candidate.origin,
        generation=candidate.generation,
        score=Estimate.of(outcomes["score"], count),
        games=int(count.weights.sum()),
        wins=int(count.weights[outcomes["win"] > 0].sum()) if game.has_winner else None,
        change=Estimate.of(outcomes["score"] - original.outcomes["score"], testbed.count(played, original)),
        on_front=False,
    )


def _marked(points: Iterable[Point]) -> Iterator[Point]:
    """From the smallest, with those on the front marked."""
    record = -inf
    for point in sorted(points, key=lambda each: (each.size, -each.score.mean)):
        yield point.model_copy(update={"on_front": point.score.mean > record})
        record = max(record, point.score.mean)


def _leaders(generations: Iterable[Generation], below: int) -> list[_Candidate]:
    """The individuals that were fitter than every smaller one, from the largest."""
    fittest: dict[int, tuple[float, _Candidate]] = {}
    for generation in generations:
        for each in generation.individuals:
            if each.tree.size < below and each.fitness > fittest.get(each.tree.size, (-inf,))[0]:
                fittest[each.tree.size] = (
                    each.fitness,
                    _Candidate(each.tree, "individual", generation.index + 1),
                )
    leaders, record = [], -inf
    for _, (fitness, candidate) in sorted(fittest.items()):
        if fitness > record:
            leaders.append(candidate)
            record = fitness
    return leaders[::-1]


def _spread(candidates: Sequence[_Candidate], most: int) -> list[_Candidate]:
    """Some, evenly spaced, in an order of which any beginning is also spread out."""
    positions = np.unique(np.linspace(0, len(candidates) - 1, min(most, len(candidates))).round().astype(int))
    order = sorted(range(len(positions)), key=lambda n: -((n + 1) & -(n + 1)))
    return [candidates[positions[n]] for n in order]


def _simplified(game: Game, candidates: Iterable[_Candidate], deadline: Deadline) -> Iterator[_Candidate]:
    for each in candidates:
        yield each._replace(tree=simplify(game, each.tree)) if deadline.left else each


def _distinct(game: Game, candidates: Sequence[_Candidate]) -> list[_Candidate]:
    """Of those that play alike, the first."""
    by_key: dict[bytes, _Candidate] = {}
    for candidate in candidates:
        by_key.setdefault(game.play_key(game.compiled(candidate.tree)), candidate)
    return list(by_key.values())
