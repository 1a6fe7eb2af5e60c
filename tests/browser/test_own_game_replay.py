from playwright.sync_api import expect

from bt_studio.recordings.storage import store_recording
from simulation.games import load_game
from simulation.replay import Replay, record

TICK = 12
COLOURS_AT = """([points, expected]) => {
    const canvas = document.querySelector(".replay-screen canvas");
    const { width, height } = canvas, scale = Math.min(width / 40, height / 20);
    const context = canvas.getContext("2d");
    const at = ([x, y]) =>
        context.getImageData(width / 2 + (x - 20) * scale, height / 2 + (y - 10) * scale, 1, 1);
    return points.map((point) => at(point).data.slice(0, 3).join()).join(" ") === expected;
}"""


def test_a_kit_game_s_shapes_and_images_are_drawn_beside_its_tree(sample_games, page, project):
    game = load_game("walk", {"tick_limit": 30})
    document = record(game, game.read_tree("selector\n  follow\n  do_wait"), game.scenarios([1]))
    ((_, left, top, *_), (_, x, y, *_)) = Replay(document).frames(TICK, TICK + 1)[0]["shapes"]
    page.goto(f"{store_recording(project, document, 'game').get_absolute_url()}?tick={TICK}")
    expect(page.locator(".debug-decision")).to_contain_text("Doing")
    expect(page.locator(".replay-stats dt")).to_have_text(["Score", "Gap"])
    points = [(x, y), (left + 0.5, top + 1), (left + 1.5, top + 1)]
    page.wait_for_function(COLOURS_AT, arg=[points, "255,215,0 255,0,0 0,0,255"])
