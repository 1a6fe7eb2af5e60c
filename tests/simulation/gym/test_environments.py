import sys

import gymnasium
import pytest

from evolution.runner import Runner
from evolution.spec import RunSpec
from simulation.errors import GameError, InputError
from simulation.games import game_names, load_game
from simulation.gym.policy import ALLOWING, IMPORTING, any_environment, permitted
from simulation.gym.world import registered_world, world_of
from simulation.hosting.pool import end_hosts
from simulation.kit import work
from simulation.kit.engine import NO_CONTROLLER, blank_moves, controller_of
from simulation.kit.game import game_of
from simulation.recording import Recording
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
        ("Screen-v0", "21,168 numbers.* for an image, wrap it"),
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


def test_the_pages_take_only_the_arguments_that_are_listed(monkeypatch):
    monkeypatch.setenv(ALLOWING, 'CartPole-v1, FrozenLake-v1(map_name="8x8", is_slippery=False)')
    name = "gym:FrozenLake-v1(is_slippery=false,map_name='8x8')"
    assert permitted("gym:frozenlake-v1( is_slippery=false, map_name='8x8' )") == name
    for other in ("FrozenLake-v1", "FrozenLake-v1(map_name='4x4')", "CartPole-v1(max_episode_steps=9)"):
        with pytest.raises(GameError, match=ALLOWING):
            permitted(f"gym:{other}")


@pytest.mark.parametrize(
    "arguments", ["(1)", "(a=print())", "(a=1", "(a=1)(b=2)", "(**{})", "(a=1,a=2)", "()+1"]
)
def test_arguments_are_only_named_literals(as_a_command, arguments):
    with pytest.raises(GameError, match="should be an id with named arguments"):
        permitted(f"gym:CartPole-v1{arguments}")


def test_arguments_and_names_reach_the_environment():
    game = game_of("lake", registered_world("FrozenLake-v1(is_slippery=false, observation_names=[square])"))()
    square = game.vocabulary.keys[1]
    assert (square.name, square.type, square.bounds, square.categorical) == ("square", "int", (0, 15), True)
    tree = 'selector\n  sequence\n    test(that="square == 8 or square > 12")\n    right\n  down'
    assert scores_here(game, tree, range(5)) == [1] * 5
    for arguments, cause in [
        ("slipery=false", "slipery"),
        ("action_names=[a,b]", "should list 4 names, not 2"),
    ]:
        with pytest.raises(InputError, match=cause):
            registered_world(f"FrozenLake-v1({arguments})")


def test_every_kind_of_space_gives_keys(as_a_command):
    game = load_game("gym:Mixed-v0")
    assert " ".join(game.features[1:]) == (
        "goal_x grid_0_0 grid_0_1 grid_1_0 grid_1_1 pair_0 pair_1_0 pair_1_1 step_0 step_1 observation_time"
    )
    assert [(key.name, key.type, key.default) for key in game.vocabulary.outputs] == [
        *(("aim_0_0", "real", 0), ("aim_0_1", "real", 0), ("gear", "int", 1), ("action_time", "int", 0))
    ]
    tree = game.read_tree('sequence\n  set(key=aim_0_1, to="goal_x / 3")\n  set(key=gear, to="pair_0")')
    recording = record(game, tree, game.scenarios([2**52 + 5]))
    assert (recording.version, recording.seed < 2**32) == (2, True)
    replay = Replay(Recording.checked_json(recording.without_trees().to_bytes().decode()))
    seen, moves = replay.timeline(1)[:-1].tolist(), recording.players[0].actions[1:]
    assert [each.args for each in moves] == [(0, row[1] / 3, min(row[6], 3), 0) for row in seen]
    assert replay.frames(0, 7)[-1]["shapes"][0][0] == "image"


def test_a_render_mode_is_asked_for_only_when_drawing():
    modes = []

    def make(render_mode=None):
        modes.append(render_mode)
        return gymnasium.make("Mixed-v0", render_mode=render_mode, disable_env_checker=True)

    registered_world("Mixed-v0")
    game = game_of("counted", world_of("Counted", make))()
    scores_here(game, "succeed", [1])
    assert modes == [None]
    work.draw(game.name, work.Position({"tick_limit": 6}, 1, None, blank_moves(game.rules, 0, (0, 0))), 1)
    assert modes == [None, "rgb_array"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("observation", "observation goal_x at step 3 is nan"), ("reward", "reward at step 4 is inf")],
)
def test_a_number_that_is_not_finite_is_named_with_its_step(fault, cause):
    with pytest.raises(InputError, match=cause):
        scores_here(game_of(fault, registered_world(f"Mixed-v0(fault={fault})"))(), "succeed", [1])


def scores_here(game, tree, seeds):
    """Without a host, which is slow to start."""
    controllers = [controller_of(game.compiled(game.read_tree(tree))), NO_CONTROLLER]
    settings, starts = game.settings.model_dump(), game.scenarios(seeds).games
    return work.play(game.name, settings, controllers, settings["tick_limit"], starts, [None], 0)[0][
        "score"
    ].tolist()
