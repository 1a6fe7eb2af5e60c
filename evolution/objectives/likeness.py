"""Playing games that are like a player's, by the paper's metric on timelines."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from evolution import similarity, styles
from evolution.draws import Draws
from evolution.fixtures import Fixtures
from evolution.gameplays import MAX_SOURCES
from evolution.objective import Measure, Played, Trial
from evolution.objectives.mimicking import Mark, Mimicking, MimicTask, Standing
from evolution.results import Gain, Gains, HeldOut, SourceGain
from evolution.similarity import compare, length_penalty
from simulation.errors import InputError
from simulation.evaluation import Details, Evaluator
from simulation.game import SCENARIO, Game, ListedPlayer, Outcomes, Scenarios, Timeline
from simulation.recording import Action, Recording, Seed
from simulation.replay import record
from simulation.schema import Json, Schema
from simulation.tempo import Tempo
from simulation.trees import Program, Tree

_PERIODS = 30
_EXACT = 1e-6  # Distances below this count as none.
_FITNESS_WEIGHT = 0.3
_VERSATILE_TREE = "generalist"


class Source(Schema):
    """One gameplay to mimic, with all that is needed to play in that player's place."""

    name: str
    timeline: list[list[int | float]]
    ticks: Annotated[int, Field(ge=1)]
    finished: bool
    """If not, the evaluated game stops at the same tick."""
    seed: Seed
    map: int
    side: Literal[1, 2]
    opponent_actions: list[Action] | None
    """None to play against the run's opponent."""
    held_out: bool
    """Whether it is kept from the search, to test the result on."""


class Timelines(MimicTask):
    objective: Literal["likeness"] = "likeness"
    sources: Annotated[tuple[Source, ...], Field(min_length=1, max_length=MAX_SOURCES)]
    tempo: Tempo | None = None
    """The player's, if it was written into the starting tree."""

    @property
    def target(self) -> object:
        return self.sources

    def title(self, who: str) -> str:
        first, *others = (each.name for each in self.sources if not each.held_out)
        return f"{who} mimicking {first}" + (f" and {len(others)} more" if others else "")


class LikenessSettings(Schema):
    atl_opponent: Literal["strict", "tolerant"] = Field(
        default="tolerant",
        title="Recorded opponent",
        description="When one of its actions has become infeasible: strict ends the game, tolerant skips it.",
    )


class Likeness(Mimicking[Timelines]):
    Task = Timelines
    Settings = LikenessSettings
    has_residuals = True
    settings: LikenessSettings

    def __init__(self, fixtures: Fixtures, task: Timelines, settings: Mapping[str, Json]) -> None:
        super().__init__(fixtures, task, settings)
        self.judged = [self._trial(*each) for each in enumerate(task.sources)]

    @classmethod
    def warm_up(cls) -> None:
        similarity.warm_up()

    def trials(self, draws: Draws, games: int, sides: int = 2) -> list[Trial]:
        pairs = zip(self.judged, self.task.sources, strict=True)
        return [trial for trial, source in pairs if not source.held_out]

    def measure(self, played: Played, node_cost: float = 0) -> Measure:
        """A node cost of 1 is a similarity of 0.001."""
        games = np.concatenate(played)
        score, details = fmean(games["score"]), games["details"]
        residuals = np.concatenate([row[1:] for row in details])
        return Measure(score - node_cost / 1_000, score, fmean(row[0] for row in details), residuals)

    def gains(self, tree: Tree, start: Tree | None, seed: int, evaluator: Evaluator) -> Gains:
        """It takes only two games for each source."""
        trees = [tree, start or self.game.built_in_trees()[default_tree_name(type(self.game))]]
        sources = []
        for source, trial in zip(self.task.sources, self.judged, strict=True):
            tuned, untuned = (each.score for each in self.measures(trees, [trial], evaluator))
            sources.append(
                SourceGain(name=source.name, held_out=source.held_out, tuned=tuned, untuned=untuned)
            )
        return Gains(
            goal="similarity",
            training=_mean([each for each in sources if not each.held_out]),
            held_out=_mean([each for each in sources if each.held_out]),
            sources=sources,
        )

    def test(self, tree: Tree, seed: int, evaluator: Evaluator) -> HeldOut | None:
        """Scores do not matter here."""
        return None

    def standings(self, tree: Tree, evaluator: Evaluator) -> list[Standing]:
        gains = self.gains(tree, None, 0, evaluator)
        gain = gains.held_out or gains.training
        assert gain
        return [
            Standing(
                name="similarity",
                title="Similarity",
                help="The paper’s metric on timelines, after the length penalty.",
                value=gain.tuned,
                is_share=False,
                held_out=gains.held_out is not None,
                floors=[Mark(title="The untuned tree", value=gain.untuned)],
                ceiling=None,
            )
        ]

    def games(self, tree: Tree, seed: int) -> Iterator[styles.Played]:
        return ((self.rematch(tree, number), each.side) for number, each in enumerate(self.task.sources))

    def rematch(self, tree: Tree, source_index: int, name: str = "tuned tree") -> Recording:
        """Exactly the game on which `tree` is judged for that source."""
        scenarios = self.judged[source_index].scenarios
        (outcome,), _ = self.game.play_with_timelines(self.game.compiled(tree), scenarios)
        return record(self.game, tree, replace(scenarios, stop_tick=int(outcome["ticks"])), name)

    def _trial(self, number: int, source: Source) -> Trial:
        if not 0 <= source.map < self.game.map_choices():
            raise InputError("names a map that the run does not have", field="sources")
        if {len(snapshot) for snapshot in source.timeline} != {len(self.game.features)}:
            raise InputError("has snapshots of another game", field="sources")
        actions, strict = source.opponent_actions, self.settings.atl_opponent == "strict"
        scenarios = Scenarios(
            self.fixtures.opponents[0] if actions is None else ListedPlayer(actions, strict),
            np.array([(source.seed, source.map, source.side)], SCENARIO),
            None if source.finished else source.ticks,
        )
        return Trial(scenarios, _TimelineJudge(np.array(source.timeline, np.float64), source.ticks, number))


class _TimelineJudge:
    """Scores games by how like a source they are. A game's details are its guide, then its residuals.

    The guide also rewards an exact opening, since all else follows from that. The residuals say by how much
    each feature is above the source's in each period of the game.
    """

    def __init__(self, context: Timeline, ticks: int, number: int) -> None:
        self.number = number
        self._context, self._ticks = context, ticks
        ranges = np.ptp(context, axis=0)
        self._scales = 1 / np.where(ranges, ranges, 1)
        self._starts = np.unique(np.arange(_PERIODS) * len(context) // _PERIODS)
        self._lengths = np.diff(self._starts, append=len(context))[:, None]

    def __call__(self, game: Game, program: Program, scenarios: Scenarios) -> tuple[Outcomes, Details]:
        outcomes, timelines = game.play_with_timelines(program, scenarios)
        outcomes["score"], details = zip(
            *map(self._judged, timelines, outcomes["ticks"].tolist()), strict=True
        )
        return outcomes, details

    def _judged(self, timeline: Timeline, ticks: int) -> tuple[float, NDArray[np.float64]]:
        fitness = compare(self._context, timeline).value - length_penalty(self._ticks, ticks)  # Equation 2.
        played = min(len(timeline), len(self._context))
        gaps = np.empty_like(self._context)
        gaps[:played], gaps[played:] = timeline[:played], timeline[played - 1] if played else 0
        gaps -= self._context
        gaps *= self._scales
        residuals = np.add.reduceat(gaps, self._starts) / self._lengths
        gaps[played:] = 1
        so_far = np.cumsum(np.abs(gaps, out=gaps))[gaps.shape[1] - 1 :: gaps.shape[1]] / gaps.size
        guide = -np.log(_EXACT + so_far).mean() - _FITNESS_WEIGHT * np.log(_EXACT + 1 - fitness)
        return fitness, np.append(guide, residuals)


def default_tree_name(game: type[Game]) -> str:
    """The built-in tree to tune."""
    return _VERSATILE_TREE if _VERSATILE_TREE in game.built_in_trees() else game.baseline


def _mean(gains: Sequence[SourceGain]) -> Gain | None:
    if not gains:
        return None
    return Gain(tuned=fmean(each.tuned for each in gains), untuned=fmean(each.untuned for each in gains))
