"""What the planning conditions read off the outlook."""

from simulation.jit import Record, outlined_kernel
from simulation.planetwars.kernels.outlook import LAST, look_ahead
from simulation.planetwars.kernels.state import HORIZON

FALLS_IN, EXPOSED_IN, FINAL_SHIP_LEAD, FINAL_GROWTH_LEAD = range(4)


@outlined_kernel
def prospect_holds(game: Record, side: Record, which: int, amount: float) -> bool:
    look_ahead(game, side)
    outlook = side.outlook
    if which <= EXPOSED_IN:
        row = outlook.holder[side.here] if which == FALLS_IN else outlook.balance[side.here]
        for turn in range(1, HORIZON):
            if row[turn] < 0:
                return turn <= amount
        return False
    lead = 0
    for planet in range(game.board.planets):
        held = outlook.garrison[planet, LAST] if which == FINAL_SHIP_LEAD else game.board.growth[planet]
        lead += outlook.holder[planet, LAST] * held
    return lead >= amount
