"""Hitting targets. The search finds a tree that is just strong enough, and its lapses are then measured."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import pairwise
from statistics import fmean
from typing import Any

import numpy as np

from evolution.draws import Draws
from evolution.objective import Objective
from evolution.objectives.difficulty.lapses import FIRST_TRIED, Estimate, Sample, estimate, with_lapses
from evolution.objectives.difficulty.manner import actions_a_tick, closeness
from evolution.objectives.difficulty.records import Calibration, Candidate, Ladder, Level
from evolution.objectives.stages import (
    Course,
    InStages,
    Playing,
    Result,
    Scattered,
    Stage,
    Values,
    apart,
    shares_won,
)
from simulation.evaluation import Evaluator, Job
from simulation.game import Outcomes
from simulation.trees import Tree, parse_text, to_text

WIN_RATE_TOLERANCE, SCORE_TOLERANCE = 0.05, 0.1
"""A share of the games, and a share of the target."""

_LONGEST_STAGE = 5
_FIRST_GAMES, _CLOSER_GAMES, _LATER_GAMES = 2, (2, 4), 8
"""Times the run's games per tree."""
_MOST_REFINEMENTS = 10
_HEADROOM, _WIN_RATE_REACH = 0.1, 0.15
_CLOSENESS_COUNTS = 0.2
_ACTIVE_ENOUGH, _GAMES_WATCHED = 0.5, 3
_CLEARLY_BEATS = 0.62
_WORTH_A_CHANGE = 0.03


class DifficultyCourse(Course[Calibration]):
    def __init__(
        self,
        objective: InStages[Any],
        state: Calibration,
        games: int,
        targets: Sequence[float],
        *,
        by_wins: bool,
    ) -> None:
        super().__init__(state, games, keeps_structure=False)
        self._objective, self._game = objective, objective.game
        self._targets, self._by_wins = targets, by_wins
        self._fixtures = Scattered(self._game, objective.fixtures.opponents)
        self._unit = 1 if by_wins else max(map(abs, targets)) or objective.score_scale
        self._tree = cache(parse_text)
        watched = self._game.scenarios(
            Draws(0, 0).training_seeds(_GAMES_WATCHED), self._fixtures.opponents[0]
        )
        self._actions = lru_cache(4)(partial(actions_a_tick, self._game, scenarios=watched))

    @property
    def generations(self) -> int:
        return min(1 + self.state.reviews, _LONGEST_STAGE)

    def stages(self, fittest: Sequence[Sequence[Tree]]) -> list[Stage]:
        merits = partial(self.merits, aim=self.state.aim)
        return [Stage(self._objective.stage(self._fixtures, merits), fittest[0] if fittest else ())]

    def merits(self, games: Outcomes, aim: float) -> Values:
        if not self._by_wins:
            return np.asarray(1 - np.abs(games["score"] - aim) / self._unit)
        # Each game's error times the others' has the mean (win rate - aim)², however few the games.
        errors = self._values(games) - aim
        others = (errors.sum() - errors) / (len(errors) - 1) if len(errors) > 1 else errors
        return np.asarray(1 - errors * others - _CLOSENESS_COUNTS * (1 - self._closeness(games)))

    def review(self, leaders: Sequence[Tree], draws: Draws) -> Playing[None]:
        chosen, newcomer = self.state.chosen, Candidate(tree=to_text(leaders[0]), samples=[])
        newcomer = yield from self._sampled(newcomer, FIRST_TRIED, _FIRST_GAMES, draws)
        aim = self._next_aim(newcomer.samples[0].value)
        if self._improves(newcomer, chosen):
            for games in _CLOSER_GAMES:
                newcomer = yield from self._refined(newcomer, games, draws)
            newcomer = yield from self._inspected(newcomer, draws)
            chosen = newcomer if self._improves(newcomer, chosen) else chosen
        assert chosen
        if len(chosen.samples) < len(FIRST_TRIED) + _MOST_REFINEMENTS * len(self._targets):
            chosen = yield from self._refined(chosen, _LATER_GAMES, draws)
        self.state = Calibration(reviews=self.state.reviews + 1, aim=aim, chosen=chosen)

    def result(self) -> Result | None:
        """The hardest level."""
        if (chosen := self.state.chosen) is None:
            return None
        return Result(self._levels(chosen)[-1], 1 - self._cost(chosen), self._estimates(chosen)[-1].score)

    def report(self, objective: Objective[Any], seed: int, evaluator: Evaluator) -> Ladder | None:
        if (chosen := self.state.chosen) is None:
            return None
        series, trees, levels = objective.fixtures.unseen(seed), self._levels(chosen), []
        rows = zip(
            self._targets, self._estimates(chosen), objective.scored(trees, series, evaluator), strict=True
        )
        for number, (target, found, scored) in enumerate(rows, start=1):
            games = scored.counted()
            reached = float(self._values(games).mean())
            tolerance = WIN_RATE_TOLERANCE if self._by_wins else SCORE_TOLERANCE * (abs(target) or self._unit)
            level = Level(
                number=number,
                target=target,
                reached=reached,
                is_met=abs(reached - target) <= tolerance,
                games=len(games),
                score=games["score"].mean(),
                ticks=games["ticks"].mean(),
                activity=self._activity(scored.tree),
                lapses=found.lapses,
                tree=to_text(scored.tree),
            )
            levels.append(level)
        return Ladder(measure="win_rate" if self._by_wins else "score", levels=levels)

    def _values(self, games: Outcomes) -> Values:
        return (games["win"] > 0).astype(float) if self._by_wins else games["score"]

    def _closeness(self, games: Outcomes) -> Values:
        return closeness(self._game, games, self._objective.usual_games)

    def _estimates(self, candidate: Candidate) -> list[Estimate]:
        return [estimate(candidate.samples, target) for target in self._targets]

    def _levels(self, candidate: Candidate) -> list[Tree]:
        return [with_lapses(self._tree(candidate.tree), each.lapses) for each in self._estimates(candidate)]

    def _next_aim(self, value: float) -> float:
        """So that the search's tree comes a little above the hardest level, since lapses can only weaken."""
        top = self._targets[-1]
        wanted = top + (min(_HEADROOM, (1 - top) / 2) if self._by_wins else _HEADROOM * self._unit)
        reach = _WIN_RATE_REACH if self._by_wins else self._unit
        return float(np.clip(self.state.aim + 0.7 * (wanted - value), wanted - reach, wanted + reach))

    def _improves(self, newcomer: Candidate, chosen: Candidate | None) -> bool:
        return chosen is None or self._cost(newcomer) < self._cost(chosen) - _WORTH_A_CHANGE

    def _cost(self, candidate: Candidate) -> float:
        """Missing a target is worst. Then come idling, levels out of order, one-sided games and lapses."""
        found = self._estimates(candidate)
        miss = max(abs(each.value - target) for each, target in zip(found, self._targets, strict=True))
        idling = max(1 - candidate.activity / _ACTIVE_ENOUGH, 0)
        looks = fmean(0.2 * each.lapses + 0.5 * self._by_wins * (1 - each.closeness) for each in found)
        return 10 * miss / self._unit + 0.5 * idling + 2 * candidate.disorder + looks

    def _refined(self, candidate: Candidate, times: int, draws: Draws) -> Playing[Candidate]:
        return self._sampled(candidate, [each.lapses for each in self._estimates(candidate)], times, draws)

    def _sampled(
        self, candidate: Candidate, tried: Sequence[float], times: int, draws: Draws
    ) -> Playing[Candidate]:
        tree, samples, fixtures = self._tree(candidate.tree), list(candidate.samples), self._fixtures
        jobs = [
            Job(with_lapses(tree, lapses), scenarios)
            for number, lapses in enumerate(tried, start=len(samples))
            for scenarios in fixtures.training(apart(draws, -number), times * self.games)
        ]
        for lapses, games in zip(tried, fixtures.by_tree((yield jobs)), strict=True):
            value, score, close = (
                self._values(games).mean(),
                games["score"].mean(),
                self._closeness(games).mean(),
            )
            samples.append(Sample(lapses=lapses, games=len(games), value=value, score=score, closeness=close))
        return candidate.model_copy(update={"samples": samples})

    def _inspected(self, candidate: Candidate, draws: Draws) -> Playing[Candidate]:
        levels = self._levels(candidate)
        found = {"activity": self._activity(levels[0])}
        if self._game.is_duel and len(levels) > 1:
            outcomes = yield [
                Job(harder, Scattered(self._game, (easier,)).training(draws, 2 * self.games)[0])
                for easier, harder in pairwise(levels)
            ]
            found["disorder"] = max(
                max(_CLEARLY_BEATS - float(shares_won(each).mean()), 0) for each in outcomes
            )
        return candidate.model_copy(update=found)

    def _activity(self, tree: Tree) -> float:
        usual = self._actions(self._game.built_in_trees()[self._game.baseline])
        return self._actions(tree) / usual if usual else 1
