from collections import Counter

import pytest

from tests.simulation.trees.scripted import Agent, expect

ABC = "\n  a\n  b\n  c"


def test_a_selector_stops_at_the_first_success_and_fails_only_if_all_do():
    expect("selector" + ABC, ["a: S", "a b: S", "a b c: F"], a="SF", b="SSF", c="F")


def test_a_sequence_stops_at_the_first_failure_and_succeeds_only_if_all_do():
    expect("sequence" + ABC, ["a: F", "a b: F", "a b c: S"], a="FS", b="FFS")


@pytest.mark.parametrize(("name", "going_on"), [("selector", "F"), ("sequence", "S")])
def test_without_memory_a_composite_starts_from_its_first_child_every_tick(name, going_on):
    expect(name + ABC, ["a b: R", "a b: R", "a: R"], a=going_on * 2 + "R", b="R")


@pytest.mark.parametrize(("name", "going_on"), [("selector", "F"), ("sequence", "S")])
def test_with_memory_it_resumes_its_running_child_and_rewinds_when_it_ends(name, going_on):
    ticks = ["a b: R", "b c: R", f"c: {going_on}", f"a b c: {going_on}"]
    expect(f"{name}(memory=true)" + ABC, ticks, a=going_on, b="R" + going_on, c="RR" + going_on)


def test_a_higher_priority_halts_a_running_branch_which_then_starts_afresh():
    tree = "selector\n  a\n  sequence(memory=true)\n    b\n    walk"
    expect(tree, ["a b walk: R", "a walk: R", "a: S", "a b walk: R", "a walk: R", "a walk: S"], a="FFSF")


def test_a_parallel_selector_needs_all_and_fails_at_one_failure():
    expect("parallel" + ABC, ["a b c: S", "a b: F"], b="SF")


def test_a_parallel_sequence_needs_one_and_fails_only_if_all_do():
    expect("parallel(successes=any)" + ABC, ["a b: S", "a b c: F"], a="F", b="SF", c="F")


def test_a_hybrid_parallel_ends_at_a_number_of_successes():
    expect("parallel(successes=2)" + ABC, ["a b c: R", "b c: R", "b c: S"], b="R", c="RRS")


def test_a_hybrid_parallel_ends_at_a_number_of_failures():
    expect("parallel(successes=any, failures=2)" + ABC, ["a b c: R", "b c: F"], a="F", b="R", c="RF")


def test_a_parallel_fails_once_success_is_out_of_reach():
    expect("parallel(successes=2)" + ABC, ["a b: F"], a="F", b="F")


def test_a_parallel_that_ends_halts_a_child_that_ran_in_the_same_tick():
    tree = "parallel(successes=any)\n  walk\n  a"
    expect(tree, ["walk a: R", "walk a: S", "walk a: R", "walk a: R", "walk: S"], a="RSR")


def test_a_halted_parallel_forgets_its_finished_children():
    expect(
        "selector\n  a\n  parallel\n    b\n    c", ["a b c: R", "a c: R", "a: S", "a b c: R"], a="FFSF", c="R"
    )


def test_a_weighted_random_selector_picks_its_first_child_by_weight():
    counts = Counter(Agent("random_selector(weights=[1, 3, 0])" + ABC).ticks(4000))
    assert set(counts) == {"a: S", "b: S"}
    assert counts["b: S"] == pytest.approx(3000, abs=100)


def test_a_random_selector_tries_each_child_once_before_it_fails():
    orders = set(Agent("random_selector" + ABC, a="F", b="F", c="F").ticks(100))
    assert orders == {"a b c: F", "a c b: F", "b a c: F", "b c a: F", "c a b: F", "c b a: F"}


def test_a_weighted_random_sequence_draws_its_order_without_replacement():
    counts = Counter(Agent("random_sequence(weights=[2, 1, 1])" + ABC).ticks(6000))
    assert counts["a b c: S"] == pytest.approx(6000 * 2 / 4 * 1 / 2, abs=110)
    assert counts["b a c: S"] == pytest.approx(6000 * 1 / 4 * 2 / 3, abs=90)


def test_a_random_composite_keeps_to_its_running_child():
    assert len(set(Agent("random_selector" + ABC, a="R", b="R", c="R").ticks(30))) == 1


def test_a_random_order_depends_on_the_seed_alone():
    first, again, other = (Agent("random_selector" + ABC, seed=seed).ticks(30) for seed in (1, 1, 2))
    assert first == again != other


def test_a_time_dependent_selector_runs_the_phase_of_the_game_time():
    expect("time_selector(lengths=[2, 1])" + ABC, ["a: F", "a: F", "b: R", "c: S", "c: S"], a="F", b="R")


def test_a_phase_of_no_length_never_runs():
    expect("time_selector(lengths=[1, 0])" + ABC, ["a: S", "c: S"])


def test_a_switching_selector_runs_the_child_that_its_value_picks():
    expect("switch(on=x)" + ABC, ["c: S", "a: S", ": F", ": F", "b: S"], x=[3, 1, 0, 4, 2])


def test_a_switch_halts_the_child_that_it_leaves():
    expect("switch(on=x)\n  walk\n  a", ["walk: R", "walk: R", "a: S", "walk: R"], x=[1, 1, 2, 1])


def test_a_switch_picks_a_case_by_a_choice_parameter():
    tree = "parameter(name=p, type=choice, choices=[up, down], default=up)\n"
    tree += "switch(on=$p, cases=[down, up])\n  a\n  b"
    expect(tree, ["b: S"])
    expect(tree, ["a: S"], values={"p": "down"})
