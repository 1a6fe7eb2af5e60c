"""`bt.mimic`."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, overload

from bt_studio.commands.chosen import Numbers
from bt_studio.scripting import arguments
from bt_studio.scripting.arguments import GameLike, Maps, Place, TreeLike
from bt_studio.scripting.log_mimicking import LogResult, mimic_log
from bt_studio.scripting.running import Callback, Result, run
from bt_studio.scripting.watching import Playback
from evolution.gameplays import Gameplay
from evolution.mimicking import mimicked_game, mimicking_spec
from evolution.similarity.timeline_csv import NamedTimeline, is_timeline, read_timeline
from simulation.errors import InputError, quoted
from simulation.files import read_text
from simulation.formats.recordings import read_recording
from simulation.game import Game
from simulation.gym.policy import any_environment
from simulation.identity import person_side
from simulation.recording import Recording
from simulation.schema import Json
from simulation.trees import parse_text

Source = Place | Recording | Playback


@overload
def mimic(recordings: Any, *, action: str | int, **choices: Any) -> LogResult: ...
@overload
def mimic(recordings: Source | Sequence[Source], game: GameLike | None = None, **options: Any) -> Result: ...
@any_environment()
def mimic(
    recordings: Source | Sequence[Source],
    game: GameLike | None = None,
    *,
    hold_out: Source | Sequence[Source] | None = None,
    side: int | None = None,
    tree: TreeLike | None = None,
    seed: int = 0,
    method: str | None = None,
    objective: str | None = None,
    opponent: TreeLike | None = None,
    maps: Maps = None,
    threads: int | None = None,
    callback: Callback | None = None,
    progress: bool | None = None,
    settings: Mapping[str, Json] | None = None,
    **more: Any,
) -> Result | LogResult:
    """Learn a tree that plays as the player of some recordings does: files, or what `watch` returns.

    `game` is needed if it is not installed, or for a timeline. A `tree` with parameters is tuned instead.
    Without `hold_out`, the last quarter of the play is kept back for `result.report`.

    With `action`, it learns from a log instead: a file or a DataFrame. That takes `episode`, `ignore`,
    `rename`, `rules`, `seed` and `progress`.
    """
    if "action" in (asked := {**(settings or {}), **more}):
        for_games = {"game": game, "hold_out": hold_out, "side": side, "tree": tree, "method": method}
        for_games |= {"objective": objective, "opponent": opponent, "maps": maps, "callback": callback}
        if given := next((name for name, value in for_games.items() if value is not None), None):
            raise InputError("is for recordings and timelines, and not for a log", field=given)
        return mimic_log(recordings, asked | {"seed": seed}, progress)
    numbers = Numbers.checked({"seed": seed, "threads": threads})
    kind = None if game is None else arguments.kind_of(game)
    marked = [(each, None if hold_out is None else False) for each in arguments.listed(recordings)]
    marked += [(each, True) for each in arguments.listed(hold_out)]
    gameplays = []
    for number, (source, is_held_out) in enumerate(marked, start=1):
        name = os.fspath(source) if isinstance(source, str | os.PathLike) else f"recording {number}"
        content = _content(source, kind, maps, numbers.seed)
        usual = person_side(content) if isinstance(content, Recording) else 1
        gameplays.append(Gameplay(name, content, side or usual, is_held_out))
    if not gameplays:
        raise InputError("give at least one", field="recordings")
    loaded = mimicked_game(gameplays, kind.name if kind else None)()
    rival = None if opponent is None else arguments.one_rival(loaded, opponent)
    spec = mimicking_spec(
        gameplays,
        game=loaded.name,
        maps=arguments.maps_of(type(loaded), maps),
        objective=objective,
        method=method,
        tree=None if tree is None else arguments.tree_of(loaded, tree),
        tree_name="" if tree is None else arguments.tree_name(loaded, tree),
        opponent=rival and rival.name,
        opponent_tree=parse_text(rival.tree) if rival and rival.tree else None,
        seed=numbers.seed,
        settings=asked,
    )
    return run(spec, game or loaded.name, numbers.threads, callback, progress, gameplays)


def _content(source: Source, kind: type[Game] | None, maps: Maps, seed: int) -> Recording | NamedTimeline:
    if isinstance(source, Playback | Recording):
        return source.recording if isinstance(source, Playback) else source
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"should be files or played games, not {quoted(source)}", field="recordings")
    path = os.fspath(source)
    if is_timeline(text := read_text(path)):
        return read_timeline(text, path, kind.features if kind else ())
    if maps is not None and kind is None:
        raise InputError("name the game that these maps are for", field="game")
    return read_recording(text, path, arguments.maps_of(kind, maps) if kind else (), seed)
