import re

from playwright.sync_api import expect

from bt_studio.projects import revoking
from bt_studio.projects.models import Membership
from bt_studio.projects.services import create_project
from bt_studio.runs.services import start_run
from evolution.spec import RunSpec

HEARS_SOCKETS = """window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", () => document.documentElement.toggleAttribute("data-heard", true));
  }
}"""


def test_a_newcomer_is_invited_promoted_and_removed(page, new_page, console_errors, monkeypatch):
    monkeypatch.setattr(revoking, "CHECK_SECONDS", 0.05)
    page.on("dialog", lambda question: question.accept())
    page.goto("/projects/")
    page.get_by_label("Name of a new project").fill("Ghost <b>squad</b>")
    page.get_by_role("button", name="Create").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ghost <b>squad</b>")
    page.wait_for_load_state()
    page.get_by_label("Whom it is for").fill("The new tester")
    page.get_by_label("Invite as").select_option("viewer")
    page.get_by_role("button", name="Make a link").click()
    expect(page.locator("#invitations")).to_contain_text("The new tester")
    link = page.get_by_label("Copy the link now").input_value()

    guest = new_page()
    guest.goto(link)
    guest.get_by_label("User name").fill("newcomer")
    guest.get_by_label("Password", exact=True).fill("plum kettle 41")
    guest.get_by_label("The same again").fill("plum kettle 41")
    guest.get_by_role("button", name="Create an account and join").click()
    expect(guest.get_by_text("You have joined Ghost <b>squad</b>. Your role is viewer.")).to_be_visible()

    page.reload()
    expect(page.locator("#invitations tr")).to_have_count(0)
    page.get_by_label("Role of newcomer").select_option("editor")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#toasts")).to_have_text("Role changed")

    member = Membership.objects.get(user__username="newcomer", role="editor")
    run = start_run(member.project, RunSpec.build(game="pacman", method="ebt-hc", seed=1))
    guest.add_init_script(HEARS_SOCKETS)
    guest.goto(run.get_absolute_url())
    expect(guest.locator("html[data-heard]")).to_be_attached()
    page.get_by_role("button", name="Remove newcomer").click()
    expect(guest.locator("#access-lost")).to_contain_text("no longer a member")
    guest.close()
    console_errors[:] = [each for each in console_errors if not re.search(r"\b40[34]\b", each)]


def test_each_tab_stays_in_its_project_at_phone_width(page, owner):
    second = create_project("Second", owner)
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto("/projects/")
    page.get_by_role("button", name="Working in My project").click()
    page.locator("#project-switch").get_by_role("link", name="Second").click()
    expect(page.get_by_role("button", name="Working in Second")).to_be_visible()
    page.wait_for_load_state()
    for link in page.get_by_role("navigation", name="Main").get_by_role("link").all():
        expect(link).to_be_in_viewport(ratio=1)

    page.request.get(f"/maps/?project={owner.memberships.first().project_id}")  # As another tab would.
    page.get_by_role("link", name="Trees").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Trees")
    expect(page.locator("[data-working-in]")).to_have_attribute("data-working-in", str(second.pk))


def test_a_violation_of_the_content_security_policy_is_caught(page, console_errors):
    with page.expect_console_message(lambda message: "Content Security Policy" in message.text):
        page.evaluate("document.body.setAttribute('style', 'color: red')")
    assert console_errors.pop()
