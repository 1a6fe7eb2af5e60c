"""Each parser, and what the studio goes on to do with whatever it accepts."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import cycle
from typing import NamedTuple

from evolution.methods import METHODS
from evolution.similarity import compare
from evolution.similarity.timeline_csv import is_timeline, read_timeline
from evolution.stopping.settings import StopSettings
from simulation.errors import InputError
from simulation.files.bundles import Bundle, zipped
from simulation.formats.recordings import export_actions, read_recording
from simulation.formats.trees import main_file, read_any_tree, read_tree_files
from simulation.replay import Replay
from simulation.rts.settings import RtsSettings
from simulation.trees import compile_tree, from_json, parse_text, to_json, to_text
from simulation.trees.expressions import parse_expression
from simulation.trees.interop import FORMS, export
from tests.fuzz import archives, fields, logs, samples
from tests.fuzz.samples import small_game

_TICKS = 40
_AROUND_EXPRESSION = """\
parameter(name=size, type=int, min=0, max=9, default=2)
parameter(name=share, type=real, min=0.0, max=1.0, default=0.5)
key(name=n, type=int)
key(name=r, type=real, default=1.5)
key(name=flag, type=bool)
sequence
  {}
  moveToEatAnyPill
"""


class Target(NamedTuple):
    samples: Callable
    read: Callable
    """May refuse a text, with an InputError."""
    use: Callable
    """Gets what was read, and may raise nothing."""
    words: Callable = str
    """A text with words to try, besides the samples' own."""


def use_tree(tree):
    """Whether any game could play it."""
    assert parse_text(to_text(tree)) == tree == from_json(to_json(tree))
    vocabulary = None
    for game in map(small_game, samples.SMALL_MAPS):
        try:
            checked = game.vocabulary.check(tree)
        except InputError:
            continue
        vocabulary = game.vocabulary
        use_recording(samples.short_recording(game, checked, _TICKS))
        game.play(compile_tree(checked, vocabulary), game.scenarios([1]))
    with suppress(InputError):  # Not every form holds every tree. All of them would take most of the time.
        export(tree, list(FORMS)[len(to_text(tree)) % len(FORMS)], vocabulary)
    return vocabulary is not None


def read_project(text):
    """Its files are parted by form feeds, each with its path on its first line."""
    files = Bundle(
        [("project.zip", zipped(dict(part.partition("\n")[::2] for part in text.split("\f")).items()))]
    )
    return read_tree_files(files, main_file(files))


def read_expression(text):
    parse_expression(text)
    return json.dumps(text)


def use_expression(quoted):
    lines = (line.format(quoted) for line in ("test(that={})", "set(key=n, to={})", "set(key=r, to={})"))
    return sum(use_tree(parse_text(_AROUND_EXPRESSION.format(line))) for line in lines)


def map_of(game):
    return partial(samples.game_on, game)


def use_game(game):
    json.dumps(game.scene(), allow_nan=False)
    for program, opponent in zip(samples.programs(game.name), cycle(game.opponents)):
        game.play(program, game.scenarios([1, 2], opponent))
    use_recording(samples.baseline_recording(game, _TICKS))


def use_recording(recording):
    replay = Replay(recording)
    last = max(replay.ticks - 5, 0)
    json.dumps([replay.game.scene(), replay.frames(last, replay.ticks + 1)], allow_nan=False)
    replay.timeline(1)
    for player, agents in replay.agents.items():
        replay.visits(player, last, replay.ticks, *agents[:1])
    for player in recording.players:
        for action in player.actions[:50]:
            replay.game.describe_action(action)
    export_actions(recording)


def read_gameplay(text):
    is_timeline(text)
    return read_timeline(text)


def use_timeline(timeline):
    snapshots = timeline.in_order(timeline.features)[:50]
    assert 0 <= compare(snapshots, snapshots[::-1]).value <= 1
    if timeline.clock:
        with suppress(InputError):  # Its times may be in doubt, or span too much.
            assert len(timeline.snapshots[timeline.clock.rows_for(small_game("rts"))])


def _rts_words():
    return " ".join(RtsSettings.model_fields) + samples.node_words()


def _settings_words():
    groups = [StopSettings, small_game("planetwars").Settings, *(each.Settings for each in METHODS.values())]
    return " ".join(name for group in groups for name in group.model_fields)


TARGETS = {
    "tree_text": Target(lambda: samples.trees("text"), read_any_tree, use_tree, samples.node_words),
    "expression": Target(lambda: samples.EXPRESSIONS, read_expression, use_expression, lambda: "true false"),
    "btcpp_xml": Target(lambda: samples.trees("btcpp"), read_any_tree, use_tree, samples.node_words),
    "btcpp_project": Target(samples.projects, read_project, use_tree, samples.node_words),
    "authors_text": Target(lambda: samples.AUTHORS, read_any_tree, use_tree, samples.node_words),
    "drawn_maze": Target(lambda: [samples.MAZE, samples.LOOP, samples.GRID], map_of("pacman"), use_game),
    "competition_maze": Target(
        lambda: [
            *map(samples.competition_maze, (samples.LOOP, samples.MAZE)),
            *map(samples.tangled_maze, range(20)),
        ],
        map_of("pacman"),
        use_game,
    ),
    "competition_replay": Target(
        lambda: [*map(samples.competition_replay, (5, 60, 150))],
        lambda text: read_recording(text, maps=small_game("pacman").maps),
        use_recording,
    ),
    "planet_map": Target(
        lambda: [samples.PLANETS, samples.built_in_map("planetwars")], map_of("planetwars"), use_game
    ),
    "playback": Target(lambda: [*map(samples.playback, (2, 6, 20))], read_recording, use_recording),
    "hex_map": Target(lambda: [samples.HEXES, samples.built_in_map("rts")], map_of("rts"), use_game),
    "action_sheet": Target(samples.sheets, read_recording, use_recording, _rts_words),
    "timeline_csv": Target(samples.timelines, read_gameplay, use_timeline),
    "log": Target(logs.samples, logs.read, logs.use, lambda: "nan inf true no time wait total"),
    "recording": Target(samples.recordings, read_recording, use_recording),
    "archive": Target(archives.samples, archives.read, archives.use),
    "field": Target(lambda: fields.SAMPLES, fields.read, str, _settings_words),
}
"""A recording's JSON is read by a library, but our own checks stand between its actions and the kernels."""
