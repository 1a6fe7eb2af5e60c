import json

import pytest
from django.core.management import CommandError, call_command

from bt_studio.runs import services as runs
from bt_studio.runs.models import Run, Status
from bt_studio.studies.models import Study, Trial
from bt_studio.studies.terminal import study_in_terminal
from evolution.runner import Runner
from tests.working import advance_next, work_until_idle

TINY = {"trials": 2, "population": 4, "generations": 2, "games": 1, "turn_limit": 5}
GRID = {"game": "planetwars", "methods": ["ebt", "gp"], "opponent": "bully", "settings": TINY}
COMMAND = ["grid", "--game=planetwars", "--method=ebt,gp", "--opponent=bully", "--threads=1"]
COMMAND += [f"--set={name}={value}" for name, value in TINY.items()]


@pytest.fixture
def address(api):
    return f"/api/studies/{api.post('/api/studies/', GRID, format='json').json()['id']}/"


def command(*arguments):
    return json.loads(call_command("study", *arguments, "--json"))


def test_workers_and_an_interrupted_command_get_the_same_results(api, address, project):
    assert api.post("/api/studies/plan/", GRID, format="json").json()["seconds"] is None
    advance_next(Study)
    assert Run.objects.count() == 1
    work_until_idle()
    by_workers = api.get(f"{address}results/").json()["cells"]
    assert [len(cell["scores"]) for cell in by_workers] == [2, 2]
    assert api.get("/api/runs/").json()["count"] == 0
    plan = api.post("/api/studies/plan/", GRID, format="json").json()
    assert plan["runs"] == 4
    assert plan["seconds"] > 0

    def interrupt(trial, generation):
        if trial.number == 2:
            raise KeyboardInterrupt

    again = Study.objects.get(pk=api.post("/api/studies/", GRID, format="json").json()["id"])
    with pytest.raises(KeyboardInterrupt):
        study_in_terminal(again, interrupt, 1)
    paused = Study.objects.counted().get(pk=again.pk)
    assert (paused.status, paused.done) == ("paused", 2)
    carried_on = command(*COMMAND)
    assert (carried_on["study"], carried_on["cells"]) == (again.pk, by_workers)
    assert Run.objects.count() == 8
    assert "4 of 4 runs done" in call_command("study", str(again.pk))


def test_a_grid_past_the_limit_queues_nothing(api):
    answer = api.post("/api/studies/", GRID | {"settings": {"trials": 501}}, format="json")
    assert answer.json() == {"trials": ["2 cells × 501 trials is 1,002 runs, over the limit of 1,000"]}
    assert not Study.objects.exists()


def test_failed_and_altered_trials_are_shown_left_out_and_retried(api, address, client, owner, monkeypatch):
    def break_down(self):
        raise MemoryError("none left")

    with monkeypatch.context() as patched:
        patched.setattr(Runner, "step", break_down)
        advance_next(Study)
        advance_next()
    advance_next(Study)
    runs.cancel(Run.objects.active().get())
    advance_next(Study)
    runs.extend(Run.objects.active().get(), 1)
    work_until_idle()
    study = api.get(address).json()
    assert (study["status"], study["done"], study["failed"]) == ("failed", 1, 3)
    assert [cell["trials"] for cell in api.get(f"{address}results/").json()["cells"]] == [0, 1]
    assert (
        api.get(f"{address}trials/?cell=0&number=1").json()["results"][0]["error"] == "MemoryError: none left"
    )
    client.force_login(owner)
    assert "left out of the results: Its run was cancelled." in client.get(study["page"]).text

    api.post(f"{address}retry/")
    work_until_idle()
    assert api.get(address).json()["status"] == "finished"
    assert api.get("/api/runs/").json()["count"] == 2  # The two that were replaced.
    assert api.post(f"{address}retry/").status_code == 400


def test_a_paused_or_binned_study_gets_no_work(api, address):
    advance_next(Study)
    assert api.post(f"{address}pause/").json()["status"] == "paused"
    work_until_idle()
    assert Run.objects.get().status == Status.PAUSED
    api.post(f"{address}resume/")
    assert Run.objects.get().status == Status.QUEUED
    assert api.delete(address).status_code == 204
    work_until_idle()
    assert (Run.objects.count(), Run.with_binned.get().generations_done) == (0, 0)


def test_the_mimicry_preset_gives_every_player_the_same_recording(owner):
    small = {"trials": 1, "population": 4, "generations": 1, "annealing_steps": 0, "tick_limit": 200}
    found = command("mimicry", "--threads=1", *(f"--set={name}={value}" for name, value in small.items()))
    assert [cell["trials"] for cell in found["cells"]] == [1] * 4
    (landscape,) = [each for each in found["figures"] if each["kind"] == "heat"]
    assert landscape["values"][10][10] == pytest.approx(1)
    assert (
        len({trial.run.source_games.get().document().model_dump_json() for trial in Trial.objects.all()}) == 1
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["grid"], "a grid needs a game"), (["7"], "no study 7"), ([*COMMAND, "--vary=games"], "KEY=A,B")],
)
def test_the_command_refuses_bad_input(owner, arguments, message):
    with pytest.raises(CommandError, match=message):
        command(*arguments)


def test_a_studys_table_says_which_games_scored_its_trials(transactional_db):
    told = call_command("study", *COMMAND, "--set=vocabulary=extended", "--test-map-range=1-2")
    assert "4 distinct unseen games on 2 maps, galaxy1.txt to galaxy2.txt" in " ".join(told.split())
