import re
from dataclasses import replace

from playwright.sync_api import expect

from bt_studio.recordings.storage import store_recording
from simulation.games import load_game
from simulation.replay import record


def _start_small(page):
    page.locator("summary", has_text="Settings").click()
    page.fill("[name=population]", "10")
    page.fill("[name=generations]", "3")
    page.click("#start")
    expect(page.locator("#status")).to_have_text("Finished")


def test_learn_a_pacman_tree_then_save_and_watch_it(page, worker, project):
    game = load_game("pacman")
    for seed in range(3):
        document = record(game, game.built_in_trees()["hand"], game.scenarios([seed]), "hand")
        store_recording(project, document, f"Game {seed}")
    page.goto("/mimic/new/")
    page.select_option("[name=game]", "pacman")
    page.select_option("#add", label="hand: the latest 3 games")
    expect(page.locator("#chosen li")).to_have_count(3)
    expect(page.locator("summary", has_text="Parameters")).to_be_hidden()
    _start_small(page)

    expect(page.locator("#agreement")).to_contain_text("best tree of generation 3")
    expect(page.locator("#held-out-agreement")).to_have_text(re.compile(r"^(9\d|100)\.\d%$"))
    expect(page.locator("#agreement dt")).to_have_text(["Learnt tree", "Always go straight", "Nearest pill"])
    expect(page.locator("#best")).to_contain_text("moveAwayFromGhost")
    page.locator("#best").get_by_role("button", name="Save").click()
    page.click("#save-dialog [type=submit]")
    expect(page.locator("#save-dialog")).to_be_hidden()
    assert project.trees.get().game == "pacman"
    page.get_by_role("link", name="Watch the best").click()
    expect(page.locator(".replay[data-tick]")).to_be_visible()


def test_make_a_ghost_of_a_player_and_challenge_it(page, worker, project):
    game = load_game("rts")
    for seed in range(2):
        document = record(game, "boom", replace(game.scenarios([seed]), stop_tick=3_000))
        store_recording(project, document, f"Game {seed}")
    page.goto("/mimic/")
    page.get_by_role("link", name="Make a ghost player").click()
    page.select_option("#add", label="boom: the latest 2 games")
    page.click("#start")
    expect(page.locator("#refusal")).to_contain_text("Give the ghost a name")
    page.get_by_label("The ghost’s name").fill("Boomer <b>")
    _start_small(page)

    expect(page.locator("#tempo tbody tr")).to_have_count(5)
    expect(page.locator("#ghost")).to_contain_text("The ghost player Boomer <b> is in the library")
    page.goto("/mimic/")
    page.get_by_role("link", name="Play against it").click()
    expect(page).to_have_url(re.compile(r"/play/\d+/"))
    assert project.recordings.latest("pk").players[1]["name"].startswith("Boomer <b>")
