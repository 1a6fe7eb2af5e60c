"""Setting up a run that mimics gameplays, and playing its result in a source's place."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from evolution.gameplays import MAX_SOURCES, Gameplay, usable
from evolution.methods import DEFAULT_TUNER, SEARCHES
from evolution.objectives.likeness import Likeness, Timelines, default_tree_name
from evolution.objectives.timelines.source import Source
from evolution.similarity import Similarity, compare, length_penalty
from evolution.similarity.metric import MAX_SNAPSHOTS
from evolution.spec import RunSpec
from evolution.styles import habits_of
from evolution.tuning.delays import fit_tempo, pacer_of
from simulation.conduct import MatchableStyle
from simulation.errors import InputError, known_name, reading
from simulation.files import MapFile
from simulation.game import Game, Timeline
from simulation.games import game_class, load_game
from simulation.recording import Recording
from simulation.replay import Replay
from simulation.schema import Json
from simulation.tempo import Tempo
from simulation.trees import Tree, compile_tree, to_text
from simulation.trees.parameters import defaults_of

__all__ = ["RECORDED_OPPONENT", "Gameplay", "Rematch", "game_of", "mimic_spec", "rematch"]

RECORDED_OPPONENT = "the recorded opponent"


class Rematch(NamedTuple):
    """A tree's game in a source's place."""

    recording: Recording
    context: Timeline
    evaluated: Timeline
    similarity: Similarity
    penalty: float
    failed: bool
    """Whether a strict opponent's action ended it."""


def game_of(
    gameplays: Sequence[Gameplay],
    name: str | None = None,
    settings: Mapping[str, Json] | None = None,
    maps: Sequence[MapFile] = (),
) -> Game:
    """The game in which to mimic. Recordings bring their rules and maps; a timeline is on the first map."""
    if not 0 < len(gameplays) <= MAX_SOURCES:
        raise InputError(f"should be 1 to {MAX_SOURCES}, not {len(gameplays)}", field="recordings")
    recordings = [(each.name, each.content) for each in gameplays if isinstance(each.content, Recording)]
    if not recordings:
        if name is None:
            raise InputError("a timeline does not say which game it is from; name one", field="game")
        return load_game(name, settings, maps)
    if len(recordings) < len(gameplays):
        raise InputError("give recordings or timelines, but not both", field="recordings")
    if settings:
        raise InputError("is a rule of the game, which the recordings decide", field=next(iter(settings)))
    first_name, first = recordings[0]
    game = load_game(first.game, first.settings, first.maps)
    for source, recording in recordings:
        if recording.game != game_class(name or first.game).name:
            raise InputError(
                f"is a recording of {recording.game}, not of {name or first.game}", source=source
            )
        rules = dict(game.Settings.checked(recording.settings))
        if differing := [rule for rule, value in game.settings if rules[rule] != value]:
            raise InputError(f"differs from {first_name} in the rule {differing[0]}", source=source)
    maps = list(dict.fromkeys(each for _, recording in recordings for each in recording.maps))
    return load_game(first.game, first.settings, maps)


def mimic_spec(
    game: Game,
    gameplays: Sequence[Gameplay],
    *,
    tree: Tree | None = None,
    tree_name: str = "tree",
    method: str | None = None,
    opponent: str | None = None,
    opponent_tree: Tree | None = None,
    seed: int = 0,
    settings: Mapping[str, Json] | None = None,
    limits: Mapping[str, str] | None = None,
    tempo: bool = False,
) -> RunSpec:
    """A run in `game_of(gameplays)`, with `settings` for the method.

    The tree meets the recorded opponent's actions unless another opponent is given, as it must be for a
    timeline. `seed` is also the seed of a timeline's game.
    With `tempo`, the tree first takes on the player's, and meets their opponent live if it can.
    """
    for each in gameplays:
        if each.side not in game.sides:
            cause = f"a tree cannot play as player {each.side} in {game.title}"
            raise InputError(cause, source=each.name, field="side")
    gameplays, left_out = usable(gameplays)
    if tempo and not (opponent or opponent_tree):
        opponent, opponent_tree = _live_opponent(game, gameplays)
    has_no_choice = not game.is_duel and len(game.opponents) == 1
    replays_opponent = not (opponent or opponent_tree or has_no_choice)
    sources = tuple(_source(game, each, seed, replays_opponent) for each in gameplays)
    method = known_name("method", method or DEFAULT_TUNER, SEARCHES, field="method")
    if tree is None and (tempo or SEARCHES[method].tunes):
        tree_name = default_tree_name(type(game))
        tree = game.built_in_trees()[tree_name]
    fitted = _tempo(gameplays) if tempo else None
    if fitted and tree:
        tree = _paced(game, game.vocabulary.check(tree), fitted, limits or {})
    played = [(content, side) for _, content, side, _ in gameplays if isinstance(content, Recording)]
    spec = RunSpec.build(
        game=game.name,
        method=method,
        opponent=opponent,
        opponent_tree=opponent_tree,
        seed=seed,
        settings={**game.settings.model_dump(mode="json"), **(settings or {})},
        maps=game.maps,
        seed_trees=[to_text(tree)] if tree else (),
        tree_name=tree_name if tree else "",
        limits=limits,
        task=Timelines(
            sources=sources,
            tempo=fitted,
            untuned=to_text(tree) if tree else None,
            habits=habits_of(played) if played else None,
            left_out=left_out,
        ),
    )
    return spec.model_copy(update={"opponent": RECORDED_OPPONENT}) if replays_opponent else spec


def rematch(spec: RunSpec, tree: Tree, source_index: int, name: str = "tuned tree") -> Rematch:
    """Exactly the game on which `tree` is judged for that source."""
    objective = spec.load_objective()
    if not isinstance(objective, Likeness):
        raise InputError("this run compares decisions, not games; see its bot for the agreement")
    game, source = objective.game, objective.task.sources[source_index]
    scenarios = objective.judged[source_index].scenarios
    (outcome,), (evaluated,) = game.play_with_timelines(compile_tree(tree, game.vocabulary), scenarios)
    ticks, failed = int(outcome["ticks"]), bool(outcome["failed"])
    context = np.array(source.timeline, np.float64)
    recording = objective.rematch(tree, source_index, name)
    penalty = length_penalty(source.ticks, ticks)
    return Rematch(recording, context, evaluated, compare(context, evaluated), penalty, failed)


def _live_opponent(game: Game, gameplays: Sequence[Gameplay]) -> tuple[str | None, Tree | None]:
    """The one bot or tree that the player always met, if any.

    Recorded actions soon stop making sense, and a bot tuned against them is routed by a real opponent.
    """
    met = [content.players[side % 2] for _, content, side, _ in gameplays if isinstance(content, Recording)]
    if len({(each.name, each.kind, each.tree) for each in met}) != 1:
        return None, None
    if met[0].tree:
        return met[0].name, game.opposing.read_tree(met[0].tree)
    return (met[0].name if met[0].kind != "human" and met[0].name in game.opponents else None), None


def _paced(game: Game, tree: Tree, tempo: Tempo, limits: Mapping[str, str]) -> Tree:
    paced = pacer_of(game).paced(tree, tempo)
    for name in limits:
        if name in defaults_of(tree) and name not in defaults_of(paced):
            raise InputError("has no part in the tree once it takes the player's tempo", field=name)
    return paced


def _tempo(gameplays: Sequence[Gameplay]) -> Tempo:
    played = [(content, side) for _, content, side, held_out in gameplays if not held_out]
    recorded = [(content, side) for content, side in played if isinstance(content, Recording)]
    if not recorded:
        raise InputError("a timeline holds no actions to take a tempo from; give recordings", field="tempo")
    return fit_tempo(recorded)


def _source(game: Game, gameplay: Gameplay, seed: int, replays_opponent: bool) -> Source:
    with reading(gameplay.name):
        content, side = gameplay.content, gameplay.side
        if replays_opponent and not (isinstance(content, Recording) and game.is_duel):
            raise InputError("holds no opponent that can be replayed, so name one to play against")
        if isinstance(content, Recording):
            replay = Replay(content)
            timeline = replay.timeline(side)
            place: dict[str, Json] = {
                "ticks": replay.ticks,
                "finished": replay.finished,
                "seed": content.seed,
                "map": _map_index(game, content),
                "opponent_actions": content.players[2 - side].actions if replays_opponent else None,
            }
            if isinstance(game.style, MatchableStyle):
                place["recorded"] = content.players[side - 1].actions, content.players[2 - side].actions
        else:
            timeline = content.of_game(game)
            ticks = len(timeline) * game.ticks_per_snapshot
            place = {"ticks": ticks, "finished": False, "seed": seed, "map": 0, "opponent_actions": None}
        if not 0 < len(timeline) <= MAX_SNAPSHOTS:
            raise InputError(f"has {len(timeline):,} snapshots; 1 to {MAX_SNAPSHOTS:,} can be mimicked")
        rows = [[int(value) if value.is_integer() else value for value in row] for row in timeline.tolist()]
        return Source.checked(
            {"name": gameplay.name, "timeline": rows, "side": side, "held_out": gameplay.held_out, **place}
        )


def _map_index(game: Game, recording: Recording) -> int:
    for index in range(game.map_choices()):
        if game.maps_played(index) == recording.maps:
            return index
    raise InputError("was played on other maps than the rest")
