import csv
import io
from pathlib import Path
from xml.etree import ElementTree

from playwright.sync_api import expect

from bt_studio.recordings import views
from bt_studio.recordings.storage import store_recording
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.spec import RunSpec
from simulation.games import load_game
from simulation.replay import record

SVG = "{http://www.w3.org/2000/svg}"


def downloaded(page, control):
    with page.expect_download(timeout=60_000) as download:
        control.click()
    return Path(download.value.path()).read_bytes()


def file_of(page, card, kind):
    page.locator(card).get_by_role("button", name="Get as a file").click()
    data = downloaded(page, page.locator(".get-menu").get_by_role("button", name=kind))
    expect(page.locator(".get-menu")).to_have_count(0)
    return data


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def texts(svg):
    return {each.text for each in svg.iter(f"{SVG}text")}


def test_a_runs_charts_and_its_archive(page, project):
    settings = {"population": 8, "generations": 3, "games": 3, "tick_limit": 100}
    spec = RunSpec.build(game="pacman", method="ebt", seed=1, settings=settings)
    run = run_in_terminal(start_run(project, spec, name="<b>&", in_terminal=True), lambda _: None)
    page.goto(run.get_absolute_url())
    expect(page.locator("#population tr")).to_have_count(8)
    expect(page.locator("#best .tree-node").first).to_be_visible()

    fitness = ".card:has(#fitness-chart)"
    means = [float(row["Mean"]) for row in rows(file_of(page, fitness, "CSV"))]
    assert means == [each.mean_fitness for each in run.generations.all()]
    chart = ElementTree.fromstring(file_of(page, fitness, "SVG"))
    assert texts(chart) >= {"Fitness", "<b>&", "Best", "Mean", "Generation", "0", "3"}
    assert [each.get("d").count("L") for each in chart.iter(f"{SVG}path")].count(2) >= 2
    assert not list(chart.iter(f"{SVG}image"))
    assert file_of(page, fitness, "PNG").startswith(b"\x89PNG")
    leaves = {node.name for node in run.generations.last().unpack().best.tree.walk() if not node.children}
    assert texts(ElementTree.fromstring(file_of(page, "#best", "SVG"))) >= {*leaves, "condition"}

    archive = downloaded(page, page.get_by_role("link", name="Export"))
    page.goto("/import/")
    page.set_input_files("[type=file]", {"name": "run", "mimeType": "application/gzip", "buffer": archive})
    expect(page.locator("#import .notice")).to_have_text("Imported the run <b>&.")
    assert project.runs.first().generations.count() == 3


def test_a_list_of_several_pages_and_a_gif(page, project, monkeypatch):
    game = load_game("pacman", {"tick_limit": 100})
    document = record(game, game.built_in_trees()[game.baseline], game.scenarios([1], "starter"))
    *_, recording = (store_recording(project, document, name) for name in ("=1+1", "-2", 'a, "b"'))
    monkeypatch.setattr(views, "_PAGE_SIZE", 2)
    page.goto("/recordings/?page=2")
    listed = rows(file_of(page, ".card:has(table)", "CSV"))
    assert [row["Name"] for row in listed] == ['a, "b"', "-2", "'=1+1"]
    assert float(listed[0]["Result"]) == recording.score

    page.goto(f"{recording.get_absolute_url()}?tick=0")
    page.get_by_role("button", name="animated GIF").click()
    page.get_by_label("To tick").fill("5")
    gif = downloaded(page, page.get_by_role("button", name="Make the GIF"))
    assert gif.startswith(b"GIF89a")
    assert (
        gif.count(b"\x00\x21\xf9\x04") == 5
    )  # A frame's heading. Five ticks at 25 a second make five frames.


def test_the_apis_page_has_every_operation_and_sends_requests(page, project):
    page.goto("/api/docs/#/projects")
    listed, added = (page.locator(f"#operations-projects-projects_{each}") for each in ("list", "create"))
    for operation in (listed, added):
        operation.get_by_role("button").first.click()
        operation.get_by_role("button", name="Try it out").click()
    added.locator("textarea").fill('{"name": "Second"}')
    added.get_by_role("button", name="Execute").click()
    expect(added.locator(".live-responses-table")).to_contain_text("201")
    listed.get_by_placeholder("page_size").fill("1")
    listed.get_by_role("button", name="Execute").click()
    expect(listed.locator(".live-responses-table")).to_contain_text('"count": 2')
    expect(listed.locator(".curl-command")).to_contain_text("/api/projects/?page_size=1")

    paths = page.request.get("/api/schema/?format=json").json()["paths"]
    listed = page.evaluate("ui.specSelectors.operations().size")  # It draws only those in view.
    assert listed == sum(map(len, paths.values()))
