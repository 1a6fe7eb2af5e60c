"""Recording a game, and re-simulating a recording to verify and show it."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from simulation.errors import InputError, reading
from simulation.game import Game, Opponent, Scenarios
from simulation.games import load_game
from simulation.match import Event, Footage, Seat
from simulation.recorder import CHUNK_TICKS, chunks, record_match
from simulation.recording import Player, Recording
from simulation.schema import Json
from simulation.trees import Program, Tree, to_text
from simulation.trees.compiler import compile_checked
from simulation.trees.program import Visit

_TRACE_BYTES = 8 * 2**20


def traced_stride(game: Game, map_index: int, programs: Sequence[Program | None]) -> int:
    """How many ticks to play at once, since footage keeps every agent's trace for each of them."""
    traced, plain = (
        game.start(0, map_index, [Seat(program=each, actions=()) for each in seated]).state_size()
        for seated in (programs, [None, None])
    )
    return max(1, min(_TRACE_BYTES // max(traced - plain, 1), CHUNK_TICKS))


def record(
    game: Game, player: Opponent, scenarios: Scenarios, name: str = "tree", opponent_name: str = "opponent"
) -> Recording:
    """Play the first of `scenarios`, exactly as an evaluation plays it."""
    seed, map_index, side = scenarios.games[0].item()
    sides = [(player, name), (scenarios.opponent, opponent_name)][:: 1 if side == 1 else -1]
    match = game.start_recording(seed, map_index, [who for who, _ in sides])
    players = [_player(game, *each) for each in sides]
    return record_match(game, match, players, seed=seed, map_index=map_index, ticks=scenarios.stop_tick)


class Replay:
    """A verified recording that can show any tick. Frame n is the state after n ticks. Not thread-safe."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.game = load_game(recording.game, recording.settings, recording.maps)
        self.ticks = recording.result.ticks
        self.game.check_arguments(chain(recording.chance, *(each.actions for each in recording.players)))
        self.trees = {n: self._tree(n) for n, each in enumerate(recording.players, start=1) if each.tree}
        """The tree of each player that had one."""
        self.programs: dict[int, Program] = {
            player: compile_checked(tree, self.game.seated(player).vocabulary, traced=True)
            for player, tree in self.trees.items()
        }
        seats = [
            Seat(program=self.programs.get(n), actions=each.actions)
            for n, each in enumerate(recording.players, start=1)
        ]
        programs = [seat.program for seat in seats]
        self._stride = traced_stride(self.game, 0, programs) if self.programs else CHUNK_TICKS
        self._match = self.game.start(recording.seed, 0, seats, recording.chance)
        self._keyframes = [self._match.save()]
        self.events: list[Event] = []
        self.agents: dict[int, list[int]] = {player: [] for player in self.trees}
        """Those for which each tree is ever ticked, by first appearance."""
        self._verify()
        self.finished = self._match.over
        """Whether the game ended, as against the recording stopping."""

    def frames(self, start: int, stop: int) -> list[Json]:
        """The frames from `start` up to `stop`, as far as the game has them."""
        first = [self._first_frame()] if start <= 0 < stop else []
        parts = self.footage(start - 1, stop - 1)
        return first + [frame for footage, part in parts for frame in footage.frames()[part]]

    def visits(self, player: int, start: int, stop: int, agent: int = 0) -> list[list[Visit]]:
        """For each of those frames, what the player's tree did on seeing it. It never sees the last."""
        program = self.programs[player]
        parts = self.footage(start, stop)
        seen = [
            program.visits(memory)
            for footage, part in parts
            for memory in footage.memories(player, agent)[part]
        ]
        return seen + ([[]] if start <= self.ticks < stop else [])

    def timeline(self, player: int) -> NDArray[np.float64]:
        """A snapshot of `Game.features` after every `Game.ticks_per_snapshot` ticks."""
        rows = [footage.features(player)[part] for footage, part in self.footage(0, self.ticks)]
        every = self.game.ticks_per_snapshot
        return np.concatenate([np.empty((0, len(self.game.features))), *rows])[every - 1 :: every]

    def footage(self, start: int, stop: int) -> Iterator[tuple[Footage, slice]]:
        """The ticks from `start` up to `stop`, in pieces of a chunk or less, each with its wanted part."""
        start, stop = max(start, 0), min(stop, self.ticks)
        for first in range(start - start % CHUNK_TICKS, stop, CHUNK_TICKS):
            self._match.restore(self._keyframes[first // CHUNK_TICKS])
            end = min(first + CHUNK_TICKS, stop)
            for tick in range(first, end, self._stride):
                footage = self._match.advance(min(self._stride, end - tick))
                if tick + self._stride > start:
                    yield footage, slice(max(start - tick, 0), None)

    def _first_frame(self) -> Json:
        self._match.restore(self._keyframes[0])
        return self._match.frame()

    def _tree(self, player: int) -> Tree:
        with reading(f"the tree of player {player}"):
            return self.game.seated(player).read_tree(self.recording.players[player - 1].tree or "")

    def _verify(self) -> None:
        self._check_times()
        expected = dict(self.recording.checkpoints)
        for footage in chunks(self._match, self.ticks, self._stride):
            self.events += footage.events()
            for player, known in self.agents.items():
                known += [agent for agent in footage.agents(player) if agent not in known]
            tick = self._match.result().ticks
            if tick % CHUNK_TICKS and tick != self.ticks and not self._match.over:
                continue
            self._keyframes.append(self._match.save())
            if tick in expected:
                self._check_checkpoint(tick, expected.pop(tick))
        recorded = self.recording.result.model_dump()
        for name, value in self._match.result().model_dump().items():
            _check_value(self._match.result().ticks, name, recorded[name], value)
        if expected:
            cause = f"tick {min(expected)} is neither a multiple of {CHUNK_TICKS} in the game nor its end"
            raise InputError(cause, field="checkpoints")

    def _check_times(self) -> None:
        lists = [self.recording.chance, *(player.actions for player in self.recording.players)]
        last = max((action.tick for actions in lists for action in actions), default=-1)
        if last >= self.ticks:
            raise InputError(f"an action comes after the game's {self.ticks} ticks", field=f"tick {last}")

    def _check_checkpoint(self, tick: int, values: tuple[int, ...]) -> None:
        checks = self._match.checks()
        if len(values) != len(checks):
            raise InputError(f"a checkpoint should list {', '.join(checks)}", field=f"tick {tick}")
        for (name, value), recorded in zip(checks.items(), values, strict=True):
            _check_value(tick, name, recorded, value)


def _check_value(tick: int, name: str, recorded: object, simulated: object) -> None:
    if recorded != simulated:
        raise InputError(
            f"{name} is recorded as {recorded}, but the rules give {simulated}", field=f"tick {tick}"
        )


def _player(game: Game, who: Opponent, name: str) -> Player:
    if isinstance(who, str):
        return game.bot_player(who)
    if isinstance(who, Tree):
        return Player(name=name[:255], kind="tree", tree=to_text(who))
    return Player(name=name[:255], kind="imported")
