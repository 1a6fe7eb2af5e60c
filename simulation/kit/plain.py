"""Running a world in plain Python."""

import copy
import random
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.kit.engine import Controller, Engine, Figures, State, narrowed
from simulation.kit.moves import TREE_MOVES, Moves
from simulation.kit.python_tick import Binder, Tick, TickWriter, number
from simulation.kit.world_rules import WorldRules
from simulation.schema import Json
from simulation.trees.kernel import LOG_LENGTH, OWNER, SEED, Memory

_Tree = tuple[Binder, int] | None


class _Side(NamedTuple):
    """Both are by agent, and empty without a tree."""

    ticks: list[Tick]
    memories: list[list[float]]


class PlainEngine(Engine):
    def __init__(self, rules: WorldRules) -> None:
        super().__init__(rules)
        self._writer = TickWriter(rules)
        self._snapshot = self._writer.snapshot()

    def new_state(
        self, settings: Mapping[str, Json], seed: int, level: str | None = None, *, drawn: bool = False
    ) -> State:
        state = self.rules.world()
        vars(state).update(settings, over=False)
        vars(state).update({"scores": [0, 0]} if self.rules.players == 2 else {"score": 0})
        random.seed(seed)
        np.random.seed(narrowed(seed))
        start = getattr(state, "start_drawn", state.start) if drawn else state.start
        start(*[seed] if level is None else [seed, self.rules.read_level(level)])
        return state

    def load(self, controller: Controller) -> _Tree:
        code, size = controller
        return (self._writer.binder(code.tobytes()), size) if size else None

    def decider(self, state: State, controller: Controller, seed: int = 0, player: int = 0) -> Tick:
        """The function from the time to what `step` takes for a player. It keeps the agents' memories."""
        return self._decider(state, self.load(controller), seed, player)

    def minds(self, state: State, seed: int, trees: Sequence[_Tree]) -> list[_Side]:
        return [self._side(state, tree, seed, player, None) for player, tree in enumerate(trees)]

    def memories(self, minds: list[_Side], player: int) -> list[list[float]]:
        return minds[player].memories or [[]] * self.rules.agents

    def run(self, state: State, minds: list[_Side], moves: Moves, now: int) -> int:
        deciders = [self._listed(minds[player], player, moves, now) for player in range(self.rules.players)]
        return self._loop(state, deciders, now, now + len(moves)) - now

    def play(
        self, state: State, trees: Sequence[_Tree], seed: int, moves: Moves, watched: int, every: int
    ) -> tuple[int, Figures | None]:
        deciders = [
            self._decider(state, tree, seed, player)
            if tree
            else self._listed(_Side([], []), player, moves, 0)
            for player, tree in enumerate(trees[: self.rules.players])
        ]
        if not every:
            return self._loop(state, deciders, 0, len(moves)), None
        rows, now, loop, snapshot = [], 0, self._loop, self._snapshot
        for stop in range(every, len(moves) + 1, every):
            if (now := loop(state, deciders, now, stop)) < stop:
                break
            rows.append(snapshot(state, watched))
        return loop(state, deciders, now, len(moves)), self._table(rows)

    def score(self, state: State, player: int) -> float:
        return number(self.rules, 0, state.scores[player] if self.rules.players == 2 else state.score)

    def figures(self, state: State, player: int) -> list[float]:
        return self._numbers(self._snapshot(state, player))

    def survey(
        self, states: Sequence[State], seats: Sequence[int], controller: Controller, memory: Memory, now: int
    ) -> tuple[NDArray[np.int64], Moves]:
        bind = self._writer.binder(controller[0].tobytes(), with_status=True)
        blank, statuses, rows = memory.tolist(), [], []
        own = blank
        for state, seat in zip(states, seats, strict=True):
            own = blank.copy()
            own[LOG_LENGTH] = 0
            status, move = bind(state, seat, own, own, None)(now)
            statuses.append(status)
            rows.append(self.rules.moves.row(move))
        memory[:] = own
        return np.array(statuses, np.int64), np.array(rows, float).reshape(-1, self.rules.moves.width)

    def copy(self, state: State) -> State:
        return copy.deepcopy(state)

    def _loop(self, state: State, deciders: Sequence[Tick], start: int, stop: int) -> int:
        """Returns the time that it reached."""
        step, first, second = state.step, deciders[0], deciders[-1]
        try:
            if first is second:
                for now in range(start, stop):
                    if state.over:
                        return now
                    step(first(now))
            else:
                for now in range(start, stop):
                    if state.over:
                        return now
                    step(first(now), second(now))
        except (TypeError, ValueError) as error:
            self._writer.blame(error)
            raise
        return stop

    def _side(self, state: State, tree: _Tree, seed: int, player: int, idle: Any) -> _Side:
        if tree is None:
            return _Side([], [])
        (bind, size), first = tree, player * self.rules.agents
        memories = [[0.0] * size for _ in range(self.rules.agents)]
        for seat, memory in enumerate(memories, first):
            memory[SEED], memory[OWNER] = seed, seat + 1
        ticks = [bind(state, first + n, each, memories[n - 1], idle) for n, each in enumerate(memories)]
        return _Side(ticks, memories)

    def _decider(self, state: State, tree: _Tree, seed: int, player: int) -> Tick:
        ticks = self._side(state, tree, seed, player, self.rules.moves.resting).ticks
        return self._writer.together(ticks) if self.rules.is_squad else ticks[0]

    def _listed(self, side: _Side, player: int, moves: Moves, start: int) -> Tick:
        agents, move_set, is_squad = self.rules.agents, self.rules.moves, self.rules.is_squad
        own = moves[:, player * agents : (player + 1) * agents]

        def decide(now: int) -> Any:
            rows = own[now - start].tolist()
            for agent, tick in enumerate(side.ticks):
                move = tick(now)
                if rows[agent][0] == TREE_MOVES:
                    own[now - start, agent] = rows[agent] = move_set.row(move)
            return [move_set.move(row) for row in rows] if is_squad else move_set.move(rows[0])

        return decide

    def _table(self, rows: list[tuple[Any, ...]]) -> Figures:
        try:
            table = np.array(rows, float).reshape(-1, len(self.rules.figures))
            if len(table) == len(rows) and not np.isnan(table).any():  # None becomes NaN.
                return table
        except (TypeError, ValueError):
            pass
        return np.array([self._numbers(row) for row in rows])

    def _numbers(self, values: Sequence[Any]) -> list[float]:
        return [number(self.rules, figure, value) for figure, value in enumerate(values)]
