"""A small installation with something of every kind in it."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from rest_framework.test import APIClient

from bt_studio.arena.services import create_arena
from bt_studio.logs.models import Log
from bt_studio.maps.services import store_map_set
from bt_studio.projects.bin import put_in
from bt_studio.projects.models import ApiToken, Invitation, Membership, Role
from bt_studio.projects.services import local_project, local_user
from bt_studio.recordings.storage import store_recording
from bt_studio.runs.models import Run
from bt_studio.runs.slices import run_in_terminal
from bt_studio.studies.services import start_study
from bt_studio.studies.terminal import study_in_terminal
from bt_studio.trees.services import add_version, create_tree
from evolution.arena.playing import batches
from evolution.arena.spec import ArenaSpec
from evolution.studies.catalogue import experiment
from evolution.studies.experiment import Order
from simulation.games import load_game
from simulation.replay import record
from tests.guard_log import guard_log
from tests.working import advance_next

GAMES = ("pacman", "planetwars", "rts")
PASSWORD = "a password for the pinned formats"
_SMALL = {"population": 6, "generations": 2, "games": 2}
_PACMAN = {"game": "pacman", "seed": 1, "settings": _SMALL | {"tick_limit": 150}}


def furnish():
    """Returns the project."""
    owner, project = local_user(), local_project()
    editor = User.objects.create_user("editor", password=PASSWORD)
    Membership.objects.create(project=project, user=editor, role=Role.EDITOR)
    Invitation.mint(owner, project=project, role=Role.VIEWER, expires_at=timezone.now() + timedelta(days=1))
    api = APIClient(SERVER_NAME="localhost", headers={"Authorization": f"Bearer {ApiToken.issue(editor)}"})
    recordings = {name: _library(project, owner, load_game(name)) for name in GAMES}
    _evolving(api, project, owner)
    _mimicking(api, recordings)
    _opponents(api)
    _log(api)
    _contests(project, owner)
    _send(api.post, "/api/play/", game="pacman", seed=1)
    return project


def _library(project, owner, game):
    trees = game.built_in_trees()
    named = create_tree(project, game.name, "Baseline", trees[game.baseline], owner, "Built in")
    add_version(named, list(trees.values())[-1], owner, "Another, é ✓")
    short = replace(game.scenarios([3], game.default_opponent), stop_tick=800)
    return store_recording(project, record(game, trees[game.baseline], short), f"{game.title} opening", owner)


def _evolving(api, project, owner):
    maps = store_map_set(project, "pacman", "One maze", load_game("pacman").maps[:1], owner)
    first = _played(api, "/api/runs/", **_PACMAN, method="ebt-hc", map_set=maps.pk, name="=First")
    _send(api.patch, f"/api/runs/{first.pk}/", notes="Two\nlines", tags=["kept", "small"], starred=True)
    fork = _played(api, f"/api/runs/{first.pk}/again/", generation=1)
    put_in(fork, owner)
    _played(api, "/api/runs/", **_PACMAN, method="studio", name="Paused", pause=True)
    duel = {"game": "planetwars", "opponent": "bully", "map_range": "1-2", "settings": _SMALL}
    _played(api, "/api/runs/", **duel, method="gp", pause=True)


def _mimicking(api, recordings):
    size = {"population": 6, "generations": 2}
    strategy = {"sources": [{"recording": recordings["rts"].pk}], "tree": "t_b", "settings": size}
    _played(api, "/api/mimic/", **strategy, method="memetic", ghost="Ghost", tempo=False)
    _played(api, "/api/mimic/", **strategy, pause=True)
    _played(api, "/api/mimic/", sources=[{"recording": recordings["pacman"].pk}], settings=size, pause=True)


def _opponents(api):
    duel = {"game": "planetwars", "map_range": "1-2", "test_map_range": "3-4", "settings": _SMALL}
    ladder = duel | {"opponent": "bully", "settings": _SMALL | {"ladder": 2}}
    for pause in (False, True):
        _played(api, "/api/runs/", **duel, opponent="self", pause=pause)
        _played(api, "/api/runs/", **ladder, pause=pause)
        _played(api, "/api/rosters/", **duel, pause=pause)


def _log(api):
    file = SimpleUploadedFile("guard.csv", guard_log(200).encode())
    api.post("/api/logs/", {"file": file, "action": "action"}, format="multipart")
    assert advance_next(Log)
    assert Log.objects.get().status == "finished"


def _contests(project, owner):
    game = load_game("planetwars")
    spec = ArenaSpec.build(load_game(game.name, maps=game.maps[:2]), [game.baseline, "bully"], seeds=1)
    create_arena(project, spec, owner, played=list(batches(spec)))
    settings = _PACMAN["settings"] | {"generations": 1, "trials": 2}
    order = Order(game="pacman", methods=("ebt",), settings=settings, maps=load_game("pacman").maps[:1])
    study = start_study(project, experiment("grid").design(order), owner, in_terminal=True)
    study_in_terminal(study, lambda *_: None, 1)


def _send(verb, url, **body):
    response = verb(url, body, format="json")
    assert response.status_code < 300, response.json()
    return response.json()


def _played(api, url, pause=False, **body):
    """With `pause`, for one generation."""

    def after_a_generation(_):
        if pause:
            raise KeyboardInterrupt

    run = Run.objects.filter(pk=_send(api.post, url, **body)["id"])
    run.update(in_terminal=True)
    with suppress(KeyboardInterrupt):
        run_in_terminal(run.get(), after_a_generation, 1)
    assert run.get().status == ("paused" if pause else "finished"), run.get().error
    return run.get()
