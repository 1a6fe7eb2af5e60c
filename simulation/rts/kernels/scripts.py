"""Scripted players: a build order, attacks in waves and a restless hand. No tree is involved."""

import numpy as np

from simulation.chance import below
from simulation.jit import Record, generic_kernel, kernel, outlined_kernel, signed
from simulation.rts.kernels.economy_services import (
    repair_service,
    settle_service,
    spawn_service,
    upgrade_service,
)
from simulation.rts.kernels.entities import army_worth
from simulation.rts.kernels.move_services import (
    attack_building_service,
    defence_service,
    merge_service,
    return_service,
)
from simulation.rts.kernels.orders import TOO_LITTLE_GOLD, has_room
from simulation.rts.kernels.state import ANY_TYPE, NEVER, SETTLE, SPAWN

MAX_GOALS = 40
GOAL = np.dtype([(name, np.int64) for name in ("action", "type", "number", "place")], align=True)
"""Have `number` soldiers or buildings of a type, or have all buildings of a type at level `number`."""
SCRIPT = np.dtype(
    [
        ("goal_count", np.int64),  # 0 for a seat that has no script.
        ("wave", np.int64),  # An army worth this much gold attacks.
        ("watch", np.int64),  # Enemies this near to a castle are met.
        ("pace", np.int64),  # Rounds between two looks at the game, at least.
        ("goals", GOAL, MAX_GOALS),
    ],
    align=True,
)

_PAUSE_ODDS, _LONGEST_PAUSE = 12, 60
_BATCH = 4
_REPAIR_BELOW = 0.7
_GATHERING_REACH = 5


@outlined_kernel
def run_script(game: Record, board: Record, side: Record, script: Record) -> None:
    mind = game.minds[side.number]
    _give_tasks(game, side, script)
    if _command_army(game, board, side, script) or _pursue_goals(game, board, side, script):
        mind.issued = mind.draft
    pause = below(mind.stream, _LONGEST_PAUSE) if below(mind.stream, _PAUSE_ODDS) == 0 else 0
    mind.ready_at = game.time + script.pace + below(mind.stream, script.pace) + pause


@kernel
def _give_tasks(game: Record, side: Record, script: Record) -> None:
    """A full wave attacks, and whoever has left the homeland fights on."""
    mind, marching = game.minds[side.number], army_worth(game, side) >= script.wave
    mind.attackers = 0
    for slot in range(side.unit_count):
        if marching or game.territory[side.units[slot].cell] == 2 - side.number:
            mind.attackers |= 1 << slot
    mind.defenders = ~mind.attackers


@generic_kernel
def _command_army(game: Record, board: Record, side: Record, script: Record) -> bool:
    anyone, unlimited = signed(1), signed(NEVER)
    return (
        defence_service(game, board, side, script.watch, anyone)
        or merge_service(game, board, side, unlimited, unlimited, signed(_GATHERING_REACH))
        or attack_building_service(game, board, side, signed(2 * _BATCH), unlimited, signed(ANY_TYPE))
        or return_service(game, board, side, script.watch)
        or repair_service(game, board, side, _REPAIR_BELOW)
    )


@generic_kernel
def _pursue_goals(game: Record, board: Record, side: Record, script: Record) -> bool:
    """Work on the first goal that is not met, and save up for it if only gold is lacking."""
    order = game.minds[side.number].draft
    for index in range(script.goal_count):
        goal = script.goals[index]
        if goal.action == SPAWN:
            if side.soldiers[goal.type] < goal.number:
                if spawn_service(game, board, side, goal.type, signed(_BATCH), np.float64(1)):
                    return True
                if side.gold < _BATCH * game.rules.units[goal.type].price:
                    return False
        elif goal.action == SETTLE:
            if side.built[goal.type] < goal.number and has_room(game, side, goal.type):
                if settle_service(game, board, side, goal.type, goal.place):
                    return True
                if side.gold < 2 * game.rules.buildings[goal.type].price:
                    return False
        else:
            order.refusal = 0
            if upgrade_service(game, board, side, goal.type, goal.number):
                return True
            if order.refusal == TOO_LITTLE_GOLD:
                return False
    return False
