from playwright.sync_api import expect


def test_a_small_study_from_its_grid_to_its_results(page, worker, console_errors):
    page.goto("/studies/new/?game=planetwars")
    size = page.locator("output")
    expect(size).to_contain_text("1 cell × 5 trials = 5 runs")
    page.get_by_label("Opponent").select_option("bully")
    for method in "studio", "gp":
        page.locator(f"[name=methods][value={method}]").click()
    page.get_by_role("button", name="Add a setting").click()
    page.get_by_label("Setting", exact=True).last.select_option("turn_limit")
    for place, values in enumerate(["4, 6", "3", "2", "10"]):
        page.get_by_label("Values").nth(place).fill(values)
    page.get_by_label("Trials").fill("501")
    expect(page.get_by_role("alert")).to_contain_text("1,002 runs, over the limit of 1,000")
    page.get_by_label("Trials").fill("2")
    expect(size).to_contain_text("2 cells × 2 trials = 4 runs")
    page.get_by_role("button", name="Start the study").click()

    expect(page.locator("#report")).to_have_attribute("data-done", "4", timeout=60_000)
    console_errors[:] = [each for each in console_errors if "400" not in each]
    expect(page.locator(".page-head")).to_contain_text("Finished")
    expect(page.get_by_role("row", name="population 6").first).to_contain_text("±")
    expect(page.get_by_role("row", name="gp, population 6 − gp, population 4")).to_be_visible()
    expect(page.locator(".study-curves .line")).to_have_count(2)
    expect(page.locator(".study-boxes .trials circle")).to_have_count(4)
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("New name").fill("Sizes")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sizes")
    page.get_by_role("link", name="2 finished").last.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("gp, population 6, trial 2")


def test_a_change_of_game_and_going_back_keep_the_study_as_it_was_typed(page):
    page.goto("/studies/new/")
    page.get_by_label("Name").fill("Long games")
    page.locator("[name=methods][value=ebt-hc]").check()
    page.get_by_role("button", name="Add a setting").click()
    page.get_by_label("Setting", exact=True).last.select_option("max_games")
    page.get_by_label("Values").last.fill("1,500")
    expect(page.locator(".study-axis").last).to_contain_text("One value: 1500")
    page.get_by_label("Game", exact=True).select_option("planetwars")
    expect(page.get_by_label("Opponent")).to_contain_text("bully")
    for _ in range(2):
        expect(page.locator("output")).to_contain_text("2 cells × 5 trials")
        expect(page.get_by_label("Name")).to_have_value("Long games")
        expect(page.get_by_label("Values").last).to_have_value("1,500")
        expect(page.locator("[data-leaves]:visible")).to_have_text(["paper leaves"] * 2)
        expect(page.locator("#leaves-note")).to_contain_text("in a run of its own it has the extended")
        page.get_by_role("link", name="Trees", exact=True).click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Trees")
        page.go_back()


def test_a_refusal_names_fields_as_the_form_does(page, console_errors):
    page.goto("/studies/new/?game=planetwars")
    page.get_by_label("Maps to test on").fill("500-600")
    expect(page.get_by_role("alert")).to_contain_text("Maps to test on: ")
    page.get_by_label("Maps to test on").fill("")
    page.get_by_label("Values").first.fill("many")
    expect(page.get_by_role("alert")).to_have_text("Population: should be a whole number, not 'many'")
    console_errors[:] = [each for each in console_errors if "400" not in each]
