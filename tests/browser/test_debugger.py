import re

import pytest
from playwright.sync_api import expect

from bt_studio.recordings.storage import store_recording
from simulation.games import load_game
from simulation.replay import record

COUNTING = """
sequence
  log(message="<b>n</b> is {n} at {time}, {unknown}")
    set(key=n, to="n + 1")
  set(key=n, to="n * -1")
  set(key=n, to="n * -1")
  selector
    test(that="time != 700")
    succeed
    fail
  guard(success="time >= 0")
    moveToEatPowerPill
  moveToEatAnyPill
key(name=n)
"""
HALTING = """
selector
  test(that="time == 2")
  parallel(successes=any)
    call(subtree=idle)
    guard(context="time != 1")
      call(subtree=idle)
    wait(until="time == 4")
subtree(name=idle)
  wait
"""


@pytest.fixture
def open_tree(page, project):
    def open_tree(text, query):
        game = load_game("pacman", {"tick_limit": 800})
        document = record(game, game.read_tree(text), game.scenarios([1], "random"))
        page.goto(f"{store_recording(project, document, 'game').get_absolute_url()}?{query}")

    return open_tree


def node(page, number):
    return page.locator(f".tree-node[data-number='{number}']")


def marked(page, selector):
    return sorted(page.locator(selector).evaluate_all("all => all.map(node => Number(node.dataset.number))"))


def expect_tick(page, tick):
    expect(page.locator(".replay")).to_have_attribute("data-tick", str(tick))


def test_step_through_a_tick_and_link_to_a_step(page, open_tree):
    open_tree(COUNTING, "tick=250")
    key, step = page.locator("[data-key=n] dd > *"), page.locator(".debug-step")
    expect(key).to_have_text(["250", "251"])
    expect(page.locator("[data-key=level]")).not_to_have_class("changed")
    line = page.locator(".debug-lines span").first
    expect(line).to_have_text("<b>n</b> is 251 at 250, {unknown}")
    page.get_by_role("button", name="Forward one node").click()
    expect(line).to_have_text("<b>n</b> is 250 at 249, {unknown}")
    page.keyboard.type("..")
    expect(key).to_have_text(["250", "-251"])
    expect(page).to_have_url(re.compile("tick=250&step=3"))
    page.reload()
    expect(step).to_have_text("Step 3 of 9")
    expect(key).to_have_text(["250", "-251"])
    assert (marked(page, "[data-mark]"), marked(page, ".pointed")) == ([1, 2, 3], [3])
    page.keyboard.type(",,,")
    expect_tick(page, 249)
    expect(step).to_have_text("Step 9 of 9")
    page.keyboard.press("Escape")
    expect(step).to_have_text("Whole tick")


def test_jump_to_where_a_node_runs_and_see_its_heat(page, open_tree):
    open_tree(COUNTING, "tick=0")
    node(page, 7).dispatch_event("click")
    page.get_by_role("button", name="Next tick where it runs").click()
    expect_tick(page, 700)
    page.keyboard.press("}")
    expect_tick(page, 701)
    page.keyboard.press("]")
    expect(page.locator(".toast")).to_contain_text("does not run on any later tick")
    page.keyboard.press("[")
    expect_tick(page, 700)

    page.keyboard.press("h")
    expect(page.locator(".debug-counts")).to_contain_text("Success")
    assert (marked(page, ".dead"), marked(page, ".struck")) == ([8, 10], [8])
    node(page, 10).dispatch_event("click")
    expect(page.locator(".debug-counts")).to_have_text("It did not run in these games.")
    page.get_by_role("button", name="Heat map").click()
    expect(page.locator(".dead, .heated")).to_have_count(0)


def test_halted_branches_are_marked_call_by_call(page, open_tree):
    open_tree(HALTING, "tick=0")
    by_tick = [[], [5, 7, 8], [2, 3, 6, 7, 8], [], [3, 5, 7, 8, 4], []]
    for tick, halted in enumerate(by_tick):
        expect_tick(page, tick)
        assert marked(page, "[data-mark=halted]") == sorted(halted), tick
        page.keyboard.press("ArrowRight")


def test_choose_a_built_in_tree_and_save_its_game(page):
    page.goto("/watch/?game=pacman")
    page.get_by_label("Tree", exact=True).select_option("abl")
    page.get_by_label("Opponent").select_option("random")
    page.get_by_role("button", name="Watch").click()
    expect(page.locator("[data-key=feasts]")).to_be_visible()
    page.get_by_role("button", name="Save game").click()
    page.get_by_role("link", name="Saved").click()
    expect(page.locator(".page-head")).to_contain_text("abl against random")


def test_choose_whose_tree_to_see_in_a_duel(page):
    trees = load_game("rts").built_in_trees()
    page.goto("/watch/?game=rts&tree=t_a&opponent=t_b&side=2&tick=3")
    expect(page.get_by_role("button", name="Player 2")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".tree-node")).to_have_count(trees["t_a"].size)
    page.keyboard.press("t")
    expect(page.locator(".tree-node")).to_have_count(trees["t_b"].size)
    expect(page).to_have_url(re.compile("player=1"))
    page.get_by_label("Filter keys").fill("no such key")
    expect(page.locator(".debug-keys dt:visible")).to_have_count(0)
