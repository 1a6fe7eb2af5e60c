import json

import pytest

from evolution.generation import Generation
from evolution.methods import TUNERS
from evolution.runner import Runner
from evolution.spec import RunSpec
from simulation.errors import InputError
from simulation.trees import to_text
from simulation.trees.parameters import defaults_of

TIMID = """
parameter(name=start, type=int, min=0, max=300, default=300)
sequence
  test(that="time >= $start")
  moveToEatAnyPill
"""


def history(runner):
    return [runner.step() for _ in range(runner.spec.generations - runner.generations_done)]


@pytest.mark.parametrize("method", TUNERS)
def test_a_run_is_the_same_on_any_threads_and_restored_after_every_generation(method, mimicking, played):
    spec = mimicking(played(), method=method, seed=3, settings={"generations": 15 if method == "cma" else 3})
    expected = history(Runner(spec, threads=2))
    state = None
    for generation in expected:
        runner = Runner(RunSpec.checked_json(spec.model_dump_json()), state, threads=1)
        assert runner.step() == generation
        state = json.loads(json.dumps(runner.state(), sort_keys=True))
    fitnesses = [each.best.fitness for each in expected]
    assert fitnesses == sorted(fitnesses)
    assert fitnesses[0] < fitnesses[-1]


@pytest.mark.parametrize("method", TUNERS)
def test_a_tuner_finds_hidden_values_and_keeps_within_its_limits(method, mimicking, played, hidden):
    limits = {name: str(value) for name, value in defaults_of(hidden).items()}
    limits |= {"farms_1": "2..5", "spend_first": "economy,army", "length_1": "899..901"}
    runner = Runner(mimicking(played(), method=method, limits=limits, settings={"generations": 20}))
    generations = history(runner)
    assert generations[-1].best.fitness == 1
    assert defaults_of(runner.best)["farms_1"] == 3
    tried = [defaults_of(each.tree) for generation in generations for each in generation.individuals]
    assert all(
        899 <= each["length_1"] <= 901 and each["delay"] == defaults_of(hidden)["delay"] for each in tried
    )


def test_memetic_plays_no_vector_twice(mimicking, played, hidden):
    limits = {name: str(value) for name, value in defaults_of(hidden).items()} | {"farms_1": "2..6"}
    generations = history(Runner(mimicking(played(), method="memetic", limits=limits)))
    assert sum(each.games for each in generations) == 5


@pytest.mark.parametrize("method", TUNERS)
def test_a_tuner_raises_the_score_in_another_game(method):
    settings = {"population": 6, "generations": 6, "games": 2, "tick_limit": 300}
    runner = Runner(RunSpec.build(game="pacman", method=method, settings=settings, seed_trees=[TIMID]))
    history(runner)
    report = runner.tuning_report()
    assert report.held_out.tuned == pytest.approx(runner.test().best.mean)
    assert report.held_out.tuned > report.held_out.untuned + 100


def test_wins_count_a_draw_as_half_against_a_tree(rts):
    spec = RunSpec.build(
        game="rts",
        opponent_tree=rts.load_tree("t_a"),
        settings={"population": 8, "games": 4, "goal": "wins", "tick_limit": 2_000},
        method="cma",
        seed_trees=[to_text(rts.load_tree("t_a"))],
    )
    fitnesses = {each.fitness for each in Runner(spec).step().individuals}
    assert len(fitnesses) > 1
    assert fitnesses <= {n / 8 for n in range(9)}


def test_memetic_has_the_papers_settings_and_makes_its_number_of_evaluations(mimicking, played):
    defaults = TUNERS["memetic"].Settings()
    assert (defaults.population, defaults.generations) == (12, 20)
    assert mimicking(played(), method="memetic").settings["atl_opponent"] == "strict"
    assert (defaults.temperature, defaults.cooling, defaults.annealing_steps) == (50, 0.998, 5)
    generation = Runner(mimicking(played(), method="memetic", settings={"population": 12})).step()
    assert len(generation.individuals) == 12
    assert 120 < generation.games <= 12 + 24 * (1 + 5)


def test_a_generation_stores_its_tree_once_and_keeps_the_comments(mimicking, played):
    few, many = (Runner(mimicking(played(), settings={"population": size})).step() for size in (4, 44))
    assert len(many.to_bytes()) - len(few.to_bytes()) < 40 * 120
    unpacked = Generation.from_bytes(many.to_bytes())
    assert unpacked == many
    assert "# " in to_text(unpacked.best.tree) == to_text(many.best.tree)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed_trees": [], "method": "memetic"}, "needs a tree to tune"),
        ({"method": "ebt", "limits": {"near": "3"}}, "only a method that tunes"),
        ({"seed_trees": ["moveToEatAnyPill"]}, "has no parameter to tune"),
        ({"settings": {"goal": "wins"}}, "has no winner"),
        ({"settings": {"atl_opponent": "strict"}}, "does not apply to playing for score"),
        ({"seed_trees": [TIMID, "moveToEatAnyPill"]}, "starts from the tree that it tunes"),
    ],
)
def test_a_run_that_cannot_be_tuned_is_refused_before_it_starts(options, message):
    with pytest.raises(InputError, match=message):
        RunSpec.build(**{"game": "pacman", "method": "cma", "seed_trees": [TIMID]} | options)
