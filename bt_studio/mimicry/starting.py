"""Starting runs that tune or learn. Callers check access; faults are InputErrors."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from bt_studio.maps.models import MapSet
from bt_studio.maps.services import find_map_set
from bt_studio.mimicry.ghosts import start_named_run, takes_tempo
from bt_studio.mimicry.sources import find_gameplay, keep_sources
from bt_studio.mimicry.tunable import find_tree
from bt_studio.projects.models import Project
from bt_studio.recordings.watching import find_version, tree_of
from bt_studio.runs.models import Run
from bt_studio.runs.services import start_run
from evolution.learning.observation import learning_spec, learns
from evolution.methods import DEFAULT_TUNER
from evolution.spec import RunSpec
from evolution.tuning.mimicry import Gameplay, game_of, mimic_spec
from simulation.errors import InputError
from simulation.game import Game
from simulation.games import load_game
from simulation.recording import Recording as Document
from simulation.schema import Json
from simulation.trees import Tree, to_text

_SEARCH = ("method", "seed", "settings")


def start_mimicking(user: User, asked: Json) -> Run:
    """From a checked NewMimicSerializer."""
    project = asked["project"]
    gameplays = [find_gameplay(project, source) for source in asked["sources"]]
    map_set = find_map_set(project, asked["map_set"], asked["game"] or "")
    if map_set and any(isinstance(each.content, Document) for each in gameplays):
        raise InputError("is only for timelines, since recordings bring their maps", field="map_set")
    seed_tree = _given_tree(project, gameplays, asked)
    if learns(gameplays, asked["method"], seed_tree):
        given = {name: asked[name] for name in ("opponent", "limits", *_SEARCH)}
        spec = learning_spec(gameplays, tree=seed_tree, tempo=bool(asked["tempo"]), **given)
    else:
        spec = _tuning_to_mimic(project, gameplays, map_set, asked)
    with transaction.atomic():
        run = start_named_run(project, spec, asked["ghost"], asked["name"], user=user, map_set=map_set)
        keep_sources(run, gameplays)
    return run


def _given_tree(project: Project, gameplays: list[Gameplay], asked: Json) -> Tree | None:
    if not asked["tree"] or not isinstance(first := gameplays[0].content, Document):
        return None
    return find_tree(project, load_game(first.game), asked["tree"])[1]


def _tuning_to_mimic(
    project: Project, gameplays: list[Gameplay], map_set: MapSet | None, asked: Json
) -> RunSpec:
    game = game_of(gameplays, asked["game"], maps=map_set.maps if map_set else ())
    tree_name, tree = find_tree(project, game, asked["tree"]) if asked["tree"] else ("", None)
    return mimic_spec(
        game,
        gameplays,
        tree=tree,
        tree_name=tree_name,
        limits=asked["limits"],
        tempo=takes_tempo(game, gameplays, asked["ghost"]) if asked["tempo"] is None else asked["tempo"],
        **_opponent(project, game, asked["opponent"]),
        **{name: asked[name] for name in _SEARCH},
    )


def start_tuning(user: User, asked: Json) -> Run:
    """From a checked NewTuningSerializer."""
    project = asked["project"]
    map_set = find_map_set(project, asked["map_set"], asked["game"])
    game = load_game(asked["game"], maps=map_set.maps if map_set else ())
    tree_name, tree = find_tree(project, game, asked["tree"])
    spec = RunSpec.build(
        game=game.name,
        maps=game.maps,
        method=asked["method"] or DEFAULT_TUNER,
        seed=asked["seed"],
        settings=asked["settings"],
        seed_trees=[to_text(tree)],
        tree_name=tree_name,
        limits=asked["limits"],
        **_opponent(project, game, asked["opponent"]),
    )
    return start_run(project, spec, user=user, name=asked["name"], map_set=map_set)


def _opponent(project: Project, game: Game, name: str | None) -> dict[str, Any]:
    if version := find_version(project, name, "opponent"):
        return {"opponent": str(version), "opponent_tree": tree_of(version, game)}
    return {"opponent": name}
