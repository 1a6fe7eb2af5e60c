"""A player's moves in a kit game, beside those that a tree would make in the same states.

A tree meets each state afresh: an action that lasts gives its first move, and the team's keys are blank.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import Annotated, ClassVar

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from simulation.errors import InputError
from simulation.hosting.pool import hosted, renew_patience
from simulation.kit import work
from simulation.kit.engine import Controller, State, controller_of
from simulation.kit.moves import NO_MOVE, Moves
from simulation.kit.python_rows import Row, in_order, rows_of
from simulation.kit.schedule import NOBODY, Schedule
from simulation.kit.world_rules import WorldRules
from simulation.match import Seat
from simulation.observing import Choices, Intents, Observer
from simulation.recording import Recording, Seed
from simulation.schema import Json, Schema
from simulation.trees import Program, kernel
from simulation.trees.kernel import FAILURE, FIRST_ROW, ROW, RUNNING, SUCCESS

MOST_SITUATIONS = 4_000
"""Longer recordings are sampled evenly."""
_LEAVES_KEPT = 5_000
_FRESH_EXITS = {kernel.BEGIN: FAILURE, kernel.RESUME: FAILURE, kernel.CLEAR: SUCCESS, kernel.SUSPEND: SUCCESS}
"""Where the rows around an action that lasts lead on a first tick."""


class Played(Schema):
    """One recording. The state before every `stride`th tick is a situation."""

    settings: dict[str, Json]
    seed: Seed
    level: tuple[str, str] | None = None
    moves: list[list[int | float]]
    """For each tick, the rows of all seats, end to end."""
    player: int
    steered: list[int] = []
    """For each tick, the agent that a person steered, if any."""
    stride: Annotated[int, Field(ge=1)]

    def seats(self, rules: WorldRules) -> list[int]:
        """That of each situation. The agents of a squad take turns, unless a person steered one."""
        steered = (self.steered or [NOBODY] * len(self.moves))[:: self.stride]
        agents = (turn % rules.agents if each == NOBODY else each for turn, each in enumerate(steered))
        return [self.player * rules.agents + agent for agent in agents]

    def rows(self, rules: WorldRules) -> Moves:
        moves = np.array(self.moves, float)
        fits = self.player < rules.players and moves.size == len(moves) * 2 * rules.agents * rules.moves.width
        if not fits or (rules.moves.members and moves.max(initial=0) >= len(rules.moves.members)):
            raise InputError("the recordings were made with other moves than it now has")
        return moves.reshape(len(moves), 2 * rules.agents, rules.moves.width)


class Seen(Schema):
    games: list[Played]


class KitObserver(Observer):
    """An intent is the position of the nearest of the moves' samples."""

    game: ClassVar[str]
    world_rules: ClassVar[WorldRules]
    real_choices = "on every tick, or on an even sample of them in long games"
    rules: ClassVar = {}

    def __init__(self, settings: Schema) -> None:
        self.recall({"games": []})

    def read(self, gameplays: Sequence[tuple[Recording, int]]) -> list[Choices]:
        stride = max(ceil(sum(each.result.ticks for each, _ in gameplays) / MOST_SITUATIONS), 1)
        games = [self._played(recording, side, stride) for recording, side in gameplays]
        self.recall({"games": games})
        firsts = np.cumsum([0, *(len(each.moves[::stride]) for each in games)])
        return [self._choices(each, first) for each, first in zip(games, firsts, strict=False)]

    def seen(self) -> Json:
        return self._seen.model_dump(mode="json")

    def recall(self, seen: Json) -> None:
        self._seen = Seen.checked(seen)
        self._packed = self._seen.model_dump_json()
        self._situations = sum(len(each.moves[:: each.stride]) for each in self._seen.games)
        self._answers = lru_cache(_LEAVES_KEPT)(self._ask_leaf)

    def intents(self, program: Program) -> Intents:
        rules, rows = self.world_rules, rows_of(program.code)
        if any(_remembers(row, rows) for row in rows):
            raise InputError("only selectors, sequences, tests and the game's leaves can be learnt")
        calculates = any(row.opcode < 0 and row.opcode not in _FRESH_EXITS for row in rows)
        if calculates or rules.team:
            return self._ask(controller_of(program))[1]
        # Trees share their leaves, whose answers are kept.
        at = np.full(self._situations, FIRST_ROW)
        intents = np.full(self._situations, self.idle, np.uint8)
        for index in in_order(rows):
            row, here = rows[index], at == index
            if row.opcode < 0:
                at[here] = row.next[_FRESH_EXITS[row.opcode]]
                continue
            statuses, made = self._answers(row.opcode, tuple(row.args))
            np.copyto(at, np.take(row.next, statuses), where=here)
            np.copyto(intents, made, where=here & (made != self.idle))
        return intents

    def _ask_leaf(self, opcode: int, args: tuple[float, ...]) -> tuple[NDArray[np.int64], Intents]:
        slot = self.world_rules.first_shared + len(self.world_rules.team) + 1
        code = np.zeros(FIRST_ROW + 1, ROW)
        code[FIRST_ROW] = opcode, (SUCCESS, FAILURE, RUNNING), slot, 0, args
        return self._ask((code, slot + 1))

    def _ask(self, controller: Controller) -> tuple[NDArray[np.int64], Intents]:
        statuses, intents = hosted(self.game, _answers, self._packed, controller)
        return statuses.astype(np.int64), np.where(intents == NO_MOVE, self.idle, intents).astype(np.uint8)

    def _played(self, recording: Recording, side: int, stride: int) -> Played:
        rules, ticks = self.world_rules, recording.result.ticks
        if side > rules.players:
            raise InputError("this game has one player", field="side")
        schedule = Schedule(rules, [Seat(actions=each.actions) for each in recording.players], ticks)
        moves = schedule.moves.reshape(ticks, 2 * rules.agents * rules.moves.width)
        return Played(
            settings=rules.Settings.checked(recording.settings).model_dump(mode="json"),
            seed=recording.seed,
            level=(recording.maps[0].name, recording.maps[0].text) if rules.levels else None,
            moves=(moves if rules.moves.outputs else moves.astype(int)).tolist(),
            player=side - 1,
            steered=schedule.steered(side - 1, ticks).tolist() if rules.is_squad else [],
            stride=stride,
        )

    def _choices(self, game: Played, first: int) -> Choices:
        rules, ticks = self.world_rules, np.arange(len(game.moves))
        samples, skipped = np.divmod(ticks, game.stride)
        made = rules.moves.nearest_samples(game.rows(rules)[ticks, np.array(game.seats(rules), int)[samples]])
        agrees = made[:, None] == [*range(self.idle), 0]  # With no move, the first is played.
        counts = np.broadcast_to(skipped[:, None] == 0, agrees.shape)
        return Choices(first + samples, agrees | ~counts, counts)


def _remembers(row: Row, rows: Sequence[Row]) -> bool:
    if row.opcode == kernel.RESUME:
        return rows[row.next[SUCCESS]].slot != row.slot + 1 or rows[row.next[SUCCESS]].opcode < 0
    return row.opcode in (kernel.DRAW, kernel.COUNT) or (
        row.opcode <= kernel.LESS and kernel.NOW in row.operands
    )


def observer_for(game: str, rules: WorldRules) -> type[Observer]:
    samples = rules.moves.samples
    baselines = {f"Always {rules.moves.words(row)}": n for n, row in enumerate(samples)}
    declarations = {"game": game, "world_rules": rules, "idle": len(samples), "baselines": baselines}
    return type(KitObserver.__name__, (KitObserver,), declarations)


def _answers(game: str, seen: str, controller: Controller) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """In a host: a tree's status and intent in each situation."""
    engine = work.engine_of(game)
    statuses, moves = engine.survey(*_situations(game, seen), controller, np.zeros(controller[1]), 0)
    intents = np.where(moves[:, 0] == NO_MOVE, NO_MOVE, engine.rules.moves.nearest_samples(moves))
    return statuses.astype(np.int16), intents.astype(np.int16)


@lru_cache(maxsize=2)
def _situations(game: str, seen: str) -> tuple[Sequence[State], list[int]]:
    engine, states, seats = work.engine_of(game), [], []
    for played in Seen.checked_json(seen).games:
        renew_patience()
        moves = played.rows(engine.rules)
        start = work.Position(played.settings, played.seed, played.level, moves[:0])
        sitting = work.Sitting.at(game, start)
        for now in range(0, len(moves), played.stride):
            sitting.follow(start._replace(moves=moves[:now]))
            states.append(engine.copy(sitting.state))
        seats += played.seats(engine.rules)
    return engine.gather(states), seats
