import numpy as np
from playwright.sync_api import expect

from bt_studio.arena.services import create_arena
from bt_studio.recordings.storage import store_recording
from bt_studio.runs.models import Run
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.arena.spec import RESULT, ArenaSpec
from evolution.spec import RunSpec
from evolution.variation.mining.forest import Forest, pattern_of
from simulation.games import load_game
from simulation.replay import Replay, record


def test_an_arena_shows_a_rare_win_as_rare(page, project, owner):
    spec = ArenaSpec.build(load_game("planetwars"), ["dual", "random"], seeds=40)
    results = np.zeros(8_000, RESULT)
    results["win"], results["digest"] = [-1] * 12 + [1] * 7_988, range(8_000)
    page.goto(create_arena(project, spec, owner, "Uneven", [results]).get_absolute_url())
    rows = page.locator(".arena-ranking tbody tr")
    expect(rows.first).to_contain_text("99.85%")
    expect(rows.last).to_contain_text("0.15% 0.086\N{EN DASH}0.26%")


def test_the_run_list_shows_a_score_below_one(page, project):
    settings = {"population": 4, "generations": 1, "games": 1, "tick_limit": 20}
    run = start_run(project, RunSpec.build(game="pacman", method="ebt", settings=settings), in_terminal=True)
    held_out = run_in_terminal(run, lambda _: None).held_out
    held_out["best"]["mean"], held_out["baseline"]["mean"] = 0.4567, 0.0421
    Run.objects.update(held_out=held_out, score=0.4567)
    page.goto("/")
    expect(page.get_by_role("cell", name="0.457 baseline 0.0421")).to_be_visible()


def test_the_level_chart_starts_at_the_level_that_the_game_shows(page, project):
    game = load_game("pacman", {"tick_limit": 120})
    document = record(game, game.load_tree("hand"), game.scenarios([1]))
    page.goto(store_recording(project, document, "game").get_absolute_url())
    chart = page.locator("figure", has=page.locator("figcaption", has_text="level"))
    chart.locator(".chart-area").hover()
    expect(chart.locator(".chart-readout b")).to_have_text("1")


def test_a_planet_has_a_blackboard_only_while_it_is_held(page, project):
    game = load_game("planetwars")
    document = record(game, game.load_tree("hand"), game.scenarios([1], "rage"))
    replay, address = Replay(document), store_recording(project, document, "game").get_absolute_url()
    frames = replay.frames(0, 60)
    tick, planet = next(
        (tick, planet)
        for tick, frame in enumerate(frames)
        for planet, owner in enumerate(frame["owners"])
        if owner == 1 != frames[0]["owners"][planet]
    )
    ships = page.locator("[data-key=ships] dd")
    page.goto(f"{address}?tick={tick}&agent={planet}")
    expect(ships).to_have_text(str(frames[tick]["ships"][planet]))
    page.goto(f"{address}?tick={tick - 1}&agent={planet}")
    expect(page.get_by_label("The planet to follow")).to_have_value(str(planet))
    expect(ships).to_have_text("\N{EN DASH}")


def test_a_subtree_from_another_generation_is_marked_where_the_best_tree_holds_it(page, project):
    settings = {"population": 60, "generations": 8, "games": 2, "tick_limit": 600}
    spec = RunSpec.build(game="pacman", method="ebt-hc", seed=1, settings=settings)
    run = run_in_terminal(start_run(project, spec, in_terminal=True), lambda _: None)
    generations = [row.unpack() for row in run.generations.all()]
    leaders = [
        pattern_of(each.tree.root) for n in (1, 2, 4, 6, 8) for each in generations[n - 1].subtrees[:1]
    ]
    shown, places = next(
        (each, places)
        for each in generations
        if len(own := {pattern_of(subtree.tree.root) for subtree in each.subtrees}) < 4
        if (places := [Forest([each.best.tree]).numbers_in_first_tree(p) for p in leaders if p not in own])
        if places[0]
    )
    page.goto(f"{run.get_absolute_url()}?generation={shown.index + 1}")
    card = page.locator(".subtree", has_text="Reached").first
    expect(card).to_contain_text("In best tree")
    card.click()
    marked = page.locator("#best [data-mark]").evaluate_all("all => all.map(node => +node.dataset.number)")
    assert marked == sorted(places[0])
