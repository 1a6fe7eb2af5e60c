"""Actions as recordings hold them, as kernels read them, and in words."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from simulation.errors import InputError, known_name, quoted
from simulation.recording import Action
from simulation.rts.board import cell_at, position_of
from simulation.rts.kernels.state import (
    ACTIONS,
    BUILDING_TYPES,
    MOVE,
    NEVER,
    ORDER,
    SETTLE,
    SPAWN,
    STRIDE,
    UNIT_TYPES,
    WHOLE,
)

Orders = NDArray[np.void]

NEW_ID = "new_id"
ARGUMENTS = {
    "move": ("id", "column", "row", "percent", NEW_ID),
    "spawn": ("id", "type", "quantity", NEW_ID),
    "settle": ("id", "type", "column", "row", NEW_ID),
    "upgrade": ("id",),
    "repair": ("id",),
}
"""Each action's arguments. `new_id` may be left out."""
PERCENTS = (25, 50, 75, 100)
TYPES = {SPAWN: UNIT_TYPES, SETTLE: BUILDING_TYPES}
_MAX_ID = 10**9
_RANGES = {
    "id": (1, _MAX_ID),
    NEW_ID: (1, _MAX_ID),
    "column": (0, STRIDE - 1),
    "row": (0, STRIDE - 1),
    "percent": (1, WHOLE),
    "quantity": (1, 10_000),
}
_GIVEN = ["round", "action", "entity", "type", "amount", "cell", "new_id"]


def pack(actions: Iterable[Action]) -> Orders:
    """ORDERs in the given order. Raises InputError at an action that is not well formed."""
    rows = []
    for action in actions:
        try:
            rows.append(numbers_of(action))
        except InputError as error:
            raise InputError(f"{quoted(action.name)}: {error.cause}", field=f"round {action.tick}") from None
    orders = np.zeros(len(rows), ORDER)
    for field, column in zip(_GIVEN, zip(*rows, strict=True), strict=False):
        orders[field] = column
    return orders


def time_list(orders: Orders) -> Orders:
    """The orders by round, with the end mark that the kernel needs."""
    end = np.zeros(1, ORDER)
    end["round"] = NEVER
    return np.concatenate([orders[np.argsort(orders["round"], kind="stable")], end])


def numbers_of(action: Action) -> tuple[int, ...]:
    name = action.name if action.name in ARGUMENTS else known_name("action", action.name, ACTIONS)
    code, names = ACTIONS.index(name), ARGUMENTS[name]
    if not len(names) - (NEW_ID in names) <= len(action.args) <= len(names):
        wanted = ", ".join(names).replace(f", {NEW_ID}", f" and optionally {NEW_ID}")
        raise InputError(f"takes {wanted}, not {quoted(' '.join(map(str, action.args)))}")
    values = {each: _number(code, each, value) for each, value in zip(names, action.args, strict=False)}
    if code == MOVE and values["percent"] not in PERCENTS:
        raise InputError(f"percent should be 25, 50, 75 or 100, not {values['percent']}")
    if values.get("percent") == WHOLE and NEW_ID in values:
        raise InputError("moving a whole unit makes no new one, so it takes no new_id")
    return (
        min(max(action.tick, 0), NEVER - 1),
        code,
        values["id"],
        values.get("type", 0),
        values.get("percent", values.get("quantity", 0)),
        cell_at(values.get("column", 0), values.get("row", 0)),
        values.get(NEW_ID, 0),
    )


def _number(code: int, name: str, value: float | str) -> int:
    if name == "type":
        return TYPES[code].index(
            value if value in TYPES[code] else known_name("type", str(value), TYPES[code])
        )
    low, high = _RANGES[name]
    if not isinstance(value, int) or not low <= value <= high:
        raise InputError(f"{name} should be a whole number from {low} to {high:,}, not {quoted(value)}")
    return value


def unpack(orders: Orders) -> list[Action]:
    actions = []
    for tick, code, entity, kind, amount, cell, new_id in orders[_GIVEN].tolist():
        args: Sequence[int | str] = ()
        if code == MOVE:
            args = (*position_of(cell), amount)
        elif code == SPAWN:
            args = (UNIT_TYPES[kind], amount)
        elif code == SETTLE:
            args = (BUILDING_TYPES[kind], *position_of(cell))
        actions.append(Action(tick, ACTIONS[code], (entity, *args, new_id) if new_id else (entity, *args)))
    return actions


def describe(action: Action) -> str:
    _, code, entity, kind, amount, cell, new_id = numbers_of(action)
    if code == MOVE:
        part = f"{amount}% of " if amount < WHOLE else ""
        text, made = f"move {part}unit {entity} to {position_of(cell)}", "unit"
    elif code == SPAWN:
        text, made = f"spawn {amount} {UNIT_TYPES[kind]}{'s' * (amount > 1)} at barracks {entity}", "unit"
    elif code == SETTLE:
        text = f"settle a {BUILDING_TYPES[kind]} at {position_of(cell)} from castle {entity}"
        made = "building"
    else:
        return f"{ACTIONS[code]} building {entity}"
    return f"{text}, as {made} {new_id}" if new_id else text
