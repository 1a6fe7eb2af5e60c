"""A kit game in progress. Its state here is the seed, the moves and the trees' memories."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simulation.errors import GameError, InputError, known_name
from simulation.hosting.pool import hosted
from simulation.kit import work
from simulation.kit.loop import NO_MOVE, TREE_MOVES, Moves
from simulation.kit.work import Position, Progress
from simulation.kit.world_rules import WorldRules
from simulation.match import WORLD, Event, Footage, Match, Seat
from simulation.recording import Action, Result
from simulation.schema import Json
from simulation.trees import Program
from simulation.trees.kernel import Memory

_CHECK_SCALE = 1_000
"""Checkpoints are whole numbers, so they hold thousandths."""


def known_moves(rules: WorldRules, seats: Sequence[Seat], ticks: int) -> Moves:
    """What is known of a game's moves before it is played."""
    schedule = np.full((ticks, 2), NO_MOVE, np.int16)
    for player, seat in enumerate(seats):
        if seat.actions is None and seat.program:
            schedule[:, player] = TREE_MOVES
        for action in seat.actions or ():
            _add_move(rules, schedule, player, action)
    return schedule


def _add_move(rules: WorldRules, schedule: Moves, player: int, action: Action) -> None:
    place, names = f"tick {action.tick}", [each.name.lower() for each in rules.moves]
    if player >= rules.players:
        raise InputError("this game has one player, so player 2 cannot act", field=place)
    if not 0 <= action.tick < len(schedule):
        raise InputError(f"the game has only {len(schedule):,} ticks", field=place)
    move = names.index(known_name("move", action.name, names, field=place))
    if action.args:
        raise InputError(f"{names[move]} takes no arguments", field=place)
    if schedule[action.tick, player] not in (NO_MOVE, move):
        raise InputError(f"player {player + 1} has two moves", field=place)
    schedule[action.tick, player] = move


class KitMatch(Match):
    def __init__(
        self, game: str, rules: WorldRules, settings: Mapping[str, Json], seed: int, seats: Sequence[Seat]
    ) -> None:
        self._game, self._rules = game, rules
        self._codes, blanks = zip(*(work.controller_of(seat.program) for seat in seats), strict=True)
        self._memories = [work.started(each, seed, player) for player, each in enumerate(blanks)]
        self._schedule = known_moves(rules, seats, settings["tick_limit"])
        self._position = Position(settings, seed, self._schedule[:0].copy())
        self.advance(0)

    @property
    def over(self) -> bool:
        return self._position.over

    def result(self) -> Result:
        scores = self._figures[:, 0].tolist()
        if self._rules.players == 1:
            return Result(ticks=self._now, score=int(scores[0]) if scores[0].is_integer() else scores[0])
        first, second = scores
        return Result(
            ticks=self._now,
            winner=(0 if first == second else 1 if first > second else 2) if self.over else None,
        )

    def checks(self) -> Mapping[str, int]:
        owners = ("player 1's ", "player 2's ") if self._rules.players == 2 else ("",)
        return {
            f"{owner}{name}, in thousandths,": round(value * _CHECK_SCALE)
            for owner, figures in zip(owners, self._figures.tolist(), strict=True)
            for name, value in zip(self._rules.figures, figures, strict=True)
        }

    def frame(self) -> Json:
        return _drawn(self._game, self._position, 1)[0]

    def legal_actions(self, player: int) -> list[Action]:
        playing = not self.over and player <= self._rules.players
        return [Action(self._now, each.name.lower()) for each in self._rules.moves if playing]

    def post(self, player: int, action: Action) -> None:
        _add_move(self._rules, self._schedule, player - 1, action)

    def advance(self, ticks: int) -> Footage:
        schedule = self._schedule[self._now : self._now + ticks].copy()
        controllers = list(zip(self._codes, self._memories, strict=True))
        end, figures, memories = hosted(self._game, work.advance, self._position, controllers, schedule)
        progress = Progress(Position(*end), figures, memories)
        self._position = progress.end
        if len(progress.figures):
            self._memories = [each[-1].copy() for each in progress.memories]
        return KitFootage(self._game, self._rules, progress)

    def consult(self, player: int, program: Program, memory: Memory) -> list[Action]:
        move, memory[:] = hosted(self._game, work.consult, self._position, player - 1, (program.code, memory))
        return [] if move == NO_MOVE else [Action(self._now, self._rules.moves[move].name.lower())]

    def save(self) -> bytes:
        numbers = np.concatenate([[self.over], self._figures.ravel(), *self._memories])
        return numbers.tobytes() + self._position.moves.tobytes()

    def restore(self, saved: bytes) -> None:
        ends = np.cumsum([1, self._figures.size, *map(len, self._memories)])
        numbers = np.frombuffer(saved, np.float64, ends[-1]).copy()
        over, figures, *self._memories = np.split(numbers, ends[:-1])
        self._position = self._position._replace(
            moves=np.frombuffer(saved[numbers.nbytes :], np.int16).reshape(-1, 2),
            figures=figures.reshape(self._figures.shape),
            over=bool(over[0]),
        )

    @property
    def _now(self) -> int:
        return len(self._position.moves)

    @property
    def _figures(self) -> NDArray[np.float64]:
        assert self._position.figures is not None
        return self._position.figures


@dataclass
class KitFootage(Footage):
    game: str
    rules: WorldRules
    progress: Progress

    def frames(self) -> list[Json]:
        """Drawn only when asked for, so that a fault in drawing fails nothing but the picture."""
        return (
            _drawn(self.game, self.progress.end, len(self.progress.figures))
            if len(self.progress.figures)
            else []
        )

    def states(self) -> Json:
        """The world is its own affair, so the last picture stands for what the seed changed in it."""
        end, count = self.progress.end, len(self.progress.figures)
        states = [self.progress.figures.tolist(), end.moves[len(end.moves) - count :].tolist()]
        with suppress(GameError):
            states += _drawn(self.game, end, 1)
        return states

    def features(self, player: int) -> NDArray[np.float64]:
        return self.progress.figures[:, min(player, self.rules.players) - 1]

    def memories(self, player: int, agent: int = 0) -> Memory:
        return self.progress.memories[player - 1]

    def actions(self, player: int) -> list[Action]:
        moves = self.progress.end.moves
        first = len(moves) - len(self.progress.figures)
        made = [] if player == WORLD else enumerate(moves[first:, player - 1].tolist(), start=first)
        return [Action(tick, self.rules.moves[move].name.lower()) for tick, move in made if move != NO_MOVE]

    def events(self) -> list[Event]:
        return []


def _drawn(game: str, end: Position, count: int) -> list[Json]:
    return hosted(game, work.draw, end, count, failing="failed while drawing")
