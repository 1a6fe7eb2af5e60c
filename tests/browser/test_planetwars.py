import re

from playwright.sync_api import expect

from bt_studio.recordings.storage import store_recording
from simulation.games import load_game
from simulation.replay import Replay, record

TICK = 20


def test_selecting_a_planet_shows_its_path_in_its_owners_tree(page, project):
    game = load_game("planetwars")
    document = record(game, game.load_tree("hand"), game.scenarios([1], game.load_tree("rage")))
    replay = Replay(document)
    page.goto(f"{store_recording(project, document, 'game').get_absolute_url()}?tick={TICK}")
    choice, decision = page.get_by_label("The planet to follow"), page.locator(".debug-decision")
    nodes, seen = list(replay.trees[1].walk()), set()
    for planet in replay.agents[1]:
        (visits,) = replay.visits(1, TICK, TICK + 1, planet)
        done = [nodes[node].name for node, status in visits if node and not status]
        text = f"Doing {done[0]}" if done else "No action succeeds" if visits else "Nothing runs on this tick"
        choice.select_option(str(planet))
        expect(decision).to_have_text(text)
        seen.add(text)
    assert len(seen) > 2
    expect(page).to_have_url(re.compile(rf"agent={planet}\b"))
    page.reload()
    expect(choice).to_have_value(str(planet))

    planets, box = (
        replay.game.scene()["maps"][0]["planets"],
        page.locator(".replay-screen canvas").bounding_box(),
    )
    xs, ys = ([planet[axis] for planet in planets] for axis in "xy")
    margin = 4 * min(box["width"], box["height"]) / 27
    scale = min((box["width"] - margin) / (max(xs) - min(xs)), (box["height"] - margin) / (max(ys) - min(ys)))
    x, y = box["width"] / 2 + (xs[2] - xs[0]) * scale, box["height"] / 2 - (ys[2] - ys[0]) * scale
    page.locator(".replay-screen canvas").click(position={"x": x, "y": y})
    expect(decision).to_have_text("Doing playLike")
    expect(choice).to_have_value("2")
    [frame] = replay.frames(TICK, TICK + 1)
    garrison = f"Orange, {frame['ships'][2]} ships, growth {planets[2]['growth']}"
    expect(page.get_by_role("tooltip")).to_contain_text(f"Planet 2{garrison}")
