"""Making the decisions that a player made."""

from collections.abc import Iterator, Mapping

import numpy as np

from evolution import styles
from evolution.draws import Draws, unseen_seeds
from evolution.fixtures import Fixtures
from evolution.learning.judge import observer_of
from evolution.learning.report import learning_report
from evolution.learning.task import Evidence, Learning
from evolution.objective import Measure, Played, Trial
from evolution.objectives.mimicking import Mark, Mimicking, Standing
from evolution.results import Gain, Gains
from simulation.evaluation import Details, Evaluator
from simulation.game import OUTCOME, Game, Outcomes, Scenarios
from simulation.observing import Observer
from simulation.replay import record
from simulation.schema import Json
from simulation.trees import Program, Tree

_STYLE_GAMES = 40


class Agreement(Mimicking[Learning]):
    Task = Learning

    def __init__(self, fixtures: Fixtures, task: Learning, settings: Mapping[str, Json]) -> None:
        super().__init__(fixtures, task, settings)
        observer, once = observer_of(self.game, task.seen), self.game.scenarios([0], fixtures.opponents[0])
        self.judged = [
            Trial(once, _DecisionJudge(observer, Evidence(task.part(held_out=held_out)), number))
            for number, held_out in enumerate((False, True))
        ]

    def trials(self, draws: Draws, games: int, sides: int = 2) -> list[Trial]:
        return [self.judged[0]]

    def measure(self, played: Played, node_cost: float = 0) -> Measure:
        """Slips are further mistakes, since a tree that stalls cannot play. So is each node cost of 1."""
        decisions, agreed, slips = played[0]["details"][0].tolist()
        fitness = agreed / max(decisions + slips + node_cost, 1)
        return Measure(fitness, agreed / max(decisions, 1), fitness)

    def gains(self, tree: Tree, start: Tree | None, seed: int, evaluator: Evaluator) -> Gains | None:
        if start is None:
            return None
        training, held_out = (
            Gain(tuned=tuned.score, untuned=untuned.score)
            for tuned, untuned in (self.measures([tree, start], [trial], evaluator) for trial in self.judged)
        )
        return Gains(goal="agreement", training=training, held_out=held_out, sources=[])

    def standings(self, tree: Tree, evaluator: Evaluator) -> list[Standing]:
        unseen = learning_report(self.game, self.task, tree).held_out
        return [
            Standing(
                name="agreement",
                title="Agreement",
                help=f"The share of moves that are the player’s, {observer_of(self.game).real_choices}.",
                value=unseen.tree.share,
                is_share=True,
                held_out=True,
                floors=[Mark(title=title, value=each.share) for title, each in unseen.baselines.items()],
                ceiling=None,
            )
        ]

    def games(self, tree: Tree, seed: int) -> Iterator[styles.Played]:
        count = min(_STYLE_GAMES, self.game.held_out_games)
        scenarios = self.game.scenarios(unseen_seeds(seed, count), self.fixtures.opponents[0])
        for index, side in enumerate(scenarios.games["side"].tolist()):
            yield record(self.game, tree, scenarios[index : index + 1]), side


class _DecisionJudge:
    """It plays nothing. Its details are the decisions, those agreed on, and the slips."""

    def __init__(self, observer: Observer, evidence: Evidence, number: int) -> None:
        self._observer, self._evidence, self.number = observer, evidence, number

    def __call__(self, game: Game, program: Program, scenarios: Scenarios) -> tuple[Outcomes, Details]:
        counts = self._evidence.tally(self._observer.intents(program))
        return np.zeros(1, OUTCOME), [np.array(counts, np.float64)]
