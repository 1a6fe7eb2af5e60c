"""How far a tree's style over whole games is from a player's."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from evolution.objectives.decisions.evidence import Replayed
from simulation.evaluation import Details
from simulation.game import OUTCOME, Game, Outcomes, Scenarios
from simulation.style import Tallies, added
from simulation.trees import Program

_LEAST_DOUBT = 0.07
"""However long someone played, a figure's logarithm is taken to be known no better."""
_SURENESS = 0.8
"""Chance alone gives 0.5, but then pace would outweigh deaths and catches, which people notice most."""
_TICKS_A_SPELL = 50
"""Time spent in some way comes in spells, and is as sure as they are many."""
_HALF_WAY = 3
"""The error, in standard errors, that counts half as much as the largest."""
_SHORTEST_GAME, _LONGEST_GAME = 1_000, 8_000


class StyleJudge:
    """Its details are a game's tallies."""

    def __init__(self, game: Game, evidence: Replayed, number: int) -> None:
        self._game, self._evidence, self.number = game, evidence, number
        self._figures = game.style.figures(game)
        self._names = sorted({name for each in self._figures for name in (each.counted, each.per)})
        lengths = [len(each.ticks) for each in evidence.spans]
        self.stop_tick = min(max(*lengths, _SHORTEST_GAME), _LONGEST_GAME)
        """The player's games may have stopped early, and later play is not like the opening."""
        self._usual_length = min(max(sum(lengths) / len(lengths), _SHORTEST_GAME), self.stop_tick)

    def __call__(self, game: Game, program: Program, scenarios: Scenarios) -> tuple[Outcomes, Details]:
        played = self._evidence.observer.play(game, program, scenarios)
        outcomes = np.array([(each["points"], each["ticks"], 0, 0) for each in played], OUTCOME)
        return outcomes, [np.array([each[name] for name in self._names], np.float64) for each in played]

    def games_for(self, ticks: int) -> int:
        return max(round(ticks / self._usual_length), 2)

    def errors(self, outcomes: Outcomes) -> NDArray[np.float64]:
        """How far each figure's logarithm is above the player's, in standard errors of the player's."""
        totals = np.sum(outcomes["details"].tolist(), axis=0)
        # Scaled to the player's time, so that adding a half to a count does the same to both.
        scale = self._player["ticks"] / outcomes["ticks"].sum()
        own = self._logarithms(dict(zip(self._names, totals * scale, strict=True)))
        return np.asarray((own - self._logarithms(self._player)) / self._doubts)

    def gap(self, outcomes: Outcomes) -> float:
        """From 0 to 1."""
        squares = self.errors(outcomes) ** 2
        return float(np.mean(squares / (squares + _HALF_WAY**2)))

    @cached_property
    def _player(self) -> Tallies:
        observer, spans = self._evidence.observer, self._evidence.spans
        return added(observer.tallies(self._game, each.number, each.ticks) for each in spans)

    @cached_property
    def _doubts(self) -> NDArray[np.float64]:
        """A figure is as sure as the rarer of the things that it counts is common."""
        events = []
        for figure in self._figures:
            rarer = min(self._player[name] for name in (figure.counted, figure.per) if name != "minutes")
            is_time = figure.is_share and figure.per == "ticks"
            events.append(rarer / _TICKS_A_SPELL if is_time else rarer)
        return np.asarray(np.maximum((np.array(events) + 1.0) ** -_SURENESS, _LEAST_DOUBT))

    def _logarithms(self, tallies: Tallies) -> NDArray[np.float64]:
        return np.log([(tallies[each.counted] + 0.5) / (tallies[each.per] + 0.5) for each in self._figures])
