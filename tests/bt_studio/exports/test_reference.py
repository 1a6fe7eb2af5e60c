import re
import runpy
from collections import Counter
from pathlib import Path

import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema

from bt_studio.projects.models import ApiToken
from bt_studio.runs.models import Run
from bt_studio.runs.slices import run_in_terminal
from simulation.files import read_text
from simulation.replay import read_recording

NOTEBOOKS = Path(__file__).parents[3] / "docs" / "notebooks"
SHORT_LISTS = {"/api/games/", "/api/heat/", "/api/recordings/{id}/timelines/", "/api/recordings/examples/"}
"""They do not grow with use."""


@pytest.fixture(scope="module")
def schema():
    return SchemaGenerator().get_schema(public=True)


def test_the_schema_is_valid_and_has_no_warnings(schema):
    validate_schema(schema)
    assert [*GENERATOR_STATS._warn_cache, *GENERATOR_STATS._error_cache] == []


def test_no_two_operations_of_a_group_have_the_same_words(schema):
    operations = [each for path in schema["paths"].values() for each in path.values()]
    said = Counter((each["tags"][0], each["description"]) for each in operations)
    assert [words for words, count in said.items() if count > 1] == []


def test_every_list_has_pages_and_filters(schema):
    lacking = []
    for path, operations in schema["paths"].items():
        answer = operations.get("get", {}).get("responses", {}).get("200", {})
        body = answer.get("content", {}).get("application/json", {}).get("schema", {})
        if path not in SHORT_LISTS and (body.get("type") == "array" or "Paginated" in body.get("$ref", "")):
            names = {
                each["name"] for each in operations["get"].get("parameters", ()) if each["in"] == "query"
            }
            if not names > {"page", "page_size", "format"}:
                lacking.append(path)
    assert lacking == []


def test_the_page_has_every_operation(schema, client, owner):
    client.force_login(owner)
    operations = [each for path in schema["paths"].values() for each in path.values()]
    pages = [
        client.get("/api/docs/", {"group": tag}).text for tag in {each["tags"][0] for each in operations}
    ]
    shown = re.findall(r'api-operation" id="(.*?)"', "".join(pages))
    assert sorted(shown) == sorted(each["operationId"] for each in operations)


def test_the_example_of_the_api_runs(studio_url, owner, tmp_path, monkeypatch, capsys):
    def work_while_it_waits(_):
        Run.objects.update(in_terminal=True)
        run_in_terminal(Run.objects.get(), lambda _: None)

    monkeypatch.setenv("BT_STUDIO_URL", studio_url)
    monkeypatch.setenv("BT_STUDIO_TOKEN", ApiToken.issue(owner))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.chdir(tmp_path)
    example = (NOTEBOOKS / "api.py").read_text().replace("from time import sleep", "")
    exec(example, {"sleep": work_while_it_waits})
    assert f"{Run.objects.get().held_out['best']['mean']:.0f}" in capsys.readouterr().out
    assert sorted(each.name for each in tmp_path.iterdir()) == ["best.bt", "history.csv", "run.btstudio"]


def test_the_example_of_the_library_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = runpy.run_path(NOTEBOOKS / "library.py")
    assert read_recording(read_text("game.json")) == cells["recording"]
    assert cells["game"].read_tree(read_text("best.bt")) == cells["runner"].best
