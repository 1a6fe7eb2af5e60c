"""What a tree did in a replay: its steps and its blackboard, and the ticks on which a node ran."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.recorder import CHUNK_TICKS
from simulation.replay import Replay
from simulation.trees.kernel import LOG_LENGTH, STATUS_NAMES, Memory
from simulation.trees.model import Scalar
from simulation.trees.program import LOG_ENTRY

Sought = Literal["runs", "changes"]


class Change(NamedTuple):
    """A key's new value. `step` counts the tick's visits up to it, so the game's own changes have 0."""

    step: int
    key: int
    value: Scalar


@dataclass(frozen=True)
class Stretch:
    """Consecutive ticks of one tree. Trees repeat themselves, so each distinct tick is listed once."""

    routes: list[list[int]]
    """A tick's visits in the order in which they ended, each as node * 3 + status."""
    route_before: int
    board_before: list[Scalar]
    """With `route_before`, what the tick before the first left."""
    route_of_tick: list[int]
    changes: list[list[Change]]


@dataclass
class _Track:
    """A Stretch in the making, so that no memories need be kept. Route 0 is that of the tick before."""

    before: list[Scalar] = field(default_factory=list)
    board: list[Scalar] = field(default_factory=list)
    routes: dict[tuple[int, ...], int] = field(default_factory=dict)
    route_of_tick: list[int] = field(default_factory=list)
    changes: list[list[Change]] = field(default_factory=list)

    def begin(self, board: list[Scalar], route: tuple[int, ...]) -> None:
        self.before, self.board, self.routes, self.route_of_tick = board, list(board), {route: 0}, [0]

    def add(self, route: tuple[int, ...], changes: list[Change]) -> None:
        self.route_of_tick.append(self.routes.setdefault(route, len(self.routes)))
        self.changes.append(changes)


class Trace:
    """One player's tree through a replay. It sees every frame but the last."""

    def __init__(self, replay: Replay, player: int) -> None:
        self._replay, self._player = replay, player
        self._program = replay.programs[player]
        self.keys = list(self._program.keys.values())
        """The game's, then the tree's."""
        self.game_keys = len(replay.game.seated(player).vocabulary.keys)
        self._can_write = len(self.keys) > self.game_keys or any(
            key.output or key.shared for key in self.keys
        )
        self._key_numbers = {key.name: number for number, key in enumerate(self.keys)}

    def stretches(self, start: int, stop: int) -> dict[int, Stretch]:
        """For each agent, the frames from `start` up to `stop`, as far as the game has them."""
        tracks = {agent: _Track() for agent in self._replay.agents[self._player]}
        for footage, part in self._replay.footage(start - 1, stop):
            for agent, track in tracks.items():
                self._extend(track, footage.memories(self._player, agent)[part], from_start=not start)
        return {agent: self._stretch(track, stop) for agent, track in tracks.items()}

    def _extend(self, track: _Track, memories: Memory, *, from_start: bool) -> None:
        routes = self._routes(memories)
        if not track.route_of_tick and from_start:
            track.begin(self._opening_board(memories), ())
        elif not track.route_of_tick:
            track.begin(self._board(memories[0]), routes.pop(0))
            memories = memories[1:]
        for route, memory in zip(routes, memories, strict=True):
            track.add(route, self._apply(memory, track.board))

    def _stretch(self, track: _Track, stop: int) -> Stretch:
        if stop > self._replay.ticks:
            track.add((), [])
        before, *route_of_tick = track.route_of_tick
        return Stretch(list(map(list, track.routes)), before, track.before, route_of_tick, track.changes)

    def find(
        self, node: int, sought: Sought, tick: int, *, backwards: bool = False, agent: int = 0
    ) -> int | None:
        """The nearest tick beyond `tick` on which `node` runs, or ends otherwise than on the tick before.

        Starting or ceasing to run counts as a change.
        """
        here = tick - tick % CHUNK_TICKS
        starts = range(here, -1, -CHUNK_TICKS) if backwards else range(here, self._replay.ticks, CHUNK_TICKS)
        known: dict[int, NDArray[np.int64]] = {-CHUNK_TICKS: np.zeros(1, np.int64)}
        for start in starts:
            for needed in {start, start - CHUNK_TICKS} - known.keys():
                known[needed] = self._endings(node, needed, agent)
            endings = known[start]
            if sought == "changes":
                endings = np.diff(endings, prepend=known[start - CHUNK_TICKS][-1])
            hits = start + np.flatnonzero(endings)
            hits = hits[hits < tick][::-1] if backwards else hits[hits > tick]
            if len(hits):
                return int(hits[0])
        return None

    def _endings(self, node: int, start: int, agent: int) -> NDArray[np.int64]:
        """For each tick of a chunk, a bit for each status that the node ended with."""
        pieces = [np.zeros(0, np.int64)]
        for footage, _ in self._replay.footage(start, start + CHUNK_TICKS):
            memories = footage.memories(self._player, agent)
            endings = np.zeros(len(memories), np.int64)
            # Read from the trace itself: tabling every visit of a large tree would take far longer.
            entries = memories[:, self._program.log_start :: LOG_ENTRY] - node * len(STATUS_NAMES)
            ticks, places = np.divmod(
                np.flatnonzero((entries >= 0) & (entries < len(STATUS_NAMES))), entries.shape[1]
            )
            fresh = places < memories[ticks, LOG_LENGTH]
            np.bitwise_or.at(endings, ticks[fresh], 1 << entries[ticks, places][fresh].astype(np.int64))
            pieces.append(endings)
        return np.concatenate(pieces)

    def _routes(self, memories: Memory) -> list[tuple[int, ...]]:
        ticks, nodes, statuses = self._program.visit_table(memories).T
        ends = np.searchsorted(ticks, np.arange(len(memories)), side="right")
        return [tuple(part.tolist()) for part in np.split(nodes * len(STATUS_NAMES) + statuses, ends)[:-1]]

    def _board(self, memory: Memory) -> list[Scalar]:
        return list(self._program.blackboard(memory).values())

    def _opening_board(self, memories: Memory) -> list[Scalar]:
        """The game's keys as the first tick finds them, and the tree's at their defaults."""
        memory = memories[0].copy()
        for slot, key in list(self._program.keys.items())[self.game_keys :]:
            memory[slot] = float(key.default)
        return self._board(memory)

    def _apply(self, memory: Memory, board: list[Scalar]) -> list[Change]:
        """Bring `board` through the tick that left `memory`, and list what changed."""
        writes = self._program.writes(memory) if self._can_write else []
        # The rest are the game's, or were reset because the agent started afresh.
        written = {self._key_numbers[write.key] for write in writes}
        given = [Change(0, key, value) for key, value in enumerate(self._board(memory)) if key not in written]
        changes = []
        for change in given + [Change(at + 1, self._key_numbers[name], value) for at, name, value in writes]:
            if board[change.key] != change.value:
                board[change.key] = change.value
                changes.append(change)
        return changes
