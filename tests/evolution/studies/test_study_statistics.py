import numpy as np
import pytest
from scipy import stats

from evolution.studies.figures import box
from evolution.studies.statistics import Contrast, Sample, compare, holm, mean_band

# Student's (1908) sleep data, whose paired test is in every textbook.
DRUG_1 = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
DRUG_2 = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]


def contrast(first, second):
    return Contrast("score", Sample("a", dict(enumerate(first))), Sample("b", dict(enumerate(second))))


def test_a_comparison_agrees_with_the_textbook():
    (found,) = compare([contrast(DRUG_2, DRUG_1)])
    assert found.difference == pytest.approx(1.58)
    assert found.interval == pytest.approx((0.7001, 2.4599), abs=1e-4)
    assert found.p == pytest.approx(0.002833, abs=1e-6)
    assert found.effect == pytest.approx(0.797, abs=1e-3)
    assert found.p_ranks < 0.01
    assert found.direction == 1


def test_four_equal_gains_in_five_trials_are_not_significant():
    (found,) = compare([contrast([1, 1, 1, 1, 0], [0] * 5)])
    assert found.p_ranks == pytest.approx(0.125)


def test_the_rank_test_with_ties_agrees_with_trying_every_sign():
    for differences in np.random.default_rng(2).choice([-2, -1, 1, 2, 3], size=(5, 7)).tolist():
        (found,) = compare([contrast(differences, [0] * 7)])
        every_sign = stats.wilcoxon(differences, method=stats.PermutationMethod())
        assert found.p_ranks == pytest.approx(every_sign.pvalue)


def test_holm_steps_down_and_skips_tests_not_made():
    assert holm([0.01, 0.04, None, 0.03, 0.005]) == pytest.approx([0.03, 0.06, None, 0.06, 0.02])


def test_a_difference_that_passes_alone_may_not_among_many():
    many = compare([contrast(DRUG_2, DRUG_1)] * 20)
    assert {each.direction for each in many} == {0}


def test_cells_that_do_not_differ_are_seldom_said_to():
    cells = np.random.default_rng(1).normal(size=(60, 6, 5)).tolist()
    alarms = [
        any(test.direction for test in compare([contrast(each, first) for each in rest]))
        for first, *rest in cells
    ]
    assert sum(alarms) <= 6


def test_only_trials_that_both_sides_finished_are_paired():
    (found,) = compare(
        [Contrast("score", Sample("a", {1: 5, 2: 900, 3: 8}), Sample("b", {1: 4, 3: 5, 4: 0}))]
    )
    assert (found.pairs, found.difference) == (2, 2)


@pytest.mark.parametrize(("first", "second"), [([], []), ([3], [1]), ([1, 2], [1, 2]), ([2, 2], [1, 1])])
def test_without_spread_nothing_is_significant(first, second):
    (found,) = compare([contrast(first, second)])
    assert (found.p, found.direction) == (None, 0)


def test_a_curve_that_stopped_early_keeps_its_last_value():
    mean, margin = mean_band([[1, 2], [3, 4, 8], [2, 3]])
    assert mean == pytest.approx([2, 3, 13 / 3])
    assert margin == pytest.approx([2.484, 2.484, 7.985], abs=1e-3)
    assert mean_band([[1, 2]]) == ([1, 2], None)


def test_whiskers_leave_out_an_outlier():
    drawn = box("a", "a", [1, 2, 3, 4, 100])
    assert (drawn.quartiles, drawn.whiskers) == ([2, 3, 4], [1, 4])
