"""Orders as entries of an Action Time-List, and which of them are legal."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from simulation.errors import InputError, quoted
from simulation.planetwars.footage import FORFEIT, SEND, Position
from simulation.planetwars.kernels.listed import GIVES_UP, LISTED_ORDER, NO_ORDER
from simulation.planetwars.kernels.state import MAX_ORDERS, MAX_PLANETS
from simulation.planetwars.settings import MAX_TURN_LIMIT
from simulation.recording import Action


def describe(action: Action) -> str:
    if action.name.casefold() != SEND or len(action.args) != 3:
        return action.name
    source, target, ships = action.args
    return f"Send {ships} from planet {source} to planet {target}"


def feasible(actions: Sequence[Action], player: int, position: Position, *, strict: bool) -> list[Action]:
    """Those of one turn's actions that can be played. If `strict`, any other raises InputError."""
    left, kept = list(position.ships), []
    for action in actions:
        if cause := _refusal(action, player, position.owners, left):
            if strict:
                raise InputError(f"player {player} {cause}", field=f"tick {action.tick}")
            continue
        kept.append(action._replace(name=action.name.casefold()))
        if action.args:
            left[int(action.args[0])] -= int(action.args[2])
    if len(kept) > MAX_ORDERS:
        cause = f"player {player} sends {len(kept):,} fleets in one turn, over the limit of {MAX_ORDERS:,}"
        raise InputError(cause, field=f"tick {position.turn}")
    return kept


def packed(actions: Sequence[Action]) -> NDArray[np.void]:
    """For the kernel, which is left to check what depends on the state."""
    owners, ships = [1] * MAX_PLANETS, [2**31] * MAX_PLANETS
    rows = [
        (
            each.tick,
            *((NO_ORDER, 0, 0) if _refusal(each, 1, owners, ships) else each.args or (GIVES_UP, 0, 0)),
        )
        for each in sorted(actions, key=lambda action: action.tick)
        if each.tick <= MAX_TURN_LIMIT
    ]
    return np.array(rows, LISTED_ORDER)


def _refusal(action: Action, player: int, owners: Sequence[int], left: Sequence[int]) -> str:
    numbers = [value for value in action.args if isinstance(value, int)]
    if (action.name.casefold(), len(action.args), len(numbers)) not in ((SEND, 3, 3), (FORFEIT, 0, 0)):
        given = f"{quoted(action.name)} with {quoted(list(action.args))}"
        return f"can {SEND}(source, destination, ships) or {FORFEIT}, not {given}"
    if not numbers:
        return ""
    source, target, ships = numbers
    for planet in (source, target):
        if not 0 <= planet < len(owners):
            return f"names planet {quoted(planet)}, but the planets are 0 to {len(owners) - 1}"
    if owners[source] != player:
        return f"does not own planet {source}"
    if not 0 <= ships <= left[source]:
        return f"cannot send {quoted(ships)} ships from planet {source}, which has {left[source]}"
    return ""
