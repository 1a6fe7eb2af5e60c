from playwright.sync_api import expect

import bt_studio as bt


def test_a_watched_game_plays_beside_its_tree_with_no_server(new_page, tmp_path):
    playback = bt.watch("hand", "pacman", seed=2, tick_limit=300)
    (tmp_path / "cell.html").write_text(f"<meta charset=utf-8>{playback._repr_html_()}", "utf-8")
    page = new_page()
    page.context.set_offline(True)
    page.goto((tmp_path / "cell.html").as_uri())
    frame = page.frame_locator("iframe")
    expect(frame.locator(".debug-decision")).to_contain_text("Doing move")
    frame.get_by_role("button", name="Forward one tick").press("End")
    expect(frame.locator(".replay-caption")).to_have_text(f"Final score {playback.recording.result.score:,}")
