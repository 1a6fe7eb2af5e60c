"""Stop rules, finishing early, renaming and deleting, through the API and the form."""

import json

import pytest

from bt_studio.cluster.leases import Lease
from bt_studio.runs.models import Run
from bt_studio.runs.services import start_run
from tests.working import advance

SMALL = {"population": 8, "generations": 9, "games": 2, "turn_limit": 20}


def work(*, one_generation=False):
    advance(Lease.claim(Run.waiting()), lambda: one_generation)
    return Run.objects.get()


def act(api, run, action, **body):
    return api.post(f"/api/runs/{run.pk}/{action}/", body, format="json")


def test_a_rule_ends_a_run_and_extending_it_plays_on_and_keeps_its_score(api, project):
    body = {"game": "planetwars", "opponent": "rage,dual", "settings": SMALL | {"stop_generations": 2}}
    assert api.post("/api/runs/", body, format="json").status_code == 201
    first = work()
    assert (first.status, first.generations_done, first.stopping["reason"]) == ("finished", 2, "rules")

    extended = act(api, first, "extend", generations=3).json()
    assert (extended["generations_planned"], extended["stopping"]["reason"]) == (5, None)
    second = work()
    assert (second.generations_done, second.scored_generation) == (5, 5)
    assert second.earlier_scores == [{"generation": 2, **first.held_out["best"]}]
    assert second.stopping["marks"][0]["generation"] == 2


def test_cancelling_an_extension_keeps_the_score(api, finished_run):
    act(api, finished_run, "extend", generations="1,000")
    work(one_generation=True)
    cancelled = act(api, finished_run, "cancel").json()
    assert (cancelled["generations_done"], cancelled["scored_generation"]) == (5, 4)
    assert cancelled["held_out"].pop("games_text") == "1,000 unseen games on the training maps"
    assert cancelled["held_out"] == finished_run.held_out


@pytest.mark.parametrize("before", [None, "pause", "cancel"])
def test_finishing_scores_the_last_generation_and_can_be_extended(api, queued_run, before):
    assert act(api, queued_run, "finish").status_code == 400
    work(one_generation=True)
    if before:
        act(api, queued_run, before)
    assert act(api, queued_run, "finish").status_code == 200
    run = work()
    assert (run.status, run.generations_done, run.stopping["reason"]) == ("finished", 1, "user")
    assert run.held_out["best"]["games"] == 1_000
    act(api, run, "extend", generations=1)
    assert work().generations_done == 2


def test_extending_too_far_quotes_the_number_given_and_the_room_left(api, finished_run):
    (message,) = act(api, finished_run, "extend", generations=20_000).json()["generations"]
    assert "20,000 more" in message
    assert "9,996 more" in message


def test_runs_get_distinct_names_and_can_be_renamed_and_deleted(api, project, finished_run, tiny_spec):
    other = start_run(project, tiny_spec)
    assert other.name == f"{finished_run.name} (2)"
    url = f"/api/runs/{finished_run.pk}/"
    assert api.patch(url, {"name": " "}).status_code == 400
    assert api.patch(url, {"name": "Keeper"}).json()["name"] == "Keeper"
    assert api.delete(f"/api/runs/{other.pk}/").status_code == 400
    assert api.delete(url).status_code == 204
    assert list(Run.objects.all()) == [other]


def test_an_open_page_hears_that_its_run_was_deleted(open_socket, api, owner, finished_run):
    with open_socket(f"/ws/runs/{finished_run.pk}/", owner) as socket:
        socket.recv(timeout=30)
        api.delete(f"/api/runs/{finished_run.pk}/")
        assert json.loads(socket.recv(timeout=30))["run"]["status"] == "deleted"


def test_the_form_takes_rules_mixes_ranges_and_grouped_numbers(client, owner, project):
    client.force_login(owner)
    fields = {"preset": "paper", "game": "planetwars", "opponent": "rage", "more_opponents": ["dual"]}
    fields |= {"stop_replacement": "0.125", "max_games": "24,000", "test_map_range": "51-100"}
    refused = client.post("/runs/new/", fields | {"method": "ebt"}).context["form"].errors
    assert "cannot apply to ebt" in refused["stop_replacement"][0]
    assert "max_games" in client.post("/runs/new/", fields | {"max_games": "2,4"}).context["form"].errors
    client.post("/runs/new/", fields | {"method": "gp"})
    spec = Run.objects.get().read_spec()
    assert (spec.opponent, spec.stop.max_games, spec.stop.stop_replacement) == ("rage, dual", 24_000, 0.125)
    assert (len(spec.maps), spec.game_settings["fitness"]) == (50, "paper")
    assert "50 maps" in client.get("/runs/", follow=True).text


def test_an_unknown_endpoint_answers_in_json(api):
    response = api.get("/api/nope/")
    assert (response.status_code, list(response.json())) == (404, ["detail"])
