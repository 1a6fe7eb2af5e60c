"""Why an action is infeasible, in words."""

import numpy as np

from simulation.errors import InputError
from simulation.rts.actions import describe, unpack
from simulation.rts.kernels import orders
from simulation.rts.kernels.state import (
    BUILDING_STATES,
    BUILDING_TYPES,
    MAX_BUILDINGS,
    MAX_LEVEL,
    MAX_UNITS,
)

COLOURS = ("red", "green")
_REASONS = {
    orders.NO_SUCH_UNIT: "the player has no unit {entity}",
    orders.NO_SUCH_BUILDING: "the player has no building {entity}",
    orders.ID_IN_USE: "the id {new_id} is in use",
    orders.DISABLED_CELL: "that cell is disabled or off the map",
    orders.TOO_FEW_TO_SPLIT: "{amount}% of {has} is less than one soldier",
    orders.TOO_MANY_UNITS: f"the player already has the limit of {MAX_UNITS} units; merge some",
    orders.LEVEL_TOO_LOW: "needs a barracks of level {needs}, has level {has}",
    orders.TOO_FEW_TRAINED: "needs {needs} trained, has {has}",
    orders.OUTSIDE_TERRITORY: "that cell is outside the player's territory",
    orders.CELL_BUILT_ON: "a building stands on that cell",
    orders.TOO_MANY_BUILDINGS: f"the player already has the limit of {MAX_BUILDINGS} buildings",
    orders.UNSUPPORTED: "the player's castles support no more buildings; upgrade one or settle another",
    orders.AT_TOP_LEVEL: f"it is already at level {MAX_LEVEL}",
    orders.UNDAMAGED: "it is not damaged",
    orders.UNDER_ATTACK: "it is under attack",
    orders.TOO_LITTLE_GOLD: "needs {needs} gold, has {has}",
}


class InfeasibleActionError(InputError):
    """A listed action that the rules refuse. `number` is its place in its player's list by round, from 0."""

    def __init__(self, order: np.void, number: int) -> None:
        self.player, self.number = int(order["side"]) + 1, number
        what = describe(unpack(np.array([order]))[0])
        cause = f"player {self.player} ({COLOURS[self.player - 1]}) cannot {what}: {reason(order)}"
        super().__init__(cause, field=f"round {order['round']}")


def reason(order: np.void) -> str:
    """For a judged ORDER that was refused."""
    values = dict(zip(order.dtype.names or (), order.item(), strict=True))
    entity, needs, has = values["entity"], values["needs"], values["has"]
    if values["refusal"] == orders.WRONG_BUILDING:
        return f"building {entity} is a {BUILDING_TYPES[has]}, not a {BUILDING_TYPES[needs]}"
    if values["refusal"] == orders.BUSY:
        return f"building {entity} is busy {BUILDING_STATES[has]} until round {needs}"
    return _REASONS[values["refusal"]].format_map(values)
