import re

from playwright.sync_api import expect

from bt_studio.recordings.models import Recording
from bt_studio.trees.services import create_tree
from simulation.games import load_game


def test_from_choosing_players_to_watching_one_game(page, worker, project, owner, console_errors):
    create_tree(project, "planetwars", "Champion", load_game("planetwars").built_in_trees()["hand"], owner)
    page.get_by_role("link", name="Arena").click()
    page.get_by_role("link", name="New arena").click()
    for player in ("Champion v1", "dual", "rage"):
        page.locator(".arena-choice").filter(has=page.get_by_text(player, exact=True)).click()
    page.get_by_label("Only these maps").fill("99-101")
    page.get_by_role("button", name="Play the round robin").click()
    expect(page.get_by_role("alert")).to_have_text(re.compile("^Only these maps: .*within 1-100"))
    assert "400" in console_errors.pop()
    page.get_by_label("Only these maps").fill("1-5")
    expect(page.locator("output")).to_have_text("3 players, 360 games")
    page.get_by_role("button", name="Play the round robin").click()

    expect(page.locator(".arena-ranking .title").first).to_have_text("Champion v1")
    expect(page.get_by_text("Some games repeat")).to_be_visible()
    page.get_by_title("rage against Champion v1").click()
    page.get_by_role("link", name="Losses").click()
    expect(page.get_by_role("link", name="Losses")).to_have_attribute("aria-current", "true")
    row = page.locator("tbody tr").nth(1)
    _, _, _, side, _, ticks, _ = row.locator("td").all_inner_texts()
    row.get_by_role("link").click()

    expect(page.locator(".page-head")).to_contain_text(f"Champion v1 wins after {ticks} ticks")
    expect(page.get_by_role("slider", name="Tick", exact=True)).to_have_attribute("max", ticks)
    page.get_by_role("button", name="Heat map").click()
    expect(page.get_by_text("Seldom to every tick")).to_be_visible()
    page.get_by_role("button", name="Save game").click()
    expect(page.get_by_role("link", name="Saved: open the recording")).to_be_visible()
    saved = Recording.objects.get()
    assert (saved.winner, saved.ticks) == (3 - int(side), int(ticks))


def test_a_change_of_game_keeps_the_name(page):
    page.goto("/arena/new/?game=planetwars")
    page.get_by_label("Name").fill("Friday")
    page.get_by_label("Game", exact=True).select_option("rts")
    expect(page.get_by_text("bully", exact=True)).to_have_count(0)
    expect(page.get_by_label("Name")).to_have_value("Friday")
