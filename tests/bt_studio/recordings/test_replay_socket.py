import json

import pytest
from django.conf import settings
from filelock import FileLock
from websockets.exceptions import ConnectionClosed

from bt_studio.core import kernels
from bt_studio.recordings import consumers
from simulation.replay import Replay
from simulation.trees import to_json


def receive(socket):
    message = json.loads(socket.recv(timeout=60))
    return receive(socket) if message["type"] == "waiting" else message


def ask(socket, chunk):
    socket.send(json.dumps({"type": "chunk", "chunk": chunk}))
    return receive(socket)


def find(**changes):
    return json.dumps({"type": "find", "player": 1, "node": 0, "sought": "runs", "tick": 0} | changes)


@pytest.fixture
def path(recording):
    return f"/ws/recordings/{recording.pk}/"


def test_chunks_in_any_order_make_up_the_whole_game(open_socket, path, viewer, document):
    with open_socket(path, viewer) as socket:
        opening = receive(socket)
        last, first, middle = (ask(socket, chunk) for chunk in (2, 0, 1))
    replay = Replay(document)
    assert [(each["player"], each["tree"]) for each in opening["trees"]] == [(1, to_json(replay.trees[1]))]
    assert [tuple(event.values()) for event in opening["events"]] == replay.events
    assert first["frames"] + middle["frames"] + last["frames"] == replay.frames(0, 501)
    assert [frame["score"] for frame in last["frames"]] == [document.result.score]
    traces = [chunk["traces"]["1"]["0"] for chunk in (first, middle, last)]
    routes = [trace["routes"][number] for trace in traces for number in trace["route_of_tick"]]
    assert [[divmod(visit, 3) for visit in route] for route in routes] == replay.visits(1, 0, 501)


def test_a_search_gives_a_tick_or_none(open_socket, path, viewer):
    with open_socket(path, viewer) as socket:
        receive(socket)
        for sought, found in (("runs", 250), ("changes", None)):
            socket.send(find(sought=sought, tick=249))
            assert receive(socket) == {"type": "found", "tick": found}


def test_a_malformed_message_gets_an_error_and_the_socket_lives(open_socket, path, owner):
    malformed = {
        "{": "EOF",
        "[]": "object",
        b"\x00": "JSON text",
        "[" * 10_000: "at most 200",
        '{"type": "chunk"}': "chunk: is missing",
        '{"type": "frames", "chunk": 0}': "type: should be 'chunk'",
        '{"type": "chunk", "chunk": -1}': "greater than or equal to 0",
        '{"type": "chunk", "chunk": true}': "should be a number",
        '{"type": "chunk", "chunk": 3}': "the last is 2",
        find(player=2): "player: has no tree",
        find(node=8): "node: the last is 7",
        find(tick=501): "tick: the last is 500",
        find(sought="ends"): "sought: should be 'runs' or 'changes'",
    }
    with open_socket(path, owner) as socket:
        receive(socket)
        for message, said in malformed.items():
            socket.send(message)
            answer = receive(socket)
            assert answer["type"] == "error"
            assert said in answer["message"]
        assert len(ask(socket, 0)["frames"]) == 250


def test_any_individual_can_be_watched(open_socket, finished_run, viewer):
    tree = finished_run.generations.get(number=1).unpack().individuals[4].tree
    scenes = []
    for seed in (5, 5, 6):
        with open_socket(
            f"/ws/runs/{finished_run.pk}/watch/?generation=1&individual=5&seed={seed}", viewer
        ) as socket:
            assert receive(socket)["trees"][0]["tree"] == to_json(tree)
            scenes.append(ask(socket, 0)["frames"])
    assert scenes[0] == scenes[1] != scenes[2]


def test_a_wrong_choice_is_explained_before_closing(open_socket, finished_run, owner):
    with open_socket(f"/ws/runs/{finished_run.pk}/watch/?generation=9", owner) as socket:
        assert receive(socket) == {"type": "failed", "message": "generation: should be between 1 and 4"}
        with pytest.raises(ConnectionClosed):
            receive(socket)


def test_a_removed_member_gets_no_more_frames(open_socket, path, viewer):
    with open_socket(path, viewer) as socket:
        receive(socket)
        viewer.memberships.all().delete()
        assert ask(socket, 0)["type"] == "failed"
        with pytest.raises(ConnectionClosed):
            receive(socket)


def test_the_page_is_told_while_another_process_compiles(open_socket, path, owner, monkeypatch):
    monkeypatch.setattr(kernels, "_warm", set())
    monkeypatch.setattr(consumers, "PATIENCE_SECONDS", 0.01)
    with FileLock(settings.HOME / "compile-pacman.lock") as compiling, open_socket(path, owner) as socket:
        assert "Compiling" in json.loads(socket.recv(timeout=60))["message"]
        compiling.release()
        assert receive(socket)["type"] == "replay"
