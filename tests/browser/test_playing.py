import re

import pytest
from playwright.sync_api import expect

from bt_studio.core.kernels import warm_up
from bt_studio.play.models import LiveGame
from bt_studio.recordings.models import Recording
from bt_studio.recordings.storage import store_recording
from bt_studio.trees.services import create_tree
from simulation.games import load_game
from simulation.replay import Replay, record

QUICK_RULES = {"starting_gold": 2000, "barracks_seconds": 1, "farm_seconds": 1, "peasant_training": 1}


def tick_of(page):
    return int(page.locator(".play[data-tick]").get_attribute("data-tick"))


def wait_for_tick(page, tick):
    page.wait_for_function("tick => document.querySelector('.play')?.dataset.tick >= tick", arg=tick)


def go_to(page, tick):
    page.locator("[data-control=tick]").fill(str(tick))
    page.keyboard.press("Enter")
    expect(page.locator(".play")).to_have_attribute("data-tick", str(tick))


def click_cell(page, column, row):
    """On a map of 20 columns and 14 rows, which lies in the middle of the canvas."""
    canvas = page.get_by_role("application")
    box = canvas.bounding_box()
    radius = min(box["width"] / (20.5 * 3**0.5 + 0.9), box["height"] / 22.4)
    x, y = (column + row % 2 / 2 - 9.75) * 3**0.5 * radius, (row - 6.5) * 1.5 * radius
    canvas.click(position={"x": box["width"] / 2 + x, "y": box["height"] / 2 + y})


def order(page, name):
    return page.get_by_role("region", name="Orders").get_by_role("button", name=re.compile(f"^{name}"))


def expect_listed(page, text):
    expect(page.locator(".play-listed")).to_contain_text(text)


def saved_replay(page):
    page.get_by_role("link", name="Watch the recording").click()
    page.wait_for_url("**/recordings/*/")
    return Replay(LiveGame.objects.get().recording.document())


@pytest.fixture
def source(project):
    game = load_game("rts", QUICK_RULES | {"tick_limit": 2000})
    document = record(game, game.built_in_trees()["t_a"], game.scenarios([1], "turtle"))
    return store_recording(project, document, "Source")


def test_command_an_army_then_rewind_and_edit(page, source):
    page.goto(f"{source.get_absolute_url()}?tick=0")
    page.get_by_role("button", name="Take over here").click()
    page.get_by_role("button", name="Take over", exact=True).click()
    expect(page.locator("#advice")).to_contain_text("Start with a farm")
    expect(order(page, "Peasants")).to_contain_text("Needs a barracks")
    expect(order(page, "Peasants")).to_be_disabled()
    expect(page.locator(".page-head")).to_contain_text("Time runs out at 3:20.")
    expect(order(page, "Barracks")).to_contain_text("150")

    order(page, "Barracks").click()
    click_cell(page, 4, 3)
    expect_listed(page, "Settle a barracks at (4, 3)")
    page.get_by_label("Speed").select_option("4")
    page.get_by_role("button", name="Play", exact=True).click()
    wait_for_tick(page, 70)
    page.keyboard.press("Space")
    expect(page.locator(".play-resume")).to_be_visible()
    page.keyboard.press("p")
    expect_listed(page, "peasants at barracks 2")
    page.keyboard.press("n")
    order(page, "50%").click()
    click_cell(page, 6, 2)
    expect_listed(page, "Move 50% of unit 3 to (6, 2)")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect_listed(page, "Move unit 3 to (6, 3)")
    click_cell(page, 3, 3)
    expect(order(page, "Repair")).to_contain_text("It is not damaged")
    order(page, "Upgrade").click()
    expect_listed(page, "Upgrade building 1")

    played = tick_of(page)
    page.reload()
    expect_listed(page, "Upgrade building 1")
    assert tick_of(page) >= played

    go_to(page, 20)
    page.get_by_role("button", name="Delete: Settle a barracks").click()
    infeasible = page.get_by_role("region", name="Infeasible actions")
    expect(infeasible).to_contain_text("3 actions cannot be played")
    expect(infeasible).to_contain_text("The player has no building 2")
    for undo in (page.get_by_role("button", name="Undo").click, lambda: page.keyboard.press("Control+z")):
        undo()
        expect(infeasible).to_be_hidden()
        page.get_by_role("button", name="Delete: Settle a barracks").click()
        expect(infeasible).to_be_visible()
    page.get_by_role("button", name="Green", exact=True).click()
    page.locator(".play-listed").get_by_role("button", name="Delete").first.click()

    replay = saved_replay(page)
    human, other = replay.recording.players
    assert (human.kind, [each.name for each in human.actions]) == ("human", ["upgrade"])
    assert other.name == "turtle, directed"
    assert Recording.objects.get(pk=source.pk).packed == source.packed


def test_repair_in_a_branch(page, project):
    game = load_game("rts")
    replay = Replay(record(game, game.built_in_trees()["t_b"], game.scenarios([1], "rush")))
    repair = next(each for each in replay.recording.players[0].actions if each.name == "repair")
    stored = store_recording(project, replay.recording, "Siege")
    [frame] = replay.frames(repair.tick, repair.tick + 1)
    cell = next(each[2] for each in frame["players"][0]["buildings"] if each[0] == repair.args[0])
    page.goto(f"{stored.get_absolute_url()}?tick={repair.tick}")
    expect(page.locator(".replay")).to_have_attribute("data-tick", str(repair.tick))
    page.get_by_role("button", name="Take over here").click()
    page.keyboard.press("Enter")
    wait_for_tick(page, repair.tick)
    for _ in range(4):  # Clicks go through the units that stand there first.
        click_cell(page, *divmod(cell, 32)[::-1])
        if "level" in page.locator(".rts-heading").last.inner_text():
            break
    order(page, "Repair").click()
    wait_for_tick(page, repair.tick + 1)
    assert saved_replay(page).recording.players[0].actions[-1] == repair


def test_steer_pac_man_reload_and_go_on_from_earlier(page):
    warm_up("pacman")
    page.goto("/")
    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_role("button", name="Play Pac-Man").click()
    expect(page.locator("#advice")).to_contain_text("arrow keys")
    page.keyboard.press("ArrowUp")
    expect_listed(page, "Turn UP")
    seen = tick_of(page)
    page.reload()
    expect(page.locator(".play-resume")).to_contain_text("Play on")
    assert tick_of(page) >= seen

    go_to(page, 2)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Go on from here").click()
    expect_listed(page, "None yet")
    page.get_by_role("button", name="Right").click()
    expect_listed(page, "Turn RIGHT")
    page.mouse.move(400, 400)
    page.mouse.down()
    page.mouse.move(340, 400)
    expect_listed(page, "Turn LEFT")
    page.mouse.up()
    page.get_by_role("link", name="Mimic this").click()
    game = LiveGame.objects.get()
    page.wait_for_url(f"**/mimic/new/?recording={game.pk}&side=1")
    human = Replay(game.recording.document()).recording.players[0]
    assert (human.kind, [each.args for each in human.actions]) == ("human", [("RIGHT",), ("LEFT",)])


def test_a_link_starts_a_game_against_a_library_tree(page, project, owner):
    version = create_tree(
        project, "rts", "Rival", load_game("rts").built_in_trees()["t_a"], owner
    ).versions.get()
    page.goto(f"/play/?game=rts&tree_version={version.pk}")
    expect(page.get_by_role("button", name="Start (Space)")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_contain_text(f"against {version}")
    page.goto("/play/")
    expect(page.get_by_role("link", name="Continue")).to_be_visible()
