"""`import bt_studio as bt`."""

import random
import signal
import subprocess
import sys
from enum import IntEnum

import gymnasium
import pandas
import pytest

import bt_studio as bt
from evolution.runner import Runner
from simulation import kit
from simulation.trees import parse_text

SMALL = {"population": 6, "games": 2, "threads": 1}


class Way(IntEnum):
    STAY = 0
    LEFT = -1
    RIGHT = 1


class Chase(bt.Solo):
    moves, tick_limit, held_out_games = Way, 40, 8
    trees = {"idle": "stay", "hunter": "selector\n  sequence\n    is_left\n    left\n  right"}

    def start(self, seed):
        self.gap = random.randint(-5, 5)

    def step(self, move):
        self.gap += random.randint(-1, 1) - move
        self.score += abs(self.gap) < 2

    @bt.condition
    def is_left(self):
        return self.gap < 0

    @bt.feature
    def distance(self):
        return abs(self.gap)


@pytest.fixture(scope="module")
def result():
    return bt.evolve(Chase, seed=1, generations=4, **SMALL)


def test_importing_loads_nothing_and_using_starts_no_django():
    code = (
        "import sys, bt_studio as bt\n"
        "assert not {'numpy', 'simulation'} & set(sys.modules)\n"
        "[getattr(bt, name) for name in dir(bt)]\n"
        "assert 'django' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
    assert all(getattr(bt, name) is getattr(kit, name) for name in kit.__all__)


def test_a_result_is_the_runners_on_any_number_of_threads(result):
    runner = Runner(result.spec, threads=2)
    fitnesses = [runner.step().best.fitness for _ in range(4)]
    frame = pandas.DataFrame(result.history)
    assert (frame.generation.tolist(), frame.best_fitness.tolist()) == ([1, 2, 3, 4], fitnesses)
    assert (result.tree, result.held_out) == (runner.best, runner.test())
    assert result.held_out.best.mean > result.held_out.baseline.mean
    assert bt.evaluate(result.tree, games=8, seed=1).mean == result.held_out.best.mean


def test_a_tree_prints_draws_and_saves_itself(result, tmp_path):
    assert parse_text(str(result.tree)) == result.tree
    assert str(result.tree) in repr(result)
    assert result.tree._repr_svg_().count('class="node') == result.tree.size
    for name in ("bot.bt", "bot.json"):
        result.tree.save(tmp_path / name)
        assert bt.load_tree(tmp_path / name) == bt.load_tree(tmp_path / name, Chase) == result.tree


@pytest.mark.parametrize("stop", [lambda: True, lambda: signal.raise_signal(signal.SIGINT)])
def test_a_callback_or_ctrl_c_gives_the_best_so_far(result, stop, capsys):
    def callback(so_far):
        return len(so_far.history) == 2 and stop()

    early = bt.evolve(Chase, seed=1, generations=4, callback=callback, progress=True, **SMALL)
    assert (early.interrupted, result.interrupted) == (True, False)
    assert [row["best_fitness"] for row in early.history] == [
        row["best_fitness"] for row in result.history[:2]
    ]
    assert early.held_out.best.games == 8
    assert " 50% |" in capsys.readouterr().err


def test_evaluating_takes_settings_a_formula_and_constraints():
    found = bt.evaluate(
        "hunter", Chase, games=30, tick_limit=5, maximise="ticks", require="max(distance) <= 3"
    )
    assert (found.formula, len(found.scores)) == (5, 30)
    assert 0 < found.held["max(distance) <= 3"] < 1


def test_watched_games_can_be_mimicked(tmp_path):
    played = [bt.watch("hunter", Chase, seed=seed) for seed in range(3)]
    played[0].save(tmp_path / "first.json")
    learnt = bt.mimic(
        [tmp_path / "first.json", played[1]], Chase, hold_out=played[2], generations=2, threads=1
    )
    assert (learnt.report.standings[0].value, learnt.report.standings[0].held_out) == (1, True)


def test_a_policy_plays_an_environment_as_the_studio_does():
    def make():
        return gymnasium.make("CartPole-v1", max_episode_steps=90)

    tree = bt.load_tree("selector\n  sequence\n    pole_angle_rising\n    push_right\n  push_left", make)
    policy, env, returns = tree.policy(), make(), []
    for seed in (3, 4):
        (observation, _), total, ended = env.reset(seed=seed), 0, ()
        policy.reset()
        while not any(ended):
            observation, reward, *ended, _ = env.step(policy.predict(observation))
            total += reward
        returns.append(total)
    assert returns == [bt.watch(tree, seed=seed).recording.result.score for seed in (3, 4)]


def test_a_policy_picks_a_kit_games_move():
    policy, state = bt.load_tree("hunter", Chase).policy(), Chase()
    for state.gap, move in ((-1, Way.LEFT), (2, Way.RIGHT)):
        assert policy.predict(state) is move


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bt.evolve(Chase()), r"give its class, without \(\)"),
        (lambda: bt.evolve(Chase, max_game=5), "did you mean 'max_games'"),
        (lambda: bt.evolve(Chase, threads=0), "threads: should be greater"),
        (lambda: bt.evaluate("stay"), "name the game"),
        (lambda: bt.evaluate(Chase, "stay"), "give the tree first, and then the game"),
        (lambda: bt.evaluate("huntr", Chase), "did you mean 'hunter'"),
        (lambda: bt.evaluate("selector\n  lft", Chase), "line 2, column 3: unknown node 'lft'"),
        (lambda: bt.watch("stay", Chase, unseen_maps=True), "keeps no maps out of training"),
        (lambda: bt.mimic([3]), "should be files or played games"),
    ],
)
def test_a_slip_is_named(call, message):
    with pytest.raises(bt.InputError, match=message):
        call()


class Dial(bt.Solo):
    moves, tick_limit, held_out_games = bt.parts(turn=(-1.0, 1.0)), 40, 4

    def start(self, seed):
        self.step(None)

    def step(self, move):
        self.angle = random.uniform(-1, 1)

    @bt.feature
    def offset(self):
        return self.angle


def test_a_game_whose_moves_are_only_values_is_mimicked_and_refuses_the_papers_methods():
    played = [bt.watch('set(key=turn, to="-offset")', Dial, seed=seed) for seed in range(3)]
    standing = bt.mimic(played, Dial, generations=2, population=24, threads=1).report.standings[0]
    assert standing.value > standing.floor.value
    with pytest.raises(bt.InputError, match="moves are values; use studio"):
        bt.evolve(Dial, method="ebt-hc")


class Many(Chase):
    moves = IntEnum("Moves", {f"MOVE{n}": n for n in range(8)})
    trees = {"last": "move7"}


def test_the_floor_is_the_commonest_move_among_many():
    learnt = bt.mimic([bt.watch("last", Many)], Many, generations=1, threads=1)
    assert learnt.report.standings[0].floor.value == 1


class Pair(bt.Squad):
    moves, agents = Way, 2

    def start(self, seed):
        pass

    def step(self, moves):
        self.score += {Way.STAY: 1}[moves]


def test_a_squads_moves_that_are_taken_for_one_are_explained():
    with pytest.raises(bt.InputError, match=r"in step, .*line \d+\); a squad's step is given a list"):
        bt.evaluate("stay", Pair, games=1)
