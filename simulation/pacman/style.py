"""How someone plays Pac-Man over whole games."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from simulation.game import OUTCOME, Game, Outcomes, Scenarios
from simulation.jit import Record, entry_kernel, kernel, signed
from simulation.match import Seat
from simulation.pacman.board import read_board
from simulation.pacman.engine import Records
from simulation.pacman.match import PacManMatch, shots_of
from simulation.pacman.maze import NEUTRAL
from simulation.pacman.rules import POWER_PILL_POINTS, facing, is_edible
from simulation.pacman.state import BRIEF, GHOSTS, LIFE_LOST
from simulation.pacman.tables import NO_NODE, distance, is_junction, node_of
from simulation.pacman.traits import TRAITS
from simulation.recording import Recording
from simulation.style import ACTIONS_A_MINUTE, POINTS_A_TICK, Figure, Places, Tallies
from simulation.traits import TraitStyle, TraitValues
from simulation.trees import Program

_STEPS_A_TILE = 4
_CLOSE = 20
_STUCK_AFTER = 750  # Ticks without a point: half a minute.
_COUNTED = (
    *("ticks", "points", "actions", "pills", "power_pills", "ghosts", "deaths"),
    *("turns_back", "ticks_still", "ticks_in_danger", "ticks_stuck", "side_ways", "side_ways_taken"),
)
_TALLIES = np.dtype([(name, np.int64) for name in _COUNTED], align=True)

FIGURES = (
    POINTS_A_TICK,
    Figure("pills_a_minute", "Pills a minute", "Pace", "pills", "minutes"),
    ACTIONS_A_MINUTE,
    Figure("ticks_a_death", "Ticks a death", "Survival", "ticks", "deaths"),
    Figure("in_danger", "Time with a ghost close", "Survival", "ticks_in_danger", "ticks", is_share=True),
    Figure("ghosts_a_power_pill", "Ghosts a power pill", "Habits", "ghosts", "power_pills"),
    Figure("turns_back_a_minute", "Turns back a minute", "Habits", "turns_back", "minutes"),
    Figure("turning_off", "Side ways taken", "Habits", "side_ways_taken", "side_ways", is_share=True),
    Figure("standing_still", "Time standing still", "Habits", "ticks_still", "ticks", is_share=True),
    Figure("stuck", "Time stuck, with no points", "Habits", "ticks_stuck", "ticks", is_share=True),
)


class PacManStyle(TraitStyle):
    traits = TRAITS

    def figures(self, game: Game) -> Sequence[Figure]:
        return FIGURES

    def tallies(self, game: Game, recording: Recording, side: int) -> Tallies:
        if side != 1:
            return super().tallies(game, recording, side)
        return tallies_of(game, read_board(recording.maps).tables, shots_of(recording, BRIEF))

    def play_with_traits(
        self, game: Game, program: Program, scenarios: Scenarios
    ) -> tuple[Outcomes, TraitValues]:
        """Each trait is one of the figures."""
        played, figures = play_tallies(game, program, scenarios), {each.name: each for each in FIGURES}
        outcomes = np.array([(each["points"], each["ticks"], 0, 0) for each in played], OUTCOME)
        return outcomes, np.array(
            [[figures[trait.name].of(each) or 0.0 for trait in TRAITS] for each in played]
        )

    def places(self, game: Game, recording: Recording, side: int) -> list[Places]:
        if side != 1:
            return []
        board, shots = read_board(recording.maps), shots_of(recording, BRIEF)[1:]
        places = []
        for number in np.unique(shots["maze"]).tolist():
            maze = board.mazes[number]
            steps = np.array([node[:2] for node in maze.nodes])
            walked = np.arange(len(steps)) != maze.lair
            tiles = (steps - steps[walked].min(axis=0) + _STEPS_A_TILE // 2) // _STEPS_A_TILE
            points, tile_of = np.unique(tiles[walked], axis=0, return_inverse=True)
            ticks = np.bincount(shots["pacman"][shots["maze"] == number], minlength=len(steps))
            visits = np.bincount(tile_of, ticks[walked]).astype(np.float64)
            places.append(Places(board.names[number], points.astype(np.float64), visits))
        return places


def play_tallies(game: Game, program: Program, scenarios: Scenarios) -> list[Tallies]:
    seats, tallies = [Seat(program=program), game.seat(scenarios.opponent)], []
    for seed in scenarios.games["seed"].tolist():
        match = game.start(seed, 0, seats)
        assert isinstance(match, PacManMatch)
        tallies.append(tallies_of(game, match.tables, match.shots(scenarios.stop_tick, BRIEF)))
    return tallies


def tallies_of(game: Game, tables: Records, shots: Records) -> Tallies:
    """Of the ticks between some consecutive BRIEF snapshots."""
    counts: NDArray[np.void] = np.zeros(1, _TALLIES)
    _count(shots, tables, counts)
    minutes = (len(shots) - 1) / game.ticks_per_second / 60
    return {"games": 1, "minutes": minutes, **dict(zip(_COUNTED, counts[0].item(), strict=True))}


@entry_kernel
def _count(shots: Records, mazes: Records, counts: Records) -> None:
    tally, scored_at = counts[0], 0
    for tick in range(1, len(shots)):
        before, after = shots[tick - 1], shots[tick]
        maze, ahead, made = mazes[before.maze], facing(before), signed(after.heading)
        scored_at = tick if after.score > before.score else scored_at
        tally.ticks += 1
        tally.points += after.score - before.score
        tally.actions += made != before.move and made != NEUTRAL
        tally.pills += after.meal > 0
        tally.power_pills += after.meal == POWER_PILL_POINTS
        for ghost in range(GHOSTS):
            tally.ghosts += after.happened >> ghost & 1
        tally.deaths += after.happened & LIFE_LOST != 0
        tally.turns_back += made == ahead ^ 2
        tally.ticks_still += made == NEUTRAL
        tally.ticks_in_danger += _in_danger(before, maze)
        tally.ticks_stuck += tick - scored_at > _STUCK_AFTER
        if is_junction(maze, before.pacman) and maze.neighbour[before.pacman, ahead] != NO_NODE:
            tally.side_ways += 1
            tally.side_ways_taken += (made ^ ahead) & 1


@kernel
def _in_danger(shot: Record, maze: Record) -> bool:
    close = False
    for ghost in range(GHOSTS):
        steps = distance(maze, shot.pacman, node_of(shot.pose[ghost]))
        close |= steps < _CLOSE and not is_edible(shot, ghost)
    return close
