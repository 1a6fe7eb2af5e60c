import re
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from bt_studio.core.kernels import warm_up
from bt_studio.trees.services import add_version, create_tree
from simulation.trees import parse_text, read_tree

START = """\
# Flee, else eat.
selector
  # Ghosts first.
  sequence  # flee
    isInedibleGhostCloseMed
    moveAwayFromGhost
  moveToEatAnyPill
"""
EDITED = """\
# Flee, else eat.
selector
  cooldown(ticks=40)  # not too often
    moveToEatPowerPill
  moveToEatAnyPill
  # Ghosts first.
  sequence  # flee
    isInedibleGhostCloseMed
    moveAwayFromGhost
"""
A_SECOND_LATER = "() => { const { now } = Date; Date.now = () => now() + 1000 }"
"""A list of completions ignores keys until the clock says that it has been open for a moment."""


@pytest.fixture
def named(project, owner):
    return create_tree(project, "pacman", "Mine", parse_text(START), owner)


def node(page, name):
    return page.locator(".tree-node").filter(has=page.locator("title", has_text=re.compile(f"^{name}")))


def drag(page, source, target, down):
    """Drops at a share of the target's height."""
    source.hover()
    box = target.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 10, box["y"] + box["height"] * down, steps=3)
    page.mouse.up()


def expect_text(page, text):
    expect(page.locator(".cm-line")).to_have_text(text.split("\n"))
    assert page.locator(".cm-line").all_text_contents() == text.split("\n")


def save(page, note):
    page.keyboard.press("Control+s")
    page.get_by_role("dialog").get_by_label("Note").fill(note)
    page.keyboard.press("Enter")


def test_a_tree_is_edited_both_ways_tried_saved_and_exported(page, named):
    warm_up("pacman")
    page.goto("/trees/")
    page.get_by_role("link", name="Mine").click()

    page.locator(".cm-line", has_text="moveToEatAnyPill").click()
    page.keyboard.press("Enter")
    page.keyboard.type("moveToEatPow")
    expect(page.locator("#verdict")).to_contain_text("line 8, column 3")
    expect(page.locator(".cm-lintRange-error")).to_have_text("moveToEatPow")
    page.get_by_role("option", name=re.compile("^moveToEatPowerPill")).click()
    expect(page.locator("#verdict")).to_have_text("Ready to run · 6 nodes")

    drag(page, node(page, "sequence"), node(page, "moveToEatPowerPill"), down=1)
    expect(page.locator(".cm-line").nth(2)).to_have_text("moveToEatAnyPill")
    node(page, "moveToEatPowerPill").click()
    page.keyboard.press("Alt+ArrowUp")
    expect(page.locator(".cm-line").nth(2)).to_have_text("moveToEatPowerPill")
    page.get_by_label("Add a node").fill("cool")
    drag(page, page.get_by_role("button", name="cooldown"), node(page, "moveToEatPowerPill"), down=0.5)
    page.get_by_label("ticks", exact=True).fill("40")
    page.get_by_label("Remark").fill("not too often")
    page.keyboard.press("Enter")
    expect_text(page, EDITED)

    node(page, "sequence").click()
    page.keyboard.press("Delete")
    expect(page.locator(".tree-node")).to_have_count(4)
    page.keyboard.press("Control+z")
    expect_text(page, EDITED)
    page.reload()
    expect_text(page, EDITED)

    page.get_by_role("button", name="Try it").click()
    expect(page.locator("#trial-result")).to_contain_text(re.compile("Version 1.*Both played the same"))

    save(page, "Power pills first")
    expect(page.locator("#saved-state")).to_have_text("Version 2")
    assert named.versions.last().text == EDITED
    expect(page.locator("#diff .added").first).to_contain_text("cooldown(ticks=40)")

    page.locator("#export summary").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="BehaviorTree.CPP XML").click()
    assert read_tree(Path(download.value.path()).read_text()) == parse_text(EDITED)


def test_enter_starts_the_next_node_where_it_belongs(page, project):
    page.goto("/trees/new/?game=pacman")
    page.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.type("selector")
    expect(page.get_by_role("option", name=re.compile("^selector"))).to_be_visible()
    page.evaluate(A_SECOND_LATER)
    page.keyboard.type("\ncooldown(ticks=5\nescap")
    expect(page.get_by_role("option", name=re.compile("^escape"))).to_be_visible()
    page.evaluate(A_SECOND_LATER)
    page.keyboard.type("\n\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("wait")
    expect_text(page, "selector\n  cooldown(ticks=5)\n    escape\n  wait")

    page.keyboard.press("Control+a")
    page.keyboard.insert_text("selector\n\tnot")
    page.keyboard.type("\nwait")
    expect_text(page, "selector\n\tnot\n\t\twait")


def test_what_the_page_says_keeps_up_with_the_draft(page, project, console_errors):
    page.goto("/trees/new/?game=pacman")
    expect(page.locator("#beside option:checked")).to_have_text("The baseline, hand")

    page.get_by_label("Add a node").fill("subgoal")
    page.keyboard.press("Enter")
    expect(node(page, "subgoal")).to_be_attached()
    expect(page.get_by_role("button", name="cooldown")).to_be_attached()

    page.locator("#export summary").click()
    page.get_by_role("button", name="BehaviorTree.CPP XML").click()
    expect(page.locator("#export-refusal")).to_contain_text("Not exported as BehaviorTree.CPP XML")
    assert "400" in console_errors.pop()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#export-refusal")).to_be_hidden()


def test_whoever_saves_second_is_told_and_shown_the_difference(page, named):
    page.goto(named.get_absolute_url())
    node(page, "moveToEatAnyPill").click()
    page.keyboard.press("Control+d")
    add_version(named, parse_text(START + "  wait\n"), User.objects.create_user("teammate"))
    save(page, "Mine")

    expect(page.locator("#overlap")).to_contain_text("teammate saved version 2")
    expect(page.locator("#overlap .removed")).to_contain_text("wait")
    assert [each.text for each in named.versions.all()[1:]] == [
        START + "  wait\n",
        START + "  moveToEatAnyPill\n",
    ]


def test_an_imported_tree_of_no_game_is_edited_and_says_why_it_cannot_run(page, project):
    xml = b"""<root BTCPP_format="4">
      <BehaviorTree ID="A"><Sequence><Open door="front"/></Sequence></BehaviorTree>
    </root>"""
    page.goto("/trees/")
    page.locator("[type=file]").set_input_files({"name": "robot.xml", "mimeType": "text/xml", "buffer": xml})
    page.locator("#library").get_by_role("link", name="robot").click()
    expect(page.locator("#verdict")).to_contain_text("belongs to no game")

    node(page, "Open").click()
    page.get_by_label("door").fill("the back")
    save(page, "")
    expect(page.locator("#saved-state")).to_have_text("Version 2")
    assert 'door="the back"' in project.trees.get().versions.last().text


def test_a_large_tree_is_searched_and_walked_beyond_what_is_in_view(page, project, owner):
    text = "selector\n" + "  moveToEatAnyPill\n" * 998 + "  wait\n"
    page.goto(create_tree(project, "pacman", "Large", parse_text(text), owner).get_absolute_url())
    page.get_by_label("Find in the tree").fill("wait")
    node(page, "wait").click()
    page.keyboard.press("ArrowUp")
    expect(page.locator(".tree-node[data-number='998']")).to_be_focused()
    expect(page.locator(".tree-node[data-number='5']")).to_be_hidden()
