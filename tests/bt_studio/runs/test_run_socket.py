import json
import time

import pytest
from websockets.exceptions import InvalidStatus

from bt_studio.runs.feed import Feed
from tests.working import advance_next


def numbers_until_finished(socket):
    numbers, status = [], None
    while status != "finished":
        message = json.loads(socket.recv(timeout=30))
        numbers += [each["number"] for each in message["generations"]]
        status = message["run"]["status"]
    return numbers


def test_sockets_share_a_poller_and_each_gets_every_generation_after_its_cursor(
    open_socket, queued_run, owner
):
    path = f"/ws/runs/{queued_run.pk}/"
    with open_socket(path, owner) as early, open_socket(f"{path}?after=1", owner) as ahead:
        assert json.loads(early.recv(timeout=30))["run"]["status"] == "queued"
        advance_next()
        assert numbers_until_finished(early) == [1, 2, 3, 4]
        assert numbers_until_finished(ahead) == [2, 3, 4]
        feed = Feed.open[queued_run.pk]
        with open_socket(f"{path}?after=3", owner) as late:
            assert numbers_until_finished(late) == [4]
            assert Feed.open == {queued_run.pk: feed}
    deadline = time.monotonic() + 30
    while Feed.open and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not Feed.open


@pytest.mark.parametrize("path", ["/ws/runs/{}/?after=-1", "/ws/nothing/{}/"])
def test_a_bad_cursor_or_path_is_refused(open_socket, queued_run, owner, path):
    with pytest.raises(InvalidStatus, match="403"), open_socket(path.format(queued_run.pk), owner):
        pass
