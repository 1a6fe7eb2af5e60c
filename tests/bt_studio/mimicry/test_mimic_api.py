import json
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from bt_studio.mimicry import api as mimicry_api
from bt_studio.projects.models import Project
from bt_studio.runs.models import Run
from bt_studio.trees.services import create_tree
from evolution.similarity import compare
from simulation.games import load_game


def test_the_comparison_is_the_game_that_was_scored(api, mimic_run, recording):
    bot = api.get(f"/api/mimic/{mimic_run.pk}/bot/").json()
    assert bot["training"]["tuned"] == pytest.approx(mimic_run.generations.last().best_score)
    assert bot["held_out"]["tuned"] == bot["sources"][1]["tuned"]
    for number, timeline in enumerate(recording.timelines.all(), start=1):
        shown = api.get(f"/api/mimic/{mimic_run.pk}/comparison/", {"source": number}).json()
        assert shown["source"] == timeline.snapshots.tolist()
        assert shown["similarity"] == compare(shown["source"], shown["bot"]).value
        assert shown["similarity"] - shown["penalty"] == pytest.approx(bot["sources"][number - 1]["tuned"])
        assert sum(trend["length"] for trend in shown["trends"]) == len(shown["bot"])


def test_an_earlier_generation_keeps_to_the_limits(api, mimic_run):
    bot = api.get(f"/api/mimic/{mimic_run.pk}/bot/", {"generation": 1}).json()
    parameters = {each["name"]: each for each in bot["parameters"]}
    assert bot["training"]["tuned"] == pytest.approx(mimic_run.generations.first().best_score)
    assert (parameters["delay"]["value"], parameters["delay"]["fixed"]) == (12, True)
    assert 2 <= parameters["farms_1"]["value"] <= 4
    for query, message in (({"generation": 3}, "between 1 and 2"), ({"source": 3}, "between 1 and 2")):
        assert message in str(api.get(f"/api/mimic/{mimic_run.pk}/comparison/", query).json())


def test_the_landscape_passes_through_the_bot_and_takes_turns(api, mimic_run):
    url, axes = f"/api/mimic/{mimic_run.pk}/landscape/", {"x": "style_1", "y": "towers_1"}
    found = api.get(url, axes).json()
    values = {each["name"]: each["value"] for each in mimic_run.tuning["parameters"]}
    row, column = found["ys"].index(values["towers_1"]), found["xs"].index(values["style_1"])
    assert found["fitness"][row][column] == pytest.approx(mimic_run.generations.last().best_score)
    assert "two different" in str(api.get(url, {"x": "delay", "y": "delay"}).json())
    with mimicry_api._landscape_turn:
        assert api.get(url, axes).status_code == 429


def test_both_halves_replay_after_the_recording_is_deleted(api, owner, mimic_run, recording, open_socket):
    assert api.delete(f"/api/recordings/{recording.pk}/").status_code == 204
    for half in ("source", "bot"):
        with open_socket(f"/ws/mimic/{mimic_run.pk}/{half}/?source=2", owner) as socket:
            while (message := json.loads(socket.recv(timeout=30)))["type"] == "waiting":
                pass
            assert (message["type"], message["result"]["ticks"]) == ("replay", 1_200)
    assert api.post(f"/api/runs/{mimic_run.pk}/extend/", {"generations": 1}).status_code == 200


def test_a_timeline_is_mimicked_against_a_named_opponent(api, finish, recording):
    download = api.get(f"/api/recordings/{recording.pk}/download/", {"form": "timeline"}).content

    def read(data, game="rts"):
        return api.post(
            "/api/mimic/read-timeline/",
            {"file": SimpleUploadedFile("a.csv", data), "game": game},
            "multipart",
        ).json()

    assert read(recording.document().to_bytes()) == {"timeline": None}
    assert "a.csv: unknown column" in str(read(download, "pacman"))
    assert read(b"gold,units\n1,2\n,3\n") == {"non_field_errors": ["a.csv, line 3, gold: is empty"]}
    asked = {"game": "rts", "sources": [{"timeline": read(download)["timeline"], "name": "a.csv"}]}
    assert "name one to play against" in str(api.post("/api/mimic/", asked, format="json").json())
    run = finish("/api/mimic/", **asked, opponent="t_b")
    shown = api.get(f"/api/mimic/{run.pk}/comparison/").json()
    assert shown["source"] == recording.timelines.first().snapshots.tolist()


def test_an_example_needs_nothing_else(api):
    name = load_game("rts").examples()[-1].name
    started = api.post("/api/mimic/", {"sources": [{"example": name}]}, format="json").json()
    assert f"generalist mimicking {name}" in started["name"]
    assert "has not finished one" in str(api.get(f"/api/mimic/{started['id']}/bot/").json())


@pytest.mark.parametrize(
    ("source", "others", "message"),
    [
        ({"held_out": True}, {}, "every recording is held out"),
        ({"heldout": True}, {}, "did you mean 'held_out'"),
        ({"example": "x"}, {}, "give one of recording, example and timeline"),
        ({}, {"tree": "generalst"}, "did you mean 'generalist'"),
        ({}, {"limits": {"delay": "99"}}, "delay"),
        ({}, {"settings": {"goal": "wins"}}, "does not apply to mimicking"),
        ({}, {"method": "ebt", "limits": {"delay": "12"}}, "only a method that tunes"),
    ],
)
def test_a_bad_request_says_why_and_starts_nothing(api, recording, source, others, message):
    response = api.post("/api/mimic/", {"sources": [{"recording": recording.pk} | source]} | others, "json")
    assert response.status_code == 400
    assert message in str(response.json())
    assert not Run.objects.exists()


def test_another_project_s_things_cannot_be_used(api_as, client, outsider, owner, project, recording):
    version = create_tree(
        project, "rts", "ours", load_game("rts").built_in_trees()["t_a"], owner
    ).versions.get()
    outside = api_as(outsider)
    refusal = outside.post("/api/mimic/", {"sources": [{"recording": recording.pk}]}, "json")
    assert "has no recording" in str(refusal.json())
    for field in ("tree", "opponent"):
        refusal = outside.post("/api/tune/", {"game": "rts", field: f"version:{version.pk}"}, "json")
        assert "has no tree version" in str(refusal.json()[field])
    client.force_login(outsider)
    assert client.get("/mimic/new/", {"recording": recording.pk}).status_code == 404
    assert client.get("/tune/new/", {"project": project.pk}).status_code == 404
    assert not Project.objects.filter(runs__isnull=False).exists()


def test_a_library_tree_is_tuned_for_score(api, client, finish, owner, project):
    tree = create_tree(project, "pacman", "ours", load_game("pacman").built_in_trees()["parameters"], owner)
    chosen = f"version:{tree.versions.get().pk}"
    client.force_login(owner)
    assert b"/tune/new/?game=pacman" in client.get(tree.get_absolute_url()).content
    form = client.get("/tune/new/", {"game": "pacman", "library_tree": tree.pk}).context["form"]
    assert form["tree"].value() == chosen
    run = finish("/api/tune/", game="pacman", tree=chosen, settings={"games": 2, "tick_limit": 100})
    assert client.get(f"/runs/{run.pk}/").url == f"/tune/{run.pk}/"
    assert "The next version of ours" in client.get(f"/tune/{run.pk}/").text
    assert api.get(f"/api/tune/{run.pk}/bot/").json()["held_out"] == run.tuning["held_out"]
    assert api.get(f"/api/tune/{run.pk}/bot/", {"generation": 1}).json()["held_out"] is None
    assert api.get(f"/api/mimic/{run.pk}/").status_code == 404


def test_a_landscape_of_too_many_games_is_refused(api, finish):
    settings = {"population": 4, "generations": 1, "games": 700, "tick_limit": 100}
    run = finish("/api/tune/", game="pacman", tree="parameters", settings=settings)
    assert "over the limit of 2,500" in str(api.get(f"/api/tune/{run.pk}/landscape/").json())


def test_a_run_of_the_command_opens_with_its_replay(client, owner, recording, tmp_path):
    path = tmp_path / "opening.json"
    path.write_bytes(recording.document().to_bytes())
    call_command("mimic", str(path), "--set", "population=4", "--set", "generations=1", stdout=StringIO())
    client.force_login(owner)
    page = client.get(f"/runs/{Run.objects.get().pk}/", follow=True)
    assert [each["has_game"] for each in page.context["page_data"]["sources"]] == [True]
