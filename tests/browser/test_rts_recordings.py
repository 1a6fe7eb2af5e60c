from playwright.sync_api import expect

from bt_studio.recordings.models import Recording
from bt_studio.recordings.storage import store_recording
from simulation.formats.recordings import read_recording
from simulation.games import game_class, load_game
from simulation.replay import record

SHEET = "round,player,action,arguments\n0,red,settle,1 farm 3 4\n100,,stop,\n"


def choose_files(page, **texts):
    files = [
        {"name": f"{name}.csv", "mimeType": "text/csv", "buffer": text.encode()}
        for name, text in texts.items()
    ]
    page.locator("[type=file]").set_input_files(files)


def test_a_refused_sheet_is_tried_again_once_it_has_a_map(page, console_errors):
    page.goto("/recordings/")
    choose_files(page, opening=SHEET, wrong=SHEET.replace("3 4", "15 10"))
    refusals = page.locator(".upload-log .error")
    expect(refusals).to_contain_text(["choose one map", "choose one map"])
    page.get_by_label("Seed").fill("7")
    page.get_by_label("Played on").select_option(label="Built-in maps of Hex RTS")
    page.get_by_label("Map", exact=True).select_option("fords")
    expect(page.locator(".upload-log .success")).to_contain_text("opening is stored")
    expect(refusals).to_contain_text("outside the player's territory")
    assert Recording.objects.get().document().seed == 7

    choose_files(page, again=SHEET)
    expect(page.locator(".upload-log .warning")).to_contain_text("the same game as opening")
    console_errors[:] = [error for error in console_errors if "status of 400" not in error]

    page.goto(Recording.objects.last().get_absolute_url() + "?tick=20")
    expect(page.locator(".replay-stats")).to_contain_text("0:02")
    picture = page.get_by_role("img", name="The game at the present tick")
    box = picture.bounding_box()
    # Cell (3, 4) of a map 20 wide and 14 high, from the picture's middle in hex radii.
    radius = box["width"] / (20.5 * 3**0.5 + 0.9)
    picture.hover(
        position={"x": box["width"] / 2 - 6.75 * 3**0.5 * radius, "y": box["height"] / 2 - 3.75 * radius}
    )
    expect(page.get_by_role("tooltip")).to_contain_text("Red farm 2, level 1")
    expect(page.get_by_role("tooltip")).to_contain_text("constructing")
    expect(page.get_by_role("tooltip")).to_contain_text("(3, 4)")
    page.get_by_text("Legend", exact=True).click()
    expect(page.locator(".replay-legend")).to_contain_text("archers")


def test_an_example_is_added_with_one_click_and_downloads_as_csv(page):
    example = game_class("rts").examples()[-1]
    page.goto("/recordings/?game=rts")
    page.get_by_role("button", name=f"Add {example.name}").click()
    expect(page.locator("#recordings")).to_contain_text(example.name)
    page.get_by_role("link", name=f"Watch {example.name}").click()
    page.locator(".replay-downloads summary").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Actions (CSV)").click()
    assert download.value.path().read_text().startswith("round,player,action,arguments")


def test_actions_and_timelines_follow_the_clock_and_move_it(page, project):
    document = read_recording(game_class("rts").examples()[0].text)
    ticks = sorted(action.tick for player in document.players for action in player.actions)
    page.goto(store_recording(project, document, "duel").get_absolute_url() + "?tick=0")
    replay, rows = page.locator(".replay"), page.locator(".replay-action-rows button")
    expect(page.locator(".replay-actions output")).to_have_text(f"{len(ticks):,} actions")
    expect(page.locator(".debug-diagram")).to_be_visible()
    assert rows.count() < 40 < len(ticks)
    rows.nth(3).click()
    expect(replay).to_have_attribute("data-tick", str(ticks[3]))

    page.get_by_label("Speed").hover()
    page.get_by_label("Speed").focus()
    page.keyboard.press("End")
    expect(replay).to_have_attribute("data-tick", str(document.result.ticks))
    current = page.locator(".replay-action-rows [aria-current]")
    expect(current).to_be_in_viewport()
    assert current.get_attribute("title").startswith(f"Tick {ticks[-1]:,},")

    rule = page.locator(".chart-rule").first
    assert rule.evaluate("rule => rule.style.left") == "100%"
    page.locator(".chart-area").first.click()
    expect(replay).not_to_have_attribute("data-tick", str(document.result.ticks))
    share = int(replay.get_attribute("data-tick")) / document.result.ticks
    assert 0.45 < share < 0.55
    assert abs(rule.evaluate("rule => parseFloat(rule.style.left)") - 100 * share) < 0.01


def test_a_waiting_tree_keeps_its_last_action_lit(page):
    game = load_game("rts")
    actions = record(game, game.load_tree("t_a"), game.scenarios([1], "t_b")).players[0].actions
    settled = [action.tick for action in actions if action.name == "settle"][2]
    page.goto(f"/watch/?game=rts&tree=t_a&opponent=t_b&seed=1&tick={settled + 3}")
    decision, step = page.locator(".debug-decision"), page.locator(".debug-step")
    expect(decision).to_have_text("Last action: SettleBuilding")
    expect(step).to_have_text(f"Tick {settled}")
    lit = page.locator(".tree-node[data-mark=success]", has_text="SettleBuildingService")
    expect(lit).to_have_count(1)
    page.keyboard.press(".")
    expect(decision).to_have_text("DelayManager fails")
    expect(lit).to_have_count(0)
