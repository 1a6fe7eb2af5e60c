"""Back, a lost connection and a lost project: a page never shows the past as the present."""

import re

import pytest
from playwright.sync_api import expect

from bt_studio.projects.bin import put_in
from bt_studio.runs.models import Run
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.spec import RunSpec

SMALL = {"population": 8, "generations": 3, "games": 2, "tick_limit": 150}


@pytest.fixture
def run(project):
    spec = RunSpec.build(game="pacman", method="ebt-hc", seed=1, settings=SMALL)
    return run_in_terminal(start_run(project, spec, name="Little", in_terminal=True), lambda _: None)


def forgive(console_errors, pattern):
    console_errors[:] = [each for each in console_errors if not re.search(pattern, each)]


def test_back_to_a_deleted_run_finds_it_in_the_bin(page, run, console_errors):
    page.on("dialog", lambda question: question.accept())
    page.goto(run.get_absolute_url())
    page.reload()  # The first answer set a cookie, and so would not be used again.
    page.get_by_role("button", name="Delete the run").click()
    expect(page.get_by_text("No runs yet")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("“Little” is in the bin")
    forgive(console_errors, "404")


def test_a_page_that_the_browser_kept_in_memory_is_loaded_again(page, run):
    page.goto("/projects/")
    run.project.name = "Renamed"
    run.project.save()
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(page.get_by_role("button", name="Working in Renamed")).to_be_visible()


@pytest.mark.parametrize("was_refused", [False, True])
def test_back_to_the_new_run_form_shows_what_it_starts(page, was_refused):
    page.goto("/runs/new/")
    page.get_by_label("Method", exact=True).select_option("ebt")
    expect(page.locator("#id_mutation")).to_have_attribute("placeholder", "0.01")
    if was_refused:
        page.get_by_label("Seed", exact=True).fill("soon")
        page.get_by_role("button", name="Start run").click()
        expect(page.get_by_role("alert")).to_be_visible()
    page.get_by_label("Seed", exact=True).fill("7")
    page.get_by_role("heading", name="Size", exact=True).click()
    page.get_by_label("Population").fill("12")
    page.get_by_role("link", name="Back to runs").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Runs")
    page.go_back()
    expect(page.get_by_label("Population")).to_be_visible()
    expect(page.get_by_label("Method", exact=True)).to_have_value("ebt")
    expect(page.locator("#id_mutation")).to_have_attribute("placeholder", "0.01")
    page.get_by_role("button", name="Start run").click()
    expect(page.locator("#status")).to_be_visible()
    started = Run.objects.get()
    assert (started.method, started.seed, started.settings["population"]) == ("ebt", 7, 12)


def test_a_run_that_is_deleted_while_the_connection_is_down_says_so(page, run, owner, console_errors):
    page.route_web_socket(re.compile("/ws/"), lambda socket: socket.close())
    page.goto(run.get_absolute_url())
    expect(page.locator("#offline")).to_be_visible()
    put_in(run, owner)
    expect(page.locator("#access-lost")).to_contain_text("moved to the bin")
    expect(page.locator("#offline")).to_be_hidden()
    forgive(console_errors, "404")


def test_a_generation_that_could_not_be_loaded_is_marked_and_then_arrives(page, run, console_errors):
    page.goto(run.get_absolute_url())
    expect(page.locator("#best h2")).to_have_text("Best of generation 3")
    page.route("**/generations/2/", lambda route: route.abort())
    page.get_by_role("button", name="Previous generation").click()
    expect(page.get_by_text("What follows is out of date")).to_be_visible()
    page.unroute("**/generations/2/")
    expect(page.locator("#best h2")).to_have_text("Best of generation 2")
    expect(page.get_by_text("What follows is out of date")).to_have_count(0)
    forgive(console_errors, "ERR_FAILED")
