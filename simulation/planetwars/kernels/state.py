"""A map, a game and a player's side of it, as records that kernels change in place.

Fleets are not listed. A game keeps only their totals by turn of landing, so their number costs nothing.
"""

import numpy as np

MAX_PLANETS = 64
MAX_TRIP = 127
MAX_ORDERS = 1_024
"""Of one player in one turn."""
ORDERS_PER_PLANET = 4
"""The most that a tree gives from one planet in one turn."""

NOWHERE = NEVER = -1
NEUTRAL = 0
OWNERS = 3
# A group of planets is an owner's, or all that are not a player's: NOT_OF + player.
NOT_OF, GROUPS = 2, 5

BOARD = np.dtype(
    [
        ("planets", np.int64),
        ("calendar_mask", np.int64),  # A power of two above the longest trip, less one.
        ("total_growth", np.int64),
        ("x", np.float64, MAX_PLANETS),
        ("y", np.float64, MAX_PLANETS),
        ("owner", np.int32, MAX_PLANETS),
        ("ships", np.int32, MAX_PLANETS),
        ("growth", np.int32, MAX_PLANETS),
        ("central_planets", np.int64),
        ("trip", np.int8, (MAX_PLANETS, MAX_PLANETS)),
        ("by_trip", np.uint8, (MAX_PLANETS, MAX_PLANETS)),  # From each planet: all planets, nearest first.
    ],
    align=True,
)

GAME = np.dtype(
    [
        ("turn", np.int64),  # How many have been played.
        ("turn_limit", np.int64),
        ("over", np.bool_),
        ("winner", np.int64),
        ("owner", np.int32, MAX_PLANETS),
        ("ships", np.int32, MAX_PLANETS),
        # These change only when a planet changes hands.
        ("income", np.int32, MAX_PLANETS),
        ("members", np.uint8, (GROUPS, MAX_PLANETS)),
        ("count", np.int64, GROUPS),
        ("production", np.int64, OWNERS),
        ("wealthiest", np.int64, OWNERS),
        # By owner.
        ("landed", np.int64, OWNERS),
        ("flying", np.int64, OWNERS),
        ("fleets", np.int64, OWNERS),
        ("produced", np.int64, OWNERS),
        ("last_landing", np.int32, (OWNERS, MAX_PLANETS)),
        ("board", BOARD),
        # The calendar: by turn of landing, wrapped round by the board's mask.
        ("fleets_due", np.int32, (MAX_TRIP + 1, OWNERS)),
        ("ships_due", np.int32, (MAX_TRIP + 1, OWNERS, MAX_PLANETS)),
        # For each source, a stack of the fleets that are or will be its newest in flight.
        ("launches", np.int32, (OWNERS, MAX_PLANETS)),
        ("launch_landing", np.int32, (MAX_TRIP + 1, OWNERS, MAX_PLANETS)),
        ("launch_ships", np.int32, (MAX_TRIP + 1, OWNERS, MAX_PLANETS)),
    ],
    align=True,
)

ORDERS = np.dtype(
    [
        ("count", np.int64),
        ("source", np.int32, MAX_ORDERS),
        ("target", np.int32, MAX_ORDERS),
        ("ships", np.int32, MAX_ORDERS),
    ],
    align=True,
)
DICE = np.dtype([("value", np.int64)], align=True)
NO_BOT, LISTED = -1, -2
SENT = np.dtype([("ships", np.int64, OWNERS), ("fleets", np.int64), ("first_attack", np.int64)], align=True)
"""A side's fleets so far, with their ships by the target's owner."""

HORIZON = 32
"""The turns that the planning leaves look at, the present one included."""
_BY_TURN = (
    "ours_due",
    "theirs_due",
    "leaving",
    "holder",
    "garrison",
    "spare",
    "reach",
    "balance",
    "kept_balance",
)
OUTLOOK = np.dtype(
    [
        ("is_current", np.bool_),
        ("orders_seen", np.int64),
        # By planet and turns from now. `spare` can have left by then, and the enemy's is negative.
        *((name, np.int32, (MAX_PLANETS, HORIZON)) for name in _BY_TURN),
        ("change", np.int32, HORIZON),
        # How it is valued.
        ("is_weighed", np.bool_),
        *((name, np.float64) for name in ("caution", "payback", "worth")),
        # The target being looked at, and the move being drafted.
        *((name, np.int32, HORIZON) for name in ("ours_near", "theirs_near", "price")),
        *((name, np.int64) for name in ("target", "landing", "shares")),
        *((name, np.int32, MAX_PLANETS) for name in ("share_source", "share_ships")),
        # The best move at each target.
        ("gain", np.float64, MAX_PLANETS),
        *((name, np.int32, MAX_PLANETS) for name in ("best_landing", "best_ships")),
        *((name, np.int8, MAX_PLANETS) for name in ("is_stale", "is_reinforcing")),
        # The plans: each aim's caution and payback, and what must leave this turn.
        ("planned_with", np.float64, (3, 2)),
        ("parts", ORDERS),
        ("part_aim", np.int8, MAX_ORDERS),
        ("has_depths", np.bool_),
        ("depth", np.float64, MAX_PLANETS),
    ],
    align=True,
)

SIDE = np.dtype(
    [
        ("player", np.int64),
        ("enemy", np.int64),
        ("bot", np.int64),
        ("seed", np.int64),
        ("forfeits", np.bool_),
        ("score", np.float64),
        ("sent", SENT),
        ("dice", DICE),
        ("bot_dice", DICE),
        # The planet whose tree is being ticked.
        ("here", np.int64),
        ("ships_left", np.int64),
        ("held_back", np.int64),
        ("orders_left", np.int64),
        ("last_ticked", np.int32, MAX_PLANETS),
        # For the paper's leaves.
        ("random_value", np.float64),
        ("remembered_planet", np.int64, OWNERS),
        ("remembered_ships", np.int64, OWNERS),
        ("picked_for", np.int64),
        ("picked", np.int64),
        # For following a list.
        ("is_strict", np.bool_),
        ("followed", np.int64),
        ("unsent", np.int32, MAX_PLANETS),
        # For playing like a bot.
        ("advised_by", np.int64),
        ("orders", ORDERS),
        ("advice", ORDERS),
        # The forecast of each planet, by turns from now up to its `horizon`.
        ("forecast_turn", np.int32, MAX_PLANETS),
        ("horizon", np.int32, MAX_PLANETS),
        ("reserve", np.int32, MAX_PLANETS),
        ("final_owner", np.int32, MAX_PLANETS),
        ("final_ships", np.int32, MAX_PLANETS),
        ("own_due", np.int32, MAX_TRIP + 1),
        ("enemy_due", np.int32, MAX_TRIP + 1),
        ("holder", np.int8, (MAX_PLANETS, MAX_TRIP + 1)),
        ("needed", np.int32, (MAX_PLANETS, MAX_TRIP + 1)),
        ("outlook", OUTLOOK),
    ],
    align=True,
)
