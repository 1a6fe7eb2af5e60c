from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from bt_studio.projects import limits, members
from bt_studio.projects.models import Invitation, Membership, Project, Role
from bt_studio.runs.services import start_run
from simulation.errors import InputError

NEWCOMER = {"username": "newcomer", "password1": "plum kettle 41", "password2": "plum kettle 41"}


def url_of(user):
    return f"/api/members/{user.memberships.get().pk}/"


@pytest.fixture
def link(api):
    return urlsplit(api.post("/api/invitations/", {"role": "viewer"}).json()["link"]).path


def test_the_last_owner_can_neither_leave_nor_step_down(api, owner, teammate):
    for refused in (api.delete(url_of(owner)), api.patch(url_of(owner), {"role": "editor"})):
        assert "needs an owner" in refused.json()["non_field_errors"][0]
    assert api.patch(url_of(teammate), {"role": "owner"}).json()["role"] == "owner"
    assert api.delete(url_of(owner)).status_code == 204
    assert api.get("/api/projects/").json()["count"] == 0


def test_two_owners_cannot_both_leave_at_once(transactional_db, teammate):
    def leave(member):
        try:
            members.remove(member, member.user)
        except InputError:
            return False
        finally:
            connection.close()
        return True

    Membership.objects.update(role=Role.OWNER)
    with ThreadPoolExecutor() as threads:
        assert sorted(threads.map(leave, Membership.objects.select_related("user"))) == [False, True]


def test_a_viewer_may_leave_but_not_promote_themselves(api_as, viewer):
    assert api_as(viewer).patch(url_of(viewer), {"role": "owner"}).status_code == 403
    assert api_as(viewer).delete(url_of(viewer)).status_code == 204


def test_an_invitation_makes_one_account(client, link, api):
    assert (
        link.split("/")[2] not in f"{list(Invitation.objects.values())}{api.get('/api/invitations/').json()}"
    )
    assert (
        b"too common"
        in client.post(link, NEWCOMER | {"password1": "1234567890", "password2": "1234567890"}).content
    )
    assert b"has that name already" in client.post(link, NEWCOMER | {"username": "OWNER"}).content
    assert client.post(link, NEWCOMER).status_code == 302
    assert get_user(client).memberships.get().role == "viewer"
    assert Client().post(link, NEWCOMER | {"username": "second"}).status_code == 410
    assert User.objects.count() == 2


def test_an_account_can_accept_and_a_member_does_not_use_the_link_up(link, api, api_as, outsider):
    asked = {"secret": link.split("/")[2]}
    assert api.post("/api/invitations/accept/", asked).json()["role"] == "owner"
    assert api_as(outsider).post("/api/invitations/accept/", asked).json()["role"] == "viewer"
    assert api.post("/api/invitations/accept/", asked).status_code == 400


@pytest.mark.parametrize("end", ["expired", "revoked", "its maker stepped down"])
def test_an_invitation_ends(client, link, api, owner, teammate, end):
    assert client.get(link).status_code == 200
    if end == "expired":
        Invitation.objects.update(expires_at=timezone.now())
    elif end == "revoked":
        api.delete(f"/api/invitations/{Invitation.objects.get().pk}/")
    else:
        api.patch(url_of(teammate), {"role": "owner"})
        api.patch(url_of(owner), {"role": "editor"})
    assert client.post(link, NEWCOMER).status_code == 410
    assert not User.objects.filter(username="newcomer")


def test_only_an_empty_project_is_deleted(api, project, queued_run):
    api.post(f"/api/runs/{queued_run.pk}/cancel/")
    assert api.delete(f"/api/runs/{queued_run.pk}/").status_code == 204
    assert "empty its bin" in api.delete(f"/api/projects/{project.pk}/").json()["non_field_errors"][0]
    api.delete(f"/api/projects/{api.post('/api/projects/', {'name': 'Slip'}).json()['id']}/")
    assert list(Project.objects.all()) == [project]


def test_a_disabled_account_is_shut_out_and_its_tokens_stay_dead(api_as, client, teammate):
    api = api_as(teammate)
    client.force_login(teammate)
    with pytest.raises(CommandError, match="only owner of My project"):
        call_command("disable", "owner")
    call_command("disable", "teammate")
    with pytest.raises(CommandError, match="shut out"):
        call_command("link", user="teammate")
    call_command("disable", "teammate", undo=True)
    assert (api.get("/api/runs/").status_code, client.get("/").status_code) == (401, 302)
    assert api_as(teammate).get("/api/runs/").status_code == 200


def test_a_full_queue_takes_no_more_runs(project, queued_run, tiny_spec, monkeypatch):
    monkeypatch.setattr(limits, "MAX_QUEUED_RUNS", 1)
    with pytest.raises(InputError, match="limit is 1 queued"):
        start_run(project, tiny_spec)
