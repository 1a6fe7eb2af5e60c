"""One game of the RTS in progress, with its Action Time-Lists."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple
from zlib import crc32

import numpy as np

from simulation.errors import InputError
from simulation.game import SCENARIO
from simulation.match import WORLD, Match
from simulation.recording import Action, Result
from simulation.rts.actions import PERCENTS, Orders, pack, time_list, unpack
from simulation.rts.engine import Buffers, Controller, Engine
from simulation.rts.footage import RtsFootage, frames_of
from simulation.rts.kernels.engine import Records, judge_all
from simulation.rts.kernels.state import (
    BARRACKS,
    BUILDING_KINDS,
    CASTLE,
    MOVE,
    ORDER,
    REPAIR,
    SETTLE,
    SNAPSHOT,
    SPAWN,
    STATE,
    UPGRADE,
)
from simulation.rts.refusals import COLOURS, InfeasibleActionError, reason
from simulation.schema import Json
from simulation.trees import Program
from simulation.trees.kernel import OWNER, SEED, Memory


class Quote(NamedTuple):
    """What an action would cost now, and why it is infeasible if it is."""

    price: int
    refusal: str | None


class RtsMatch(Match):
    def __init__(
        self, rules: Records, boards: Records, seed: int, map_index: int, controllers: Sequence[Controller]
    ):
        self._rules = rules
        self._board = boards[map_index]
        self._scenario = np.array([(seed, map_index, 1)], SCENARIO)
        self._engine = Engine(rules, boards, controllers)
        self._engine.play(self._scenario, 0, Buffers(), fresh=True)

    @property
    def over(self) -> bool:
        return bool(self._state["over"])

    def result(self) -> Result:
        return Result(ticks=self._time, winner=self._state["winner"].item() if self.over else None)

    def checks(self) -> Mapping[str, int]:
        checks = {}
        for colour, side in zip(COLOURS, self._state["sides"], strict=True):
            entities = side["units"][: side["unit_count"]], side["buildings"][: side["building_count"]]
            placed = [each[["id", "cell", "health"]].tolist() for each in entities]
            checks[f"{colour}'s gold"] = int(side["gold"])
            checks[f"{colour}'s number of soldiers"] = int(side["soldiers"].sum())
            checks[f"{colour}'s number of buildings"] = int(side["building_count"])
            checks[f"the checksum of {colour}'s ids, cells and health"] = crc32(repr(placed).encode())
        return checks

    def frame(self) -> Json:
        snapshot = np.frombuffer(self._engine.state.tobytes(), SNAPSHOT, count=1)
        return frames_of(snapshot, self._rules, self._board["cell_end"])[0]

    def legal_actions(self, player: int) -> list[Action]:
        """Every feasible action, each with the id that it would give to what it creates."""
        if self.over or player == WORLD:
            return []
        side = self._state["sides"][player - 1]
        candidates = np.array(list(self._candidates(side, player)), np.int32).reshape(-1, 5)
        orders = np.zeros(len(candidates), ORDER)
        for field, column in zip(("action", "entity", "type", "amount", "cell"), candidates.T, strict=True):
            orders[field] = column
        creates = np.isin(orders["action"], (SPAWN, SETTLE)) | np.isin(orders["amount"], PERCENTS[:-1])
        orders["round"], orders["new_id"] = self._time, creates * side["next_id"]
        return unpack(orders[self._judged(player, orders)["refusal"] == 0])

    def quotes(self, player: int, actions: Sequence[Action]) -> list[Quote]:
        """For each action, as if it alone were given now."""
        orders = self._judged(player, pack(actions))
        return [Quote(int(each["price"]), reason(each) if each["refusal"] else None) for each in orders]

    def sites(self, player: int) -> list[int]:
        """The cells where the player has the room to settle."""
        own = (self._state["territory"] == player) & (self._board["enabled"] != 0)
        return np.flatnonzero(own & ~self._state["site"].any(axis=0)).tolist()

    def post(self, player: int, action: Action) -> None:
        if player == WORLD or not self._engine.seats[player - 1]["listed"]:
            raise InputError("only a player that follows a list of actions can be given one")
        lists = self._engine.lists
        lists[player - 1] = time_list(np.concatenate([lists[player - 1][:-1], pack([action])]))

    def advance(self, ticks: int) -> RtsFootage:
        return self._advance(self._engine, ticks)

    def consult(self, player: int, program: Program, memory: Memory) -> list[Action]:
        controllers = [
            Controller(program) if n == player else Controller(orders=time_list(pack([]))) for n in (1, 2)
        ]
        trial = Engine(self._rules, self._engine.boards, controllers)
        trial.state[:] = self._engine.state
        trial.state["minds"]["ready_at"] = 0
        trial.memories[player - 1] = memory
        memory[SEED], memory[OWNER] = self._state["seed"], player
        return self._advance(trial, 1).actions(player)

    def save(self) -> bytes:
        return b"".join(each.tobytes() for each in (self._engine.state, *self._engine.memories))

    def restore(self, saved: bytes) -> None:
        self._engine.state = np.frombuffer(bytearray(saved), STATE, count=1)
        memories = np.frombuffer(saved, offset=STATE.itemsize).copy()
        self._engine.memories = np.split(memories, [len(self._engine.memories[0])])

    def take_up(self, saved: bytes) -> None:
        self.restore(saved)
        self._engine.state["minds"]["ready_at"] = 0

    @property
    def _state(self) -> np.void:
        state: np.void = self._engine.state[0]
        return state

    @property
    def _time(self) -> int:
        return int(self._state["time"])

    def _judged(self, player: int, orders: Orders) -> Orders:
        orders["side"] = player - 1
        judge_all(self._engine.state, self._engine.boards, orders)
        return orders

    def _candidates(self, side: np.void, player: int) -> Iterator[tuple[int, ...]]:
        """As action, entity, type, amount and cell. The rules then say which are feasible."""
        cells = np.flatnonzero(self._board["enabled"]).tolist()
        territory = np.flatnonzero(self._state["territory"] == player).tolist()
        yield from product([MOVE], side["units"]["id"][: side["unit_count"]].tolist(), [0], PERCENTS, cells)
        for building in side["buildings"][: side["building_count"]]:
            entity = [int(building["id"])]
            yield from product((UPGRADE, REPAIR), entity, [0], [0], [0])
            if building["type"] == CASTLE:
                yield from product([SETTLE], entity, range(BUILDING_KINDS), [0], territory)
            elif building["type"] == BARRACKS:
                for kind, trained in enumerate(building["training"] // self._rules["units"]["training"]):
                    yield from product([SPAWN], entity, [kind], range(1, trained + 1), [0])

    def _advance(self, engine: Engine, ticks: int) -> RtsFootage:
        now = self._time
        ticks = max(0, min(ticks, int(self._rules["tick_limit"]) - now))
        spans = [np.searchsorted(orders["round"], (now, now + ticks)) for orders in engine.lists]
        engine.seats["cursor"] = [first for first, _ in spans]
        buffers = Buffers(
            log=np.empty(2 * ticks + sum(end - first for first, end in spans), ORDER),
            snapshots=np.empty((ticks, SNAPSHOT.itemsize // np.uint64().itemsize), np.uint64),
            memories=np.empty((2, ticks, max(map(len, engine.memories)))),
        )
        played = int(engine.play(self._scenario, now + ticks, buffers, fresh=False)["ticks"][0]) - now
        log = buffers.log[: engine.control["logged"][0]]
        if engine.control["failed"][0]:
            raise InfeasibleActionError(log[-1], int(engine.seats["cursor"][log[-1]["side"]]) - 1)
        memories = [
            buffers.memories[seat, :played, : len(memory)] for seat, memory in enumerate(engine.memories)
        ]
        snapshots = buffers.snapshots.view(SNAPSHOT)[:played, 0]
        return RtsFootage(self._rules, self._board["cell_end"], snapshots, memories, log)
