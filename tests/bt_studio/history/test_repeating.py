import pytest

from bt_studio.mimicry.ghosts import start_named_run
from bt_studio.mimicry.sources import keep_sources
from bt_studio.runs import ancestry
from bt_studio.runs.models import Run
from bt_studio.runs.services import extend, finish, start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.generation import ranked
from evolution.spec import RunSpec
from evolution.tuning.mimicry import Gameplay, mimic_spec
from simulation.game import ListedPlayer
from simulation.games import load_game
from simulation.replay import record
from simulation.trees import parse_text, to_text


@pytest.fixture
def again(api):
    def again(run, **changes):
        answer = api.post(f"/api/runs/{run.pk}/again/", changes).json()
        return Run.objects.get(pk=answer["id"]) if "id" in answer else answer

    return again


def submit(client, user, run, **changes):
    client.force_login(user)
    url = f"/runs/{run.pk}/again/"
    filled = {
        field.name: "" if field.value() is None else field.value()
        for field in client.get(url).context["form"]
    }
    return client.post(url, filled | changes)


def test_a_run_again_differs_only_in_what_was_changed(again, project):
    settings = {"minutes": 2, "turn_limit": 30}
    spec = RunSpec.build(game="planetwars", opponent="dual,rage", settings=settings, test_map_range="3-5")
    run = start_run(project, spec)
    same = again(run)
    assert (same.read_spec(), same.parent, same.maps) == (spec, run, run.maps)
    changed = again(run, seed=9, settings={"population": 2_000, "minutes": None, "max_games": 50})
    assert {name for name, value in changed.settings.items() if value != run.settings.get(name)} == {
        *("population", "generations", "max_games")
    }
    assert (changed.seed, "minutes" in changed.settings) == (9, False)
    assert again(run, method="gp", opponent="bully").settings["turn_limit"] == 30
    assert list(again(run, method="observe")) == ["method"]
    assert list(again(run, settings={"populaton": 3})) == ["populaton"]


def test_the_form_as_it_comes_repeats_the_run(client, owner, queued_run):
    assert list(submit(client, owner, queued_run, generation=1).context["form"].errors) == ["generation"]
    submit(client, owner, queued_run)
    assert queued_run.children.get().state.spec == queued_run.state.spec


def test_another_method_has_its_own_defaults_in_the_form_as_in_the_api(again, client, owner, project):
    run = start_run(project, RunSpec.build(game="planetwars", method="ebt", settings={"goal": "wins"}))
    submit(client, owner, run, method="ebt-hc", crossover="0.5")
    by_form = run.children.get()
    assert by_form.state.spec == again(run, method="ebt-hc", settings={"crossover": 0.5}).state.spec
    assert (run.settings["mutation"], by_form.settings["mutation"]) == (0.01, 0.1)
    assert by_form.settings["goal"] == "wins"


def test_a_run_that_was_finished_early_is_repeated_as_far_as_it_went(again, finished_run):
    extend(finished_run, 50)
    finish(finished_run)
    assert again(finished_run).generations_planned == 4


def test_an_evolved_run_can_be_tuned_and_a_tuned_one_evolved(again, project):
    tuned = again(start_run(project, RunSpec.build(game="pacman")), method="cma").read_spec()
    assert tuned.tree_name == "parameters"
    limited = tuned.model_copy(update={"limits": {"caution": "12"}})
    evolved = again(start_run(project, limited), method="ebt-hc")
    assert (
        evolved.state.spec["seed_trees"],
        evolved.state.spec["limits"],
        evolved.settings["population"],
    ) == (
        [],
        {},
        100,
    )


@pytest.fixture
def ghost_run(project):
    game = load_game("rts", {"tick_limit": 300})
    gameplays = [Gameplay("mine", record(game, game.load_tree("t_a"), game.scenarios([1], "rush")))]
    spec = mimic_spec(game, gameplays, settings={"population": 4, "generations": 1})
    run = start_named_run(project, spec, "Ada", "")
    keep_sources(run, spec, gameplays)
    return run


def test_a_mimic_run_meets_the_opponent_that_it_is_labelled_with(again, client, owner, ghost_run):
    def opponents(run):
        return run.opponent, run.read_spec().load_objective().judged[0].scenarios.opponent

    submit(client, owner, ghost_run, opponent="rush")
    assert opponents(ghost_run.children.get()) == ("rush", "rush")
    label, met = opponents(again(ghost_run))
    assert (label, type(met)) == ("the recorded opponent", ListedPlayer)
    assert list(again(ghost_run, settings={"tick_limit": 900})) == ["tick_limit"]


def test_a_ghosts_run_makes_a_ghost_again(again, ghost_run, queued_run):
    run = again(ghost_run)
    Run.objects.filter(pk=run.pk).update(in_terminal=True)
    run_in_terminal(run, lambda _: None)
    assert run.project.trees.get(name="Ada").versions.count() == 1
    assert again(ghost_run, ghost="Bea").ghost.name == "Bea"
    assert list(again(queued_run, ghost="Bea")) == ["ghost"]


def test_a_fork_starts_from_the_fittest_trees_of_its_generation(again, finished_run):
    parents = finished_run.generations.get(number=2).unpack().individuals
    fork = again(finished_run, generation=2, settings={"population": 5, "generations": 1})
    Run.objects.filter(pk=fork.pk).update(in_terminal=True)
    first = run_in_terminal(fork, lambda _: None).generations.get().unpack().individuals
    assert [each.tree for each in first] == [parents[position].tree for position in ranked(parents)[:5]]
    assert fork.forked_at == 2
    assert again(finished_run, generation=5) == {"generation": ["the run has 4 generations"]}


def test_an_ancestrys_changes_rebuild_the_tree_however_it_is_paged(api, finished_run, monkeypatch):
    def steps_of(place):
        while place:
            url = "/api/runs/{}/generations/{generation}/individuals/{individual}/ancestry/"
            answer = api.get(url.format(finished_run.pk, **place)).json()
            yield from answer["steps"]
            place = answer["next"]

    def text(step, without):
        return "".join(f"{line['text']}\n" for line in step["lines"] if line["change"] != without)

    lengths = []
    for number, individual in enumerate(finished_run.generations.last().unpack().individuals, start=1):
        place = {"generation": 4, "individual": number}
        steps, later = list(steps_of(place)), to_text(individual.tree)
        for step in steps:
            assert parse_text(text(step, "removed")) == parse_text(later)
            later = text(step, "added")
        assert later == ""
        with monkeypatch.context() as patched:
            patched.setattr(ancestry, "_MOST_GENERATIONS", 1)
            assert list(steps_of(place)) == steps
        lengths.append(len(steps))
    assert max(lengths) > 2
