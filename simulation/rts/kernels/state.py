"""The rule values, the map and the state of one game, as records that kernels read and change in place."""

import numpy as np

from simulation.chance import STREAM

ROUNDS_PER_SECOND = 10
ROUNDS_PER_SNAPSHOT = 5
STRIDE = 32
"""A cell's number is row * STRIDE + column, whatever the map's width."""
CELLS = STRIDE * STRIDE
NOWHERE = -1
MISSING = -1
NEVER = 2**30
STIRRED = 0
"""As `next_due`: something has happened that any unit may have to answer."""
FAR = 255
"""The distance to a disabled cell."""
DIRECTIONS = 6
NEARBY_CELLS = 64
MAX_UNITS = MAX_BUILDINGS = 32
MAX_LEVEL = 3
PATH_STEPS = 24
"""A unit remembers this much of its path, and then plans again."""

UNIT_TYPES = ("peasant", "knight", "archer")
PEASANT, KNIGHT, ARCHER = range(3)
BUILDING_TYPES = ("castle", "farm", "barracks", "tower")
CASTLE, FARM, BARRACKS, TOWER = range(4)
UNIT_KINDS, BUILDING_KINDS = len(UNIT_TYPES), len(BUILDING_TYPES)
ANY_TYPE = -1

UNIT_STATES = ("idle", "moving", "charging", "fighting", "besieging")
IDLE, MOVING, CHARGING, FIGHTING, BESIEGING = range(5)
BUILDING_STATES = ("idle", "constructing", "upgrading", "repairing", "settling")
CONSTRUCTING, UPGRADING, REPAIRING, SETTLING = range(1, 5)

ACTIONS = ("move", "spawn", "settle", "upgrade", "repair")
MOVE, SPAWN, SETTLE, UPGRADE, REPAIR = range(5)
NO_ACTION = -1
WHOLE = 100
"""Shares are in percent."""

# The bits of a side's `happened`. Bit t says that it lost a building of type t.
CASTLE_FINISHED, BATTLE_BEGAN = 1 << BUILDING_KINDS, 2 << BUILDING_KINDS


def _numbers(names: str) -> list[tuple[str, type[np.int32]]]:
    return [(name, np.int32) for name in names.split()]


UNIT_RULES = np.dtype(_numbers("price health damage pace training level"), align=True)
BUILDING_RULES = np.dtype(_numbers("price health seconds income territory"), align=True)
RULES = np.dtype(
    [
        *_numbers("tick_limit starting_gold counter_bonus tower_damage tower_range barracks_capacity"),
        *_numbers("castle_support repair_price repair_seconds alarm_seconds"),
        ("units", UNIT_RULES, UNIT_KINDS),
        ("buildings", BUILDING_RULES, BUILDING_KINDS),
    ],
    align=True,
)

BOARD = np.dtype(
    [
        *_numbers("cell_count cell_end"),
        ("start", np.int32, 2),
        ("enabled", np.uint8, CELLS),
        # Green's lists are red's turned half round, so that ties break alike for both.
        ("cells", np.int16, (2, CELLS)),
        ("neighbours", np.int16, (2, CELLS, DIRECTIONS)),  # The cell itself where there is no way.
        ("nearby", np.int16, (2, CELLS, NEARBY_CELLS)),  # Nearest first, from the cell itself.
        ("distance", np.uint8, (CELLS, CELLS)),
    ],
    align=True,
)

ORDER = np.dtype(
    [
        *_numbers("round side action entity type amount cell new_id"),
        # What the rules made of it: the entity's place in its list, and for a refusal the figures behind it.
        *_numbers("slot price refusal needs has"),
    ],
    align=True,
)
"""An action in numbers. `amount` is a quantity or a share, and a `new_id` of 0 asks for the next id."""

UNIT = np.dtype(
    [
        *_numbers("id type cell quantity health state destination"),
        *_numbers("target"),  # The cell that it is stepping into or striking at.
        *_numbers("due"),  # The round in which that step ends.
        *_numbers("provoked_from charging_at path_at path_length"),
        ("path", np.int16, PATH_STEPS),
    ],
    align=True,
)
BUILDING = np.dtype(
    [
        *_numbers("id type cell level health cost state busy_until mending alarm_until target"),
        ("training", np.int32, UNIT_KINDS),
    ],
    align=True,
)
SIDE = np.dtype(
    [
        *_numbers("number next_id unit_count building_count castle_levels happened"),
        ("gold", np.int64),
        ("invested", np.int64),  # What its standing buildings cost, with their upgrades.
        ("soldiers", np.int32, UNIT_KINDS),
        ("built", np.int32, BUILDING_KINDS),
        ("units", UNIT, MAX_UNITS),  # Both lists are oldest first.
        ("buildings", BUILDING, MAX_BUILDINGS),
    ],
    align=True,
)

MIND = np.dtype(
    [
        ("draft", ORDER),  # What a service has prepared.
        ("issued", ORDER),
        ("attackers", np.int64),  # A bit for each unit.
        ("defenders", np.int64),
        ("stream", STREAM),
        ("ready_at", np.int64),  # For a scripted player.
    ],
    align=True,
)
"""What a player works with while it chooses."""

_VISIBLE = [
    ("time", np.int64),
    *_numbers("map over winner initiative"),
    ("sides", SIDE, 2),
    ("territory", np.uint8, CELLS),  # 0, or the player who may build there.
]
SNAPSHOT = np.dtype(_VISIBLE, align=True)
"""The start of a STATE: the part that a snapshot keeps."""

STATE = np.dtype(
    [
        *_VISIBLE,
        ("seed", np.int64),
        ("next_due", np.int64),  # Units have nothing new to do before this round.
        ("calm_from", np.int64),
        ("rules", RULES),
        ("minds", MIND, 2),
        ("stream", STREAM),
        # By side and cell.
        ("present", np.uint8, (2, CELLS)),  # How many units stand there.
        ("site", np.uint8, (2, CELLS)),  # Whether a building does.
        ("claim", np.uint8, (2, CELLS)),  # How deep in its reach the cell lies.
        ("guarded", np.uint8, (2, CELLS)),  # Whether a tower covers it.
        ("detour", np.uint8, CELLS),
        ("queue", np.int16, CELLS),
    ],
    align=True,
)
