import pytest

from bt_studio.history import ancestry
from bt_studio.runs.models import Run
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.generation import ranked
from evolution.spec import RunSpec
from simulation.trees import parse_text, to_text


@pytest.fixture
def again(api):
    def again(run, **changes):
        answer = api.post(f"/api/runs/{run.pk}/again/", changes).json()
        return Run.objects.get(pk=answer["id"]) if "id" in answer else answer

    return again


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
    assert list(again(run, method="cma")) == ["method"]
    assert list(again(run, settings={"populaton": 3})) == ["populaton"]


def test_the_form_as_it_comes_repeats_the_run(client, owner, queued_run):
    client.force_login(owner)
    url = f"/runs/{queued_run.pk}/again/"
    filled = {field.name: field.value() for field in client.get(url).context["form"]}
    filled = {name: "" if value is None else value for name, value in filled.items()}
    assert list(client.post(url, filled | {"generation": 1}).context["form"].errors) == ["generation"]
    client.post(url, filled)
    assert queued_run.children.get().spec == queued_run.spec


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
