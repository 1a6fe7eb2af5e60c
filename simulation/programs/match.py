"""A program's game in progress. The program plays it whole, and a match is a place in what it sent."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from simulation.errors import GameError, InputError
from simulation.match import WORLD, Event, Footage, Match, Seat
from simulation.programs.actions import actions_of, listed_program
from simulation.programs.protocol import Frame, Thought
from simulation.programs.rules import ProgramRules
from simulation.recording import Action, Result
from simulation.schema import Json
from simulation.trees import Program
from simulation.trees.kernel import FIRST_KEY, LOG_LENGTH, MARK, ZERO, Memory
from simulation.trees.program import LOG_ENTRY

_STORED, _END = "frame", "end"
_CHECK_SCALE = 1_000
_MOST_STATS = 3

Player = Callable[[Sequence[Program], bool], list[Frame]]
"""Plays the game with these trees, with shapes or without, and gives a frame for every tick."""


class ProgramMatch(Match):
    """Each of the three ways to see the game is asked of the program when it is first needed."""

    def __init__(self, rules: ProgramRules, seats: Sequence[Seat], play: Player) -> None:
        self.rules, self.seats, self._play = rules, seats[: rules.declared.players], play
        self.acting = [
            seat.program
            if seat.program and seat.actions is None
            else listed_program(rules, seat.actions or ())
            for seat in self.seats
        ]
        self.is_stored = False
        self._ends = True
        self._now = 0

    @cached_property
    def played(self) -> list[Frame]:
        return self._play(self.acting, False)

    @cached_property
    def drawn(self) -> list[Frame]:
        frames = self._play(self.acting, True)
        if not self.is_like(frames):
            raise GameError(
                "the same seed and actions gave another game; the game should declare repeats false"
            )
        return frames

    @cached_property
    def traced(self) -> list[Frame]:
        """A leaf cannot be asked without acting, so a tree beside a list plays again, while they agree."""
        trees = [seat.program or acting for seat, acting in zip(self.seats, self.acting, strict=True)]
        if trees == self.acting:
            return self.played
        pairs = list(zip(self._play(trees, False), self.played, strict=False))
        agreed = next((n for n, pair in enumerate(pairs) if _state(pair[0]) != _state(pair[1])), len(pairs))
        return [frame for frame, _ in pairs[:agreed]]

    def is_like(self, frames: list[Frame]) -> bool:
        return list(map(_state, frames)) == list(map(_state, self.played))

    def store(self, frames: list[Frame]) -> None:
        """Never ask the program. The frames are then the world's actions, and so a part of the recording."""
        self.played = self.drawn = self.traced = frames
        self.is_stored = True

    def recall(self, chance: Sequence[Action]) -> None:
        frames = []
        self._ends = chance[-1].name == _END
        for number, action in enumerate(chance[: len(chance) - self._ends]):
            try:
                if (action.name, action.tick, len(action.args)) != (_STORED, max(number - 1, 0), 1):
                    raise InputError("should be the next frame")
                frames.append(Frame.model_validate_json(str(action.args[0])))
                self.rules.check_frame(frames[-1])
            except (InputError, ValidationError):
                raise InputError(
                    "is not a stored frame of this game", field=f"chance, tick {action.tick}"
                ) from None
        if len(frames) < 2:
            raise InputError("should be the game's stored frames, or empty", field="chance")
        self.store(frames)

    @property
    def over(self) -> bool:
        return self._ends and self._now == len(self.played) - 1

    def result(self) -> Result:
        first, *others = (figures[0] for figures in self.played[self._now].figures)
        if not others:
            return Result(ticks=self._now, score=int(first) if first.is_integer() else first)
        winner: Literal[0, 1, 2] = 0 if first == others[0] else 1 if first > others[0] else 2
        return Result(ticks=self._now, winner=winner if self.over else None)

    def checks(self) -> Mapping[str, int]:
        frame = self.played[self._now : self._now + 1]
        return {
            f"player {player + 1}'s {name}, in thousandths,": round(value * _CHECK_SCALE)
            for player in range(len(self.seats))
            for name, value in zip(
                self.rules.features, self.rules.timeline(frame, player)[0].tolist(), strict=True
            )
        }

    def frame(self) -> Json:
        return _picture(self.rules, self.drawn[self._now])

    def advance(self, ticks: int) -> Footage:
        start, last = self._now, len(self.played) - 1
        if start == last and ticks and not self._ends:
            raise InputError(f"the stored frames end after {last:,} ticks", field="chance")
        self._now = min(start + ticks, last)
        return ProgramFootage(self, start, self._now)

    def save(self) -> bytes:
        return self._now.to_bytes(8)

    def restore(self, saved: bytes) -> None:
        self._now = int.from_bytes(saved)

    def legal_actions(self, player: int) -> list[Action]:
        return []

    def post(self, player: int, action: Action) -> None:
        raise InputError("a program's game cannot be played tick by tick")

    def consult(self, player: int, program: Program, memory: Memory) -> list[Action]:
        raise InputError("a program's leaves cannot be asked without acting")


@dataclass
class ProgramFootage(Footage):
    match: ProgramMatch
    start: int
    stop: int

    def frames(self) -> list[Json]:
        return [_picture(self.match.rules, each) for each in self._part(self.match.drawn)]

    def features(self, player: int) -> NDArray[np.float64]:
        return self.match.rules.timeline(
            self._part(self.match.played), min(player, len(self.match.seats)) - 1
        )

    def agents(self, player: int) -> list[int]:
        return list(dict.fromkeys(each.agent for _, each in self._thoughts(self.match.played, player)))

    def memories(self, player: int, agent: int = 0) -> Memory:
        program = self.match.seats[player - 1].program if player <= len(self.match.seats) else None
        memories = np.zeros((self.stop - self.start, program.memory_size if program else 0))
        if not program:
            return memories
        marks = set(program.code["operands"][program.code["opcode"] == MARK, 0].tolist())
        for tick, each in self._thoughts(self.match.traced, player):
            if each.agent == agent and _is_trace_of(program, marks, each):
                memory = memories[tick - self.start]
                memory[FIRST_KEY:][: len(each.blackboard)] = each.blackboard
                memory[program.log_start :][: len(each.log)] = each.log
                memory[LOG_LENGTH] = len(each.log) // LOG_ENTRY
        return memories

    def actions(self, player: int) -> list[Action]:
        match = self.match
        if player == WORLD:
            return self._stored_frames() if match.is_stored else []
        if player > len(match.seats):
            return []
        if (listed := match.seats[player - 1].actions) is not None:
            return [each for each in listed if self.start <= each.tick < self.stop]
        thoughts = self._thoughts(match.played, player)
        program = match.acting[player - 1]
        return [action for tick, each in thoughts for action in actions_of(match.rules, program, each, tick)]

    def events(self) -> list[Event]:
        return []

    def _part(self, frames: list[Frame]) -> list[Frame]:
        return frames[self.start + 1 : self.stop + 1]

    def _thoughts(self, frames: list[Frame], player: int) -> list[tuple[int, Thought]]:
        ticks = enumerate(self._part(frames), start=self.start)
        return [(tick, each) for tick, frame in ticks for each in frame.agents if each.player == player - 1]

    def _stored_frames(self) -> list[Action]:
        """Each is listed at the tick that led to it, and the first at tick 0 as well."""
        frames = self.match.played
        stored = [
            Action(max(number - 1, 0), _STORED, (frames[number].model_dump_json(exclude_defaults=True),))
            for number in range(self.start and self.start + 1, self.stop + 1)
        ]
        return stored + [Action(self.stop - 1, _END)] * (self.stop == len(frames) - 1)


def _state(frame: Frame) -> Json:
    return frame.figures, [(each.player, each.agent, each.keys) for each in frame.agents]


def _is_trace_of(program: Program, marks: set[int], thought: Thought) -> bool:
    """A stored one may be of any tree."""
    log, room = thought.log, program.memory_size - program.log_start
    fits = len(thought.blackboard) == len(program.keys) and len(log) <= room and not len(log) % LOG_ENTRY
    return fits and marks.issuperset(log[::LOG_ENTRY]) and {ZERO, *program.keys}.issuperset(log[1::LOG_ENTRY])


def _picture(rules: ProgramRules, frame: Frame) -> Json:
    if len(frame.figures) == 2:
        stats = [(f"Player {n}", own[0]) for n, own in enumerate(frame.figures, start=1)]
    else:
        stats = list(zip(rules.features, frame.figures[0], strict=False))[:_MOST_STATS]
    return {"shapes": frame.shapes, "stats": stats}
