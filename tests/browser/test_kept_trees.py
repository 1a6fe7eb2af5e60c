"""Trees on their way between runs and the library, and results that no longer fit what a page shows."""

import re

import pytest
from playwright.sync_api import expect

from bt_studio.insights import services
from bt_studio.runs.models import Run, RunState
from bt_studio.runs.services import extend, start_run
from bt_studio.runs.slices import run_in_terminal
from bt_studio.trees.services import add_version, create_tree
from evolution.spec import RunSpec
from simulation.trees import parse_text

SMALL = {"population": 6, "generations": 2, "games": 1, "tick_limit": 100}


@pytest.fixture
def run(project):
    spec = RunSpec.build(game="pacman", method="ebt", opponent="starter", settings=SMALL)
    return finish(start_run(project, spec, in_terminal=True))


def finish(run):
    Run.objects.update(in_terminal=True)
    return run_in_terminal(run, lambda _: None)


def try_it(page):
    """Returns the mean length of the draft's games."""
    with page.expect_response("**/drafts/try/") as answer:
        page.get_by_role("button", name="Try it").click()
    expect(page.locator("#trial-result")).to_contain_text("Both played")
    tried = answer.value.json()["tree"]
    return tried["ticks"] / tried["games"]


def test_a_saved_tree_is_tried_and_watched_under_its_runs_settings(page, run):
    page.goto(run.get_absolute_url())
    expect(page.locator("#best h2")).to_have_text("Best of generation 2")
    page.locator("#best [data-part=keep]").click()
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Open it").click()
    assert try_it(page) <= 100
    expect(page.locator("#versions")).to_contain_text(f"tick limit 100 · from run {run.pk}")
    expect(page.locator("[name=opponent]")).to_have_value("starter")

    page.locator("[name=rules]").select_option("default")
    assert try_it(page) > 100
    page.locator("#versions").get_by_role("link", name="Watch").click()
    expect(page.locator("#rules option:checked")).to_have_text("Its own: tick limit 100")
    page.get_by_role("link", name="In the library").click()
    page.get_by_role("link", name="Evolve").click()
    expect(page.get_by_label("Tick limit")).to_have_value("100")


def test_a_try_is_marked_once_anything_that_it_played_changes(page, project):
    page.goto("/trees/new/?game=pacman")
    try_it(page)
    stale = page.locator("#trial-stale")
    for menu, other in (("[name=opponent]", "starter"), ("#beside", ":subtrees")):
        was = page.locator(menu).input_value()
        page.locator(menu).select_option(other)
        expect(stale).to_be_visible()
        page.locator(menu).select_option(was)
        expect(stale).to_be_hidden()


def test_smaller_trees_are_of_the_generation_on_show_or_are_marked(page, run, monkeypatch):
    monkeypatch.setattr(services, "GAMES", 4)
    page.goto(f"{run.get_absolute_url()}?generation=1")
    expect(page.locator("#best h2")).to_have_text("Best of generation 1")
    card, stale = page.locator("#smaller"), page.locator("#smaller [data-part=stale]")

    def measure():
        with page.expect_response("**/insights/front/") as answer:
            card.locator("form button").click()
        expect(card).to_have_attribute("data-state", "shown")
        expect(stale).to_be_hidden()
        return parse_text(answer.value.json()["points"][-1]["text"])

    assert measure() == run.generations.first().read().best.tree
    page.locator("#follow").click()
    expect(stale).to_be_visible()
    expect(stale).to_have_text("Measured for generation 1")
    measure()
    extend(run, 1)
    finish(run)
    expect(stale).to_be_visible()
    expect(stale).to_have_text("Measured for generation 2")


def test_a_seeded_run_names_its_tree_and_saves_its_next_version(page, project, owner):
    named = create_tree(project, "pacman", "Mine", parse_text("selector\n  moveToEatAnyPill"), owner)
    page.goto(named.get_absolute_url())
    page.get_by_role("link", name="Evolve").click()
    page.get_by_role("button", name="Start").click()
    expect(page).to_have_url(re.compile(r"/runs/\d+/"))
    run = Run.objects.get()
    small = RunSpec.build(game="pacman", settings=SMALL, seed_trees=run.read_spec().seed_trees)
    RunState.objects.update(spec=small.model_dump(mode="json"))
    Run.objects.update(generations_planned=2)
    best = finish(Run.objects.get()).generations.last().read().best.tree
    add_version(named, parse_text("wait"), owner)

    page.reload()
    expect(page.locator(".page-head").get_by_role("link", name="Mine, version 1")).to_be_visible()
    expect(page.locator("#best h2")).to_have_text("Best of generation 2")
    page.locator("#best [data-part=keep]").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Save as").select_option(label="The next version of Mine")
    expect(dialog).to_contain_text("saved version 2 after this run began")
    dialog.get_by_role("button", name="Save").click()
    expect(page.locator("#toasts")).to_contain_text("Saved as version 3")
    version = named.versions.last()
    assert (parse_text(version.text), version.run, version.played_under["tick_limit"]) == (best, run, 100)
