import shutil

import pytest
from celery.contrib.testing.worker import start_worker
from playwright.sync_api import expect, sync_playwright

from bt_studio.celery import app
from bt_studio.cluster.workers import this_worker
from bt_studio.core.kernels import warm_up_all
from bt_studio.projects.models import SignInLink
from bt_studio.projects.services import local_project, local_user
from bt_studio.serving.worker import registered
from tests.studio_server import studio_url  # noqa: F401

QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# A click waits for its target to take the pointer, and so now for the page's scripts, which would miss it.
NO_CLICKS_BEFORE_SCRIPTS = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { pointer-events: none !important }");
  document.adoptedStyleSheets.push(sheet);
  addEventListener("DOMContentLoaded", () => sheet.replaceSync(""));
}"""
expect.set_options(timeout=20_000)


@pytest.fixture
def owner(transactional_db):
    return local_user()


@pytest.fixture
def project(owner):
    return local_project()


@pytest.fixture
def worker(transactional_db):
    """A Celery worker on the real broker, in a thread. Its kernels are compiled before the test begins."""
    warm_up_all()
    with registered() as queues, start_worker(app, perform_ping_check=False, queues=queues):
        yield
        this_worker.stopping.set()
    this_worker.begin()


@pytest.fixture
def console_errors():
    """Any that are left at the end fail the test. A test that causes one on purpose removes it.

    Chromium reports violations of the content security policy here too.
    """
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_page(studio_url, console_errors, monkeypatch):  # noqa: F811
    """Opens Chromium pages that share no cookies. Paths given to `goto` are the studio's."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("chromium is not on PATH")

    def new_page():
        page = browser.new_page(base_url=studio_url, viewport={"width": 1366, "height": 850})
        page.add_init_script(NO_CLICKS_BEFORE_SCRIPTS)
        page.on("console", lambda message: message.type == "error" and console_errors.append(message.text))
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        return page

    # Playwright keeps an event loop in this thread, which Django mistakes for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET_FLAGS)
        yield new_page
        browser.close()


@pytest.fixture
def page(studio_url, owner, project, new_page):  # noqa: F811
    """A page that is signed in as `owner`."""
    page = new_page()
    page.goto(f"/sign-in/{SignInLink.issue(owner)}/")
    return page
