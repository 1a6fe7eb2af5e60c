import re

from playwright.sync_api import expect

from bt_studio.runs.models import Run
from simulation.games import load_game


def _start_small(page, **settings):
    page.locator("summary", has_text="Settings").click()
    for name, value in ({"population": 6, "generations": 3} | settings).items():
        page.fill(f"[name={name}]", str(value))
    page.click("#start")
    expect(page.locator("#status")).to_have_text("Finished")


def _pictures(page):
    return page.locator(".side-by-side .replay-screen > canvas").evaluate_all(
        "all => all.map(c => c.toDataURL())"
    )


def test_upload_an_atl_mimic_it_and_play_it_side_by_side(page, worker):
    actions = next(each.text for each in load_game("rts").examples() if not each.text.startswith("{"))
    page.goto("/mimic/new/")
    file = {"name": "my opening.csv", "mimeType": "text/csv", "buffer": actions.encode()}
    page.set_input_files("[type=file]", file)
    expect(page.locator("#chosen b")).to_have_text(["my opening"])
    page.locator("summary", has_text="Parameters").click()
    page.get_by_label("Fix delay at").fill("12")
    _start_small(page)

    expect(page.locator("#similarity")).to_have_text(f"{Run.objects.get().generations.last().best_score:.3f}")
    expect(page.locator("#parameters tr", has_text=re.compile("^delay")).first).to_contain_text("Fixed")
    expect(page.locator("#matrix-note")).to_contain_text("trend")
    expect(page.locator("#timelines figure")).to_have_count(len(load_game("rts").features))

    expect(page.locator("#history")).to_have_attribute("data-settled", "3")
    games = page.locator(".side-by-side")
    expect(games).to_have_attribute("data-tick", "0")
    at_first = _pictures(page)
    games.get_by_role("button", name="Play").click()
    expect(games).not_to_have_attribute("data-tick", "0")
    games.get_by_role("button", name="Pause").click()
    games.get_by_role("slider").fill("900")
    expect(games).to_have_attribute("data-tick", "900")
    assert len({*at_first, *_pictures(page)} - set(at_first)) == 2

    matrix = page.locator("#matrix").get_by_role("img", name="The source against")
    matrix.click()
    expect(games).not_to_have_attribute("data-tick", "900")
    expect(page.locator("#matrix .chart-readout")).to_have_text(re.compile(r"Bot .*, source .*: \d\.\d{3}"))

    page.select_option("#across", "style_1")
    page.select_option("#up", "towers_1")
    page.get_by_role("button", name="Draw").click()
    expect(page.locator("#landscape-note")).to_contain_text("The box is the bot of generation 3")

    page.get_by_role("button", name="Save and play").click()
    page.click("#save-dialog [type=submit]")
    page.select_option("#kept select", "rush")
    page.get_by_role("button", name="Watch it play").click()
    expect(page.locator(".replay[data-tick]")).to_be_visible()


def test_tune_a_built_in_tree_from_its_page(page, worker):
    page.goto("/trees/new/?game=pacman&copy=parameters")
    page.get_by_role("link", name="Tune").click()
    _start_small(page, games=2)
    expect(page.locator("#after")).to_have_text(f"{Run.objects.get().tuning['held_out']['tuned']:,.0f}")
    expect(page.locator("#parameters tr").first).to_be_visible()
