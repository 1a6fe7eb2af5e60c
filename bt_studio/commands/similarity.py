"""`bt-studio similarity`."""

import time
from collections.abc import Sequence

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.gameplays import read_gameplay, side
from evolution.similarity import compare, length_penalty, warm_up
from evolution.similarity.timeline_csv import NamedTimeline
from simulation.errors import InputError, reading
from simulation.game import Game
from simulation.games import game_class, game_names
from simulation.recording import Recording
from simulation.replay import Replay


def similarity(options: chosen.Options) -> Report:
    sides = side(options["side"]), side(options["evaluated_side"] or options["side"])
    paths = options["context"], options["evaluated"]
    gameplays = [read_gameplay(path, options) for path in paths]
    game = _game_of(gameplays)
    context, context_ticks = _timeline(paths[0], gameplays[0], sides[0], game)
    evaluated, evaluated_ticks = _timeline(paths[1], gameplays[1], sides[1], game)
    with reading(options["evaluated"]):
        snapshots = evaluated.in_order(context.features)
        if game is None:
            _check_same_pace(context, evaluated)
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


def _game_of(gameplays: Sequence[Recording | NamedTimeline]) -> type[Game] | None:
    """The game whose snapshot interval applies: a recording's, or the one with the timelines' features."""
    for each in gameplays:
        if isinstance(each, Recording):
            return game_class(each.game)
    timed = [each for each in gameplays if isinstance(each, NamedTimeline) and each.clock]
    games = (game for each in timed for game in map(game_class, game_names()) if each.is_of(game))
    return next(games, None)


def _check_same_pace(context: NamedTimeline, evaluated: NamedTimeline) -> None:
    if context.clock and evaluated.clock and not context.clock.keeps_pace_with(evaluated.clock):
        cause = "its rows are not as far apart as the context's, and its features are no known game's"
        raise InputError(f"{cause}; give both files one interval", field=evaluated.clock.name)


def _timeline(
    path: str, content: Recording | NamedTimeline, player: int, game: type[Game] | None
) -> tuple[NamedTimeline, int | None]:
    """Also the game's ticks, which only a recording knows."""
    if isinstance(content, NamedTimeline):
        with reading(path):
            return NamedTimeline(game.features, content.of_game(game)) if game else content, None
    replay = Replay(content)
    snapshots = replay.timeline(player)
    if not len(snapshots):
        raise InputError("the game ends before its first snapshot", source=path)
    return NamedTimeline(replay.game.features, snapshots), replay.ticks
