"""One game of Pac-Man in progress, with its Action Time-Lists."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from simulation.errors import InputError, known_name, quoted
from simulation.match import WORLD, Footage, Match, Seat
from simulation.pacman.board import read_board
from simulation.pacman.engine import Records
from simulation.pacman.footage import (
    GHOSTS_PLAYER,
    PACMAN_PLAYER,
    REVERSAL,
    STEER,
    TURN,
    PacManFootage,
    frames_of,
    ghost_values,
)
from simulation.pacman.ghosts import SCRIPTED, TEAMS
from simulation.pacman.maze import MOVE_NAMES, NEUTRAL
from simulation.pacman.rules import REVERSAL_CHANCE
from simulation.pacman.settings import PacManSettings
from simulation.pacman.state import GHOST_NAMES
from simulation.pacman.stepper import Stepper, blank_inputs, new_state, new_team
from simulation.recording import Action, Recording, Result
from simulation.schema import Json
from simulation.trees import Program
from simulation.trees.kernel import Memory

_DIRECTIONS = MOVE_NAMES[:NEUTRAL]
_FORMS = {
    WORLD: (REVERSAL, ()),
    PACMAN_PLAYER: (TURN, (("direction", _DIRECTIONS),)),
    GHOSTS_PLAYER: (STEER, (("ghost", GHOST_NAMES), ("direction", _DIRECTIONS))),
}
"""Each author's one action, with the name and the choices of each argument."""


def team_number(name: str) -> int:
    return list(TEAMS).index(known_name("opponent", name, TEAMS, field="opponent"))


class PacManMatch(Match):
    def __init__(
        self,
        tables: Records,
        tick_limit: int,
        seed: int,
        seats: Sequence[Seat],
        chance: Sequence[Action] | None,
        *,
        ghosts_first: bool = False,
    ) -> None:
        """Pac-Man's seat comes first. With `ghosts_first` they are player 1, and the score is theirs."""
        pacman, ghosts = seats
        if pacman.program is None and pacman.actions is None:
            raise InputError("in Pac-Man a bot can play only the ghosts")
        self._ghosts_player = 1 if ghosts_first else GHOSTS_PLAYER
        self.tables, self._seed, self._strict = tables, seed, pacman.strict and ghosts.strict
        is_bot = ghosts.actions is None and ghosts.program is None
        state = new_state(team_number(ghosts.bot or "") if is_bot else SCRIPTED, tick_limit)
        self._stepper = Stepper.start(
            tables,
            state,
            seed,
            pacman.program,
            ghosts.program,
            pacman_listed=pacman.actions is not None,
            ghosts_listed=ghosts.actions is not None,
            chance_listed=chance is not None,
        )
        self._inputs = blank_inputs(tick_limit)
        for author, actions in enumerate((chance, pacman.actions, ghosts.actions)):
            for action in actions or ():
                self._list(author, action)

    @property
    def over(self) -> bool:
        return bool(self._value("over"))

    def result(self) -> Result:
        sign = 1 if self._ghosts_player == GHOSTS_PLAYER else -1
        return Result(ticks=self._value("time"), score=sign * self._value("score"))

    def checks(self) -> Mapping[str, int]:
        nodes = ghost_values(self._stepper.snapshot())[0, :, 0].tolist()
        ghosts = {f"{name}'s node": node for name, node in zip(GHOST_NAMES, nodes, strict=True)}
        own = {"score": self._value("score"), "lives": self._value("lives")}
        return {**own, "Pac-Man's node": self._value("pacman"), **ghosts}

    def frame(self) -> Json:
        return frames_of(self._stepper.snapshot(), self._stepper.tables)[0]

    def legal_actions(self, player: int) -> list[Action]:
        """Found by trying each direction on a copy of the game, so that the rules stay in one place."""
        actions, player = [], self._role(player)
        for move, name in enumerate(_DIRECTIONS):
            given = blank_inputs(1)
            given["pacman"] = given["ghosts"] = move
            trial = replace(self._stepper.copy(), pacman_listed=True, ghosts_listed=True)
            trial.state["team"] = SCRIPTED
            for after in trial.advance(given)[0]:
                if player == PACMAN_PLAYER and after["heading"] == move:
                    actions.append(Action(self._value("time"), TURN, (name,)))
                for ghost in np.flatnonzero(after["ghost_choice"] == move) if player == GHOSTS_PLAYER else ():
                    actions.append(Action(self._value("time"), STEER, (GHOST_NAMES[ghost], name)))
        return actions

    def post(self, player: int, action: Action) -> None:
        self._list(self._role(player), action)

    def _role(self, player: int) -> int:
        """The author's number in Pac-Man's own game."""
        return player and (GHOSTS_PLAYER if player == self._ghosts_player else PACMAN_PLAYER)

    def _list(self, player: int, action: Action) -> None:
        values = _argument_numbers(player, action)
        if not 0 <= action.tick < len(self._inputs):
            raise _fault(action.tick, f"the game has only {len(self._inputs):,} ticks")
        if player == WORLD:
            self._inputs["reversal"][action.tick] = True
        elif player == PACMAN_PLAYER:
            self._inputs["pacman"][action.tick] = values[0]
        else:
            self._inputs["ghosts"][action.tick, values[0]] = values[1]

    def advance(self, ticks: int) -> Footage:
        now = self._value("time")
        footage = self._advance(self._stepper, self._inputs[now : now + ticks])
        if self._strict:
            self._check_followed(self._inputs[now : now + len(footage.snapshots)], footage.snapshots, now)
        return footage

    def shots(self, ticks: int | None, kept: np.dtype[np.void]) -> Records:
        """Play a new game, or so many ticks of it. Gives the start of the state at first and after each."""
        first = self._stepper.state.view(np.uint8)[: kept.itemsize].copy()
        later = self._stepper.advance(self._inputs[:ticks], kept)[0]
        return np.concatenate([first, later.view(np.uint8)]).view(kept)  # As bytes, which copy far faster.

    def consult(self, player: int, program: Program, memory: Memory) -> list[Action]:
        """Each ghost starts from a fresh memory, since one `memory` cannot stand for them all."""
        trial = self._stepper.copy()
        if player == self._ghosts_player:
            trial.team, trial.ghosts_listed = new_team(program, every_tick=True), False
            trial.state["team"] = SCRIPTED
        else:
            trial.program, trial.memory, trial.pacman_listed = program, memory, False
        return self._advance(trial, blank_inputs(1)).actions(player)

    def save(self) -> bytes:
        return self._stepper.save()

    def restore(self, saved: bytes) -> None:
        self._stepper.restore(saved)

    def take_up(self, saved: bytes) -> None:
        team = self._value("team")
        self.restore(saved)
        now = self._value("time")
        wait = np.random.default_rng([self._seed, now]).geometric(REVERSAL_CHANCE) - 1
        self._stepper.state["team"], self._stepper.state["next_reversal"] = team, now + wait

    def _value(self, name: str) -> int:
        return int(self._stepper.state[name][0])

    def _advance(self, stepper: Stepper, inputs: Records) -> PacManFootage:
        move = self._value("move")
        return PacManFootage(stepper.tables, move, *stepper.advance(inputs), self._ghosts_player)

    def _check_followed(self, inputs: Records, snapshots: Records, first_tick: int) -> None:
        walled = (inputs["pacman"] != NEUTRAL) & (inputs["pacman"] != snapshots["heading"])
        strayed = (inputs["ghosts"] != snapshots["ghost_choice"]) & self._stepper.ghosts_listed
        for index in np.flatnonzero(walled | strayed.any(axis=1))[:1].tolist():
            if walled[index]:
                cause = f"Pac-Man cannot turn {MOVE_NAMES[inputs['pacman'][index]]} here"
            else:
                ghost = int(strayed[index].argmax())
                move = inputs["ghosts"][index, ghost]
                problem = "needs a direction" if move == NEUTRAL else f"cannot be steered {MOVE_NAMES[move]}"
                cause = f"{GHOST_NAMES[ghost]} {problem} here"
            raise _fault(first_tick + index, cause)


def shots_of(recording: Recording, kept: np.dtype[np.void]) -> Records:
    """From the lists of actions alone: a tree stored in the recording is never read."""
    seats = [Seat(actions=each.actions) for each in recording.players]
    limit = PacManSettings.checked(recording.settings).tick_limit
    match = PacManMatch(read_board(recording.maps).tables, limit, recording.seed, seats, recording.chance)
    return match.shots(recording.result.ticks, kept)


def _argument_numbers(author: int, action: Action) -> list[int]:
    name, parameters = _FORMS[author]
    if action.name.casefold() != name or len(action.args) != len(parameters):
        form = f"{name}({', '.join(what for what, _ in parameters)})"
        raise _fault(
            action.tick, f"expected {form}, not {quoted(action.name)} with {quoted(list(action.args))}"
        )
    return [
        choices.index(
            value if value in choices else known_name(what, str(value), choices, field=f"tick {action.tick}")
        )
        for (what, choices), value in zip(parameters, action.args, strict=True)
    ]


def _fault(tick: int, cause: str) -> InputError:
    return InputError(cause, field=f"tick {tick}")
