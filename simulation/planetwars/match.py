"""One game in progress, played a turn at a time, with its fleets listed for the frames."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from simulation.errors import InputError
from simulation.game import SCENARIO
from simulation.match import Match, Seat
from simulation.planetwars.engine_state import EngineState
from simulation.planetwars.footage import (
    FORFEIT,
    SEND,
    TALLIES,
    Fleet,
    PlanetWarsFootage,
    Position,
    Turn,
    frame_of,
)
from simulation.planetwars.kernels.engine import CHOOSE, RESOLVE, START, Records
from simulation.planetwars.kernels.state import NEVER, NO_BOT
from simulation.planetwars.orders import feasible
from simulation.recording import Action, Result
from simulation.schema import Json
from simulation.trees import Program
from simulation.trees.kernel import LOG_LENGTH, Memory
from simulation.trees.program import LOG_ENTRY

MAX_FLEETS = 10_000
"""In flight at once, in a game that is recorded or shown."""
_PLAYERS = (1, 2)
_ORDER_FIELDS = ("source", "target", "ships")


class PlanetWarsMatch(Match):
    def __init__(
        self, boards: Records, turn_limit: int, seed: int, map_index: int, seats: Sequence[Seat]
    ) -> None:
        self._seats, self._map_index = seats, map_index
        self._scenario = np.array([(seed, 0, 1)], SCENARIO)
        self._engine = EngineState.of(boards[[map_index]], turn_limit, seats)
        self._engine.run(self._scenario, START)
        self._game = self._engine.state[0]
        self._planets = int(self._game["board"]["planets"])
        self.trips: list[list[int]] = self._game["board"]["trip"].tolist()
        self.position = self._position([])
        self._listed: dict[tuple[int, int], list[Action]] = defaultdict(list)
        for player, seat in enumerate(seats, start=1):
            for action in seat.actions or ():
                self.post(player, action)

    @property
    def over(self) -> bool:
        return bool(self._game["over"])

    def result(self) -> Result:
        winner = self._game["winner"].item() if self.over else None
        return Result(ticks=self.position.turn, winner=winner)

    def score(self, player: int) -> float:
        return float(self._engine.sides["score"][player - 1])

    def checks(self) -> Mapping[str, int]:
        names = {"planet count": "count", "ships on planets": "landed", "ships in flight": "flying"}
        return {
            f"player {n}'s {name}": int(self._game[key][n]) for n in _PLAYERS for name, key in names.items()
        }

    def frame(self) -> Json:
        return frame_of(self.position, self._map_index)

    def legal_actions(self, player: int) -> list[Action]:
        """Any number of a planet's ships may be sent. This lists half and all of them."""
        turn, owners, garrisons, _ = self.position
        return [
            Action(turn, SEND, (source, target, ships))
            for source, garrison in enumerate(garrisons)
            if owners[source] == player and not self.over
            for target in range(self._planets)
            for ships in sorted({garrison // 2, garrison} - {0})
            if target != source
        ]

    def post(self, player: int, action: Action) -> None:
        self._listed[player, action.tick].append(action)

    def set_dice(self, player: int, value: int) -> None:
        """Start a player's generator from `value`, as the reference games do."""
        side = self._engine.sides[player - 1]
        side["dice"]["value"] = side["bot_dice"]["value"] = value

    def advance(self, ticks: int) -> PlanetWarsFootage:
        turns: list[Turn] = []
        while len(turns) < ticks and not self.over:
            turns.append(self.play_turn([self._listed.get((n, self.position.turn), []) for n in _PLAYERS]))
        return PlanetWarsFootage(self._map_index, [each.memory_size for each in self._engine.programs], turns)

    def play_turn(self, listed: Sequence[Sequence[Action]]) -> Turn:
        """`listed` has each player's actions, which count only for a seat that follows a list."""
        before, engine = self.position, self._engine
        given = [
            None if seat.actions is None else feasible(actions, player, before, strict=seat.strict)
            for player, seat, actions in zip(_PLAYERS, self._seats, listed, strict=True)
        ]
        engine.run(self._scenario, CHOOSE)
        actions = [
            self._orders(engine, n) if each is None else self._give(n, each)
            for n, each in enumerate(given, 1)
        ]
        fleets = self._fleets_after(actions)
        engine.run(self._scenario, RESOLVE)
        self.position = self._position(fleets)
        tallies = [[int(self._game[name][player]) for name in TALLIES] for player in _PLAYERS]
        return Turn(
            before, self.position, actions, tallies, list(map(_cut, engine.programs, engine.memories))
        )

    def consult(self, player: int, program: Program, memory: Memory) -> list[Action]:
        """Each planet starts from a fresh memory, since one `memory` cannot stand for them all."""
        memories = [np.zeros((self._planets, program.memory_size)) for _ in _PLAYERS]
        sides = self._engine.sides.copy()
        sides["bot"], sides["last_ticked"], sides["forecast_turn"] = NO_BOT, NEVER, NEVER
        trial = replace(
            self._engine,
            state=self._engine.state.copy(),
            sides=sides,
            programs=[program] * 2,
            memories=memories,
        )
        trial.run(self._scenario, CHOOSE)
        return [] if self.over else self._orders(trial, player)

    def save(self) -> bytes:
        fleets = np.array([len(self.position.fleets), *np.ravel(self.position.fleets)], np.int64)
        return fleets.tobytes() + self._engine.save()

    def restore(self, saved: bytes) -> None:
        count = int(np.frombuffer(saved, np.int64, 1)[0])
        numbers = np.frombuffer(saved, np.int64, 1 + count * len(Fleet._fields))
        self._engine.restore(saved[numbers.nbytes :])
        self.position = self._position(
            [Fleet(*row) for row in numbers[1:].reshape(-1, len(Fleet._fields)).tolist()]
        )

    def _position(self, fleets: list[Fleet]) -> Position:
        owners, ships = (self._game[name][: self._planets].tolist() for name in ("owner", "ships"))
        return Position(int(self._game["turn"]), owners, ships, fleets)

    def _orders(self, engine: EngineState, player: int) -> list[Action]:
        orders = engine.sides[player - 1]["orders"]
        columns = (orders[name][: orders["count"]].tolist() for name in _ORDER_FIELDS)
        return [Action(self.position.turn, SEND, order) for order in zip(*columns, strict=True)]

    def _give(self, player: int, actions: list[Action]) -> list[Action]:
        side = self._engine.sides[player - 1]
        sent = [action.args for action in actions if action.name == SEND]
        side["forfeits"], side["orders"]["count"] = len(sent) < len(actions), len(sent)
        for name, column in zip(_ORDER_FIELDS, zip(*sent, strict=True), strict=False):
            side["orders"][name][: len(sent)] = column
        return actions

    def _fleets_after(self, actions: Sequence[list[Action]]) -> list[Fleet]:
        turn, fleets = self.position.turn, list(self.position.fleets)
        for player, given in enumerate(actions, start=1):
            for source, target, ships in (map(int, each.args) for each in given if each.name == SEND):
                trip = self.trips[source][target]
                fleets.append(Fleet(player, ships, source, target, trip, turn + trip))
            if any(each.name == FORFEIT for each in given):
                fleets = [fleet for fleet in fleets if fleet.owner != player]
        fleets = [fleet for fleet in fleets if fleet.landing > turn + 1]
        if len(fleets) > MAX_FLEETS:
            cause = f"{len(fleets):,} fleets are in flight, over the limit of {MAX_FLEETS:,}"
            raise InputError(cause, field=f"tick {turn}")
        return fleets


def _cut(program: Program, memories: Memory) -> Memory:
    if not memories.size:
        return memories
    return memories[:, : program.log_start + LOG_ENTRY * int(memories[:, LOG_LENGTH].max())].copy()
