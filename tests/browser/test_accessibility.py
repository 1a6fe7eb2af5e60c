"""axe on every page of `tests/routes.py`, and on the error pages."""

from pathlib import Path

from django.template.loader import render_to_string
from playwright.sync_api import expect

from bt_studio.core.kernels import warm_up_all
from tests.routes import ANYONE, PAGES
from tests.world import furnish

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"
ERROR_PAGES = ("400", "403", "403_csrf", "404", "500", "projects/link")
IN_THE_DARK = {"runOnly": ["color-contrast", "link-in-text-block"]}
"""Only colours differ there."""
SERIOUS_FAULTS = """async (options) => {
  for (const animation of document.getAnimations()) animation.cancel();
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...options });
  return violations.flatMap(({ id, nodes }) =>
    nodes.filter(({ impact }) => ["serious", "critical"].includes(impact)).slice(0, 3)
      .map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`));
}"""


def faults_of(page):
    page.evaluate("loadAxe()")
    for scheme, options in (("light", {}), ("dark", IN_THE_DARK)):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        for fault in page.evaluate(SERIOUS_FAULTS, options):
            yield f"{page.url} ({scheme}) {' '.join(fault.split())}"


def opens(page, path):
    """`goto` alone returns early, with no response, if the page being left changes its address meanwhile."""
    arrival = page.expect_response(
        lambda response: response.request.is_navigation_request() and "location" not in response.headers
    )
    with arrival as response, page.expect_event("load"):
        page.goto(path)
    return response.value.ok


def serve_template(route):
    route.fulfill(body=render_to_string(route.request.url.partition("/errors/")[2]), content_type="text/html")


def test_no_page_has_a_serious_fault(page, new_page, project, owner):
    warm_up_all()
    world, stranger, faults = furnish(project, owner), new_page(), []
    for tab in (page, stranger):
        tab.add_init_script(f"window.loadAxe = () => {{ {AXE.read_text()} }}")
    for route in PAGES:
        tab = stranger if route.who == ANYONE else page
        assert opens(tab, route.path.format_map(world)), route.path
        if route.ready:
            expect(tab.locator(route.ready).first, route.path).to_be_visible()
        faults += faults_of(tab)
    stranger.route("**/errors/**", serve_template)
    for name in ERROR_PAGES:
        stranger.goto(f"/errors/{name}.html")
        faults += faults_of(stranger)
    assert not faults, "\n".join(faults)

    stranger.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert any("button-name" in fault for fault in faults_of(stranger)), "axe misses a planted fault"
