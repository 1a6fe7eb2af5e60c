"""The gameplays that a user gives, and which of them are learnt from and tested on."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from evolution.similarity.timeline_csv import NamedTimeline
from simulation.errors import InputError, reading
from simulation.identity import game_key, is_empty
from simulation.recording import Recording

MAX_SOURCES = 50
HELD_OUT_SHARE = 0.25
FEWEST_TO_HOLD_OUT = 3


class Gameplay(NamedTuple):
    """One player's part in a recording, or a bare timeline of it."""

    name: str
    content: Recording | NamedTimeline
    side: int = 1
    held_out: bool | None = None
    """If none says, the last quarter of three or more are."""


class Usable(NamedTuple):
    gameplays: list[Gameplay]
    """Each says whether it is held out."""
    left_out: dict[int, str]
    """Why each of the others is, by its position among those given."""


def usable(given: Sequence[Gameplay]) -> Usable:
    """Without empty games, and with a game that was given twice once."""
    if not 0 < len(given) <= MAX_SOURCES:
        raise InputError(f"should be 1 to {MAX_SOURCES}, not {len(given)}", field="recordings")
    kept: dict[object, Gameplay] = {}
    left_out = {}
    for position, each in enumerate(given):
        if isinstance(each.content, Recording) and each.side in (1, 2) and is_empty(each.content, each.side):
            left_out[position] = f"{each.name} is left out: player {each.side} never acts in it."
            continue
        with reading(each.name):
            key = _key(each.content), each.side
        if (twin := kept.get(key)) is None:
            kept[key] = each
        elif bool(twin.held_out) == bool(each.held_out):
            left_out[position] = f"{each.name} is the same game as {twin.name}, so it counts once."
        else:
            unseen, seen = (each, twin) if each.held_out else (twin, each)
            cause = f"is the same game as {seen.name}, which is learnt from, so it cannot be held out"
            raise InputError(cause, source=unseen.name)
    if not kept:
        cause = "there is no play to mimic: the player never acts. Give a game in which they do"
        raise InputError(cause, field="recordings")
    if all(each.held_out for each in kept.values()):
        raise InputError("every recording is held out, so there is none to learn from", field="held_out")
    first_unseen = len(kept)
    if len(kept) >= FEWEST_TO_HOLD_OUT and all(each.held_out is None for each in given):
        first_unseen -= ceil(len(kept) * HELD_OUT_SHARE)
    marked = [
        each._replace(held_out=bool(each.held_out) or n >= first_unseen)
        for n, each in enumerate(kept.values())
    ]
    return Usable(marked, left_out)


def _key(content: Recording | NamedTimeline) -> object:
    if isinstance(content, Recording):
        return game_key(content)
    return frozenset(zip(map(str.casefold, content.features), map(tuple, content.snapshots.T), strict=True))
