"""A project that holds one of everything, as small as can be, for the tests that walk `tests/routes.py`."""

import io
from urllib.parse import urlsplit

from django.contrib.auth.models import User

from bt_studio.arena.services import create_arena
from bt_studio.logs.services import store_learnt
from bt_studio.maps.services import store_map_set
from bt_studio.mimicry.sources import keep_sources
from bt_studio.play.starting import start_game
from bt_studio.projects.bin import put_in
from bt_studio.projects.links import password_link
from bt_studio.projects.members import invite
from bt_studio.projects.models import ApiToken, Membership, Role, SignInLink
from bt_studio.recordings.storage import store_recording
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from bt_studio.studies.services import start_study
from bt_studio.studies.terminal import study_in_terminal
from bt_studio.trees.services import create_tree
from evolution.arena.playing import batches
from evolution.arena.spec import ArenaSpec
from evolution.logs.learning import learn
from evolution.logs.reading import Choices
from evolution.rosters.spec import roster_spec
from evolution.spec import RunSpec
from evolution.studies.catalogue import experiment
from evolution.studies.experiment import Order
from evolution.tuning.mimicry import Gameplay, mimic_spec
from simulation.games import load_game
from simulation.replay import record
from simulation.trees import to_text
from tests.guard_log import guard_log

PRIVATE = "Private"
"""In the name of everything in the project."""
_RULES = {"tick_limit": 60}


def furnish(project, owner):
    """Returns what goes between the braces of a route."""
    game = load_game("pacman", _RULES)
    tree = game.built_in_trees()[game.baseline]
    document = record(game, tree, game.scenarios([1]))
    duel = ArenaSpec.build(load_game("planetwars", {"turn_limit": 5}), ["dual", "rage"])
    things = {
        "project": project,
        "tree": create_tree(project, game.name, "tree", tree, owner),
        "recording": store_recording(project, document, "recording"),
        "binned": store_recording(project, document, "binned"),
        "live": start_game(project, owner, {"game": game.name, "seed": 1}).recording,
        "maps": store_map_set(project=project, game=game.name, name="maps", maps=game.maps[:1], user=owner),
        "arena": create_arena(project, duel, owner, played=list(batches(duel))),
        "log": _log(project, owner),
        "study": _study(project),
        **_runs(project, game, document),
    }
    for kind, thing in things.items():
        thing.name = f"{PRIVATE} {kind}"
        thing.save(update_fields=["name"])
    put_in(things["binned"], owner)
    ids = {kind: thing.pk for kind, thing in things.items()}
    return ids | {"version": things["tree"].versions.get().pk} | _people(project, owner)


def _runs(project, game, document):
    tunable, gameplays = game.built_in_trees()["parameters"], [Gameplay("source", document)]
    small = {"population": 4, "generations": 2}
    playing = {"game": game.name, "seed": 1, "settings": small | _RULES | {"games": 1}}
    specs = {
        "run": RunSpec.build(method="ebt-hc", **playing),
        "roster": roster_spec(game="planetwars", settings=small | {"games": 2, "turn_limit": 20}),
        "tuning": RunSpec.build(method="cma", seed_trees=[to_text(tunable)], tree_name="tree", **playing),
        "mimic": mimic_spec(
            game, gameplays, tree=tunable, opponent=game.default_opponent, settings=small, seed=1
        ),
    }
    runs = {
        kind: run_in_terminal(start_run(project, spec, in_terminal=True), lambda _: None)
        for kind, spec in specs.items()
    }
    keep_sources(runs["mimic"], specs["mimic"], gameplays)
    return runs


def _log(project, owner):
    file, choices = io.BytesIO(guard_log(40).encode()), Choices(action="action")
    return store_learnt(project, file, "log", owner, choices, learn(file, choices))


def _study(project):
    settings = _RULES | {"trials": 2, "population": 4, "generations": 2, "games": 1}
    design = experiment("grid").design(Order(game="pacman", methods=("gp",), settings=settings, seed=1))
    study = start_study(project, design, in_terminal=True)
    study_in_terminal(study, lambda *_: None, threads=1)
    return study


def _people(project, owner):
    colleague, stranger = (
        User.objects.create_user(PRIVATE),
        User.objects.create_user("stranger", password="x"),
    )
    invitation, secret = invite(project, owner, Role.VIEWER, days=1, note=PRIVATE)
    return {
        "member": Membership.objects.create(project=project, user=colleague, role=Role.VIEWER).pk,
        "invitation": invitation.pk,
        "invitation_secret": secret,
        "token": ApiToken.mint(owner, name=PRIVATE)[0].pk,
        "link": SignInLink.issue(stranger),
        "reset": urlsplit(password_link(stranger)).path.removeprefix("/password/").rstrip("/"),
    }
