"""How well a tree agrees with a player, beside the baselines, and where it does not."""

from collections.abc import Iterator, Sequence

import numpy as np

from evolution.objectives.decisions.evidence import evidence_of, observer_of
from evolution.objectives.decisions.task import Learning
from simulation.game import Game
from simulation.schema import Schema
from simulation.trees import Program, Tree
from simulation.watching import Watched

_APART = 100
"""The ticks between two moments that are shown."""
_STRETCH = 25
_MOST_BASELINES = 5


class Agreement(Schema):
    decisions: int
    """They include those on which only the tree turned back, so they differ from tree to tree."""
    share: float


class Agreements(Schema):
    name: str
    held_out: bool
    tree: Agreement
    baselines: dict[str, Agreement]


class LearningReport(Schema):
    held_out: Agreements
    training: Agreements
    sources: list[Agreements]


def learning_report(game: Game, learning: Learning, tree: Tree) -> LearningReport:
    """On every tick, however few the search saw."""
    observer, program, tallies = observer_of(game, learning.seen), game.compiled(tree), []
    for source in learning.sources:
        evidence = evidence_of(observer, [source])
        players = [evidence.intents(program), *evidence.baselines(game).values()]
        tallies.append(list(map(evidence.tally, players)))

    def agreements(name: str, numbers: Sequence[int]) -> Agreements:
        totals = np.sum([tallies[each] for each in numbers], axis=0).tolist()
        own, *others = (
            Agreement(decisions=count, share=agreed / max(count, 1)) for count, agreed, _ in totals
        )
        baselines = dict(zip(observer.baselines, others, strict=True))
        best = sorted(baselines, key=lambda title: -baselines[title].share)[:_MOST_BASELINES]
        baselines = {title: each for title, each in baselines.items() if title in best}
        return Agreements(
            name=name, held_out=learning.sources[numbers[0]].held_out, tree=own, baselines=baselines
        )

    numbered = list(enumerate(learning.sources))
    return LearningReport(
        held_out=agreements("Held out", [n for n, each in numbered if each.held_out]),
        training=agreements("Learnt from", [n for n, each in numbered if not each.held_out]),
        sources=[agreements(each.name, [n]) for n, each in numbered],
    )


def differences(watched: Watched, program: Program) -> Iterator[tuple[float, int, str]]:
    """The size, tick and wording of a game's differences, the largest first and none close to another.

    One is large if the tree's habits weigh heavily against the player's move, or if more follow at once.
    """
    intents, weights, (ticks, agrees, counts) = (
        watched.intents(program),
        watched.weights(program),
        watched.choices,
    )
    differs = counts[ticks, intents] & ~agrees[ticks, intents]
    taken = np.where(agrees[:, : weights.shape[1]], weights, np.nan)
    against = np.nan_to_num(np.fmax.reduce(weights, axis=1) - np.fmax.reduce(taken, axis=1))
    following = np.convolve(differs, np.ones(_STRETCH))[_STRETCH - 1 :] / _STRETCH
    sizes = np.where(differs, against + following, 0)
    while sizes.any():
        tick = int(sizes.argmax())
        yield float(sizes[tick]), tick, watched.difference(tick, int(intents[tick]))
        sizes[max(tick - _APART, 0) : tick + _APART] = 0
