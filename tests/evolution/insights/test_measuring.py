import numpy as np
import pytest

from evolution.draws import unseen_seeds
from evolution.fixtures import Fixtures
from evolution.generation import Generation, Individual
from evolution.insights.front import size_front
from evolution.insights.removal import branches_of, without
from evolution.insights.worth import branch_worth
from simulation.evaluation import Evaluator
from simulation.games import load_game
from simulation.trees import parse_text, to_text

FLEE = "  sequence\n    isInedibleGhostCloseMed\n    moveAwayFromGhost\n"
HUNT = "  sequence\n    isEdibleGhostCloseLong\n    moveTowardsGhost\n"
TREE = parse_text(f"selector\n{FLEE}{HUNT}  moveToEatAnyPill\n{FLEE}")
GAMES, SEED = 60, 3


@pytest.fixture(scope="module")
def fixtures():
    return Fixtures(load_game("pacman", {"tick_limit": 1_500}), ("starter",))


def mean(fixtures, text):
    scenarios = fixtures.game.scenarios(unseen_seeds(SEED, GAMES), "starter")
    return Evaluator(fixtures.game, 1).evaluate(parse_text(text), scenarios).mean


def test_a_branch_is_worth_what_the_tree_loses_without_it(fixtures):
    worth = branch_worth(fixtures, TREE, seed=SEED, games=GAMES, threads=1)
    by_number = {each.number: each for each in worth.branches}
    hunting = by_number[4]
    assert worth.score.mean == pytest.approx(mean(fixtures, to_text(TREE)))
    assert hunting.loss.mean == pytest.approx(
        worth.score.mean - mean(fixtures, f"selector\n{FLEE}  moveToEatAnyPill")
    )
    assert 0 < hunting.loss.interval[0] < hunting.loss.mean < hunting.loss.interval[1]
    assert [number for number, each in by_number.items() if each.moot] == [8]
    assert (list(by_number), worth.left_out, worth.games) == (list(range(1, 9)), 0, GAMES)


def test_without_time_little_is_played_and_the_rest_is_reported(fixtures):
    worth = branch_worth(fixtures, TREE, seconds=1e-9, threads=1)
    assert (worth.games, worth.score.interval, len(worth.branches), worth.left_out) == (2, None, 1, 9)
    front = size_front(fixtures, TREE, seconds=1e-9, threads=1)
    assert front.games == 2
    assert front.left_out


def test_the_front_has_prunings_and_individuals_with_their_true_scores(fixtures):
    small = Individual(parse_text("moveToEatNormalPill"), 1.0, 1.0, (), "random")
    generations = [Generation(4, (small,), 1.0, 0, (), False)]
    front = size_front(fixtures, TREE, generations, seed=SEED, games=GAMES, threads=1)
    *smaller, simplified, original = front.points
    assert (simplified.origin, simplified.size, original.origin) == ("simplified", 8, "original")
    assert {(each.origin, each.generation) for each in smaller} == {("pruned", None), ("individual", 5)}
    for point in front.points:
        assert point.score.mean == pytest.approx(mean(fixtures, point.text))
        assert point.change.mean == pytest.approx(point.score.mean - original.score.mean)
    assert (np.diff([each.score.mean for each in front.points if each.on_front]) > 0).all()
    assert not original.on_front


def test_pruning_never_sees_the_games_that_score_it(fixtures, monkeypatch):
    seeds, play = [], fixtures.game.play

    def noting(program, scenarios):
        seeds.extend(scenarios.games["seed"].tolist())
        return play(program, scenarios)

    monkeypatch.setattr(fixtures.game, "play", noting)
    size_front(fixtures, TREE, seed=SEED, games=8, threads=1)
    is_scoring = np.isin(seeds, unseen_seeds(SEED, 1_000)).tolist()
    assert is_scoring == sorted(is_scoring)
    assert set(is_scoring) == {False, True}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("random_selector(weights=[1, 2])", "random_selector(weights=[2])\n  b\n"),
        ("parallel(successes=2)", "parallel(successes=1)\n  b\n"),
        ("time_selector(lengths=[5])", "time_selector(lengths=[5])\n  fail\n  b\n"),
    ],
)
def test_arguments_are_fitted_to_the_children_that_are_left(before, after):
    tree = parse_text(f"{before}\n  a\n  b")
    assert to_text(without(tree, branches_of(tree)[0].number)) == after
