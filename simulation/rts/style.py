"""How someone plays the RTS. Recordings and a search's games are both read off one run of the engine."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from simulation.conduct import Conduct, Guesses, MatchableStyle
from simulation.game import SCENARIO, Game, ListedPlayer, Outcomes, Scenarios, Timeline
from simulation.recording import Recording
from simulation.rts.actions import Orders
from simulation.rts.base import RtsBase
from simulation.rts.board import HexMap
from simulation.rts.engine import Buffers, Controller
from simulation.rts.kernels.engine import Records
from simulation.rts.kernels.state import (
    ACTIONS,
    CELLS,
    NEVER,
    NO_ACTION,
    ORDER,
    ROUNDS_PER_SECOND,
    ROUNDS_PER_SNAPSHOT,
    SETTLE,
    SPAWN,
    STRIDE,
)
from simulation.rts.kernels.watching import GUESS, VISIT
from simulation.rts.traits import TRAITS, trait_values
from simulation.style import ACTIONS_A_MINUTE, TICKS_A_GAME, Figure, Places, Tallies
from simulation.traits import TraitStyle, TraitValues
from simulation.trees import Program

_ROUNDS_PER_MINUTE = 60 * ROUNDS_PER_SECOND
_ROW_HEIGHT = 3**0.5 / 2
_FIGURES = (
    ACTIONS_A_MINUTE,
    Figure("first_soldier", "Minutes to the first soldier", "Pace", "first_soldier", "games_with_soldiers"),
    Figure("first_attack", "Minutes to the first attack", "Pace", "first_attack", "games_with_attacks"),
    TICKS_A_GAME,
    Figure("games_won", "Games won", "Survival", "wins", "finished_games", is_share=True),
    Figure("soldiers_lost", "Soldiers lost", "Survival", "soldiers_lost", "soldiers", is_share=True),
    Figure("buildings_lost", "Buildings lost", "Survival", "buildings_lost", "buildings", is_share=True),
    *(
        Figure(
            f"{name}_share", f"{name.title()} orders", "Habits", f"{name}_actions", "actions", is_share=True
        )
        for name in ACTIONS
    ),
    Figure("army_abroad", "Army in the enemy's half", "Habits", "seconds_abroad", "soldier_seconds", True),
    Figure("soldiers_a_purchase", "Soldiers a purchase", "Habits", "soldiers", "spawn_actions"),
)


class _Played(NamedTuple):
    """One side's part in one game."""

    outcomes: Outcomes
    timeline: Timeline
    orders: Orders
    """Those that were carried out."""
    visits: Records
    """For each of `hex_map.cells`."""
    hex_map: HexMap
    state: np.void
    """At the end."""

    def conduct(self) -> Conduct:
        return Conduct(self.orders["round"], self.orders["action"], self.visits["soldier_seconds"] * 1.0)


class RtsStyle(MatchableStyle, TraitStyle):
    actions = ACTIONS
    traits = TRAITS

    def figures(self, game: Game) -> Sequence[Figure]:
        return _FIGURES

    def tallies(self, game: Game, recording: Recording, side: int) -> Tallies:
        return {
            **super().tallies(game, recording, side),
            **self._tallies(_replay(game, recording, side), side),
        }

    def play_with_traits(
        self, game: Game, program: Program, scenarios: Scenarios
    ) -> tuple[Outcomes, TraitValues]:
        games = [_play(cast(RtsBase, game), program, scenarios[n : n + 1]) for n in range(len(scenarios))]
        values = [
            trait_values(self._tallies(played, side), played.orders, played.outcomes["ticks"][0])
            for played, side in zip(games, scenarios.games["side"].tolist(), strict=True)
        ]
        return np.concatenate([played.outcomes for played in games]), np.array(values)

    def _tallies(self, played: _Played, side: int) -> Tallies:
        orders, seconds, end = (
            played.orders,
            played.visits["soldier_seconds"],
            played.state["sides"][side - 1],
        )
        counts = np.bincount(orders["action"], minlength=len(ACTIONS))
        purchases = orders[orders["action"] == SPAWN]
        abroad = _in_enemy_half(played.hex_map, side) & (seconds > 0)
        soldiers, buildings = purchases["amount"].sum(), 1 + counts[SETTLE]
        own = {
            **{f"{name}_actions": count for name, count in zip(ACTIONS, counts, strict=True)},
            "finished_games": played.state["over"],
            "wins": played.state["winner"] == side,
            "soldiers": soldiers,
            "soldiers_lost": soldiers - end["soldiers"].sum(),
            "buildings": buildings,
            "buildings_lost": buildings - end["building_count"],
            "soldier_seconds": seconds.sum(),
            "seconds_abroad": seconds[abroad].sum(),
            "games_with_soldiers": soldiers > 0,
            "first_soldier": min(purchases["round"], default=0) / _ROUNDS_PER_MINUTE,
            "games_with_attacks": abroad.any(),
            "first_attack": min(played.visits["first_round"][abroad], default=0) / _ROUNDS_PER_MINUTE,
        }
        return {name: float(each) for name, each in own.items()}

    def places(self, game: Game, recording: Recording, side: int) -> list[Places]:
        """The seconds that soldiers spent on each hex."""
        points = self.points(game, game.maps.index(recording.maps[0]))
        return [Places(recording.maps[0].name, points, _replay(game, recording, side).conduct().visits)]

    def points(self, game: Game, map_index: int) -> NDArray[np.float64]:
        row, column = np.divmod(cast(RtsBase, game).hex_maps[map_index].cells, STRIDE)
        return np.column_stack([column + row % 2 / 2, row * _ROW_HEIGHT])

    def play(
        self, game: Game, player: Program | ListedPlayer, scenario: Scenarios
    ) -> tuple[Outcomes, Timeline, Conduct]:
        played = _play(cast(RtsBase, game), player, scenario)
        return played.outcomes, played.timeline, played.conduct()

    def guesses(self, game: Game, program: Program, player: ListedPlayer, scenario: Scenarios) -> Guesses:
        rts = cast(RtsBase, game)
        engine = rts.engine(rts.controller_of(player)._replace(program=program), scenario)
        guesses = np.zeros(len(engine.lists[0]), GUESS)
        guesses["order"]["action"], guesses["ready_at"] = NO_ACTION, NEVER
        engine.play(scenario.games, rts.last_round(scenario), Buffers(guesses=guesses), fresh=True)
        asked = guesses["ready_at"][:-1] != NEVER  # Only about the first of a round's orders.
        made, guesses = engine.lists[0][:-1][asked], guesses[:-1][asked]
        same = [
            guesses["order"][name] == made[name] for name in ("action", "type", "entity", "cell", "amount")
        ]
        agreement = same[0] * (2.0 + 2 * same[1] + same[2] + same[3] + same[4]) / 7
        return Guesses(agreement, guesses["ready_at"] - made["round"])


def _replay(game: Game, recording: Recording, side: int) -> _Played:
    own, other = (ListedPlayer(recording.players[n].actions, strict=False) for n in (side - 1, 2 - side))
    place = np.array([(recording.seed, game.maps.index(recording.maps[0]), side)], SCENARIO)
    return _play(cast(RtsBase, game), own, Scenarios(other, place, recording.result.ticks))


def _play(game: RtsBase, player: Program | ListedPlayer, scenario: Scenarios) -> _Played:
    controller = game.controller_of(player) if isinstance(player, ListedPlayer) else Controller(player)
    ((_, map_index, side),) = scenario.games.tolist()
    engine, until = game.engine(controller, scenario), game.last_round(scenario)
    buffers = Buffers(
        timelines=np.empty((1, until // ROUNDS_PER_SNAPSHOT, len(game.features))),
        log=np.empty(2 * until + sum(map(len, engine.lists)), ORDER),
        visits=np.zeros(CELLS, VISIT),
    )
    outcomes = engine.play(scenario.games, until, buffers, fresh=True)
    log, hex_map = buffers.log[: engine.control["logged"][0]], game.hex_maps[map_index]
    return _Played(
        outcomes,
        buffers.timelines[0, : outcomes["ticks"][0] // ROUNDS_PER_SNAPSHOT],
        log[(log["side"] == side - 1) & (log["refusal"] == 0)],
        buffers.visits[hex_map.cells],
        hex_map,
        engine.state[0],
    )


def _in_enemy_half(hex_map: HexMap, side: int) -> NDArray[np.bool_]:
    """For each cell, whether it is fewer steps from the enemy's first castle than from the side's own."""
    steps = hex_map.distances[np.searchsorted(hex_map.cells, hex_map.starts)]
    return np.asarray(steps[2 - side] < steps[side - 1])
