"""Making the decisions that a player made, and playing whole games in their style."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from evolution import styles
from evolution.draws import Draws, Seeds, unseen_seeds
from evolution.fixtures import Fixtures
from evolution.objective import JudgedGames, Measure, Played
from evolution.objectives.decisions.evidence import Evidence, Replayed, evidence_of, observer_of
from evolution.objectives.decisions.habits import HabitTree
from evolution.objectives.decisions.judge import fitness_of
from evolution.objectives.decisions.report import differences, learning_report
from evolution.objectives.decisions.style_gap import StyleJudge
from evolution.objectives.decisions.task import Learning
from evolution.objectives.mimicking import MOMENTS_SHOWN, Mark, Mimicking, Moment, Standing
from evolution.results import Gain, Gains
from simulation.evaluation import Details, Evaluator
from simulation.game import OUTCOME, Game, Outcomes, Scenarios
from simulation.replay import record
from simulation.schema import Json
from simulation.trees import Program, Tree

STYLE_WEIGHT = 0.5
"""The agreement that the widest gap in style costs."""
_MISTAKES_UNIT = 0.07
"""The share of mistaken decisions that counts as much as one standard error of style."""
_STYLE_TICKS = 60_000
_CARD_GAMES, _CARD_TICKS = 40, 300_000
_LOOSE = 0.05
"""How little the usual habits count in the fit that serves as a ceiling."""


class Agreement(Mimicking[Learning]):
    Task = Learning

    def __init__(self, fixtures: Fixtures, task: Learning, settings: Mapping[str, Json]) -> None:
        super().__init__(fixtures, task, settings)
        self.takes_expressions = bool(self.game.vocabulary.outputs)  # Elsewhere leaves are quicker to judge.
        self._observer = observer_of(self.game, task.seen)
        self.evidence, self.unseen = (
            evidence_of(self._observer, task.part(held_out=held_out), sampled=not held_out)
            for held_out in (False, True)
        )
        once = self.game.scenarios([0], fixtures.opponents[0])
        self.judged = [
            JudgedGames(once, _DecisionJudge(each, n)) for n, each in enumerate((self.evidence, self.unseen))
        ]
        self.style: StyleJudge | None = None
        if isinstance(self.evidence, Replayed):
            self.style = StyleJudge(self.game, self.evidence, len(self.judged))
            seeds = Draws(0, 0).training_seeds(self.style.games_for(_STYLE_TICKS))
            self.judged = [*self.judged, self.style_trial(seeds)]

    def style_trial(self, seeds: Seeds) -> JudgedGames:
        assert self.style
        scenarios = self.game.scenarios(seeds, self.fixtures.opponents[0])
        return JudgedGames(replace(scenarios, stop_tick=self.style.stop_tick), self.style)

    def trials(self, draws: Draws, games: int, sides: int = 2) -> list[JudgedGames]:
        return [self.judged[0], *self.judged[2:]]

    def measure(self, played: Played, node_cost: float = 0) -> Measure:
        """A node cost of 1 is one further mistake."""
        decisions, agreed, _ = counts = played[0]["details"][0].tolist()
        gap = self.style.gap(played[1]) if self.style and len(played) > 1 else 0
        fitness = fitness_of(counts, node_cost) - STYLE_WEIGHT * gap
        return Measure(fitness, agreed / max(decisions, 1), fitness)

    def errors(self, played: Played) -> NDArray[np.float64]:
        """What the fitness is made of, for a fit by least squares: the mistakes, and each error of style."""
        assert self.style
        return np.append((1 - self.measure(played).score) / _MISTAKES_UNIT, self.style.errors(played[1]))

    def gains(self, tree: Tree, start: Tree | None, seed: int, evaluator: Evaluator) -> Gains | None:
        if start is None:
            return None
        training, held_out = (
            Gain(tuned=tuned.score, untuned=untuned.score)
            for tuned, untuned in (
                self.measures([tree, start], [each], evaluator) for each in self.judged[:2]
            )
        )
        return Gains(goal="agreement", training=training, held_out=held_out, sources=[])

    def standings(self, tree: Tree, evaluator: Evaluator) -> list[Standing]:
        unseen = learning_report(self.game, self.task, tree).held_out
        everywhere = Standing(
            name="agreement",
            title="Agreement",
            help=f"The share of moves that are the player’s, {self._observer.real_choices}.",
            value=unseen.tree.share,
            is_share=True,
            held_out=True,
            floors=[Mark(title=title, value=each.share) for title, each in unseen.baselines.items()],
            ceiling=None,
        )
        if isinstance(self.unseen, Replayed):
            return [self._at_junctions(self.unseen, tree), everywhere]
        return [everywhere]

    def moments(self, tree: Tree) -> list[Moment]:
        if not isinstance(self.evidence, Replayed):
            return []
        watch, program = self.evidence.observer.watch, self.game.compiled(tree)
        found = [
            (size, Moment(source=number + 1, name=name, side=1, tick=tick, text=text))
            for number, name in enumerate(self.task.names)
            for size, tick, text in islice(differences(watch(number), program), MOMENTS_SHOWN)
        ]
        return [moment for _, moment in sorted(found, key=lambda each: -each[0])[:MOMENTS_SHOWN]]

    def games(self, tree: Tree, seed: int) -> Iterator[styles.Played]:
        """More where they are short and quick, since deaths and the like are rare."""
        count = min(_CARD_GAMES * (4 if self.style else 1), self.game.held_out_games)
        scenarios, ticks = self.game.scenarios(unseen_seeds(seed, count), self.fixtures.opponents[0]), 0
        for index, side in enumerate(scenarios.games["side"].tolist()):
            if ticks < _CARD_TICKS:
                recording = record(self.game, tree, scenarios[index : index + 1])
                ticks += recording.result.ticks
                yield recording, side

    def _at_junctions(self, unseen: Replayed, tree: Tree) -> Standing:
        def agreement(tree: Tree) -> float:
            return unseen.junction_agreement(unseen.intents(self.game.compiled(tree)))

        habits, value = HabitTree(self.game, unseen.observer.habits), agreement(tree)
        hindsight = agreement(habits.at(habits.fitted(unseen.junctions, _LOOSE).point))
        floors = unseen.observer.junction_baselines
        return Standing(
            name="junction_agreement",
            title="Agreement at junctions",
            help="The share of the player’s moves from a junction that the ghost makes too.",
            value=value,
            is_share=True,
            held_out=True,
            floors=[Mark(title=title, value=agreement(Tree(root))) for title, root in floors.items()],
            # It is no ceiling for a player who follows rules, as a bot does.
            ceiling=Mark(title="Habits fitted to the held-out play itself", value=hindsight)
            if hindsight >= value
            else None,
        )


class _DecisionJudge:
    """It plays nothing. Its details are the decisions, those agreed on, and the slips."""

    def __init__(self, evidence: Evidence, number: int) -> None:
        self._evidence, self.number = evidence, number

    def __call__(self, game: Game, program: Program, scenarios: Scenarios) -> tuple[Outcomes, Details]:
        counts = self._evidence.tally(self._evidence.intents(program))
        return np.zeros(1, OUTCOME), [np.array(counts, np.float64)]
