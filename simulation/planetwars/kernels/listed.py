"""A side that follows a list of orders, without leaving the kernel."""

import numpy as np
from numpy.typing import NDArray

from simulation.jit import Record, outlined_kernel
from simulation.planetwars.kernels.rules import add_order
from simulation.planetwars.kernels.state import MAX_ORDERS

LISTED_ORDER = np.dtype([(name, np.int64) for name in ("turn", "source", "target", "ships")])
GIVES_UP, NO_ORDER = -1, -2
"""In place of a source: a forfeit, and an action that no state allows."""


@outlined_kernel
def follow_list(game: Record, side: Record, listed: NDArray[np.void]) -> bool:
    """False if the game cannot go on. `listed` is in the order of turns."""
    orders, planets = side.orders, game.board.planets
    orders.count, side.forfeits = 0, False
    for planet in range(planets):
        side.unsent[planet] = game.ships[planet] if game.owner[planet] == side.player else -1
    while side.followed < len(listed) and listed[side.followed].turn == game.turn:
        order = listed[side.followed]
        side.followed += 1
        if order.source == GIVES_UP:
            side.forfeits = True
        elif (
            0 <= order.source < planets
            and order.target < planets
            and order.ships <= side.unsent[order.source]
        ):
            if orders.count == MAX_ORDERS:
                return False
            side.unsent[order.source] -= order.ships
            add_order(orders, order.source, order.target, order.ships)
        elif side.is_strict:
            return False
    return True
