"""What one needs to work a page is in view on a phone and on a small laptop."""

import pytest
from playwright.sync_api import expect

from bt_studio.arena.services import create_arena
from bt_studio.play.starting import start_game
from bt_studio.recordings.storage import store_recording
from evolution.arena.playing import batches
from evolution.arena.spec import ArenaSpec
from simulation.games import load_game
from simulation.replay import record
from tests.browser.test_going_back import run  # noqa: F401
from tests.browser.test_playing import go_to, wait_for_tick

PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}


def test_a_phone_shows_a_replays_whole_result(page, project):
    game = load_game("planetwars")
    document = record(game, game.load_tree("hand"), game.scenarios([1], game.load_tree("rage")))
    page.set_viewport_size(PHONE)
    page.goto(f"{store_recording(project, document, 'game').get_absolute_url()}?tick=999")
    caption = page.locator(".replay-caption")
    expect(caption).to_have_text("Player 1 wins")
    assert caption.evaluate("caption => caption.scrollWidth <= caption.clientWidth")


def test_a_phone_can_step_through_generations(page, run):  # noqa: F811
    page.set_viewport_size(PHONE)
    page.goto(run.get_absolute_url())
    expect(page.locator("#best h2")).to_have_text("Best of generation 3")
    assert page.locator("#generation").bounding_box()["width"] > PHONE["width"] / 2
    page.get_by_role("button", name="Previous generation").click()
    expect(page.locator("#best h2")).to_have_text("Best of generation 2")


def test_a_phone_can_watch_an_arenas_games(page, project, owner):
    spec = ArenaSpec.build(load_game("planetwars", {"turn_limit": 5}), ["prospector", "expgenebot"])
    arena = create_arena(project, spec, owner, played=list(batches(spec)))
    page.set_viewport_size(PHONE)
    for query in "", "?player=1", "?player=1&opponent=2":
        page.goto(f"{arena.get_absolute_url()}games/{query}")
        box = page.get_by_role("link", name="Watch game").first.bounding_box()
        assert box["x"] + box["width"] <= PHONE["width"]


@pytest.mark.parametrize("game", ["planetwars", "rts"])
def test_a_laptop_shows_the_buttons_of_a_replay(page, game):
    page.set_viewport_size(LAPTOP)
    page.goto(f"/watch/?game={game}")
    expect(page.locator(".replay[data-tick]")).to_be_visible()
    expect(page.locator("[data-control=play]")).to_be_in_viewport(ratio=1)


def test_a_laptop_shows_the_rts_buttons_and_its_keys_work_after_a_number(page, project, owner):
    page.set_viewport_size(LAPTOP)
    page.goto(start_game(project, owner, {"game": "rts", "seed": 1}).get_absolute_url())
    expect(page.locator("#advice")).to_contain_text("Start with a farm")
    expect(page.locator("[data-control=play]")).to_be_in_viewport(ratio=1)
    page.get_by_label("How many").press_sequentially("12f")
    expect(page.get_by_role("button", name="Farm")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("How many")).to_have_value("12")


def test_the_toast_that_says_to_go_on_leaves_that_button_free(page, project, owner):
    page.set_viewport_size(LAPTOP)
    page.goto(start_game(project, owner, {"game": "pacman", "seed": 1}).get_absolute_url())
    page.get_by_role("button", name="Play", exact=True).click()
    wait_for_tick(page, 5)
    page.get_by_role("button", name="Pause", exact=True).click()
    go_to(page, 2)
    page.get_by_role("application").press("ArrowLeft")
    toast, button = page.locator(".toast"), page.get_by_role("button", name="Go on from here")
    expect(toast).to_contain_text("go on from here")
    above = toast.bounding_box()
    assert above["y"] + above["height"] < button.bounding_box()["y"]
