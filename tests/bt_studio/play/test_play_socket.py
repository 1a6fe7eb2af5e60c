import gc
import json
import time
import weakref
from uuid import uuid4

import pytest
from websockets.exceptions import ConnectionClosed

from bt_studio.play import consumers
from bt_studio.play.commands import MESSAGES_A_SECOND
from bt_studio.play.models import LiveGame
from bt_studio.play.starting import start_game
from bt_studio.projects.models import Membership, Role
from bt_studio.recordings.models import Recording
from simulation.replay import Replay


@pytest.fixture
def game(studio_url, project, teammate):
    return start_game(project, teammate, {"game": "rts", "seed": 1})


@pytest.fixture
def connect(open_socket, game, teammate):
    return lambda user=teammate, pk=game.pk: open_socket(f"/ws/play/{pk}/", user)


def until(socket, kind, wanted=lambda message: True):
    while True:
        message = json.loads(socket.recv(timeout=60))
        if message["type"] == kind and wanted(message):
            return message


def send(socket, kind, **fields):
    socket.send(json.dumps({"type": kind, **fields}))


def is_obeyed(socket, kind):
    send(socket, kind)
    return json.loads(socket.recv(timeout=60))["type"] != "error"


def play_to(socket, tick):
    send(socket, "speed", speed=8)
    send(socket, "play")
    return until(socket, "state", lambda state: state["tick"] >= tick)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


BAD_MESSAGES = {
    "{": "EOF",
    "[]": "JSON object",
    b"\x00": "JSON text",
    "x" * 501: "at most 500",
    '{"type": "plya"}': "did you mean 'play'",
    '{"type": "speed", "speed": 1e9}': "speed",
    '{"type": "seek", "tick": 99}': "only got to 0",
    '{"type": "seek", "tick": -1}': "tick",
    '{"type": "cut", "tick": 7}': "meant for round 7",
    '{"type": "steer", "wish": "up"}': "not steered",
    '{"type": "post", "player": 3, "tick": 0, "name": "upgrade", "args": [1]}': "player",
    '{"type": "post", "player": 1, "tick": 0, "name": "fly", "args": [1]}': "unknown action",
    '{"type": "post", "player": 1, "tick": 0, "name": "move", "args": [1, 99, 0, 100]}': "column",
    '{"type": "post", "player": 1, "tick": 0, "name": "repair", "args": [1]}': "not damaged",
    '{"type": "post", "player": 1, "tick": 50, "name": "upgrade", "args": [1]}': "meant for round 50",
    '{"type": "delete", "player": 1, "tick": 0, "name": "upgrade", "args": [1]}': "no longer in the list",
}


def test_bad_and_flooded_messages_get_errors_and_the_game_goes_on(connect):
    with connect() as socket:
        for message, cause in BAD_MESSAGES.items():
            socket.send(message)
            assert cause in until(socket, "error")["message"]
        for _ in range(MESSAGES_A_SECOND * 20):
            send(socket, "seek", tick=99)
        errors = [until(socket, "error")["message"] for _ in range(MESSAGES_A_SECOND * 20)]
        assert any("too many messages" in each for each in errors)
        eventually(lambda: is_obeyed(socket, "play"))
        assert until(socket, "state", lambda state: state["tick"] >= 3)["playing"]


def test_a_dropped_connection_pauses_saves_and_frees_the_game(connect, game):
    with connect() as socket:
        seen = play_to(socket, 20)["tick"]
        session = weakref.ref(next(iter(consumers.open_games))._session)
    eventually(lambda: not consumers.open_games)
    eventually(lambda: gc.collect() is not None and session() is None)
    recording = Recording.objects.get(pk=game.pk)
    replay = Replay(recording.document())
    assert replay.ticks == recording.ticks >= seen
    assert (recording.timelines.get(player=1).snapshots == replay.timeline(1)).all()
    with connect() as socket:
        state = until(socket, "state")
    assert (state["playing"], [state["frame"]]) == (False, replay.frames(replay.ticks, replay.ticks + 1))


def test_the_recording_grows_while_the_game_is_played(connect, game, monkeypatch):
    monkeypatch.setattr(consumers, "SAVE_SECONDS", 0.05)
    with connect() as socket:
        play_to(socket, 1)
        eventually(lambda: Recording.objects.get(pk=game.pk).ticks > 10)


def test_a_second_tab_takes_the_game_over_from_the_first(connect, monkeypatch):
    """The two speak only through the database, as they would from two processes."""
    monkeypatch.setattr(consumers, "HANDOVER_SECONDS", 60)
    monkeypatch.setattr(consumers, "SAVE_SECONDS", 60)
    with connect() as first:
        seen = play_to(first, 10)["tick"]
        with connect() as second:
            assert "another tab" in until(first, "closed")["message"]
            assert until(second, "state")["tick"] >= seen
            with pytest.raises(ConnectionClosed):
                until(first, "state")
            send(second, "seek", tick=1)
            until(second, "state", lambda state: state["tick"] == 1)


def test_a_game_held_by_a_dead_process_is_taken_over(connect, monkeypatch):
    monkeypatch.setattr(consumers, "HANDOVER_SECONDS", 0.2)
    LiveGame.objects.update(holder=uuid4())
    with connect() as socket:
        assert play_to(socket, 1)["playing"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda: LiveGame.objects.update(holder=None), "another tab"),
        (lambda: Membership.objects.update(role=Role.VIEWER), "owner or editor"),
        (lambda: Recording.objects.all().delete(), "deleted"),
    ],
)
def test_a_connection_that_may_no_longer_save_is_closed(connect, change, cause, monkeypatch):
    monkeypatch.setattr(consumers, "CHECK_SECONDS", 60)
    with connect() as socket:
        until(socket, "state")
        change()
        play_to(socket, 1)
        send(socket, "pause")
        assert cause in until(socket, "closed")["message"]
    assert not Recording.objects.filter(ticks__gt=0)


def test_only_its_player_can_open_a_game(connect, owner, viewer):
    with connect() as playing:
        until(playing, "state")
        for user in (owner, viewer):
            with connect(user) as socket:
                assert "Only the person who started" in until(socket, "closed")["message"]
        assert play_to(playing, 1)["playing"]


def test_idle_games_are_put_away_and_open_ones_are_limited(connect, project, teammate, monkeypatch):
    monkeypatch.setattr(consumers, "MAX_LIVE_GAMES", 1)
    monkeypatch.setattr(consumers, "SAVE_SECONDS", 0.05)
    other = start_game(project, teammate, {"game": "pacman"})
    with connect() as first:
        until(first, "state")
        with connect(pk=other.pk) as second:
            assert "limit of 1" in until(second, "closed")["message"]
        monkeypatch.setattr(consumers, "IDLE_SECONDS", 0)
        assert "put away" in until(first, "closed")["message"]
    with connect(pk=other.pk) as second:
        assert until(second, "state")["tick"] == 0
