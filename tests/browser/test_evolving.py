import re
from pathlib import Path

from playwright.sync_api import expect

from bt_studio.runs.models import Run, Status
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.rounding import percent
from evolution.spec import RunSpec
from simulation.trees import parse_text

SMALL = {"population": 60, "generations": 8, "games": 2, "tick_limit": 600}


def start_from_the_form(page, generations):
    page.get_by_role("link", name="New run").click()
    page.get_by_label("Seed").fill("1")
    page.get_by_role("heading", name="Size").click()
    page.get_by_label("Generations", exact=True).fill(str(generations))
    page.get_by_label("Games per tree").fill("2")
    page.get_by_role("heading", name="Game", exact=True).click()
    page.get_by_label("Tick limit").fill("500")
    page.get_by_role("button", name="Start run").click()


def queued_run(project, **options):
    return start_run(
        project, RunSpec.build(game="pacman", method="ebt-hc", seed=1, settings=SMALL), **options
    )


def press(page, name, status):
    page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator("#status")).to_have_text(status)


def test_a_new_project_offers_four_ways_to_begin(page, project):
    ways = page.get_by_role("navigation", name="Ways to begin").get_by_role("link")
    for number, heading in enumerate(["New run", "Mimic a gameplay", "Learn from a log", "New roster"]):
        ways.nth(number).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
        page.go_back()
    for _ in range(5):
        queued_run(project)
    page.reload()
    expect(page.locator("tr[data-run]")).to_have_count(5)
    expect(ways).to_have_count(0)


def test_a_user_starts_a_run_follows_it_and_watches_its_best_tree(worker, page):
    expect(page.get_by_text("No runs yet")).to_be_visible()
    start_from_the_form(page, generations=5_000)

    expect(page.locator(".subtree .tree-figure").first).to_be_visible()
    seen = page.locator("#generation-number").inner_text()
    expect(page.locator("#generation-number")).not_to_have_text(seen)
    press(page, "Pause", "Paused")
    expect(page.locator("#best h2")).to_have_text(f"Best of generation {Run.objects.get().generations_done}")

    page.get_by_role("link", name="Watch the best").click()
    tick = page.get_by_role("slider", name="Tick")
    expect(tick).to_be_enabled()
    expect(tick).not_to_have_value("0")
    page.get_by_role("button", name="Pause").click()
    tick.fill("150")
    page.get_by_role("button", name="Forward one tick").click()
    expect(tick).to_have_value("151")
    expect(page.locator(".tree-node[data-mark]").first).to_be_visible()


def test_a_run_is_resumed_scored_extended_and_cancelled(worker, page, project):
    run = queued_run(project, in_terminal=True)
    page.goto(run.get_absolute_url())
    press(page, "Pause", "Paused")
    press(page, "Resume", "Finished")
    run.refresh_from_db()
    expect(page.locator("#held-out")).to_have_text(f"{run.held_out['best']['mean']:,.0f}")
    expect(page.locator("#held-out-note")).to_contain_text(f"{run.held_out['baseline']['mean']:,.0f}")

    page.get_by_role("button", name="Extend").click()
    page.get_by_label("More generations").fill("5000")
    press(page, "Add generations", "Running")
    expect(page.locator("#planned")).to_have_text("of 5,008")
    expect(page.locator("#held-out-note")).to_contain_text("Of generation 8.")

    page.get_by_role("button", name="Cancel", exact=True).click()
    press(page, "Cancel the run", "Cancelled")
    expect(page.locator("#held-out")).to_have_text(f"{run.held_out['best']['mean']:,.0f}")
    press(page, "Finish now", "Finished")
    expect(page.locator("#held-out-note")).to_contain_text("At generation 8:")


def test_the_slider_drives_the_tree_the_subtrees_and_the_population(page, project):
    run = run_in_terminal(queued_run(project, in_terminal=True), lambda _: None)
    earlier = [row.unpack() for row in run.generations.all()][:-1]
    shown = next(each for each in earlier if any(subtree.nodes for subtree in each.subtrees))
    number = shown.index + 1
    page.goto(run.get_absolute_url())
    expect(page.locator("#best h2")).to_have_text("Best of generation 8")

    page.get_by_role("slider").fill(str(number))
    expect(page).to_have_url(re.compile(f"generation={number}$"))
    page.reload()
    expect(page.locator("#best h2")).to_have_text(f"Best of generation {number}")
    expect(page.locator("#best .tree-node")).to_have_count(shown.best.tree.size)
    expect(page.locator("#support")).to_have_attribute("aria-busy", "false")
    with page.expect_download() as download:
        page.locator("#best").get_by_role("link", name="Download").click()
    assert parse_text(Path(download.value.path()).read_text()) == shown.best.tree

    expect(page.locator(".subtree", has_text="support")).to_have_count(len(shown.subtrees))
    expect(page.locator(".subtree", has_text="Reached").first).to_be_visible()
    for place, subtree in enumerate(shown.subtrees):
        card = page.locator(".subtree").nth(place)
        card.click()
        marked = page.locator("#best [data-mark]").evaluate_all(
            "all => all.map(node => +node.dataset.number)"
        )
        assert marked == sorted(subtree.nodes)
        expect(card).to_contain_text(f"{percent(subtree.support)}%")

    page.get_by_role("button", name="Less fit").click()
    page.get_by_role("button", name="Show rank 60").click()
    expect(page.locator("#individual h2")).to_contain_text("rank 60")
    address = page.locator("#individual").get_by_role("link", name="Watch").get_attribute("href")
    weakest = shown.individuals[int(address.rpartition("=")[2]) - 1]
    assert weakest.fitness == min(each.fitness for each in shown.individuals)
    expect(page.locator("#individual .tree-node")).to_have_count(weakest.tree.size)

    page.locator("#best .tree-node").first.press("ArrowLeft")
    expect(page.locator("#best .tree-node")).to_have_count(1)
    page.get_by_role("button", name="Follow newest").click()
    expect(page.locator("#best h2")).to_have_text("Best of generation 8")


def test_open_pages_say_what_a_run_waits_for_and_why_it_failed(page, project):
    run = queued_run(project, name="<b>Mine</b>")
    page.goto(run.get_absolute_url())
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Mine</b>")
    expect(page.locator("#timing")).to_contain_text("Waiting for a worker")
    Run.objects.update(status=Status.FAILED, error="<i>No memory</i>")
    expect(page.get_by_role("alert")).to_contain_text("<i>No memory</i>")

    press(page, "Resume", "Queued")
    page.goto("/")
    Run.objects.update(status=Status.PAUSED)
    expect(page.locator(".run-status")).to_have_text("Paused")


def test_a_stopped_run_shows_its_rule_and_the_others_marks_and_works_by_keyboard(
    page, project, console_errors
):
    settings = {"games": 2, "turn_limit": 30, "stop_generations": 12, "stop_fitness": 1, "stop_when": "all"}
    spec = RunSpec.build(game="planetwars", method="gp", settings=settings)
    run = run_in_terminal(start_run(project, spec, in_terminal=True), lambda _: None)
    page.goto(run.get_absolute_url())
    expect(page.locator("#stopped")).to_contain_text("Stopped after generation 12")
    page.get_by_role("heading", name="Stop rules").click()
    expect(page.locator("#stop-rules li", has_text="threshold")).to_contain_text("Fired at 1")
    expect(page.locator(".chart-flag", has_text="NG")).to_have_attribute("style", re.compile("left: 100%"))
    expect(page.locator("#held-out")).to_contain_text("% won")

    expect(page.locator("#population [tabindex='0']")).to_have_count(2)
    page.get_by_role("button", name="Show rank 1", exact=True).press("ArrowDown")
    expect(page.locator("#individual h2")).to_have_text("Individual 2, rank 2")

    page.get_by_role("button", name="Extend").click()
    page.get_by_label("More generations").fill("24,000")
    page.get_by_role("button", name="Add generations").click()
    expect(page.locator("#extend-dialog").get_by_role("alert")).to_contain_text("24,000 more")
    page.get_by_label("More generations").fill("3")
    press(page, "Add generations", "Queued")
    page.get_by_role("button", name="Pause").press("Enter")
    expect(page.get_by_role("button", name="Resume")).to_be_focused()

    page.get_by_role("button", name="Edit", exact=True).click()
    page.get_by_label("Run name").fill("Keeper")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Keeper")
    page.context.clear_cookies(name=re.compile("session"))
    page.get_by_role("button", name="Resume").click()
    expect(page.locator("#toasts")).to_contain_text("signed out")
    console_errors[:] = [each for each in console_errors if not re.search("status of 40[01]", each)]


def test_an_idle_list_shows_new_runs_and_drops_deleted_ones(page, project):
    old = queued_run(project, name="Old")
    Run.objects.update(status=Status.PAUSED)
    page.goto("/")
    queued_run(project, name="New")
    old.delete()
    expect(page.locator(".run-list .title")).to_have_text(["New"])


def test_the_form_s_defaults_follow_its_choices_and_keep_what_was_typed(page):
    page.goto("/runs/new/?method=ebt-hc")
    page.get_by_role("heading", name="Search").click()
    page.get_by_label("Parsimony").fill("2")
    expect(page.get_by_label("Mutation probability")).to_have_attribute("placeholder", "0.1")

    held = []
    page.route("**/runs/new/?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/runs/new/?*"):
        page.get_by_label("Method", exact=True).select_option("ebt")
    page.get_by_text("The paper’s run").click()
    held.pop().continue_()  # The answer to the first choice comes after the second was made.
    expect(page.get_by_label("Mutation probability")).to_have_attribute("placeholder", "0.01")
    expect(page.get_by_label("Population")).to_have_attribute("placeholder", "100")
    expect(page.get_by_label("Discount factor")).to_have_count(0)
    expect(page.get_by_label("Parsimony")).to_have_value("2")

    page.get_by_label("Game", exact=True).select_option("planetwars")
    expect(page.get_by_label("Method", exact=True)).to_contain_text("gp (default)")
    expect(page.get_by_label("Population")).to_have_attribute("placeholder", "32")
