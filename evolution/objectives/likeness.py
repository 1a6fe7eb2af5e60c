"""Playing games that are like a player's: by the paper's metric on timelines, and by what is done where."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from statistics import fmean
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from evolution import similarity, styles
from evolution.draws import Draws
from evolution.fixtures import Fixtures
from evolution.gameplays import MAX_SOURCES
from evolution.objective import JudgedGames, Measure, Played
from evolution.objectives.mimicking import Mimicking, MimicTask, Moment, Standing
from evolution.objectives.timelines.judges import (
    GUIDE,
    RESIDUALS,
    STYLE_COST,
    GuessJudge,
    RecordedPlayer,
    StyleJudge,
    TimelineJudge,
    spread_on,
)
from evolution.objectives.timelines.marks import Course
from evolution.objectives.timelines.report import Place, moments, standings
from evolution.objectives.timelines.source import Source
from evolution.results import Gain, Gains, HeldOut, SourceGain
from simulation.conduct import MatchableStyle
from simulation.errors import InputError
from simulation.evaluation import Evaluator
from simulation.game import SCENARIO, Game, ListedPlayer, Scenarios
from simulation.recording import Recording
from simulation.replay import record
from simulation.schema import Json, Schema
from simulation.tempo import Tempo
from simulation.trees import Tree

_VERSATILE_TREE = "generalist"


class Timelines(MimicTask):
    objective: Literal["likeness"] = "likeness"
    sources: Annotated[tuple[Source, ...], Field(min_length=1, max_length=MAX_SOURCES)]
    tempo: Tempo | None = None
    """The player's, if it was written into the starting tree."""
    untuned: str | None = None
    """That tree, as a floor to beat. Without one, it is the game's default."""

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
    match: Literal["all", "timeline"] = Field(
        default="all",
        title="What to match",
        description="timeline is the paper’s metric alone. "
        "all adds the mix of actions and where the army goes, where a gameplay tells them.",
    )


class Likeness(Mimicking[Timelines]):
    Task = Timelines
    Settings = LikenessSettings
    has_residuals = True
    settings: LikenessSettings

    def __init__(self, fixtures: Fixtures, task: Timelines, settings: Mapping[str, Json]) -> None:
        super().__init__(fixtures, task, settings)
        self._spread = cache(partial(spread_on, self.game))
        self._places = list(map(self._place, task.sources))
        self._rematches = [self._trial(*each) for each in enumerate(self._places)]
        watched = [
            (player, source.ticks)
            for source, _, _, player in self._places
            if player and not source.held_out and self.settings.match == "all"
        ]
        self.watched = [
            JudgedGames(player.scenario, GuessJudge(player, ticks, number))
            for number, (player, ticks) in enumerate(watched, start=len(self._rematches))
        ]
        self.judged = [*self._rematches, *self.watched]

    @classmethod
    def warm_up(cls) -> None:
        similarity.warm_up()

    def trials(self, draws: Draws, games: int, sides: int = 2) -> list[JudgedGames]:
        pairs = zip(self._rematches, self.task.sources, strict=True)
        return [trial for trial, source in pairs if not source.held_out]

    def measure(self, played: Played, node_cost: float = 0) -> Measure:
        """A node cost of 1 is a similarity of 0.001."""
        games = np.concatenate(played)
        score, details = fmean(games["score"]), games["details"]
        guide, cost = (fmean(row[part] for row in details) for part in (GUIDE, STYLE_COST))
        residuals = np.concatenate([row[RESIDUALS] for row in details])
        return Measure(score - cost - node_cost / 1_000, score, guide, residuals)

    def gains(self, tree: Tree, start: Tree | None, seed: int, evaluator: Evaluator) -> Gains:
        """It takes only two games for each source."""
        trees = [tree, start or self._untuned()]
        sources = []
        for source, trial in zip(self.task.sources, self._rematches, strict=True):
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
        return standings(self.game, self._places, tree, self._untuned())

    def moments(self, tree: Tree) -> list[Moment]:
        return moments(self.game, self._places, tree)

    def games(self, tree: Tree, seed: int) -> Iterator[styles.Played]:
        return ((self.rematch(tree, number), each.side) for number, each in enumerate(self.task.sources))

    def rematch(self, tree: Tree, source_index: int, name: str = "tuned tree") -> Recording:
        """Exactly the game on which `tree` is judged for that source."""
        scenarios = self.judged[source_index].scenarios
        (outcome,), _ = self.game.play_with_timelines(self.game.compiled(tree), scenarios)
        return record(self.game, tree, replace(scenarios, stop_tick=int(outcome["ticks"])), name)

    def _untuned(self) -> Tree:
        if self.task.untuned:
            return self.game.read_tree(self.task.untuned)
        return self.game.built_in_trees()[default_tree_name(type(self.game))]

    def _trial(self, number: int, place: Place) -> JudgedGames:
        timeline, ticks, _ = place.course
        if place.player and self.settings.match == "all":
            return JudgedGames(place.scenario, StyleJudge(timeline, ticks, number, place.player))
        return JudgedGames(place.scenario, TimelineJudge(timeline, ticks, number))

    def _place(self, source: Source) -> Place:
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
        player = None
        if source.recorded and isinstance(self.game.style, MatchableStyle):
            own, other = (ListedPlayer(each, strict=False) for each in source.recorded)
            player = RecordedPlayer(
                self.game, own, Scenarios(other, scenarios.games, source.ticks), self._spread
            )
        course = Course(np.array(source.timeline, np.float64), source.ticks, source.finished)
        return Place(source, course, scenarios, player)


def default_tree_name(game: type[Game]) -> str:
    """The built-in tree to tune."""
    return _VERSATILE_TREE if _VERSATILE_TREE in game.built_in_trees() else game.baseline


def _mean(gains: Sequence[SourceGain]) -> Gain | None:
    if not gains:
        return None
    return Gain(tuned=fmean(each.tuned for each in gains), untuned=fmean(each.untuned for each in gains))
