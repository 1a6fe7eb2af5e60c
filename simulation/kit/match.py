"""A kit game in progress. Its state here is the seed and the moves."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simulation.errors import GameError
from simulation.hosting.pool import hosted
from simulation.kit import work
from simulation.kit.engine import controller_of
from simulation.kit.schedule import NOBODY, STEER, Schedule, action_of, actions_of
from simulation.kit.work import Position, Progress
from simulation.kit.world_rules import WorldRules
from simulation.match import WORLD, Event, Footage, Match, Seat
from simulation.recording import Action, Result
from simulation.schema import Json
from simulation.trees import Program
from simulation.trees.kernel import Memory

_CHECK_SCALE = 1_000
"""Checkpoints are whole numbers, so they hold thousandths."""


class KitMatch(Match):
    def __init__(self, game: str, rules: WorldRules, start: Position, seats: Sequence[Seat]) -> None:
        self._game, self._rules, self._position = game, rules, start
        self._controllers = [controller_of(seat.program) for seat in seats]
        self._helped = [bool(rules.is_squad and seat.program and not seat.strict) for seat in seats]
        self.schedule = Schedule(rules, seats, start.settings["tick_limit"])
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

    def checks(self) -> dict[str, int]:
        owners = ("player 1's ", "player 2's ") if self._rules.players == 2 else ("",)
        return {
            f"{owner}{name}, in thousandths,": round(value * _CHECK_SCALE)
            for owner, figures in zip(owners, self._figures.tolist(), strict=True)
            for name, value in zip(self._rules.figures, figures, strict=True)
        }

    def frame(self) -> Json:
        return _drawn(self._game, self._position, 1)[0]

    def legal_actions(self, player: int) -> list[Action]:
        rules = self._rules
        agents = range(rules.agents if not self.over and player <= rules.players else 0)
        return [action_of(rules, self._now, agent, row) for agent in agents for row in rules.moves.samples]

    def post(self, player: int, action: Action) -> None:
        self.schedule.add(player - 1, action)

    def advance(self, ticks: int) -> Footage:
        now = self._now
        moves = self.schedule.part(now, now + ticks, self._helped)
        end, figures, memories = hosted(self._game, work.advance, self._position, self._controllers, moves)
        self._position = Position(*end)
        steering = self.schedule.steering[now : self._now].copy()
        return KitFootage(self._game, self._rules, Progress(self._position, figures, memories), steering)

    def consult(self, player: int, program: Program, memory: Memory) -> list[Action]:
        asked = self._position, player - 1, controller_of(program), memory
        moves, memory[:] = hosted(self._game, work.consult, *asked)
        return list(actions_of(self._rules, self._now, moves.tolist()))

    def save(self) -> bytes:
        parts = [self.over], self._figures, self.schedule.steering[: self._now], self._position.moves
        return np.concatenate(parts, axis=None, dtype=np.float64).tobytes()

    def restore(self, saved: bytes) -> None:
        numbers, shape = np.frombuffer(saved).copy(), self._position.moves.shape[1:]
        first = 1 + self._figures.size
        ticks = (len(numbers) - first) // (2 + shape[0] * shape[1])
        over, figures, steering, moves = np.split(numbers, [1, first, first + 2 * ticks])
        self.schedule.steering[:ticks] = steering.reshape(ticks, 2)
        self._position = self._position._replace(
            moves=moves.reshape(ticks, *shape),
            figures=figures.reshape(self._figures.shape),
            over=bool(over[0]),
        )

    def state_size(self) -> int:
        return np.float64().nbytes * self._rules.agents * sum(size for _, size in self._controllers)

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
    steering: NDArray[np.int64]

    def frames(self) -> list[Json]:
        """Drawn only when asked for, so that a fault in drawing fails nothing but the picture."""
        return _drawn(self.game, self.progress.end, len(self.steering)) if len(self.steering) else []

    def states(self) -> Json:
        """The world is its own affair, so the last picture stands for what the seed changed in it."""
        moves = self.progress.end.moves[self._first :]
        listed = moves if self.rules.moves.outputs else moves[:, :, 0].astype(int)
        states = [self.progress.figures.tolist(), listed.tolist()]
        with suppress(GameError):
            states += _drawn(self.game, self.progress.end, 1)
        return states

    def features(self, player: int) -> NDArray[np.float64]:
        return self.progress.figures[:, min(player, self.rules.players) - 1]

    def agents(self, player: int) -> list[int]:
        return list(range(self.rules.agents))

    def memories(self, player: int, agent: int = 0) -> Memory:
        return self.progress.memories[player - 1][:, agent]

    def actions(self, player: int) -> list[Action]:
        if player == WORLD:
            return []
        agents, actions = self.rules.agents, []
        own = self.progress.end.moves[self._first :, (player - 1) * agents : player * agents].tolist()
        for tick, (rows, steered) in enumerate(
            zip(own, self.steering[:, player - 1].tolist(), strict=True), self._first
        ):
            if steered != NOBODY:
                actions.append(Action(tick, STEER, (steered,)))
            actions += actions_of(self.rules, tick, rows)
        return actions

    def events(self) -> list[Event]:
        return []

    @property
    def _first(self) -> int:
        return len(self.progress.end.moves) - len(self.steering)


def _drawn(game: str, end: Position, count: int) -> list[Json]:
    return hosted(game, work.draw, end, count, failing="failed while drawing")
