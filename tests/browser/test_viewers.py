"""Nobody is offered what they may not do, and a page that is no longer theirs says so."""

from django.contrib.auth.models import User
from playwright.sync_api import expect

from bt_studio.arena.services import create_arena
from bt_studio.core.kernels import warm_up_all
from bt_studio.mimicry.models import Ghost
from bt_studio.projects.models import Membership, Role, SignInLink
from evolution.arena.spec import ArenaSpec
from simulation.games import load_game
from tests.routes import ANYONE, PAGES
from tests.world import furnish

WRITING = ("/new/?", "/again/", "/play/")
OFFERED = """() => [...document.querySelectorAll("a[href], main button:enabled")]
  .filter((each) => each.checkVisibility() && !each.hash)
  .map((each) => each.matches("a") ? each.pathname + "?" : (each.ariaLabel ?? each.textContent).trim())"""
CHANGES = ("Take over here", "Rename", "Delete", "Extend", "Restore", "Save game", "Edit", "Empty the bin")


def viewers_page(project, new_page):
    user = User.objects.create_user("viewer")
    member = Membership.objects.create(project=project, user=user, role=Role.VIEWER)
    page = new_page()
    page.goto(f"/sign-in/{SignInLink.issue(user)}/")
    return page, member


def test_a_viewer_is_offered_no_change(new_page, project, owner):
    warm_up_all()
    world, (page, _) = furnish(project, owner), viewers_page(project, new_page)
    Ghost.objects.create(project=project, name="Ghost", version_id=world["version"])
    for route in PAGES:
        if "viewer" not in route.who or route.who == ANYONE or route.path == "/account/":
            continue
        page.goto(route.path.format_map(world))
        if route.ready and not route.path.startswith("/play/"):
            expect(page.locator(route.ready).first, route.path).to_be_visible()
        # Anyone may try a tree out in the editor.
        offers = [each for each in page.evaluate(OFFERED) if each != "/trees/new/?"]
        refused = [each for each in offers if each.startswith(CHANGES) or any(map(each.count, WRITING))]
        assert not refused, route.path


def test_a_removed_members_arena_page_stops_and_says_why(new_page, project, owner, console_errors):
    arena = create_arena(project, ArenaSpec.build(load_game("planetwars"), ["dual", "rage"]), owner)
    page, member = viewers_page(project, new_page)
    page.clock.install()
    page.goto(arena.get_absolute_url())
    member.delete()
    expect(page.locator("#access-lost")).to_contain_text("no longer a member")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.run_for(60_000)
    expect(page.locator(".toast")).to_have_count(0)
    assert not asked
    assert "403" in console_errors.pop()
