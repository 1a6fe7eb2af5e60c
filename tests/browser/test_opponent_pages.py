import re

from playwright.sync_api import expect

from bt_studio.runs.models import Run
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.spec import RunSpec


def test_a_ladder_is_made_and_one_of_its_bots_is_played_against(page, worker, project):
    page.goto("/runs/new/?game=rts&population=4&generations=2&games=4&tick_limit=200")
    expect(page.get_by_label("Opponent", exact=True)).to_have_value("self")
    page.get_by_role("heading", name="Difficulty").click()
    page.get_by_label("Ladder levels").fill("3")
    page.get_by_label("Ladder levels").blur()
    expect(page.get_by_text("defence and development")).to_be_visible()
    page.get_by_role("button", name="Start run").click()

    expect(page.locator("#ladder tbody tr")).to_have_count(3)
    expect(page.locator("#worst-note")).to_contain_text("Worst case")
    page.get_by_role("button", name="Play level 2").click()
    expect(page.locator(".play[data-tick]")).to_be_visible()
    level = Run.objects.get().report.data["levels"][1]
    assert project.recordings.get().document().players[1].tree == level["tree"]
    assert project.trees.count() == 3


def test_a_league_shows_its_matrix_over_time_and_its_result_has_a_weakness(page, worker, project):
    settings = {"population": 4, "generations": 7, "games": 2, "turn_limit": 60}
    spec = RunSpec.build(game="planetwars", opponent="self", settings=settings, map_range="1-2", test_maps=())
    run = run_in_terminal(start_run(project, spec, in_terminal=True), lambda _: None)
    page.goto(run.get_absolute_url())
    rows = page.locator(".league-matrix tbody tr")
    expect(rows.last).to_contain_text(" 2")
    page.get_by_role("slider", name="The league after generation").press("Home")
    expect(rows).to_have_text([re.compile("champion 1")])

    page.get_by_role("button", name="Find its weakness").click()
    expect(page.get_by_role("heading", name=re.compile(f"beats run {run.pk} in"))).to_be_visible()
    expect(page.get_by_role("link", name="Watch it win")).to_have_attribute("href", re.compile("seed="))
