import numpy as np
import pytest

from evolution.draws import unseen_seeds
from evolution.fixtures import Fixtures
from evolution.insights.front import size_front
from evolution.insights.worth import branch_worth
from evolution.intervals import mean_interval
from evolution.repeats import Played, count_games, seed_matters
from simulation.games import game_class, load_game


def on_maps(start, stop):
    return load_game("planetwars", maps=game_class("planetwars").built_in_maps()[start:stop])


def count(game, opponents, games):
    program = game.compiled(game.load_tree("hand"))
    series = [game.scenarios(unseen_seeds(1, games), each) for each in opponents]
    return count_games(game, series, Played(program, np.concatenate([game.play(program, s) for s in series])))


def test_without_chance_each_map_and_side_is_one_game():
    assert count(on_maps(0, 2), ["rage"], 10).weights.tolist() == [1] * 4 + [0] * 6


def test_beside_games_of_chance_repeats_keep_their_weight():
    assert count(on_maps(0, 1), ["rage", "random"], 6).weights.tolist() == [3, 3, 0, 0, 0, 0] + [1] * 6


def test_games_that_only_end_alike_are_not_repeats():
    game = load_game("pacman", {"tick_limit": 300})
    program, scenarios = game.compiled(game.load_tree("hand")), game.scenarios(unseen_seeds(1, 5))
    same_ending = game.play(program, scenarios[:1]).repeat(5)
    assert count_games(game, [scenarios], Played(program, same_ending)).distinct == 5


@pytest.mark.parametrize(("opponent", "matters"), [("rage", False), ("random", True)])
def test_a_seed_matters_only_where_chance_plays(opponent, matters):
    game = on_maps(0, 2)
    scenarios = game.scenarios(unseen_seeds(1, 4), opponent)
    assert seed_matters(game, game.compiled(game.load_tree("hand")), scenarios) == matters


def test_weight_does_not_narrow_an_interval():
    values = np.random.default_rng(1).normal(size=40)
    assert mean_interval(values, np.full(40, 5)) == pytest.approx(mean_interval(values))
    assert mean_interval(values, np.array([100] + [1] * 39)) is None


def test_a_branchs_worth_is_no_surer_for_repeats():
    game = on_maps(0, 16)
    once, often = (
        branch_worth(Fixtures(game, ("rage",)), game.load_tree("hand"), games=games) for games in (32, 100)
    )
    assert (often.score, often.branches) == (once.score, once.branches)
    assert (often.games, often.distinct, often.repeats) == (32, 32, 68)


def test_without_chance_smaller_trees_are_scored_on_maps_that_did_not_prune_them(monkeypatch):
    game = on_maps(0, 30)
    maps, play = {False: set(), True: set()}, game.play

    def noting(program, scenarios):
        for seed, map_index, _ in scenarios.games.tolist():
            maps[seed in unseen_seeds(0, 1_000)].add(map_index)
        return play(program, scenarios)

    monkeypatch.setattr(game, "play", noting)
    front = size_front(Fixtures(game, ("rage",)), game.load_tree("hand"), games=60, threads=1)
    assert len(maps[False]) == len(maps[True]) == 15
    assert maps[False].isdisjoint(maps[True])
    assert (front.unseen, front.distinct, {each.games for each in front.points}) == (True, 30, {30})


@pytest.mark.parametrize(("trained_on", "unseen"), [((0, 2), False), ((2, 4), True)])
def test_games_that_chose_a_tree_are_not_called_unseen(trained_on, unseen):
    scoring, training = (Fixtures(on_maps(*each), ("rage",)) for each in ((0, 2), trained_on))
    front = size_front(scoring, scoring.game.load_tree("hand"), training=training, games=40)
    assert (front.unseen, front.distinct, front.points[0].score.interval) == (unseen, 4, None)
