from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from bt_studio.projects import throttling
from bt_studio.projects.models import SignInAttempt

OLD, NEW = "plum kettle 41", "quiet harbour 73"


@pytest.fixture
def person(owner):
    owner.set_password(OLD)
    owner.save()
    return owner


def sign_in(password, name="owner", address="127.0.0.1", **more):
    return Client().post("/sign-in/", {"username": name, "password": password, **more}, REMOTE_ADDR=address)


def twice(password):
    return {"new_password1": password, "new_password2": password}


def test_signing_in_leads_only_to_our_own_pages(person):
    assert sign_in(OLD, next="/trees/").url == "/trees/"
    assert sign_in(OLD, next="https://elsewhere.example/").url == "/"
    assert sign_in(NEW).context["form"].errors == sign_in(OLD, "nobody").context["form"].errors != {}


def test_guesses_are_throttled_for_a_while_and_for_that_address(person):
    assert {sign_in("wrong").status_code for _ in range(throttling.MAX_GUESSES)} == {200}
    assert sign_in(OLD).status_code == 429
    assert sign_in(OLD, address="127.0.0.2").status_code == 302
    SignInAttempt.objects.update(made_at=timezone.now() - timedelta(minutes=throttling.GUESS_MINUTES))
    assert sign_in(OLD).status_code == 302


def test_the_log_has_wrong_guesses_without_what_was_typed(person, caplog, django_capture_on_commit_callbacks):
    with caplog.at_level("INFO", "bt_studio"), django_capture_on_commit_callbacks(execute=True):
        sign_in("wrong", "my-password", "127.0.0.7")
        sign_in(OLD)
    assert caplog.messages == ["A wrong password came from 127.0.0.7.", "owner signed in from 127.0.0.1."]


@pytest.mark.parametrize("varied", ["name", "address"])
def test_spreading_guesses_is_throttled_too(person, monkeypatch, varied):
    monkeypatch.setattr(throttling, "MAX_SPREAD_GUESSES", 2)
    statuses = [sign_in("wrong", **{varied: f"127.0.0.{number}"}).status_code for number in range(3)]
    assert statuses == [200, 200, 429]


def test_a_first_password_needs_no_old_one_and_a_change_does(client, owner):
    client.force_login(owner)
    assert b"too short" in client.post("/account/", twice("k3ttle")).content
    assert client.post("/account/", twice(OLD)).status_code == 302
    other = Client()
    assert other.login(username="owner", password=OLD)
    assert client.post("/account/", twice(NEW)).status_code == 200
    assert client.post("/account/", twice(NEW) | {"old_password": OLD}).status_code == 302
    assert (client.get("/").status_code, other.get("/").status_code) == (200, 302)


def test_the_api_changes_a_password_and_counts_wrong_ones(api, person):
    def change(old, new):
        return api.post("/api/account/password/", {"old_password": old, "new_password": new})

    assert list(change("wrong", NEW).json()) == ["old_password"]
    assert SignInAttempt.objects.count() == 1
    assert list(change(OLD, "1234567890").json()) == ["new_password"]
    assert change(OLD, NEW).status_code == 204
    assert sign_in(NEW).status_code == 302


def test_a_reset_link_works_once(client, person):
    link = urlsplit(call_command("password", user="owner")).path
    client.post(client.get(link).url, twice(NEW))
    assert get_user(client) == person
    assert (sign_in(OLD).status_code, sign_in(NEW).status_code) == (200, 302)
    assert Client().get(link).status_code == 410


def test_a_token_is_shown_once_and_can_be_revoked(api):
    made = api.post("/api/tokens/", {"name": "Nightly"}).json()
    script = APIClient(headers={"Authorization": f"Bearer {made['token']}"})
    listing = script.get("/api/tokens/").text
    assert "Nightly" in listing
    assert made["token"] not in listing
    api.delete(f"/api/tokens/{made['id']}/")
    assert script.get("/api/account/me/").status_code == 401


def test_a_new_name_must_differ_from_others_by_more_than_case(api, teammate):
    assert api.patch("/api/account/me/", {"username": "Teammate"}).status_code == 400
    assert api.patch("/api/account/me/", {"username": "Owner"}).json()["username"] == "Owner"
