import sys

import gymnasium
import pytest

from evolution.runner import Runner
from evolution.spec import RunSpec
from simulation.errors import GameError
from simulation.games import game_names, load_game
from simulation.gym.policy import ALLOWING, IMPORTING, any_environment
from simulation.hosting.pool import end_hosts
from simulation.replay import Replay, record


@pytest.fixture(scope="module", autouse=True)
def registered(sample_games):
    end_hosts()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(IMPORTING, "sample_environments")
        yield


@pytest.fixture
def as_a_command():
    with any_environment():
        yield


def test_an_evolved_tree_scores_the_same_in_gymnasium_itself(as_a_command):
    settings = {"population": 8, "generations": 1, "games": 2}
    runner = Runner(RunSpec.build(game="gym:cartpole-v1", settings=settings), threads=1)
    runner.step()
    recording = record(runner.game, runner.best, runner.game.scenarios([5]))
    pushes = {each.tick: each.name == "push_right" for each in recording.players[0].actions}
    env = gymnasium.make("CartPole-v1")
    env.reset(seed=5)
    steps = [env.step(int(pushes.get(tick, 0))) for tick in range(recording.result.ticks)]
    assert [step[2] or step[3] for step in steps].index(True) == len(steps) - 1
    assert sum(step[1] for step in steps) == recording.result.score
    assert Replay(recording).timeline(1)[:, 1:].tolist() == [step[0].tolist() for step in steps]


def test_the_manual_s_tree_balances_the_pole(as_a_command):
    game = load_game("gym:CartPole-v1")
    tree = game.read_tree(
        "selector\n  sequence\n    pole_angle_soon_positive(ticks=10)\n    push_right\n  push_left"
    )
    assert game.play(game.compiled(tree), game.scenarios(range(3)))["score"].tolist() == [500] * 3


@pytest.mark.parametrize(("name", "shape"), [("samples/Echo-v0", "text"), ("PaintedEcho-v0", "image")])
def test_any_registered_environment_is_played_and_drawn(as_a_command, name, shape):
    game = load_game(f"gym:{name}")
    tree = game.read_tree("selector\n  sequence\n    obs_0_above(value=0)\n    action_2")
    replay = Replay(record(game, tree, game.scenarios([1])))
    assert (replay.recording.result.score, replay.ticks) == (12, 12)
    assert {frame["shapes"][0][0] for frame in replay.frames(0, 13)} == {shape}


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Pendulum-v1", "its actions are continuous"),
        ("FrozenLake-v1", "its observation is a Discrete, and not a vector"),
        ("Screen-v0", r"has the shape \(8, 8\)"),
        ("CartPol-v1", "did you mean 'CartPole-v1'"),
        ("this:CartPole-v1", "would import a module"),
    ],
)
def test_an_unsupported_environment_is_refused_with_the_reason(as_a_command, name, reason):
    with pytest.raises(GameError, match=f"{name}.*{reason}"):
        load_game(f"gym:{name}")
    assert "this" not in sys.modules


def test_outside_a_command_only_listed_environments_load(monkeypatch):
    monkeypatch.delenv(ALLOWING)
    assert game_names()[-3:] == ["gym:CartPole-v1", "gym:Acrobot-v1", "gym:MountainCar-v0"]
    with pytest.raises(GameError, match=ALLOWING):
        load_game("gym:PaintedEcho-v0")
    monkeypatch.setenv(ALLOWING, "PaintedEcho-v0")
    assert load_game("GYM:paintedecho-v0").name == "gym:PaintedEcho-v0"
    with pytest.raises(GameError, match=ALLOWING):
        load_game("gym:CartPole-v1")
