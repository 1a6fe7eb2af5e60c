from tests.simulation.trees.scripted import expect


def test_not_swaps_success_and_failure():
    expect("not\n  a", ["a: F", "a: S", "a: R"], a="SFR")


def test_force_success():
    expect("force(status=success)\n  a", ["a: S", "a: S", "a: R"], a="SFR")


def test_force_failure():
    expect("force(status=failure)\n  a", ["a: F", "a: F", "a: R"], a="SFR")


def test_repeat_needs_its_successes_and_fails_at_a_failure():
    expect("repeat(times=2)\n  a", ["a: R", "a: R", "a: S", "a: R", "a: F", "a: R"], a="SRSSFS")


def test_retry_allows_its_failures_and_succeeds_at_a_success():
    expect("retry(times=2)\n  a", ["a: R", "a: R", "a: F", "a: R", "a: S", "a: R"], a="FRFFSF")


def test_a_halted_repeat_forgets_its_count():
    expect("selector\n  a\n  repeat(times=2)\n    b", ["a b: R", "a: S", "a b: R", "a b: S"], a="FSF")


def test_until_success():
    expect("until(status=success)\n  a", ["a: R", "a: R", "a: S"], a="FRS")


def test_until_failure():
    expect("until(status=failure)\n  a", ["a: R", "a: R", "a: F"], a="SRF")


def test_a_counter_lets_its_child_end_only_so_many_times():
    expect("counter(times=2)\n  a", ["a: S", "a: R", "a: F", ": F", ": F"], a="SRFS")


def test_a_timeout_halts_a_child_that_runs_too_long():
    expect("timeout(ticks=2)\n  walk", ["walk: R", "walk: R", ": F", "walk: R", "walk: R", ": F"])


def test_a_timeout_passes_on_a_result_that_comes_in_time():
    expect("timeout(ticks=3)\n  walk", ["walk: R", "walk: R", "walk: S", "walk: R"])


def test_a_delay_waits_once_before_its_child():
    expect("delay(ticks=2)\n  a", [": R", ": R", "a: R", "a: S", ": R"], a="RRRS")


def test_a_halted_delay_waits_again_from_the_start():
    expect("selector\n  a\n  delay(ticks=1)\n    b", ["a: R", "a: S", "a: R", "a b: S"], a="FSF")


def test_a_cooldown_blocks_its_child_after_a_success():
    expect("cooldown(ticks=2)\n  a", ["a: F", "a: S", ": F", ": F", "a: S"], a="FS")


def test_a_cooldown_can_start_at_a_failure_too():
    expect("cooldown(ticks=1, after=any)\n  a", ["a: F", ": F", "a: F"], a="F")


def test_once_runs_its_child_to_its_end_and_keeps_the_result():
    expect("once\n  a", ["a: R", "a: F", ": F", ": F"], a="RFS")


def test_what_lasts_for_the_game_outlives_a_parallel_that_restarts():
    expect("parallel\n  once\n    a\n  counter(times=2)\n    b", ["a b: S", "b: S", ": F"])


def test_log_changes_nothing():
    expect('log(message="x is {x}")\n  a', ["a: S", "a: F", "a: R"], a="SFR")


def test_a_mask_switches_off_and_halts_a_tagged_branch():
    tree = 'mask(tag=risky, when="x > 0")\nselector\n  tag(name=risky)\n    walk\n  a'
    expect(tree, ["walk: R", "walk: R", "a: S", "walk: R"], x=[0, 0, 1, 0])


def test_a_mask_leaves_other_tags_alone():
    expect("mask(tag=one)\nselector\n  tag(name=one)\n    a\n  tag(name=two)\n    b", ["b: S"])


def test_an_impulse_fires_on_its_precondition_and_then_runs_to_its_end():
    tree = 'selector\n  impulse(subtree=go, when="x == 1")\n  a\nsubtree(name=go)\n  walk'
    expect(tree, ["a: S", "walk: R", "walk: R", "walk: S", "a: S"], x=[0, 1, 0])


def test_each_call_of_a_reusable_subtree_has_its_own_state():
    tree = "sequence\n  call(subtree=s)\n  call(subtree=s)\nsubtree(name=s)\n  once\n    a"
    expect(tree, ["a a: S", ": S"])


def test_actions_share_data_through_the_blackboard():
    tree = 'key(name=n, default=5)\nsequence\n  set(key=n, to="n + x")\n  test(that="n > 7")\n  a'
    assert expect(tree, [": F", "a: S"], x=[2, 1]).blackboard == {"x": 1, "n": 8}
