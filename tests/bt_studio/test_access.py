"""Who may reach what. The URLs and sockets are read from the routing, so a new one is covered at once."""

import re

import pytest
from django.conf import settings
from django.urls import URLResolver, get_resolver, reverse
from rest_framework.test import APIClient
from websockets.exceptions import InvalidStatus

from bt_studio.arena.services import create_arena
from bt_studio.asgi import socket_routes
from bt_studio.maps.services import store_map_set
from bt_studio.mimicry.sources import keep_sources
from bt_studio.play.starting import start_game
from bt_studio.recordings.storage import store_recording
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from bt_studio.trees.services import create_tree
from evolution.arena.playing import batches
from evolution.arena.spec import ArenaSpec
from evolution.spec import RunSpec
from evolution.tuning.mimicry import Gameplay, mimic_spec
from evolution.tuning.task import Tuning
from simulation.games import load_game
from simulation.replay import record
from simulation.trees import to_text

PRIVATE_NAME = "Private thing"
WRITES = ("post", "put", "patch", "delete")
PUBLIC = {"schema", "projects:sign-in", "projects:use-link"}
OTHER_ARGUMENTS = {"number": 1, "game": "pacman", "name": "pacman"}


def _routes(patterns, namespace=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, f"{each.namespace}:" if each.namespace else namespace)
        elif namespace + each.name not in PUBLIC:
            yield namespace + each.name, list(each.pattern.regex.groupindex)


@pytest.fixture
def ids(project, owner, finished_run, tiny_spec):
    """The id of one private thing of each kind, by the word for it in URLs."""
    game = tiny_spec.load_game()
    tree = game.built_in_trees()[game.baseline]
    document = record(game, tree, game.scenarios([1]))
    things = {
        "projects": project,
        "runs": finished_run,
        "trees": create_tree(project, game.name, "tree", tree, owner),
        "recordings": store_recording(project, document, "recording"),
        "play": start_game(project, owner, {"game": game.name}).recording,
        "maps": store_map_set(project=project, game=game.name, name="maps", maps=game.maps, user=owner),
    }
    small = {"population": 4, "generations": 1}
    tuned = game.built_in_trees()["parameters"]
    gameplays = [Gameplay("source", document)]
    mimicking = mimic_spec(game, gameplays, tree=tuned, opponent=game.default_opponent, settings=small)
    winning = RunSpec.build(
        game=game.name, tuning=Tuning(tree=to_text(tuned)), settings=small | {"games": 1, "tick_limit": 100}
    )
    for kind, spec in (("mimic", mimicking), ("tune", winning)):
        things[kind] = run_in_terminal(start_run(project, spec, in_terminal=True), lambda _: None)
    keep_sources(things["mimic"], gameplays)
    duel = ArenaSpec.build(load_game("planetwars", {"turn_limit": 5}), ["dual", "rage"])
    things["arena"] = create_arena(project, duel, owner, played=list(batches(duel)))
    for thing in things.values():
        thing.name = PRIVATE_NAME
        thing.save()
    return {kind: thing.pk for kind, thing in things.items()}


def _urls(ids, *, with_id):
    for name, arguments in _routes(get_resolver().url_patterns):
        if ("pk" in arguments) == with_id and name != "projects:sign-out":
            url = reverse(name, kwargs={each: (OTHER_ARGUMENTS | {"pk": 0})[each] for each in arguments})
            yield re.sub(r"(\w+)/0/", lambda found: f"{found[1]}/{ids[found[1]]}/", url)


def _socket_paths(ids):
    paths = [f"/{route.pattern}" for route in socket_routes]
    return [re.sub(r"(\w+)/<int:pk>/", lambda found: f"{found[1]}/{ids[found[1]]}/", path) for path in paths]


def _browser_of(user):
    client = APIClient()
    client.force_login(user)
    return client


def test_every_url_needs_signing_in(ids):
    for url in (*_urls(ids, with_id=True), *_urls(ids, with_id=False)):
        for method in ("get", *WRITES):
            response = getattr(APIClient(), method)(url)
            if url.startswith("/api/"):
                assert response.status_code == 401, (method, url)
            else:
                assert response.url.startswith("/sign-in/"), (method, url)


def test_for_an_outsider_nothing_exists(ids, outsider, owner):
    outside, inside = _browser_of(outsider), _browser_of(owner)
    for url in _urls(ids, with_id=True):
        statuses = {getattr(outside, method)(url).status_code for method in ("get", *WRITES)}
        assert statuses - {405} == {404}, url
        assert inside.get(url).status_code in (200, 405), url


def test_lists_show_only_ones_own_projects(ids, outsider, viewer):
    outside, inside = _browser_of(outsider), _browser_of(viewer)
    showing = set()
    for url in _urls(ids, with_id=False):
        assert PRIVATE_NAME.encode() not in outside.get(url, {"project": ids["projects"]}).getvalue(), url
        assert PRIVATE_NAME.encode() not in outside.get(url).getvalue(), url
        if PRIVATE_NAME.encode() in inside.get(url).getvalue():
            showing.add(url)
    assert showing >= {"/", "/trees/", "/maps/", "/recordings/", *(f"/api/{kind}/" for kind in ids)}


def test_a_viewer_reads_everything_and_changes_nothing(ids, viewer):
    client = _browser_of(viewer)
    for url in _urls(ids, with_id=True):
        assert client.get(url).status_code in (200, 405), url
        if url.startswith("/api/"):
            assert {getattr(client, method)(url).status_code for method in WRITES} <= {403, 405}, url


@pytest.mark.parametrize("kind", ["runs", "mimic", "tune", "trees", "maps", "recordings", "play", "arena"])
def test_only_writers_create_in_a_project(kind, api_as, project, viewer, outsider):
    url, data = f"/api/{kind}/", {"project": project.pk}
    assert api_as(viewer).post(url, data, format="multipart").status_code == 403
    assert api_as(viewer).post(url, {}, format="multipart").status_code == 403
    assert "does not exist" in api_as(outsider).post(url, data, format="multipart").json()["project"][0]


def test_sockets_admit_members_from_our_own_pages_only(studio_url, open_socket, ids, viewer, outsider):
    def session(user):
        name = settings.SESSION_COOKIE_NAME
        return f"{name}={_browser_of(user).cookies[name].value}"

    refused = [
        {"Origin": studio_url},
        {"user": outsider},
        {"Authorization": "Bearer wrong"},
        {"Origin": studio_url, "Cookie": session(outsider)},
        {"Cookie": session(viewer)},
        {"Origin": "http://elsewhere.example", "Cookie": session(viewer)},
        {"Origin": "http://127.0.0.1:1", "Cookie": session(viewer)},
    ]
    for path in _socket_paths(ids):
        for visitor in ({"user": viewer}, {"Origin": studio_url, "Cookie": session(viewer)}):
            with open_socket(path, **visitor) as socket:
                assert socket.recv(timeout=30)
        for visitor in refused:
            with pytest.raises(InvalidStatus, match="403"), open_socket(path, **visitor):
                pass
