import re

from playwright.sync_api import expect

from bt_studio.runs.models import Run, Tag
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.spec import RunSpec

SMALL = {"population": 8, "generations": 3, "games": 2, "tick_limit": 150}


def finished(project, name, seed, **settings):
    spec = RunSpec.build(game="pacman", method="ebt-hc", seed=seed, settings=SMALL | settings)
    return run_in_terminal(start_run(project, spec, name=name, in_terminal=True), lambda _: None)


def test_a_user_filters_the_list_compares_runs_and_undoes_a_deletion(page, project):
    first = finished(project, "First", 1)
    second = finished(project, "Second", 2, population=12)
    shorter = finished(project, "Shorter", 3, tick_limit=50)
    Tag.objects.bulk_create(Tag(run=run, name="keeper") for run in (first, shorter))
    titles = page.locator(".run-list .title")

    page.goto("/")
    page.get_by_role("link", name="keeper").first.click()
    expect(titles).to_have_text(["Shorter", "First"])
    page.get_by_role("link", name="Held-out").click()
    expect(titles).to_have_text(["First", "Shorter"])
    page.get_by_role("button", name="More filters").click()
    page.get_by_label("Settings").fill("tick_limit < 100")
    expect(titles).to_have_text(["Shorter"])
    page.reload()
    expect(titles).to_have_text(["Shorter"])
    expect(page.get_by_label("Tag", exact=True)).to_have_value("keeper")
    page.get_by_role("link", name="Clear filters").click()
    expect(titles).to_have_text(["Shorter", "Second", "First"])

    page.get_by_label("Choose Second").check()
    page.get_by_role("button", name="Move to bin").click()
    expect(titles).to_have_text(["Shorter", "First"])
    page.get_by_role("button", name="Undo").click()
    expect(titles).to_have_count(3)

    page.get_by_label("Choose First").check()
    page.get_by_role("button", name="Compare with Second").click()
    expect(page).to_have_url(re.compile(rf"/compare/\?runs={first.pk},{second.pk}$"))
    expect(page.locator("#differences tbody th")).to_have_text(["seed", "population"])
    expect(page.locator(".distribution")).to_have_count(2)
    expect(page.locator("#tree-diffs .added").first).to_be_visible()
    expect(page.locator("#not-comparable")).to_have_count(0)
    page.get_by_role("button", name="By games").click()
    expect(page.get_by_role("img", name="Best tree’s score by games")).to_be_visible()
    page.get_by_role("heading", name="Add a run").click()
    page.get_by_role("link", name="Shorter").click()
    expect(page.locator("#not-comparable")).to_contain_text("Shorter has other rules (tick_limit)")
    expect(page.get_by_role("button", name="By games")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".distribution")).to_have_count(3)
    expect(page.locator(".distribution-axis")).to_have_count(1)

    duel = RunSpec.build(game="planetwars", method="gp", settings={"generations": 1, "turn_limit": 5})
    other = run_in_terminal(start_run(project, duel, in_terminal=True), lambda _: None)
    page.goto(f"/compare/?runs={first.pk},{other.pk},{second.pk}")
    expect(page.locator("#curve-chart figcaption")).to_have_text(["Pac-Man", "Planet Wars"])
    expect(page.locator(".distribution-axis")).to_have_count(2)

    page.goto(f"{first.get_absolute_url()}?generation=2")
    expect(page.locator("#best h2")).to_have_text("Best of generation 2")
    page.get_by_role("heading", name="Ancestry").click()
    page.get_by_role("button", name="Generation 1, individual").click()
    expect(page.locator("#generation-number")).to_have_text("1")
    page.get_by_role("link", name="Fork", exact=True).click()
    page.get_by_label("Population").fill("4")
    page.get_by_role("button", name="Start run").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("First, from generation 1")
    assert len(Run.objects.get(parent=first).state.spec["seed_trees"]) == 4
