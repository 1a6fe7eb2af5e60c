"""What Pac-Man did on each tick of a recording, beside what each intent would have made her do."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from simulation.errors import InputError
from simulation.jit import Record, entry_kernel, kernel, signed
from simulation.match import Seat
from simulation.observing import Choices, Intents, Observer
from simulation.pacman.board import read_board
from simulation.pacman.engine import Records
from simulation.pacman.match import PacManMatch
from simulation.pacman.maze import NEUTRAL
from simulation.pacman.policy import Offsets, Policies, situation
from simulation.pacman.settings import PacManSettings
from simulation.pacman.steering import FLEE, NO_INTENT, steer
from simulation.pacman.tables import ANY_PILL, NO_NODE, NORMAL_PILL, POWER_PILL
from simulation.recording import Recording
from simulation.trees import Program

_INTENTS = FLEE + 2
_TICKS_AT_ONCE = 250
_MOMENT = np.dtype(
    [
        ("situation", np.int64),
        ("at_junction", np.bool_),
        ("last_move", np.uint8),
        ("made", np.uint8),
        ("headings", np.uint8, _INTENTS),
    ],
    align=True,
)


class PacManObserver(Observer):
    idle = NO_INTENT
    baselines: ClassVar = {"Always go straight": NO_INTENT, "Nearest pill": ANY_PILL}
    real_choices = "at junctions, and wherever the player or the tree turns back"
    rules: ClassVar = {"vocabulary": "paper"}

    def __init__(self, settings: PacManSettings) -> None:
        self._policies = Policies(settings)

    def choices(self, recording: Recording) -> Choices:
        moments = np.concatenate([np.zeros(0, _MOMENT), *self._moments(recording)])
        made, headings = moments["made"][:, None], moments["headings"]
        back = _facing(moments["last_move"])[:, None] ^ 2
        counts = moments["at_junction"][:, None] | (made == back) | (headings == back)
        return Choices(moments["situation"], headings == made, counts)

    def intents(self, program: Program) -> Intents:
        policy = self._policies.of(program)
        if not len(policy):
            raise InputError("only plain selectors, sequences and the paper's leaves can be learnt")
        return policy

    def _moments(self, recording: Recording) -> Iterator[Records]:
        tables, ticks = read_board(recording.maps).tables, recording.result.ticks
        seats = [Seat(actions=each.actions) for each in recording.players]
        limit = PacManSettings.checked(recording.settings).tick_limit
        match = PacManMatch(tables, limit, recording.seed, seats, recording.chance)
        for first in range(0, ticks, _TICKS_AT_ONCE):
            states = match.states(min(_TICKS_AT_ONCE, ticks - first))
            moments = np.zeros(len(states) - 1, _MOMENT)
            _look(states, tables, self._policies.offsets, moments)
            moments["last_move"], moments["made"] = states["move"][:-1], states["heading"][1:]
            yield moments


def _facing(last_moves: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Standing at a wall, she still faces the way that she came."""
    moved = np.where(last_moves != NEUTRAL, np.arange(len(last_moves)), 0)
    return last_moves[np.maximum.accumulate(moved)]


@entry_kernel
def _look(states: Records, mazes: Records, offsets: Offsets, moments: Records) -> None:
    for index in range(len(moments)):
        game, moment = states[index], moments[index]
        maze = mazes[game.maze]
        moment.situation = situation(game, offsets)
        moment.at_junction = maze.exits[game.pacman, 2] != NO_NODE
        for intent in range(_INTENTS):
            choice = steer(game, maze, intent) if _has_aim(game, intent) else NEUTRAL
            moment.headings[intent] = _heading(game, maze, choice)


@kernel
def _has_aim(game: Record, intent: int) -> bool:
    if intent == POWER_PILL:
        return bool(game.power_pills_left > 0)
    return bool(intent != NORMAL_PILL or game.pills_left > game.power_pills_left)


@kernel
def _heading(game: Record, maze: Record, choice: int) -> int:
    if maze.neighbour[game.pacman, choice] != NO_NODE:
        return choice
    return signed(game.move) if maze.neighbour[game.pacman, game.move] != NO_NODE else NEUTRAL
