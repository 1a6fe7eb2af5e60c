import pytest

from bt_studio.projects.models import Membership, Role
from bt_studio.projects.services import create_project
from bt_studio.runs.models import Run

RUN = {"game": "pacman", "method": "ebt-hc"}


@pytest.fixture
def second(client, owner, project):
    client.force_login(owner)
    return create_project("Second", owner)


def project_of_a_new_run(client, **headers):
    return client.post("/api/runs/", RUN, content_type="application/json", headers=headers).json()["project"]


def test_the_choice_holds_across_pages_but_not_for_tokens(client, api, project, second, queued_run):
    assert queued_run.name in client.get("/").text
    client.get("/trees/", {"project": second.pk})
    assert queued_run.name not in client.get("/").text
    assert project_of_a_new_run(client) == second.pk
    assert api.post("/api/runs/", RUN).json()["project"] == project.pk


def test_a_tab_keeps_its_own_project(client, project, second):
    client.get("/", {"project": second.pk})
    client.get("/", headers={"X-Project": str(project.pk)})
    assert project_of_a_new_run(client, **{"X-Project": str(project.pk)}) == project.pk
    assert project_of_a_new_run(client) == second.pk


def test_opening_a_thing_moves_to_its_project(client, project, second, queued_run):
    client.get("/", {"project": second.pk})
    assert f'data-working-in="{project.pk}"' in client.get(queued_run.get_absolute_url()).text
    assert project_of_a_new_run(client) == project.pk


def test_a_viewers_work_does_not_slip_into_another_project(client, second):
    Membership.objects.filter(project=second).update(role=Role.VIEWER)
    client.get("/", {"project": second.pk})
    assert "viewer of Second" in client.post("/api/runs/", RUN, content_type="application/json").text
    assert not Run.objects.exists()


def test_someone_in_no_project_gets_every_list(client, second):
    Membership.objects.all().delete()
    for path in ("", "studies/", "mimic/", "trees/", "arena/", "play/", "recordings/", "maps/", "bin/"):
        assert "No project" in client.get(f"/{path}").text
        assert client.get(f"/{path}").status_code == 200, path
