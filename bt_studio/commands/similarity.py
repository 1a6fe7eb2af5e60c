"""`bt-studio similarity`."""

import time

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.gameplays import read_gameplay, side
from evolution.similarity import compare, length_penalty, warm_up
from evolution.similarity.timeline_csv import NamedTimeline
from simulation.errors import InputError, reading
from simulation.replay import Replay


def similarity(options: chosen.Options) -> Report:
    sides = side(options["side"]), side(options["evaluated_side"] or options["side"])
    context, context_ticks = _timeline(options["context"], sides[0], options)
    evaluated, evaluated_ticks = _timeline(options["evaluated"], sides[1], options)
    with reading(options["evaluated"]):
        snapshots = evaluated.in_order(context.features)
    warm_up()
    started = time.perf_counter()
    found = compare(context.snapshots, snapshots)
    seconds = time.perf_counter() - started
    if context_ticks and evaluated_ticks:
        penalty = length_penalty(context_ticks, evaluated_ticks)
    else:
        penalty = length_penalty(len(context.snapshots), len(snapshots))
    data = {
        "similarity": found.value,
        "length_penalty": penalty,
        "after_penalty": found.value - penalty,
        "trends": [trend._asdict() for trend in found.trends],
        "seconds": seconds,
    }
    text = (
        f"Similarity {found.value:.6f}, and {found.value - penalty:.6f} after the length penalty "
        f"({len(snapshots):,} snapshots against the context's {len(context.snapshots):,})."
    )
    return Report(data, text)


def _timeline(path: str, player: int, options: chosen.Options) -> tuple[NamedTimeline, int | None]:
    """Also the game's ticks, which only a recording knows."""
    content = read_gameplay(path, options)
    if isinstance(content, NamedTimeline):
        return content, None
    replay = Replay(content)
    snapshots = replay.timeline(player)
    if not len(snapshots):
        raise InputError("the game ends before its first snapshot", source=path)
    return NamedTimeline(replay.game.features, snapshots), replay.ticks
