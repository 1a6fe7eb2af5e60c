"""A squad of the kit, from the lobby to a tree that mimics the person."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bt_studio.recordings.models import Recording
from bt_studio.runs.models import Run
from simulation.games.plugins import GAME_FILES, installed
from simulation.replay import Replay
from tests.browser.test_playing import tick_of, wait_for_tick


@pytest.fixture
def dig(monkeypatch):
    monkeypatch.setenv(GAME_FILES, f"{Path(__file__).parents[1] / 'plugins' / 'sample_squads.py'}:Dig")
    installed.cache_clear()
    yield
    installed.cache_clear()


def test_a_squad_is_played_by_its_keys_watched_by_agent_and_mimicked(dig, page, worker):
    page.goto("/play/")
    page.locator("#dig-map").select_option("far")
    page.get_by_role("button", name="Play Dig").click()
    expect(page.locator("#advice")).to_contain_text("You steer scout 0")
    page.select_option("[data-control=speed]", "4")
    page.get_by_role("application").focus()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".play-listed")).to_contain_text("Scout 0: left")
    page.keyboard.press("2")
    page.keyboard.down("ArrowRight")
    expect(page.locator("#advice")).to_contain_text("You steer digger 2")
    wait_for_tick(page, tick_of(page) + 60)
    page.keyboard.press("Escape")
    page.keyboard.up("ArrowRight")
    expect(page.locator(".play-resume")).to_be_visible()
    playing = page.url

    page.get_by_role("link", name="Watch the recording").click()
    page.wait_for_url("**/recordings/*/")
    document = Replay(Recording.objects.get().document()).recording
    actions = document.players[0].actions
    steered = [each for each in actions if each.name == "steer agent"]
    assert (document.maps[0].name, [each.args for each in steered]) == ("far", [(0,), (2,)])
    later = [
        [each.name for each in actions if each.args == (n,) and each.tick > steered[1].tick + 20]
        for n in (1, 2)
    ]
    assert "dig" in later[0]
    assert set(later[1]) == {"right"}

    page.goto(playing)
    page.get_by_role("link", name="Mimic this").click()
    page.locator("summary", has_text="Settings").click()
    for name, value in {"population": "6", "generations": "1"}.items():
        page.fill(f"[name={name}]", value)
    page.click("#start")
    expect(page.locator("#status")).to_have_text("Finished")
    learnt = Run.objects.get().generations.last().read().best.tree
    assert "right" in [node.name for node in learnt.walk()]

    page.goto("/watch/?game=dig&tree=crew&tick=5")
    page.get_by_label("The agent to follow").select_option(label="Digger 2")
    expect(page.locator(".debug-decision")).to_contain_text(re.compile("seek|dig_out"))
