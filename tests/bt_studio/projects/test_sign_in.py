from urllib.parse import urlsplit

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from bt_studio.projects.models import ApiToken, SignInLink

PASTED = {"Sec-Fetch-Site": "none", "Sec-Fetch-Dest": "document"}


@pytest.fixture
def link(owner):
    return urlsplit(call_command("link")).path


def test_a_link_signs_in_once(client, link, owner):
    assert client.get(link, headers=PASTED).url == "/"
    assert get_user(client) == owner
    second = Client()
    assert second.get(link, headers=PASTED).status_code == 410
    assert second.post(link).status_code == 410
    assert get_user(second).is_anonymous


@pytest.mark.parametrize(
    "headers",
    [{}, PASTED | {"Sec-Purpose": "prefetch"}, PASTED | {"Sec-Fetch-Site": "cross-site"}],
    ids=["preview", "prefetch", "another site"],
)
def test_only_a_person_spends_a_link(client, link, owner, headers):
    assert b"Sign in as owner" in client.get(link, headers=headers).content
    assert get_user(client).is_anonymous
    client.post(link)
    assert get_user(client) == owner


def test_a_link_expires(client, link):
    SignInLink.objects.update(created_at=timezone.now() - SignInLink.LIFETIME)
    assert client.post(link).status_code == 410
    assert get_user(client).is_anonymous


def test_signing_out_takes_a_post(client, owner):
    client.force_login(owner)
    assert client.get("/sign-out/").status_code == 405
    assert b"bt-studio link" in client.post("/sign-out/", follow=True).content
    assert get_user(client).is_anonymous


def test_a_token_works_and_is_not_stored(db):
    token = call_command("token")
    assert token not in str(list(ApiToken.objects.values()))
    projects = APIClient().get("/api/projects/", headers={"Authorization": f"Bearer {token}"}).json()
    assert projects["results"][0]["members"][0]["user"] == "owner"
    assert APIClient().get("/api/projects/", headers={"Authorization": f"Bearer {token}0"}).status_code == 401


def test_a_deactivated_users_token_stops_working(api, owner):
    owner.is_active = False
    owner.save()
    assert api.get("/api/projects/").status_code == 401


def test_a_misspelt_user_gets_the_nearest_name(teammate):
    with pytest.raises(CommandError, match="did you mean 'teammate'"):
        call_command("token", user="teamate")


def test_a_session_needs_a_csrf_token_to_write(owner):
    client = APIClient(enforce_csrf_checks=True)
    client.force_login(owner)
    assert client.post("/api/projects/", {"name": "New"}).status_code == 403
    client.cookies["csrftoken"] = token = "a" * 32
    created = client.post("/api/projects/", {"name": "New"}, headers={"X-CSRFToken": token})
    assert [(each["user"], each["role"]) for each in created.json()["members"]] == [("owner", "owner")]
