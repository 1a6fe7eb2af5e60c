"""Frames, features, actions and events, read off snapshots."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simulation.match import Event, Footage
from simulation.recording import Action
from simulation.rts.actions import Orders, unpack
from simulation.rts.kernels.engine import Records
from simulation.rts.kernels.state import (
    BATTLE_BEGAN,
    BUILDING_TYPES,
    CASTLE,
    CASTLE_FINISHED,
    IDLE,
    NEVER,
    WHOLE,
)
from simulation.rts.refusals import COLOURS, reason
from simulation.schema import Json
from simulation.trees.kernel import Memory

UNIT_FIELDS = ("id", "type", "cell", "quantity", "health", "state", "target", "progress", "destination")
BUILDING_FIELDS = (
    *("id", "type", "cell", "level", "health", "full_health", "state", "rounds_left", "under_attack"),
    *("target", "peasants", "knights", "archers"),
)


def resources_of(sides: Records, rules: Records) -> NDArray[np.int64]:
    return np.asarray(
        sides["gold"] + sides["invested"] + sides["soldiers"] @ rules["units"]["price"].astype(int)
    )


def frames_of(snapshots: Records, rules: Records, cell_end: int) -> list[Json]:
    players = [_player_frames(snapshots["sides"][:, side], snapshots["time"], rules) for side in range(2)]
    territories = snapshots["territory"][:, :cell_end] + ord("0")
    return [
        {
            "map": map_index,
            "round": time,
            "winner": winner if over else None,
            "territory": territory.tobytes().decode(),
            "players": both,
        }
        for (map_index, time, winner, over), territory, *both in zip(
            snapshots[["map", "time", "winner", "over"]].tolist(), territories, *players, strict=True
        )
    ]


def _player_frames(sides: Records, times: NDArray[np.int64], rules: Records) -> list[Json]:
    units = _unit_values(sides["units"][:, : sides["unit_count"].max(initial=0)], times[:, None], rules)
    buildings = sides["buildings"][:, : sides["building_count"].max(initial=0)]
    building_values = _building_values(buildings, times[:, None], rules)
    counts = sides[["gold", "unit_count", "building_count"]].tolist()
    worth = resources_of(sides, rules).tolist()
    return [
        {
            "gold": gold,
            "resources": worth[n],
            "units": units[n, :unit_count].tolist(),
            "buildings": building_values[n, :building_count].tolist(),
        }
        for n, (gold, unit_count, building_count) in enumerate(counts)
    ]


def _unit_values(units: Records, times: NDArray[np.int64], rules: Records) -> NDArray[np.int64]:
    pace = rules["units"]["pace"][units["type"]]
    progress = np.where(units["due"] == NEVER, 0, WHOLE - (units["due"] - times) * WHOLE // pace)
    return np.stack([progress if name == "progress" else units[name] for name in UNIT_FIELDS], axis=2)


def _building_values(buildings: Records, times: NDArray[np.int64], rules: Records) -> NDArray[np.int64]:
    trained = buildings["training"] // rules["units"]["training"]
    derived = {
        "full_health": rules["buildings"]["health"][buildings["type"]] * buildings["level"],
        "rounds_left": np.where(buildings["state"] == IDLE, 0, buildings["busy_until"] - times),
        "under_attack": times < buildings["alarm_until"],
        **dict(zip(BUILDING_FIELDS[-3:], np.moveaxis(trained, 2, 0), strict=True)),
    }
    return np.stack(
        [derived[name] if name in derived else buildings[name] for name in BUILDING_FIELDS], axis=2
    )


@dataclass
class RtsFootage(Footage):
    rules: Records
    cell_end: int
    snapshots: Records
    tree_memories: list[Memory]
    log: Orders
    """Every order that was tried, the refused ones too."""

    def frames(self) -> list[Json]:
        return frames_of(self.snapshots, self.rules, self.cell_end)

    def features(self, player: int) -> NDArray[np.float64]:
        side = self.snapshots["sides"][:, player - 1]
        totals = side["gold"], side["soldiers"].sum(axis=1), side["building_count"]
        return np.column_stack([*totals, side["soldiers"], side["built"]]).astype(np.float64)

    def memories(self, player: int, agent: int = 0) -> Memory:
        return self.tree_memories[player - 1]

    def actions(self, player: int) -> list[Action]:
        return unpack(self.log[(self.log["side"] == player - 1) & (self.log["refusal"] == 0)])

    def skipped(self, player: int) -> list[tuple[Action, str]]:
        """The infeasible actions that a tolerant seat left out, each with the reason."""
        refused = self.log[(self.log["side"] == player - 1) & (self.log["refusal"] != 0)]
        return list(zip(unpack(refused), map(reason, refused), strict=True))

    def events(self) -> list[Event]:
        times, happened = self.snapshots["time"], self.snapshots["sides"]["happened"]
        moments = [
            (CASTLE_FINISHED, "castle_built", "{} finished a castle"),
            *((1 << n, "building_lost", f"{{}} lost a {name}") for n, name in enumerate(BUILDING_TYPES)),
        ]
        events = [
            Event(int(times[n]), kind, label.format(COLOURS[side].title()))
            for bit, kind, label in moments
            for n, side in np.argwhere(happened & bit)
        ]
        battles = times[(happened & BATTLE_BEGAN).any(axis=1)]
        events += [Event(time, "battle", "A battle began") for time in battles.tolist()]
        return sorted(events) + [_ending(last) for last in self.snapshots[-1:] if last["over"]]


def _ending(last: np.void) -> Event:
    how = "on resources" if last["sides"]["built"][:, CASTLE].all() else "by destruction"
    label = f"{COLOURS[last['winner'] - 1].title()} won {how}" if last["winner"] else "A draw"
    return Event(int(last["time"]), "game_over", label)
