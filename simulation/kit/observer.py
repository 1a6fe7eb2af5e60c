"""A player's moves in a kit game, beside those that any plain tree would make in the same states."""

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
from simulation.kit.loop import FAILED, NO_MOVE, State
from simulation.kit.match import known_moves
from simulation.kit.world_rules import WorldRules
from simulation.match import Seat
from simulation.observing import Choices, Intents, Observer
from simulation.recording import Recording, Seed
from simulation.schema import Json, Schema
from simulation.trees import Program
from simulation.trees.kernel import FAILURE, FIRST_ROW, ROW, SUCCESS

MOST_SITUATIONS = 4_000
"""Longer recordings are sampled evenly."""
_MOST_BASELINES = 5
_LEAVES_KEPT = 5_000


class Played(Schema):
    """One recording. The state before every `stride`th tick is a situation."""

    settings: dict[str, Json]
    seed: Seed
    moves: list[tuple[int, int]]
    player: int
    stride: Annotated[int, Field(ge=1)]


class Seen(Schema):
    games: list[Played]


class KitObserver(Observer):
    """An intent is the index of a move."""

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
        """Rows link only forwards, so one pass takes every situation to its end."""
        if (program.code["opcode"] < 0).any():
            raise InputError("only plain selectors, sequences and the game's leaves can be learnt")
        at = np.full(self._situations, FIRST_ROW)
        intents = np.full(self._situations, self.idle, np.uint8)
        for index, row in enumerate(program.code[FIRST_ROW:], start=FIRST_ROW):
            here, answers = at == index, self._answers(int(row["opcode"]), tuple(row["args"].tolist()))
            np.copyto(at, np.where(answers == FAILED, row["next"][FAILURE], row["next"][SUCCESS]), where=here)
            np.copyto(intents, answers, "unsafe", where=here & (answers >= 0))
        return intents

    def _ask_leaf(self, opcode: int, args: tuple[float, ...]) -> NDArray[np.int16]:
        return hosted(self.game, _answers, self._packed, opcode, args)

    def _played(self, recording: Recording, side: int, stride: int) -> Played:
        if side > self.world_rules.players:
            raise InputError("this game has one player", field="side")
        seats = [Seat(actions=each.actions) for each in recording.players]
        return Played(
            settings=self.world_rules.Settings.checked(recording.settings).model_dump(mode="json"),
            seed=recording.seed,
            moves=known_moves(self.world_rules, seats, recording.result.ticks).tolist(),
            player=side - 1,
            stride=stride,
        )

    def _choices(self, game: Played, first: int) -> Choices:
        made = np.array([max(each[game.player], 0) for each in game.moves], int)
        samples, skipped = np.divmod(np.arange(len(made)), game.stride)
        agrees = made[:, None] == [*range(self.idle), 0]  # With no move, the first is played.
        counts = np.broadcast_to(skipped[:, None] == 0, agrees.shape)
        return Choices(first + samples, agrees | ~counts, counts)


def observer_for(game: str, rules: WorldRules) -> type[Observer]:
    moves = enumerate(rules.moves[:_MOST_BASELINES])
    baselines = {f"Always {move.name.lower().replace('_', ' ')}": number for number, move in moves}
    declarations = {"game": game, "world_rules": rules, "idle": len(rules.moves), "baselines": baselines}
    return type(KitObserver.__name__, (KitObserver,), declarations)


def _answers(game: str, seen: str, opcode: int, args: tuple[float, ...]) -> NDArray[np.int16]:
    """In a host: what one leaf does in each situation."""
    _, engine = work.engine_of(game)
    code = np.zeros(1, ROW)
    code["opcode"], code["args"] = opcode, args
    row, parts = engine.load(code), []
    for player, states in _states(game, seen):
        parts.append(np.full(len(states), NO_MOVE, np.int16))
        engine.survey(states, player, row, np.zeros(0), parts[-1], np.zeros(1, np.int16))
    return np.concatenate(parts)


@lru_cache(maxsize=2)
def _states(game: str, seen: str) -> list[tuple[int, Sequence[State]]]:
    rules, engine = work.engine_of(game)
    games = []
    for played in Seen.checked_json(seen).games:
        renew_patience()
        if not (0 <= played.player < rules.players and np.max(played.moves) < len(rules.moves)):
            raise InputError("the recordings were made with other moves than it now has")
        moves = np.array(played.moves, np.int16)
        state, states = work.state_at(game, work.Position(played.settings, played.seed, moves[:0])), []
        for now in range(0, len(moves), played.stride):
            states.append(engine.copy(state))
            work.follow(game, state, moves[now : now + played.stride])
        games.append((played.player, engine.gather(states)))
    return games
