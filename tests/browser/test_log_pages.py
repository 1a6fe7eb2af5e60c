from playwright.sync_api import expect

from tests.guard_log import guard_log


def test_a_log_becomes_a_tree_that_is_seen_row_by_row_and_edited(page, worker):
    rows = guard_log(400).splitlines()[1:]
    text = "\n".join(f"{row},<b>{row[-4:]}" for row in rows)  # The last column gives the answer away.
    page.goto("/mimic/")
    page.get_by_role("link", name="Learn from a log").click()
    page.set_input_files(
        "[type=file]", {"name": "thief.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )
    expect(page.locator("[data-column=column_6] code").first).to_contain_text("<b>")
    page.get_by_role("button", name="Learn the tree").click()
    expect(page.locator("#choices [role=alert]")).to_contain_text("Choose Action")
    for column, use in ((1, "Episode"), (3, "Action"), (5, "Action")):
        page.get_by_label(f"Use of column {column}").select_option(label=use)
    page.get_by_label("Name of column 2").fill("near")
    page.get_by_role("button", name="Learn the tree").dblclick()
    expect(page.locator(".give-away")).to_contain_text("column_6 alone gives the action on 100%")
    page.get_by_role("button", name="Ignore it and learn again").click()
    expect(page.locator("#log-verdict.success")).to_have_text("The tree beats both baselines.")
    expect(page.locator("#agreement dt")).to_have_count(3)
    expect(page.locator("#confusion tbody th")).to_have_text(["crack", "hide", "leave"])

    page.get_by_label("Only disagreements").check()
    page.get_by_role("button", name="Next row").click()
    line, wanted, chosen, near, _ = page.locator("#row-table [aria-current=true] td").all_inner_texts()
    assert rows[int(line) - 1].split(",")[1::3] == [near, wanted]
    assert wanted != chosen
    expect(page.locator("#row-tree .tree-node.action[data-mark=success]")).to_contain_text(chosen)
    page.reload()
    expect(page.locator("#row-words")).to_contain_text(f"Line {line}:")

    page.get_by_role("link", name="Open the tree").click()
    expect(page.locator(".cm-content")).to_contain_text('test(that="near <= 3")')
    expect(page.locator("#versions li")).to_have_count(2)
