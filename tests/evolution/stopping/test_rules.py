"""Expected values follow from the rules alone. A result is the generation at which the rule first fires."""

import json

import pytest

from evolution.stopping.referee import Referee
from evolution.stopping.settings import StopSettings

ALL_NEW = [1] * 8
PLANNED = 100


def verdicts(bests=None, ages=None, games=10, seconds=1, **settings):
    """The verdict after each generation, from a referee that is saved and restored every time."""
    bests, ages = bests or range(len(ages)), ages or [ALL_NEW] * len(bests)
    state, results = None, []
    for best, each in zip(bests, ages, strict=True):
        referee = Referee(StopSettings(**settings), True, state)
        referee.observe(best, each, games, seconds)
        state = json.loads(json.dumps(referee.state()))
        results.append(referee.verdict(PLANNED))
    return results


def stops_at(*history, **settings):
    ends = (number for number, each in enumerate(verdicts(*history, **settings), start=1) if each.reason)
    return next(ends, None)


def test_generations():
    assert stops_at([5, 5, 5, 5], stop_generations=3) == 3
    assert stops_at([5, 5], stop_generations=3) is None


@pytest.mark.parametrize(("ranges", "expected"), [(0, 2), (1, 3), (1.5, 4), (2, 4), (2.5, None)])
def test_age_of_outliers(ranges, expected):
    ages = [
        ALL_NEW,
        [6, 1, 1, 2, 2, 3, 3, 4],  # Positions 2 and 6 hold 2 and 4, and the oldest is 1 range over.
        [1, 1, 2, 2, 3, 3, 4, 7],  # 1.5 ranges over.
        [1, 1, 2, 2, 3, 3, 4, 9],  # 2.5 ranges over.
    ]
    assert stops_at(None, ages, stop_age=ranges) == expected


def test_quartile_positions_round_halves_up():
    # Of 10, positions 2.5 and 7.5 are 3 and 8, which hold 3 and 5. Position 2 would make the range 4.
    assert stops_at(None, [[1, 1, 1, 3, 3, 3, 3, 3, 5, 8]], stop_age=1) == 1
    assert stops_at(None, [[1, 1, 1, 3, 3, 3, 3, 3, 5, 7]], stop_age=1) is None
    assert stops_at(None, [[1, 9]], stop_age=0) is None


@pytest.mark.parametrize(("share", "expected"), [(0.5, 3), (0.25, 4), (0.125, 6), (0.0625, None)])
def test_replacement_rate(share, expected):
    ages = [[1] * new + [2] * (8 - new) for new in (8, 5, 4, 2, 3, 1)]
    assert stops_at(None, ages, stop_replacement=share) == expected


@pytest.mark.parametrize(("threshold", "expected"), [(0, 2), (20, 3), (22, 5), (26, None)])
def test_fitness_threshold(threshold, expected):
    assert stops_at([-1, 19.9, 20, 18, 24], stop_fitness=threshold) == expected


@pytest.mark.parametrize(("patience", "expected"), [(1, 3), (2, 4), (3, 8), (4, None)])
def test_fitness_improvement_counts_an_equalled_record_as_none(patience, expected):
    assert stops_at([-9, -5, -6, -5, -4, -7, -6, -4], stop_improvement=patience) == expected


def test_limits_on_games_and_time():
    assert stops_at([1, 2, 3, 4], games=10, max_games=30) == 3
    assert stops_at([1, 2, 3, 4], games=10, max_games=31) == 4
    assert stops_at([1, 2, 3, 4], seconds=20, minutes=0.5) == 2
    assert verdicts([1], seconds=90, minutes=1.5)[0].text.endswith("time limit of 1.5 min.")


@pytest.mark.parametrize(("when", "expected"), [("any", 2), ("all", 5), ("never", None)])
def test_rules_combine_and_one_that_has_fired_stays_fired(when, expected):
    bests = [3, 2, 4, 5, 9, 10]
    assert stops_at(bests, stop_improvement=1, stop_fitness=9, stop_when=when) == expected


def test_limits_do_not_wait_for_all_and_all_of_no_rules_is_no_reason():
    assert verdicts([1], stop_fitness=9, stop_when="all", max_games=10)[0].reason == "max_games"
    assert stops_at([1, 1], stop_when="all") is None


def test_rules_that_were_not_set_are_marked_and_stop_nothing():
    *before, last = verdicts([7] * 11 + [8], stop_fitness=8)
    assert not any(each.reason for each in before)
    assert {mark.code: (mark.generation, mark.ended_run) for mark in last.marks} == {
        **dict.fromkeys(("NG", "AO", "RT"), (None, False)),
        "FT": (12, True),
        "FI": (11, False),
    }
    assert (
        last.text
        == "Stopped after generation 12, by the rule on fitness threshold (the best fitness reaches 8)."
    )


def test_the_words_for_a_rule_suit_a_count_of_one():
    text = verdicts([5, 5], stop_generations=1, stop_improvement=1, stop_when="all")[-1].text
    assert "generation 1 is done" in text
    assert "generations without a record reach 1" in text
