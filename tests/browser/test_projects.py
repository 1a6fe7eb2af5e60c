"""Dropping a BehaviorTree.CPP project on the library."""

from zipfile import ZipFile

from playwright.sync_api import expect

from tests.bt_studio.trees.test_projects import FILES
from tests.simulation.trees.interop.test_btcpp_projects import PALETTE, file


def drop(page, path):
    session, data = (
        page.context.new_cdp_session(page),
        {"items": [], "files": [str(path)], "dragOperationsMask": 1},
    )
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 200, "data": data})


def test_a_dropped_folder_gives_a_tree_for_each_main_file(page, project, tmp_path, console_errors):
    others = {
        "nodes.xml": PALETTE,
        "broken.xml": file("gone.xml"),
        "package.xml": "<package/>",
        "bot.cpp": "",
    }
    (tmp_path / "ai" / "parts").mkdir(parents=True)
    for path, text in (FILES | others | {"eat.xml": file(tree="Other")}).items():
        (tmp_path / "ai" / path).write_text(text)
    page.goto("/trees/")
    drop(page, tmp_path / "ai")
    log = page.locator(".upload-log")
    expect(log.locator("li")).to_have_count(4)
    expect(log).to_contain_text("bot is imported from 3 files.")
    expect(log.locator(".error")).to_contain_text("'gone.xml' is missing")
    assert "400" in console_errors.pop()

    page.locator("#library").get_by_role("link", name="bot").click()
    page.locator("#export summary").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="BehaviorTree.CPP project").click()
    assert ZipFile(download.value.path()).namelist() == list(FILES)

    page.goto(project.trees.get(name="nodes").get_absolute_url())
    expect(page.locator("#palette").get_by_role("button", name="Rate", exact=True)).to_be_attached()
