from dataclasses import replace

import numpy as np
import pytest

from evolution.runner import Runner
from evolution.similarity.timeline_csv import NamedTimeline
from evolution.tuning.landscape import landscape
from evolution.tuning.mimicry import Gameplay, game_of, mimic_spec, rematch
from simulation.errors import InputError
from simulation.game import Game, ListedPlayer
from simulation.games import load_game
from simulation.replay import Replay, record
from simulation.trees import compile_tree


def report_of(spec, tree):
    return Runner(spec).tuning_report(tree)


@pytest.mark.parametrize("mode", ["strict", "tolerant"])
def test_the_true_player_scores_1_on_either_side_on_any_map_finished_or_not(mode, mimicking, played, hidden):
    gameplays = played(1, map_index=2), played(2, side=2), played(3, stop_tick=1_502, held_out=True)
    report = report_of(mimicking(*gameplays, settings={"atl_opponent": mode}), hidden)
    assert [(each.tuned, each.held_out) for each in report.sources] == [(1, False), (1, False), (1, True)]
    assert report.training.untuned == (report.sources[0].untuned + report.sources[1].untuned) / 2 < 0.99
    assert report.held_out.untuned == report.sources[2].untuned < 0.99


def test_a_held_out_gameplay_changes_nothing_in_the_search(mimicking, played):
    alone, beside = mimicking(played()), mimicking(played(2, held_out=True), played())
    assert Runner(alone).step() == Runner(beside).step()


def test_a_timeline_alone_is_mimicked_against_a_given_opponent(rts, played, hidden):
    snapshots = Replay(played(7, stop_tick=2_000).content).timeline(1)
    gameplays = [Gameplay("bare", NamedTimeline(rts.features[::-1], snapshots[:, ::-1]))]
    with pytest.raises(InputError, match="bare: holds no opponent"):
        mimic_spec(rts, gameplays)
    spec = mimic_spec(rts, gameplays, tree=rts.load_tree("t_a"), opponent="t_b", seed=7)
    assert report_of(spec, hidden).training.tuned == 1


@pytest.fixture(scope="module")
def harried():
    """A game of T_B against a rush, whose list of actions cannot all be played against another tree."""
    game = load_game("rts")
    return game, Gameplay("harried", record(game, game.load_tree("t_b"), game.scenarios([1], "rush")))


@pytest.mark.parametrize("mode", ["strict", "tolerant"])
def test_a_rematch_is_the_judged_game_and_only_a_strict_opponent_cuts_it_short(mode, mimicking, harried):
    game, gameplay = harried
    spec, tree = mimicking(gameplay, settings={"atl_opponent": mode}), game.load_tree("t_a")
    again = rematch(spec, tree, 0)
    assert again.failed == (mode == "strict")
    assert again.penalty == abs(1 - again.recording.result.ticks / gameplay.content.result.ticks)
    assert again.similarity.value - again.penalty == report_of(spec, tree).training.untuned
    assert np.array_equal(Replay(again.recording).timeline(1), again.evaluated)


@pytest.mark.parametrize("strict", [True, False])
def test_any_games_timelines_are_those_that_its_own_faster_way_gives(strict, harried):
    game, gameplay = harried
    scenarios = game.scenarios([1], ListedPlayer(gameplay.content.players[1].actions, strict))
    arguments = compile_tree(game.load_tree("t_a"), game.vocabulary), replace(scenarios, stop_tick=8_003)
    (general,), (timeline,) = Game.play_with_timelines(game, *arguments)
    (own,), (own_timeline,) = game.play_with_timelines(*arguments)
    assert general["failed"] == own["failed"] == strict
    assert np.array_equal(timeline, own_timeline)


def test_the_landscape_peaks_at_the_true_values(mimicking, played, hidden):
    xs, ys, fitness = landscape(mimicking(played()), hidden, "length_1", "spend_first", steps=6)
    assert (xs, ys) == ([0, 900, 2000, 3000, 4000, 5000], ["economy", "army"])
    assert fitness[1][1] == 1 > np.delete(fitness, 1, axis=1).max()


def test_gameplays_that_cannot_be_mimicked_together_are_named(rts, mimicking, played, harried):
    with pytest.raises(InputError, match="harried: differs from game 1 in the rule tick_limit"):
        game_of([played(), harried[1]])
    with pytest.raises(InputError, match="the recordings decide"):
        game_of([played()], settings={"farm_price": 5})
    with pytest.raises(InputError, match="none to learn from"):
        mimicking(played(held_out=True))
    with pytest.raises(InputError, match="game 1: has 0 snapshots"):
        mimicking(played(stop_tick=3))
    with pytest.raises(InputError, match="games: does not apply"):
        mimicking(played(), settings={"games": 3})
