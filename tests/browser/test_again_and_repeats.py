"""Running a run again, and what pages say of the games that tested one."""

from playwright.sync_api import expect

from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.spec import RunSpec

SMALL = {"population": 6, "generations": 1, "games": 2, "turn_limit": 40, "vocabulary": "extended"}


def finished(project, **options):
    spec = RunSpec.build(game="planetwars", method="ebt", opponent="rage", settings=SMALL, **options)
    return run_in_terminal(start_run(project, spec, in_terminal=True), lambda _: None)


def test_another_method_keeps_what_was_typed_and_has_its_own_defaults(page, project):
    run = start_run(project, RunSpec.build(game="pacman", method="ebt"))
    page.goto(f"/runs/{run.pk}/again/")
    page.get_by_label("Population").fill("14")
    page.get_by_label("Method").select_option("ebt-hc")
    expect(page.locator("[name=mutation]")).to_have_attribute("placeholder", "0.1")
    expect(page.locator("[name=mutation]")).to_have_value("")
    page.get_by_role("button", name="Start run").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(", again")
    assert run.children.get().settings.items() >= {"mutation": 0.1, "population": 14}.items()


def test_pages_count_distinct_games_and_call_no_training_game_unseen(page, project):
    fresh, seen = finished(project, map_range="1-2"), finished(project, map_range="1-2", test_maps=())
    page.goto(fresh.get_absolute_url())
    expect(page.locator("#held-out-note")).to_contain_text("200 distinct unseen games on 100 maps, galaxy101")
    page.goto(seen.get_absolute_url())
    expect(page.locator("#held-out-note")).to_contain_text("4 distinct games on the training maps")
    expect(page.locator("#held-out-title")).to_have_text("Score, not held out")
    page.goto("/runs/")
    expect(page.get_by_text("200 unseen games, new maps")).to_be_visible()
    expect(page.get_by_text("4 games, not held out")).to_be_visible()
    page.goto(f"/compare/?runs={seen.pk},{fresh.pk}")
    expect(page.locator(".distribution").first).to_contain_text("4 distinct games on the training maps")


def test_the_new_run_form_offers_a_goal_in_duels(page, project):
    page.goto("/runs/new/?game=pacman")
    expect(page.get_by_label("Goal")).to_have_count(0)
    page.goto("/runs/new/?game=planetwars")
    page.get_by_label("Goal").select_option("wins")
    page.get_by_role("button", name="Start run").click()
    expect(page.locator("#status")).to_be_visible()
    assert project.runs.get().settings["goal"] == "wins"


def test_the_page_says_when_doing_nothing_is_as_good(page, project):
    spec = RunSpec.build(game="planetwars", method="ebt", settings=SMALL | {"turn_limit": 1})
    page.goto(run_in_terminal(start_run(project, spec, in_terminal=True), lambda _: None).get_absolute_url())
    expect(page.locator("#versus")).to_have_text("No better than doing nothing")
    expect(page.locator("#held-out-note")).to_contain_text("Doing nothing: ")
