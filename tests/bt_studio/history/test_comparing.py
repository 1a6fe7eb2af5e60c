import numpy as np
import pytest

from bt_studio.history.comparing import Side, obstacles
from bt_studio.runs.models import Run, RunState
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.draws import unseen_seeds
from evolution.spec import RunSpec
from simulation.evaluation import Evaluator
from simulation.trees import parse_text

SMALL = {"population": 6, "generations": 3, "games": 2, "tick_limit": 200}


@pytest.fixture
def finish(project):
    def finish(seed, **settings):
        spec = RunSpec.build(game="pacman", method="ebt-hc", seed=seed, settings=SMALL | settings)
        return run_in_terminal(start_run(project, spec, in_terminal=True), lambda _: None)

    return finish


def test_only_what_changes_the_games_makes_runs_not_comparable():
    def side(game="planetwars", opponent="dual,rage", **options):
        return Side(
            RunState(
                run=Run(), spec=RunSpec.build(game=game, opponent=opponent, **options).model_dump(mode="json")
            ).run
        )

    def against_the_plain_run(**options):
        return list(obstacles(side(**options), side()))

    assert (
        against_the_plain_run(method="gp", seed=4, opponent="rage,dual", settings={"vocabulary": "paper"})
        == []
    )
    assert against_the_plain_run(opponent="dual", settings={"turn_limit": 9}) == [
        *("other rules (turn_limit)", "other opponents")
    ]
    assert against_the_plain_run(test_map_range="1-3") == ["other maps"]
    assert against_the_plain_run(game="pacman", opponent=None) == ["another game"]


def test_a_comparison_has_curves_differences_diffs_and_shared_subtrees(api, finish, queued_run):
    first, twin, other = finish(1), finish(1), finish(2, population=8)
    shown = api.get(f"/api/comparison/overview/?runs={first.pk},{twin.pk},{other.pk},{queued_run.pk}").json()
    curve = shown["runs"][2]["curve"]
    assert (curve["generation"], curve["games"][-1]) == ([1, 2, 3], other.games)
    assert curve["best_fitness"][-1] == other.best_fitness
    assert {each["name"]: each["values"] for each in shown["differences"]} == {
        "seed": [1, 1, 2, 7],
        "population": [6, 6, 8, 12],
        "generations": [3, 3, 3, 4],
    }
    changes = [run["changes"] and {line["change"] for line in run["changes"]} for run in shown["runs"]]
    assert (changes[0], changes[1], "added" in changes[2], changes[3]) == (None, {"same"}, True, None)
    assert shown["shared_subtrees"]
    assert all(each["runs"][:2] == [first.pk, twin.pk] for each in shown["shared_subtrees"])


def test_scores_are_played_on_shared_seeds_and_paired_only_when_comparable(api, finish):
    runs = [finish(1), finish(2), finish(1, tick_limit=100)]
    query = f"?runs={','.join(str(run.pk) for run in runs)}"
    first, second, shorter = api.get(f"/api/comparison/scores/{query}&games=40").json()["runs"]
    game = runs[1].read_spec().load_game()
    tree = parse_text(api.get(f"/api/comparison/overview/{query}").json()["runs"][1]["text"])
    alone = Evaluator(game).evaluate(tree, game.scenarios(unseen_seeds(0, 40)))
    assert second["summary"]["mean"] == pytest.approx(alone.mean)
    assert second["gap"]["mean"] == pytest.approx(np.mean(second["scores"]) - np.mean(first["scores"]))
    assert second["gap"]["low"] <= second["gap"]["mean"] <= second["gap"]["high"]
    assert first["gap"] is shorter["gap"] is None


def test_a_bad_choice_of_runs_is_named(api, client, owner, queued_run):
    client.force_login(owner)
    too_many = ",".join(map(str, range(13)))
    for runs, status, cause in [
        ("1;2", 400, "commas"),
        (too_many, 400, "at most 12"),
        ("0", 404, "no run 0"),
    ]:
        for answer in (
            api.get(f"/api/comparison/overview/?runs={runs}"),
            client.get(f"/compare/?runs={runs}"),
        ):
            assert (answer.status_code, cause in answer.text) == (status, True)
    assert queued_run.name in client.get("/compare/").text


def test_a_few_games_played_again_and_again_give_no_interval(api, project):
    settings = {"population": 6, "generations": 1, "games": 2, "turn_limit": 40, "vocabulary": "extended"}
    options = {"game": "planetwars", "opponent": "rage", "settings": settings, "test_map_range": "1-2"}
    runs = [start_run(project, RunSpec.build(seed=seed, **options), in_terminal=True) for seed in (1, 2)]
    ids = ",".join(str(run_in_terminal(run, lambda _: None).pk) for run in runs)
    _, other = api.get(f"/api/comparison/scores/?runs={ids}").json()["runs"]
    assert (other["summary"]["games"], other["coverage"]["repeats"], other["gap"]) == (4, 96, None)
