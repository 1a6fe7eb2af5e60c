"""Naming a player, and choosing their games to mimic."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from bt_studio.mimicry.models import Ghost
from bt_studio.play.starting import start_game
from bt_studio.recordings.models import Recording
from bt_studio.recordings.storage import store_recording
from simulation.games import load_game
from simulation.replay import record


def drop(page, *paths):
    """As the desktop does it, so that a folder is one."""
    data = {"items": [], "files": [str(each) for each in paths], "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 250, "data": data})


def ticks(page):
    return page.locator("#chosen [type=checkbox]").evaluate_all("all => all.map(box => box.checked)")


def started(page):
    with page.expect_request("**/api/mimic/") as request:
        page.click("#start")
    expect(page).to_have_url(re.compile(r"/mimic/\d+/"))
    return request.value.post_data_json


@pytest.fixture
def greens(project):
    """Scripted games, with Green marked as a person's."""
    game = load_game("rts")
    games = [
        record(game, "rush", replace(game.scenarios([seed], "boom"), stop_tick=600)) for seed in range(3)
    ]
    named = [each.with_player(2, name="Gil", kind="human") for each in games]
    return [store_recording(project, each, f"Game {n}") for n, each in enumerate([*named, named[0]], 1)]


def test_drop_a_persons_games_with_their_mazes_name_them_once_and_start_a_ghost(page, shared):
    page.goto("/mimic/new/")
    drop(page, shared / "people/c", shared / "pacman/mazes")
    page.get_by_label("Player’s name").fill("Cy <b>")
    page.keyboard.press("Tab")
    expect(page.locator("#chosen .help")).to_have_text(
        [re.compile(r"Cy <b> · \d+ \w+ 20.* · map a to d · [\d,]+ points")] * 4
    )
    expect(page.locator("#chosen b")).to_have_text([f"game{n}" for n in range(1, 5)])
    expect(page.locator("#add optgroup[label=Players] option")).to_have_text(["Cy <b>: the latest 4 games"])
    request = started(page)
    assert [each["held_out"] for each in request["sources"]] == [False, False, False, True]
    assert "opponent" not in request
    assert Ghost.objects.get().name == "Cy <b>"


def test_the_persons_side_is_chosen_and_the_form_starts_what_it_shows(page, project, owner, greens):
    start_game(project, owner, {"game": "rts"})
    page.goto("/mimic/new/?ghost")
    expect(page.locator("#chosen select")).to_have_value("2")
    expect(page.locator("#held-out")).to_contain_text("Nothing is held out")
    expect(page.locator("#add optgroup[label='Your recordings'] option")).to_have_count(4)

    page.select_option("#add", label="Gil: the latest 3 games")
    expect(page.get_by_label("The ghost’s name")).to_have_value("Gil")
    assert ticks(page) == [False, False, True]
    page.locator("#chosen [type=checkbox]").last.uncheck()
    expect(page.locator("#held-out")).to_contain_text("Nothing is held out")
    page.locator("#chosen [type=checkbox]").first.check()
    assert [(each["side"], each["held_out"]) for each in started(page)["sources"]] == [
        (2, True),
        (2, False),
        (2, False),
    ]


def test_the_player_of_ticked_games_and_of_one_game_is_renamed(page, greens):
    page.goto("/recordings/")
    page.get_by_label("Tick all on this page").check()
    page.get_by_label("Tick Game 1").uncheck()
    page.get_by_role("button", name="Name the player").click()
    page.get_by_label("Their name").fill("Gail")
    page.keyboard.press("Enter")
    expect(page.locator("#recordings td", has_text="Gail")).to_have_count(3)

    page.get_by_role("link", name="Game 1", exact=True).click()
    page.get_by_role("button", name="Name the player").click()
    page.get_by_label("Their name").fill("Guy")
    page.keyboard.press("Enter")
    expect(page.locator(".page-head")).to_contain_text("rush against Guy")
    assert [each.player for each in Recording.objects.all()] == ["Gail"] * 3 + ["Guy"]


def test_make_a_persons_ghost_read_its_card_and_watch_it_play(page, worker, shared):
    page.goto("/mimic/new/?ghost")
    drop(page, shared / "people/b", shared / "pacman/mazes")
    page.get_by_label("Player’s name").fill("Bo")
    page.keyboard.press("Tab")
    expect(page.locator("#chosen .help")).to_have_text([re.compile("^Bo · ")] * 8)
    page.locator("summary", has_text="Settings").click()
    page.fill("[name=generations]", "2")
    started(page)

    verdict = page.locator("#ghost-verdict")
    expect(verdict).to_contain_text("Agreement at junctions on held-out play is", timeout=120_000)
    expect(page.locator("[data-name=junction_agreement] .floor")).to_have_count(2)
    pace = page.locator("#style-card tr", has_text="Points a tick").locator("b")
    expect(pace.first).to_have_text("2.79")
    assert float(pace.last.inner_text().partition(",")[0]) == pytest.approx(2.79, rel=0.25)
    expect(page.locator("#places svg")).to_have_count(2)

    moment = page.locator("#moments a").first
    tick = moment.get_attribute("href").rpartition("=")[2]
    moment.click()
    expect(page.locator(".replay")).to_have_attribute("data-tick", tick)
    expect(page.locator(".tree-node[data-mark]").first).to_be_visible()

    page.go_back()
    page.locator("#ghost").get_by_role("link", name="Watch").click()
    expect(page.locator("h1")).to_contain_text("Bo")
    expect(page.locator(".replay")).to_have_attribute("data-tick", re.compile(r"^[1-9]"))
