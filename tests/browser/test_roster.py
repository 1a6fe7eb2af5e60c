import re

from playwright.sync_api import expect


def test_make_a_roster_and_play_against_one_of_its_bots(page, worker, project):
    page.goto("/")
    page.get_by_role("link", name="New roster").click()
    page.select_option("[name=game]", "rts")
    page.select_option("[name=up]", "own")
    page.fill("[name=up_own]", "economy=0.5..1")
    page.locator("summary", has_text="Size").click()
    for name, value in {"population": 12, "games": 2, "generations": 2}.items():
        page.fill(f"[name={name}]", str(value))
    page.fill("[name=seed]", "1")
    page.get_by_role("button", name="Fill the map").click()
    expect(page.locator("#map-summary")).to_contain_text("stay in or beside their cell")
    expect(page.locator("#up-ticks span").first).to_have_text("50%")

    page.fill("#roster-size", "3")
    page.get_by_role("button", name="Choose a roster").click()
    expect(page.locator("#cells .enlisted")).to_have_count(3)
    page.reload()
    page.locator("#cells .enlisted").first.click()
    expect(page.locator("#bot-words")).to_contain_text("of its games")
    expect(page.locator(".bot-game[data-tick]")).to_be_visible()
    name = page.locator("#bot-name").inner_text()
    page.get_by_role("button", name="Save to the library").click()
    expect(page.locator("#toasts")).to_contain_text("3 bots")

    page.get_by_role("button", name="Play against it").click()
    expect(page).to_have_url(re.compile(r"/play/\d+/"))
    expect(page.locator(".play[data-tick]")).to_be_visible()
    page.locator("[data-control=play]").click()
    expect(page.locator(".play")).not_to_have_attribute("data-tick", "0")
    assert name in project.recordings.get().players[1]["name"]
    assert project.trees.count() == 3
