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
from simulation.formats.recordings import read_recording

NOTEBOOKS = Path(__file__).parents[3] / "docs" / "notebooks"
SHORT_LISTS = {
    "/api/games/",
    "/api/recordings/{id}/timelines/",
    "/api/recordings/examples/",
    "/api/rosters/features/",
}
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


def _answer(operation):
    content = operation.get("responses", {}).get("200", {}).get("content", {})
    return content.get("application/json", {}).get("schema", {})


def _lists(schema):
    for path, operations in schema["paths"].items():
        body = _answer(operations.get("get", {}))
        if body.get("type") == "array" or "Paginated" in body.get("$ref", ""):
            yield path, operations["get"]


def _filled(path):
    return re.sub(r"{\w+}", "1", path.replace("{kind}", "run"))


def test_every_list_has_pages_and_filters(schema):
    lacking = set()
    for path, operation in _lists(schema):
        names = {each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"}
        if not names > {"page", "page_size", "format"}:
            lacking.add(path)
    assert lacking == SHORT_LISTS


def test_every_list_refuses_a_misspelt_filter(schema, api):
    answers = {path: api.get(_filled(path), {"pagee": 2}).json() for path, _ in _lists(schema)}
    assert "/api/runs/{id}/generations/{number}/individuals/" in answers
    assert answers == {path: {"pagee": ["unknown filter 'pagee'; did you mean 'page'?"]} for path in answers}


def test_every_path_that_takes_a_post_answers_options(schema, api):
    paths = [path for path, operations in schema["paths"].items() if "post" in operations]
    assert {api.options(_filled(path)).status_code for path in paths} == {200}


def test_the_schema_says_what_the_server_takes_and_gives(schema):
    paths, components = schema["paths"], schema["components"]["schemas"]
    assert _answer(paths["/api/heat/"]["get"]) == {"$ref": "#/components/schemas/Heat"}
    assert _answer(paths["/api/convert/"]["post"]) == {"$ref": "#/components/schemas/Converted"}
    assert components["NewArenaRequest"]["additionalProperties"] is False
    numbers = paths["/api/arena/{id}/games/{number}/save/"]["post"]["parameters"]
    assert [each["schema"]["type"] for each in numbers] == ["integer", "integer"]


def test_the_schema_and_the_server_allow_a_name_in_any_script(schema, api):
    assert api.patch("/api/account/me/", {"username": "Şöför"}).json()["username"] == "Şöför"
    assert api.patch("/api/account/me/", {"username": "two words"}).status_code == 400
    assert "pattern" not in schema["components"]["schemas"]["Account"]["properties"]["username"]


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
