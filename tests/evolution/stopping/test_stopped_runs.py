import pytest

from evolution.methods import METHODS, TUNERS
from evolution.runner import Runner
from evolution.spec import RunSpec
from simulation.errors import InputError
from simulation.games import load_game
from simulation.trees import to_text

WITH_SURVIVORS = ("gp", "memetic")


def spec_of(method, **settings):
    trees = [to_text(load_game("pacman").load_tree("parameters"))] if method in TUNERS else []
    small = {"population": 8, "generations": 30, "games": 2, "tick_limit": 200}
    return RunSpec.build(game="pacman", method=method, settings=small | settings, seed_trees=trees)


def history(runner):
    generations = []
    while not runner.finished:
        generations.append(runner.step())
    return generations


@pytest.mark.parametrize("method", [*METHODS, *TUNERS])
def test_every_method_stops_at_its_first_generation_without_a_record(method):
    runner = Runner(spec_of(method, stop_improvement=1))
    *rising, last = [each.best.fitness for each in history(runner)]
    assert rising == sorted(set(rising))
    assert last <= rising[-1]
    assert Runner(runner.spec, runner.state()).stopping.reason == "rules"


@pytest.mark.parametrize("method", WITH_SURVIVORS)
def test_the_replacement_rate_reads_real_ages(method):
    generations = history(Runner(spec_of(method, stop_replacement=0.25, mutation=0)))
    *earlier, last = [sum(each.age == 1 for each in generation.individuals) for generation in generations]
    assert earlier[0] == 8
    assert last <= 2 < min(earlier)


@pytest.mark.parametrize("rule", ["stop_age", "stop_replacement"])
@pytest.mark.parametrize("method", sorted({*METHODS, *TUNERS} - {*WITH_SURVIVORS}))
def test_rules_on_survivors_are_refused_without_any(method, rule):
    with pytest.raises(InputError, match=f"{rule}: cannot apply to {method}, which replaces all but"):
        spec_of(method, **{rule: 0.5})


def test_a_count_beyond_the_last_generation_is_refused():
    with pytest.raises(InputError, match="could never fire"):
        spec_of("gp", stop_generations=31)


@pytest.mark.parametrize("stop", [{"stop_fitness": -1e6}, {"max_games": 1}, {"minutes": 1e-9}])
def test_extending_a_stopped_run_plays_exactly_that_many_more(stop):
    runner = Runner(spec_of("gp", **stop))
    start = history(runner)
    rest = history(Runner(runner.spec.extended(3, stopped_at=len(start)), runner.state()))
    assert len(start) == 1
    assert start + rest == history(Runner(spec_of("gp", generations=4)))
