import json

import pytest

from evolution.objectives.difficulty.lapses import Sample, estimate
from evolution.objectives.target import TargetSettings
from evolution.runner import Runner
from evolution.spec import RunSpec
from simulation.errors import InputError
from simulation.games import load_game
from simulation.trees import to_text


def finished(game, opponent, start, **settings):
    trees = [to_text(load_game(game).load_tree(start))]
    settings = {"population": 4, "generations": 3} | settings
    runner = Runner(
        RunSpec.build(game=game, opponent=opponent, settings=settings, seed_trees=trees), threads=1
    )
    history = []
    while not runner.finished:
        history.append((runner.step(), json.dumps(runner.state())))
    return runner, history


def samples(*values):
    return [
        Sample(lapses=n / 10, games=100, value=each, score=0, closeness=0) for n, each in enumerate(values)
    ]


def test_lapses_are_read_off_a_falling_curve_through_noisy_samples():
    assert 0.1 < estimate(samples(0.9, 0.7, 0.3, 0.35, 0.1), 0.5).lapses < 0.25
    assert estimate(samples(0.6, 0.4), 0.8)[:2] == (0, 0.6)
    assert estimate(samples(0.6, 0.4), 0.1)[:2] == pytest.approx((0.1, 0.4))


def test_a_ladder_hits_its_targets_on_unseen_maps_and_resumes_exactly():
    runner, history = finished("planetwars", "dual", "hand", ladder=3, games=24)
    levels = runner.report().levels
    assert [each.reached for each in levels] == pytest.approx([1 / 6, 1 / 2, 5 / 6], abs=0.1)
    assert levels[-1].tree == to_text(runner.best)
    assert Runner(runner.spec, json.loads(history[1][1]), threads=2).step() == history[2][0]


def test_a_target_score_is_reached_in_a_game_without_a_winner():
    runner, _ = finished("pacman", "starter", "hand", target_score=2000, games=32, tick_limit=1500)
    assert runner.test().best.mean == pytest.approx(2000, rel=0.1)
    assert not runner.report().misses()


def test_a_target_out_of_reach_ends_with_the_nearest_result_and_says_so():
    runner, _ = finished("pacman", "starter", "hand", target_score=10**6, games=4, tick_limit=200)
    ladder = runner.report()
    assert ladder.levels[0].lapses == 0
    assert ladder.misses()[0].startswith("1,000,000 was not reached: the nearest result is")


def test_the_levels_of_a_ladder_are_even_steps():
    assert TargetSettings(ladder=5).targets() == [0.1, 0.3, 0.5, 0.7, 0.9]
    assert TargetSettings(ladder=3, target_score=-2, easiest_target=-6).targets() == [-6, -4, -2]


@pytest.mark.parametrize(
    ("game", "settings", "cause"),
    [
        ("pacman", {"target_win_rate": 0.4}, "has no winner"),
        ("pacman", {"target_score": 900, "ladder": 3}, "is needed for a ladder of scores"),
        ("rts", {"target_win_rate": 40}, "less than or equal to 1"),
        ("rts", {"target_win_rate": 0.4, "target_score": 1}, "not both"),
        ("rts", {"target_win_rate": 0.4, "easiest_target": 0.1}, "only to a ladder"),
        ("rts", {"target_win_rate": 0.4, "ladder": 2, "easiest_target": 0.6}, "below the hardest"),
        ("rts", {"ladder": 11}, "less than or equal to 10"),
        ("rts", {"ladder": 2, "goal": "wins"}, "does not apply to aiming"),
    ],
)
def test_a_target_that_makes_no_sense_is_refused(game, settings, cause):
    with pytest.raises(InputError, match=cause):
        RunSpec.build(game=game, settings=settings)
