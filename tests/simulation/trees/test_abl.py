from tests.simulation.trees.scripted import expect


def goal(arguments, *steps):
    lines = "".join(f"\n  {step}" for step in steps)
    return f"subgoal(name=g)\nbehaviour(name=g, {arguments}){lines}"


def step(arguments, child):
    return f"step({arguments})\n    {child}"


def test_a_sequential_behaviour_does_its_steps_in_turn():
    expect(goal("", "a", "b"), ["a b: R", "b: S"], b="RS")


def test_a_parallel_behaviour_does_its_steps_together():
    expect(goal("steps=parallel", "a", "b"), ["a b: R", "a b: R", "b: S"], a="RS", b="RRS")


def test_a_behaviour_fails_when_any_step_does():
    expect(goal("", "a", "b"), ["a: F"], a="F")
    expect(goal("steps=parallel", "a", "b"), ["a b: F"], a="R", b="F")


def test_a_subgoal_takes_the_most_specific_behaviour_first():
    expect(goal("specificity=1", "a") + "\nbehaviour(name=g, specificity=2)\n  b", ["b: S"])


def test_a_failed_behaviour_falls_back_to_the_next_and_is_not_tried_again():
    expect(goal("", "a") + "\nbehaviour(name=g)\n  b", ["a: R", "a b: R", "b: S"], a="RFS", b="RRS")


def test_a_subgoal_fails_when_all_its_behaviours_have():
    expect(goal("", "a") + "\nbehaviour(name=g)\n  b", ["a b: F"], a="F", b="F")


def test_a_precondition_is_tested_only_when_a_behaviour_is_chosen():
    expect(goal('precondition="x == 1"', "a"), [": F", "a: R", "a: S", ": F"], a="RRS", x=[0, 1, 0])


def test_a_context_condition_aborts_its_behaviour_with_failure():
    expect(
        goal('context="x == 0"', "a", "walk"), ["a walk: R", "walk: R", ": F", "a walk: R"], x=[0, 0, 1, 0]
    )


def test_a_success_condition_ends_its_behaviour_with_success():
    expect(goal('success="x == 1"', "a", "b"), ["a b: R", ": S", "a b: R"], b="R", x=[0, 1, 0])


def test_a_guard_gives_any_node_those_conditions():
    tree = 'guard(precondition="x == 1", success="x == 2", context="x < 2")\n  a'
    expect(tree, ["a: R", "a: R", ": S", "a: R", ": F"], a="R", x=[1, 0, 2, 1, 3])


def test_number_needed_for_success_ends_a_parallel_behaviour_at_once():
    expect(goal("steps=parallel, needed=2", "a", "b", "c"), ["a b c: R", "b: S"], b="RS", c="R")


def test_number_needed_for_success_ends_a_sequential_behaviour_early():
    expect(goal("needed=2", "a", "b", "c"), ["a b: S"])


def test_the_step_with_the_highest_priority_goes_first():
    expect(goal("steps=parallel", "a", step("priority=-1", "b"), step("priority=3", "c")), ["c a b: S"])


def test_a_persistent_step_is_retried_whatever_its_result():
    expect(goal("", step("persistent=always", "a"), "b"), ["a: R", "a: R", "a: R"], a="SFR")


def test_persistent_when_succeeds_is_retried_until_it_fails():
    expect(goal("", step("persistent=when_succeeds", "a"), "b"), ["a: R", "a: R", "a: F"], a="SSF")


def test_persistent_when_fails_is_retried_until_it_succeeds():
    expect(goal("", step("persistent=when_fails", "a"), "b"), ["a: R", "a: R", "a b: S"], a="FFS")


def test_ignore_failure_makes_a_step_succeed():
    expect(goal("", step("ignore_failure=true", "a"), "b"), ["a: R", "a b: S"], a="RF")


def test_an_effect_only_step_is_neither_waited_for_nor_counted():
    steps = step("effect_only=true", "a"), step("effect_only=true", "b"), "c"
    expect(goal("steps=parallel", *steps), ["a b c: R", "a c: S"], a="R", b="F", c="RS")


def test_an_effect_only_step_in_a_sequence_gets_one_tick():
    expect(goal("", step("effect_only=true", "walk"), "a"), ["walk a: S"] * 4)


def test_a_mental_act_updates_working_memory_within_the_tick():
    tree = "key(name=seen, type=bool)\n" + goal("", "set(key=seen, to=true)", "test(that=seen)", "a")
    assert expect(tree, ["a: S"]).blackboard["seen"] is True


def test_a_naked_wait_never_ends():
    expect(goal("", "a", "wait", "b"), ["a: R", ": R", ": R"])


def test_a_wait_with_a_success_test_ends_when_that_is_true():
    expect(goal("", "a", 'wait(until="x == 1")', "b"), ["a: R", ": R", "b: S"], x=[0, 0, 1])


def test_a_succeed_step():
    expect(goal("", "succeed"), [": S"])


def test_a_fail_step():
    expect(goal("", "a", "fail", "b"), ["a: F"])


def test_a_spawned_goal_runs_beside_the_tree_and_outlives_its_spawner():
    tree = "sequence\n  once\n    spawngoal(name=g)\n  a\nbehaviour(name=g)\n  walk"
    expect(tree, ["a walk: S", "a walk: F", "a walk: R", "a: S"], a="SFRS")


def test_spawning_fails_while_the_pool_is_full():
    tree = "spawngoal(name=g, limit=2)\nbehaviour(name=g)\n  walk"
    expect(tree, ["walk: S", "walk walk: S", "walk walk: F", "walk walk: S"])


def test_a_goal_that_spawns_itself_cannot_hang_a_tick():
    tree = "once\n  spawngoal(name=g, limit=3)\nbehaviour(name=g)\n  a\n  spawngoal(name=g, limit=3)"
    expect(tree, ["a a: S", "a a: S"])
