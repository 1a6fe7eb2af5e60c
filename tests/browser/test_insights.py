import re

import pytest
from playwright.sync_api import expect

from bt_studio.insights import services
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from bt_studio.trees.models import TreeVersion
from bt_studio.trees.services import create_tree
from evolution.spec import RunSpec
from simulation.trees import parse_text

WORDY = """\
selector
  sequence
    isInedibleGhostCloseMed
    moveAwayFromGhost
  moveToEatAnyPill
  moveToEatPowerPill
"""


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(services, "GAMES", 30)


def ask(page, card):
    card = page.locator(card)
    card.get_by_role("combobox").select_option("45")  # So that the number of games, not time, ends it.
    card.locator("form button").click()
    expect(card).to_have_attribute("data-state", "shown")
    return card


def test_a_user_picks_a_smaller_tree_of_a_run_then_saves_and_watches_it(page, project):
    settings = {"population": 12, "generations": 3, "games": 2, "tick_limit": 300}
    spec = RunSpec.build(game="pacman", method="ebt-hc", seed=1, settings=settings)
    run = run_in_terminal(start_run(project, spec, in_terminal=True), lambda _: None)
    page.goto(run.get_absolute_url())

    card = ask(page, "#smaller")
    card.locator("tbody tr").first.click()
    points = card.get_by_role("radio")
    points.first.press("ArrowRight")
    expect(points.nth(1)).to_be_checked()
    size = int(points.nth(1).get_attribute("aria-label").split()[0])
    expect(card.locator(".tree-node")).to_have_count(size)

    with page.expect_download() as download:
        card.get_by_role("link", name="Download this tree").click()
    card.get_by_role("button", name="Save", exact=True).click()
    page.locator("#save-dialog").get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Saved to the library")).to_be_visible()
    assert TreeVersion.objects.get().text == download.value.path().read_text()
    assert parse_text(TreeVersion.objects.get().text).size == size

    card.get_by_role("button", name="Watch").click()
    expect(page).to_have_url(re.compile(r"/recordings/\d+/"))


def test_the_editor_measures_branches_and_simplifies_undoably(page, project, owner):
    page.goto(f"/trees/{create_tree(project, 'pacman', 'Mine', parse_text(WORDY), owner).pk}/")
    card = ask(page, "#worth")
    expect(card.get_by_role("row", name="moveToEatPowerPill")).to_contain_text("No effect")
    expect(card.locator(".tree-node.dead")).to_contain_text("moveToEatPowerPill · no effect")
    expect(card.locator(".tree-node", has_text="moveAwayFromGhost")).to_contain_text("±")

    page.get_by_role("button", name="Simplify").click()
    expect(page.locator("#diagram .tree-node")).to_have_count(5)
    expect(card.get_by_text("The tree has changed since")).to_be_visible()
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(page.locator("#diagram .tree-node")).to_have_count(6)
