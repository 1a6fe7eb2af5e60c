"""The editor beside other tabs, other people and its own past."""

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from bt_studio.projects.models import SignInLink
from bt_studio.trees.services import add_version, create_tree
from simulation.trees import parse_text

START = "selector\n  moveToEatAnyPill\n"


@pytest.fixture
def named(project, owner):
    return create_tree(project, "pacman", "Mine", parse_text(START), owner)


@pytest.fixture
def open_tab(new_page, studio_url, owner, project, console_errors):
    """Opens tabs of one signed-in browser."""
    browser = new_page().context.browser.new_context(base_url=studio_url)
    browser.on("weberror", lambda error: console_errors.append(str(error.error)))
    browser.new_page().goto(f"/sign-in/{SignInLink.issue(owner)}/")

    def open_tab(address):
        tab = browser.new_page()
        tab.goto(address)
        return tab

    return open_tab


def write(page, leaf):
    page.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(f"{START}  {leaf}\n")
    expect(page.locator("#saved-state")).to_have_text("Unsaved changes")


def save(page, name=None):
    page.locator("#save").click()
    if name:
        page.locator("#save-name").fill(name)
    page.get_by_role("dialog").get_by_role("button", name="Save").click()


def discard(page):
    page.get_by_role("button", name="Discard").click()


@pytest.mark.parametrize("is_new", [False, True], ids=["a tree", "a new tree"])
@pytest.mark.parametrize("ending", ["save", "discard"])
def test_ending_a_draft_in_one_tab_keeps_the_other_tabs(open_tab, named, is_new, ending):
    address = "/trees/new/?game=pacman" if is_new else named.get_absolute_url()
    first = open_tab(address)
    write(first, "wait")
    second = open_tab(address)
    write(second, "fail")
    expect(second.get_by_role("button", name="Other draft")).to_be_visible()
    first.close()
    if ending == "save":
        save(second, is_new and "Other")
    else:
        discard(second)
    expect(second.locator("#saved-state")).not_to_have_text("Unsaved changes")
    expect(open_tab(address).locator(".cm-content")).to_contain_text("wait")


def test_the_drafts_of_closed_tabs_take_turns(open_tab, named):
    tabs = [open_tab(named.get_absolute_url()) for _ in range(2)]
    for tab, leaf in zip(tabs, ("wait", "fail"), strict=True):
        write(tab, leaf)
        tab.close()
    page = open_tab(named.get_absolute_url())
    for leaf in ("fail", "wait", "fail"):
        expect(page.locator(".cm-content")).to_contain_text(leaf)
        page.get_by_role("button", name="Other draft", exact=True).click()


def test_an_outdated_draft_is_still_outdated_after_discard_and_undo(page, named):
    page.goto(named.get_absolute_url())
    write(page, "wait")
    add_version(named, parse_text(f"{START}  fail\n"), User.objects.create_user("teammate"))
    page.reload()
    discard(page)
    expect(page.locator(".cm-content")).to_contain_text("fail")
    expect(page.locator("#behind")).to_be_hidden()
    page.get_by_role("button", name="Undo").click()
    page.locator("#save").click()
    expect(page.get_by_role("dialog")).to_contain_text("teammate saved version 2 after this draft began")
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(page.locator("#overlap .removed")).to_contain_text("fail")
    expect(page.locator("#behind")).to_be_hidden()


def test_back_after_a_save_goes_on_from_the_saved_version(page, named):
    page.goto("/trees/")
    page.get_by_role("link", name="Mine").click()
    write(page, "wait")
    save(page)
    expect(page.locator("#saved-state")).to_have_text("Version 2")
    page.get_by_role("link", name="Trees", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Trees")
    page.go_back()
    expect(page.locator("#saved-state")).to_have_text("Version 2")
    expect(page.locator(".cm-content")).to_contain_text("wait")


def test_an_unchanged_page_moves_on_to_a_version_saved_elsewhere(page, named, owner):
    page.goto(named.get_absolute_url(), wait_until="networkidle")
    add_version(named, parse_text(f"{START}  fail\n"), owner)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#saved-state")).to_have_text("Version 2")
    expect(page.locator(".cm-content")).to_contain_text("fail")
