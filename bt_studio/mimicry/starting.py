"""Starting runs that tune or learn. Callers check access; faults are InputErrors."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from bt_studio.maps.services import find_map_set
from bt_studio.mimicry.ghosts import start_named_run
from bt_studio.mimicry.sources import find_gameplay, keep_sources
from bt_studio.mimicry.tunable import find_tree
from bt_studio.projects.models import Project
from bt_studio.runs.models import Run
from bt_studio.runs.seeding import remember_seeds
from bt_studio.runs.services import start_run
from bt_studio.trees.versions import find_version, tree_of
from evolution.methods import DEFAULT_TUNER
from evolution.mimicking import mimicked_game, mimicking_spec
from evolution.spec import RunSpec
from simulation.errors import InputError
from simulation.game import Game
from simulation.games import load_game
from simulation.recording import Recording as Document
from simulation.schema import Json
from simulation.trees import to_text


def start_mimicking(user: User, asked: Json) -> Run:
    """From a checked NewMimicSerializer."""
    project = asked["project"]
    gameplays = [find_gameplay(project, source, asked["game"]) for source in asked["sources"]]
    map_set = find_map_set(project, asked["map_set"], asked["game"] or "")
    if map_set and any(isinstance(each.content, Document) for each in gameplays):
        raise InputError("is only for timelines, since recordings bring their maps", field="map_set")
    game = load_game(mimicked_game(gameplays, asked["game"]).name)
    tree_name, tree = find_tree(project, game, asked["tree"]) if asked["tree"] else ("", None)
    spec = mimicking_spec(
        gameplays,
        maps=map_set.maps if map_set else (),
        tree=tree,
        tree_name=tree_name,
        is_ghost=asked["ghost"] is not None,
        **_opponent(project, game, asked["opponent"]),
        **{
            name: asked[name]
            for name in ("game", "objective", "method", "seed", "settings", "limits", "tempo")
        },
    )
    with transaction.atomic():
        run = start_named_run(project, spec, asked["ghost"], asked["name"], user=user, map_set=map_set)
        keep_sources(run, spec, gameplays)
        _remember_tree(run, asked["tree"])
    return run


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
    run = start_run(project, spec, user=user, name=asked["name"], map_set=map_set)
    _remember_tree(run, asked["tree"])
    return run


def _remember_tree(run: Run, name: str | None) -> None:
    if version := find_version(run.project, name, "tree"):
        remember_seeds(run, [version])


def _opponent(project: Project, game: Game, name: str | None) -> dict[str, Any]:
    if version := find_version(project, name, "opponent"):
        return {"opponent": str(version), "opponent_tree": tree_of(version, game.opposing)}
    return {"opponent": name}
