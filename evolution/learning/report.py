"""How well a tree agrees with a player, beside the baselines."""

from collections.abc import Sequence

from evolution.learning.judge import observer_of
from evolution.learning.task import Evidence, Learning, Observed
from simulation.game import Game
from simulation.observing import Intents
from simulation.schema import Schema
from simulation.trees import Tree, compile_tree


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
    observer = observer_of(game, learning.seen)
    intents = observer.intents(compile_tree(tree, game.vocabulary))

    def agreements(name: str, sources: Sequence[Observed]) -> Agreements:
        evidence = Evidence(sources)
        baselines = {title: agreement(evidence, intent) for title, intent in observer.baselines.items()}
        tree = agreement(evidence, intents)
        return Agreements(name=name, held_out=sources[0].held_out, tree=tree, baselines=baselines)

    return LearningReport(
        held_out=agreements("Held out", learning.part(held_out=True)),
        training=agreements("Learnt from", learning.part(held_out=False)),
        sources=[agreements(each.name, [each]) for each in learning.sources],
    )


def agreement(evidence: Evidence, intents: Intents | int) -> Agreement:
    decisions, agreed, _ = evidence.tally(intents)
    return Agreement(decisions=decisions, share=agreed / max(decisions, 1))
