"""Forms keep what was typed, act once, and stay in their project."""

import re

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from bt_studio.projects import members
from bt_studio.projects.models import Membership, Project, Role, SignInLink
from bt_studio.projects.services import create_project
from bt_studio.runs.models import Run, Status
from bt_studio.runs.services import start_run
from evolution.spec import RunSpec

SPEC = RunSpec.build(game="pacman", method="ebt-hc", seed=1)


@pytest.fixture
def member(project):
    """An editor of `project`, who also has a project of their own."""
    user = User.objects.create_user("member")
    member = Membership.objects.create(project=project, user=user, role=Role.EDITOR)
    create_project("Their own", user)
    return member


@pytest.fixture
def their_page(member, new_page):
    page = new_page()
    page.goto(f"/sign-in/{SignInLink.issue(member.user)}/")
    return page


def test_runs_that_are_ticked_in_one_project_are_not_binned_from_another(page, project, owner):
    second = create_project("Second", owner)
    for home, name in (project, "One"), (project, "Two"), (second, "Three"):
        start_run(home, SPEC, name=name)
    Run.objects.update(status=Status.CANCELLED)
    page.goto("/")
    page.get_by_label("Choose One").check()
    page.get_by_label("Choose Two").check()
    page.goto(f"/?project={second.pk}")
    page.get_by_label("Choose Three").check()
    page.get_by_role("button", name="Move to bin").click()
    expect(page.get_by_text("No runs yet")).to_be_visible()
    assert sorted(Run.objects.values_list("name", flat=True)) == ["One", "Two"]
    page.goto(f"/?project={project.pk}")
    expect(page.locator("#chosen-count")).to_have_text("2 runs chosen")


def test_a_removed_members_form_starts_nothing(their_page, member, console_errors):
    their_page.goto("/runs/new/")
    member.delete()
    their_page.get_by_role("button", name="Start run").click()
    expect(their_page.get_by_text("no longer a member")).to_be_visible()
    assert not Run.objects.exists()
    assert "403" in console_errors.pop()


def test_a_removed_members_list_does_not_turn_into_another_projects(their_page, member, console_errors):
    start_run(member.project, SPEC, name="Ours")
    their_page.goto("/")
    member.delete()
    expect(their_page.locator("#access-lost")).to_contain_text("no longer a member")
    assert "403" in console_errors.pop()


def test_changing_the_method_keeps_the_limits_in_view(page):
    page.goto("/runs/new/")
    page.get_by_label("Time limit").fill("3")
    page.get_by_label("Game limit").fill("9,000")
    for method, heading in ("ebt", "details"), ("studio", "#basics"):
        page.get_by_label("Method", exact=True).select_option(method)
        expect(page.locator(heading).get_by_label("Time limit")).to_be_visible()
        expect(page.get_by_label("Time limit")).to_have_value("3")
        expect(page.get_by_label("Game limit")).to_have_value("9,000")


def test_a_second_click_while_the_next_page_is_on_its_way_makes_no_second_project(page):
    page.goto("/projects/")
    page.get_by_label("Name of a new project").fill("Twins")
    held = []
    page.route(re.compile(r"/projects/\d+/$"), lambda route: held.append(route))
    page.get_by_role("button", name="Create").hover()
    with page.expect_request(re.compile(r"/projects/\d+/$")):
        page.mouse.down()
        page.mouse.up()
    for count in 2, 1:  # The rest of a double click, and then an impatient click.
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
    page.unroute_all()
    expect(page.get_by_role("heading", level=1)).to_have_text("Twins")
    assert Project.objects.filter(name="Twins").count() == 1


def test_a_double_click_on_pause_does_not_resume(page, project):
    run = start_run(project, SPEC)
    page.goto(run.get_absolute_url())
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("button", name="Resume").hover()
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.reload()
    assert not sent


def test_joining_is_sent_once(new_page, project, owner):
    page, sent = new_page(), []
    page.goto(f"/join/{members.invite(project, owner, Role.VIEWER, 1)[1]}/")
    page.get_by_label("User name").fill("newcomer")
    page.get_by_label("Password", exact=True).fill("plum kettle 41")
    page.get_by_label("The same again").fill("plum kettle 41")
    page.expose_function("note", lambda is_sent: sent.append(is_sent))
    page.evaluate("""() => {
      addEventListener("submit", (event) => note(!event.defaultPrevented));
      const button = document.querySelector("main button");
      button.click();
      button.click();
    }""")
    expect(page.get_by_text("You have joined")).to_be_visible()
    assert sent == [True, False]
