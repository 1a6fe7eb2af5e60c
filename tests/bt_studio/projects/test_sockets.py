import pytest
from django.conf import settings
from django.contrib.auth.models import User
from websockets.exceptions import ConnectionClosed, InvalidStatus

from bt_studio.projects import revoking
from bt_studio.projects.models import ApiToken
from bt_studio.projects.sockets import ACCESS_CHANGED
from bt_studio.runs.services import pause


@pytest.fixture
def path(studio_url, queued_run):
    return f"/ws/runs/{queued_run.pk}/"


@pytest.fixture
def cookie(client, viewer):
    client.force_login(viewer)
    return f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"


def drain(socket):
    while True:
        socket.recv(timeout=30)


def test_a_socket_closes_when_its_access_ends(
    studio_url, open_socket, path, client, cookie, owner, viewer, teammate, queued_run, monkeypatch
):
    """Each change is made in the database alone, as another process would make it."""
    monkeypatch.setattr(revoking, "CHECK_SECONDS", 0.02)
    browser = {"Origin": studio_url, "Cookie": cookie}
    old_password = viewer.password
    changes = [
        ({"user": teammate}, ApiToken.objects.filter(user=teammate).delete),
        ({"user": teammate}, lambda: User.objects.filter(pk=teammate.pk).update(is_active=False)),
        (browser, lambda: User.objects.filter(pk=viewer.pk).update(password="another")),
        (browser, lambda: client.post("/sign-out/")),
        ({"user": viewer}, viewer.memberships.all().delete),
    ]
    with open_socket(path, owner) as bystander:
        for visitor, change in changes:
            User.objects.filter(pk=viewer.pk).update(password=old_password)
            with open_socket(path, **visitor) as socket:
                socket.recv(timeout=30)
                change()
                with pytest.raises(ConnectionClosed, match=str(ACCESS_CHANGED)):
                    drain(socket)
        pause(queued_run)
        while "paused" not in bystander.recv(timeout=30):
            pass


def test_a_session_counts_only_from_our_own_pages(studio_url, open_socket, path, cookie, settings):
    def admits(**headers):
        try:
            with open_socket(path, Cookie=cookie, **headers):
                return True
        except InvalidStatus:
            return False

    assert admits(Origin=studio_url)
    assert not admits()
    assert not admits(Origin=studio_url, Authorization="Bearer wrong")
    assert not any(admits(Origin=each) for each in ("http://elsewhere.example", "http://127.0.0.1:1", "null"))
    settings.PUBLIC_URL = "https://studio.example.org"
    assert admits(Origin="https://studio.example.org")
    assert admits(Origin=studio_url.replace("http:", "https:"))  # Another of the allowed hosts.
    assert not any(admits(Origin=each) for each in ("http://studio.example.org", studio_url))


def test_open_sockets_are_limited(open_socket, path, owner, viewer, teammate, settings):
    def refusal(user):
        with pytest.raises(InvalidStatus, match="429") as refused, open_socket(path, user):
            pass
        return refused.value.response.body.decode()

    settings.MAX_SOCKETS_A_USER, settings.MAX_SOCKETS = 1, 2
    with open_socket(path, owner):
        assert "1 open sockets for one person" in refusal(owner)
        with open_socket(path, viewer):
            assert "2 open sockets" in refusal(teammate)
