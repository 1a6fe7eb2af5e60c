"""What every game must do. A new game passes these by being installed."""

import numpy as np
import pytest

from simulation.contract import CHECKS, Subject
from simulation.errors import InputError
from simulation.evaluation import Evaluator, Job
from simulation.games import game_names, load_game
from simulation.replay import Replay
from simulation.trees import parse_text, to_text


@pytest.fixture(scope="module", params=[*game_names(), "walk", "tug"])
def game(request, sample_games):
    """`walk` is a kit game in plain Python, and `tug` a compiled duel."""
    return load_game(request.param)


@pytest.fixture(scope="module")
def subject(game):
    return Subject(game)


@pytest.fixture(scope="module")
def tree(subject):
    return subject.tree


@pytest.fixture(scope="module")
def recording(subject):
    return subject.recording


def test_sides_and_opponents_follow_from_a_winner_unless_declared(game, tree):
    assert (game.is_duel, game.sides) == ((True, (1, 2)) if game.has_winner else (False, (1,)))

    class AgainstTheHouse(type(game)):
        __module__, has_winner, is_duel = type(game).__module__, True, False

    assert AgainstTheHouse().scenarios(range(4)).games["side"].tolist() == [1] * 4
    with pytest.raises(InputError, match=r"a tree cannot be the opponent|the opponent should be a tree for"):
        AgainstTheHouse().check_opponent(tree)


@pytest.mark.parametrize("check", CHECKS)
def test_the_contract(subject, check):
    CHECKS[check](subject)


def test_these_games_vary_enough_for_the_checks_to_bite(game, subject, recording):
    replay = Replay(recording)
    assert len(set(game.play(subject.program, game.scenarios(range(12))).tolist())) > 1
    assert replay.frames(0, 1) != replay.frames(replay.ticks, replay.ticks + 1)
    assert np.ptp(replay.timeline(1), axis=0).any()


def test_equivalent_trees_are_played_once(game, tree):
    evaluator, scenarios = Evaluator(game), game.scenarios(range(3))
    evaluator.run([Job(tree, scenarios), Job(parse_text(to_text(tree)), scenarios)])
    assert evaluator.games_played == 3


def test_a_recording_that_lost_its_actions_does_not_verify(recording):
    players = [recording.players[0].model_copy(update={"actions": []}), recording.players[1]]
    with pytest.raises(InputError, match=r"tick|round|turn"):
        Replay(recording.model_copy(update={"players": players}))
