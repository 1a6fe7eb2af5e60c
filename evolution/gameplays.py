"""The gameplays that a user gives, and which of them are learnt from and tested on."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from evolution.similarity.timeline_csv import NamedTimeline
from simulation.errors import InputError, reading
from simulation.identity import StateDigests, is_empty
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
    """Without empty games, and with a game that was given twice once: the longest recording of it."""
    if not 0 < len(given) <= MAX_SOURCES:
        raise InputError(f"should be 1 to {MAX_SOURCES}, not {len(given)}", field="recordings")
    left_out, contents = {}, {}
    for position, each in enumerate(given):
        if isinstance(each.content, Recording) and each.side in (1, 2) and is_empty(each.content, each.side):
            left_out[position] = f"{each.name} is left out: player {each.side} never acts in it."
            continue
        with reading(each.name):
            contents[position] = _comparable(each.content)
    distinct: list[int] = []
    for position in sorted(contents, key=lambda n: -_length(contents[n])):
        each, content = given[position], contents[position]
        twins = (n for n in distinct if given[n].side == each.side and _is_within(content, contents[n]))
        if (twin := next(twins, None)) is None:
            distinct.append(position)
        else:
            is_part = isinstance(content, StateDigests) and content.ticks < _length(contents[twin])
            left_out[position] = _counted_once(each, given[twin], is_part)
    kept = [given[n] for n in sorted(distinct)]
    if not kept:
        cause = (
            "there is no play to mimic: the player never acts. Give half a minute or more in which they do"
        )
        raise InputError(cause, field="recordings")
    if all(each.held_out for each in kept):
        raise InputError("every recording is held out, so there is none to learn from", field="held_out")
    first_unseen = len(kept)
    if len(kept) >= FEWEST_TO_HOLD_OUT and all(each.held_out is None for each in given):
        first_unseen -= ceil(len(kept) * HELD_OUT_SHARE)
    marked = [each._replace(held_out=bool(each.held_out) or n >= first_unseen) for n, each in enumerate(kept)]
    return Usable(marked, dict(sorted(left_out.items())))


def _counted_once(copy: Gameplay, kept: Gameplay, is_part: bool) -> str:
    if bool(copy.held_out) != bool(kept.held_out):
        unseen, seen = (copy, kept) if copy.held_out else (kept, copy)
        cause = f"is the same game as {seen.name}, which is learnt from, so it cannot be held out"
        raise InputError(cause, source=unseen.name)
    return (
        f"{copy.name} is {'the start of' if is_part else 'the same game as'} {kept.name}, so it counts once."
    )


def _comparable(content: Recording | NamedTimeline) -> StateDigests | NamedTimeline:
    return StateDigests(content) if isinstance(content, Recording) else content


def _length(content: StateDigests | NamedTimeline) -> int:
    return content.ticks if isinstance(content, StateDigests) else len(content.snapshots)


def _is_within(content: StateDigests | NamedTimeline, other: StateDigests | NamedTimeline) -> bool:
    if isinstance(content, StateDigests):
        return isinstance(other, StateDigests) and content.is_start_of(other)
    return isinstance(other, NamedTimeline) and content.is_taken_from(other)
