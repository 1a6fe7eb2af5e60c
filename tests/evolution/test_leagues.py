import json
from random import Random

import numpy as np
import pytest

from evolution.objectives.leagues import course
from evolution.objectives.leagues.mixing import mixed
from evolution.objectives.leagues.records import League
from evolution.objectives.leagues.solving import places, safest_mix
from evolution.rivals import SELF
from evolution.runner import Runner
from evolution.spec import RunSpec, usual_rival
from simulation.errors import InputError
from simulation.games import load_game

ROCK_PAPER_SCISSORS = np.array([[0.5, 0, 1], [1, 0.5, 0], [0, 1, 0.5]])


def self_play(opponent="self", **settings):
    small = {"population": 6, "games": 4, "generations": 13, "turn_limit": 50}
    return RunSpec.build(
        game="planetwars", opponent=opponent, seed=3, settings=small | settings, map_range="1-4", test_maps=()
    )


def league_of(runner):
    return League.checked(runner.state()["search"]["course"])


@pytest.fixture(scope="module")
def played():
    runner, history = Runner(self_play(), threads=1), []
    while not runner.finished:
        history.append((runner.step(), json.dumps(runner.state())))
    return runner, history


def test_the_safest_mix_of_rock_paper_and_scissors_is_even():
    assert safest_mix(ROCK_PAPER_SCISSORS, 3).shares == pytest.approx([1 / 3] * 3)
    assert np.count_nonzero(safest_mix(ROCK_PAPER_SCISSORS, 2).shares) <= 2


def test_one_strategy_is_chosen_by_its_worst_case_and_not_its_mean():
    assert safest_mix(np.array([[1, 1, 0.1], [0.6, 0.6, 0.6]]), 1).shares.tolist() == [0, 1]


def test_opponents_get_places_by_their_weights():
    assert places(np.array([2.0, 0, 1, 1]), 8, Random(1)) == [0, 0, 0, 0, 2, 2, 3, 3]


def test_a_mixed_tree_plays_each_whole_game_as_one_of_its_strategies():
    game = load_game("rts", {"tick_limit": 1500})
    trees = [game.load_tree(name) for name in ("t_a", "t_b")]
    games = game.scenarios(range(60), "rush")
    both, first, second = (
        game.play(game.compiled(tree), games)["score"]
        for tree in (mixed(game.vocabulary, trees, [0.75, 0.25]), *trees)
    )
    assert ((both == first) | (both == second)).all()
    assert 35 <= (both == first).sum() <= 55


def test_a_league_starts_with_the_built_in_players_and_grows(played):
    league = league_of(played[0])
    fixed = [each.name for each in league.members if each.kind == "fixed"]
    assert fixed == list(played[0].game.opponents)
    assert {each.kind for each in league.members} == {"fixed", "champion", "counter"}
    assert [each.generation for each in league.reviews] == [3, 7, 12]
    assert all(row.keys() == {each.name for each in league.members} for row in league.table.values())


def test_no_score_is_carried_into_a_new_stage(played):
    before, after = (played[1][number][0].individuals[:-1] for number in (6, 7))
    assert max(each.age for each in before) > 1
    assert max(each.age for each in after) == 1


@pytest.mark.parametrize("done", [2, 3, 6, 11])
def test_a_league_resumes_exactly_on_other_threads(played, done):
    runner, history = played
    resumed = Runner(runner.spec, json.loads(history[done - 1][1]), threads=2)
    assert [resumed.step(), resumed.step()] == [generation for generation, _ in history[done : done + 2]]


def test_a_full_league_drops_evolved_members_only(monkeypatch):
    monkeypatch.setattr(course, "MAX_MEMBERS", 9)
    monkeypatch.setattr(course, "_LONGEST_STAGE", 1)
    runner = Runner(self_play(generations=8, games=1), threads=1)
    while not runner.finished:
        runner.step()
    league = league_of(runner)
    assert [each.kind == "fixed" for each in league.members] == [True] * 7 + [False] * 2
    assert league.members[-1].joined > 2


def test_a_duel_reports_its_worst_case_among_the_built_in_players():
    runner = Runner(self_play("bully", generations=1), threads=1)
    runner.step()
    held_out = runner.test()
    rates = {name: games.wins / games.games for name, games in held_out.built_in}
    assert list(rates) == list(runner.game.opponents)
    assert dict(held_out.built_in)["bully"] == held_out.best
    assert rates[held_out.worst_case()[0]] == min(rates.values()) < max(rates.values())


@pytest.mark.parametrize(
    ("game", "method", "settings", "preset", "plays_itself"),
    [
        ("rts", None, {}, "quick", True),
        ("planetwars", "ebt", {"goal": "wins", "require": "nodes <= 20"}, "quick", True),
        ("pacman", None, {}, "quick", False),
        ("rts", "cma", {}, "quick", False),
        ("planetwars", "gp", {}, "paper", False),
        ("rts", None, {"target_win_rate": 0}, "quick", False),
        ("rts", None, {"require": "ticks > 100"}, "quick", False),
    ],
)
def test_self_play_is_the_usual_way_in_a_duel(game, method, settings, preset, plays_itself):
    game = load_game(game)
    assert (usual_rival(game, method, settings, game.presets[preset]) == SELF) == plays_itself


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"maximise": "score"}, "does not apply to self-play"),
        ({"require": "ticks > 5"}, "only a size"),
        ({"strategies": 2}, "each planet ticks the tree apart"),
        ({"target_win_rate": 0.5}, "a target needs a fixed opponent"),
    ],
)
def test_what_self_play_cannot_do_is_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        self_play(**settings)
