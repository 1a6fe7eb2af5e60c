from http.client import HTTPConnection

import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from evolution.methods import METHODS
from simulation.trees import from_json, parse_text


def test_the_schema_is_valid_and_has_no_warnings(api):
    GENERATOR_STATS.reset()
    schema = api.get("/api/schema/?format=json").json()
    validate_schema(schema)
    assert not GENERATOR_STATS
    assert "/api/runs/{id}/generations/{number}/" in schema["paths"]


def test_a_game_describes_itself(api):
    game = api.get("/api/games/pacman/").json()
    assert game in api.get("/api/games/").json()
    assert game["default_opponent"] in [each["name"] for each in game["opponents"]]
    assert [each["name"] for each in game["methods"]] == list(METHODS)
    assert game["methods"][0]["settings_schema"]["properties"]["population"]["default"] == 48
    assert game["default_method_settings"]["vocabulary"] == "extended"
    baseline = next(each for each in game["trees"] if each["name"] == game["baseline"])
    assert from_json(baseline["tree"]) == parse_text(baseline["text"])


def test_a_misspelt_game_gets_the_nearest_name(api):
    response = api.get("/api/games/pacmen/")
    assert response.status_code == 404
    assert "did you mean 'pacman'" in response.json()["detail"]


@pytest.mark.parametrize("body", ["{", "[]", "[" * 100_000], ids=["broken", "list", "nested"])
def test_malformed_json_is_a_400(api, body):
    assert api.post("/api/runs/", body, content_type="application/json").status_code == 400


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"x" * 100, 401), (b"x" * 101, 413), ([b"x" * 101], 413)],
    ids=["at", "over", "chunked"],
)
def test_request_bodies_have_a_limit(studio_url, settings, body, status):
    settings.MAX_REQUEST_BYTES = 100
    connection = HTTPConnection(studio_url.removeprefix("http://"))
    connection.request("POST", "/api/runs/", body)
    assert connection.getresponse().status == status
    connection.close()


@pytest.mark.parametrize("project", ["1e40", "1.5", "x"])
def test_a_project_filter_takes_only_ids(api, project):
    assert list(api.get("/api/runs/", {"project": project}).json()) == ["project"]


def test_a_query_or_form_has_only_so_many_fields(api, client, owner):
    fields = {f"field{number}": "" for number in range(1_001)}
    client.force_login(owner)
    assert client.get("/", fields).status_code == 400
    for response in (api.get("/api/runs/", fields), api.post("/api/runs/", fields, format="multipart")):
        assert response.status_code == 400
        assert "1,000 fields" in response.text
