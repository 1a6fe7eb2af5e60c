import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bt_studio.recordings.models import Recording
from bt_studio.recordings.storage import store_recording
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.spec import RunSpec
from simulation.games import load_game
from simulation.replay import Replay, record
from simulation.trees.kernel import STATUS_NAMES

GOLD_AT = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const gold = [];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] > 230 && data[at + 1] > 160 && data[at + 2] < 110) gold.push(at / 4);
  }
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  return [mean(gold.map((at) => at % canvas.width)), mean(gold.map((at) => at / canvas.width))];
}"""


@pytest.fixture(scope="module")
def replay():
    game = load_game("pacman", {"tick_limit": 3_000})
    return Replay(record(game, game.built_in_trees()["hand"], game.scenarios([1], "random"), "hand"))


def file(name, data):
    return {"name": name, "mimeType": "text/plain", "buffer": data}


def drop(page, name, text):
    script = (
        "([name, text]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d; }"
    )
    page.dispatch_event("main", "drop", {"dataTransfer": page.evaluate_handle(script, [name, text])})


def expect_tick(page, replay, tick):
    """The figures and the lit nodes are those of the simulation."""
    expect(page.locator(".replay")).to_have_attribute("data-tick", str(tick))
    [frame], [visits] = replay.frames(tick, tick + 1), replay.visits(1, tick, tick + 1)
    figures = [f"{frame['score']:,}", str(frame["lives"]), str(frame["level"] + 1)]
    expect(page.locator(".replay-stats dd")).to_have_text(figures)
    lit = page.locator(".tree-node[data-mark]").evaluate_all("all => all.map(node => ({...node.dataset}))")
    assert {int(node["number"]): node["mark"] for node in lit} == {
        node: STATUS_NAMES[status] for node, status in visits
    }


def test_upload_play_seek_and_link_to_a_tick(page, replay, console_errors):
    page.goto("/recordings/")
    page.set_input_files("[type=file]", [file("notes.txt", b"milk")])
    drop(page, "hand.json", replay.recording.to_bytes().decode())
    expect(page.locator(".upload-log .error")).to_contain_text("notes.txt: this is not a recording")
    page.locator("#recordings").get_by_role("link", name="hand", exact=True).click()
    assert "400" in console_errors.pop()

    page.wait_for_function("() => Number(document.querySelector('.replay')?.dataset.tick) > 5")
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("slider").fill("1999")
    expect_tick(page, replay, 1999)
    page.keyboard.press("ArrowRight")
    expect_tick(page, replay, 2000)
    page.keyboard.press("n")
    expect_tick(page, replay, next(event.tick for event in replay.events if event.tick > 2000))
    page.locator(".replay-marks").get_by_title(f"tick {replay.events[0].tick:,}").first.dispatch_event(
        "click"
    )
    expect_tick(page, replay, replay.events[0].tick)

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator(".toast")).to_contain_text("copied")
    link = page.evaluate("navigator.clipboard.readText()")
    expect(page).to_have_url(link)
    page.goto(link)
    expect_tick(page, replay, replay.events[0].tick)

    page.get_by_label("Speed").select_option("32")
    page.get_by_role("slider").fill("2400")
    page.get_by_role("button", name="Play", exact=True).click()
    expect_tick(page, replay, replay.ticks)
    expect(page.locator(".replay-caption")).to_have_text(f"Final score {replay.recording.result.score:,}")


def test_the_hero_is_drawn_where_she_is_also_after_a_lost_connection(page, project, replay):
    picture = page.get_by_role("img", name="The game at the present tick")
    page.add_init_script(
        "window.WebSocket = class extends WebSocket { constructor(to) { window.socket = super(to); } }"
    )
    page.goto(store_recording(project, replay.recording, "hand").get_absolute_url() + "?tick=0")
    expect_tick(page, replay, 0)
    mazes, frames = replay.game.scene()["mazes"], replay.frames(0, replay.ticks)
    for axis, name in enumerate("xy"):
        places = [mazes[frame["maze"]][name][frame["pacman"][0]] for frame in frames]
        drawn = []
        for place in (min(places), max(places)):
            page.evaluate("socket.close()")
            page.get_by_role("slider").fill(str(places.index(place)))
            expect_tick(page, replay, places.index(place))
            drawn.append(picture.evaluate(GOLD_AT)[axis])
        assert drawn[1] - drawn[0] > picture.bounding_box()["height"] / 2
    expect(page.locator(".replay-status")).to_be_empty()


def test_watch_another_individual_and_save_its_game(page, project):
    settings = {"population": 6, "generations": 2, "games": 1, "tick_limit": 300}
    run = start_run(
        project, RunSpec.build(game="pacman", method="ebt-hc", settings=settings), in_terminal=True
    )
    run_in_terminal(run, lambda _: None)
    page.goto(f"/runs/{run.pk}/watch/")
    expect(page.locator("h1")).to_have_text("The fittest of generation 2")
    page.get_by_label("Generation").fill("1")
    expect(page.get_by_label("Individual")).to_be_empty()
    page.get_by_label("Individual").fill("3")
    page.get_by_label("Seed").fill("42")
    page.get_by_role("button", name="Watch").click()
    expect(page).to_have_url(re.compile("generation=1&individual=3&seed=42"))
    page.get_by_role("button", name="Save game").click()
    expect(page.get_by_role("link", name="Saved")).to_be_visible()
    saved = Recording.objects.get()
    assert saved.name.endswith("generation 1, individual 3, seed 42")
    page.get_by_role("button", name="Back one tick").click()
    page.get_by_role("slider").fill("99")
    expect_tick(page, Replay(saved.document()), 99)


def test_maps_are_checked_drawn_downloaded_and_deleted(page, replay, console_errors):
    maze = replay.game.maps[0].text
    page.goto("/maps/")
    page.get_by_label("Name of the set").fill("Ours")
    drop(page, "mine.txt", maze.replace("#.", "#?", 1))
    page.get_by_role("button", name="Check and add").click()
    expect(page.get_by_role("alert")).to_contain_text("mine.txt, line 3")
    assert "400" in console_errors.pop()
    drop(page, "mine.txt", maze)
    page.get_by_role("button", name="Check and add").click()

    ours = page.locator(".map-set", has_text="Ours")
    expect(ours).to_be_visible()
    mazes = page.locator(".map-set[data-game=pacman]")
    expect(mazes.locator(".map-status")).to_have_count(0)
    pictures = mazes.locator("canvas").evaluate_all("all => all.map(canvas => canvas.toDataURL())")
    assert pictures[0] == pictures[1] != pictures[2]
    with page.expect_download() as download:
        ours.get_by_role("link", name="Download").click()
    assert Path(download.value.path()).read_bytes().startswith(b"PK")
    page.on("dialog", lambda dialog: dialog.accept())
    ours.get_by_role("button", name="Delete").click()
    expect(ours).to_have_count(0)
