"""`studio` in games where it must write its own conditions and values."""

import json
import random
from enum import IntEnum

import numpy as np
import pytest

from bt_studio.commands.benchmarks.hard_games import Docking, Smith
from evolution.draws import unseen_seeds
from evolution.runner import Runner
from evolution.searches.studio.restarts import Progress
from evolution.searches.studio.rules import Mutator
from evolution.spec import RunSpec
from evolution.variation.complexity import complexity, constants
from evolution.variation.linear import Sum, condition_node, sum_in
from evolution.variation.states import States
from simulation.evaluation import Evaluator
from simulation.games.given import GIVEN, give_game
from simulation.hosting.pool import PICKLED
from simulation.kit import Solo, feature
from simulation.trees import Key, NodeKind, Vocabulary, parse_text, to_text


class Way(IntEnum):
    LEFT = 0
    RIGHT = 1


class Chase(Solo):
    """A point for each step towards a goal that is somewhere else every tick."""

    moves = Way
    tick_limit = 20

    def start(self, seed):
        self.here, self.there = random.uniform(0, 100), random.uniform(0, 100)

    def step(self, move):
        self.score += move == (self.there > self.here)
        self.start(0)

    @feature
    def x(self):
        return self.here

    @feature
    def goal_x(self):
        return self.there


@pytest.fixture(autouse=True)
def _forget_given_games():
    yield
    for name in list(GIVEN):
        del GIVEN[name], PICKLED[name]


def finished(world, **settings):
    runner = Runner(RunSpec.build(game=give_game(world), seed=1, settings=settings), threads=1)
    while not runner.finished:
        runner.step()
    return runner


def unseen_mean(runner, tree):
    return Evaluator(runner.game, 1).evaluate(tree, runner.game.scenarios(unseen_seeds(1, 50))).mean


def test_it_learns_to_compare_two_keys_in_a_small_tree():
    runner = finished(Chase, generations=8, games=8)
    assert unseen_mean(runner, runner.best) == 20
    assert runner.best.size <= 5
    assert not constants(runner.best)


def test_it_finds_a_chain_of_steps_of_which_only_the_last_scores():
    runner = finished(Smith, max_games=4_000)
    assert unseen_mean(runner, runner.best) > 3


def test_a_run_that_is_tuning_values_carries_on_alike_from_stored_data():
    spec = RunSpec.build(game=give_game(Docking), settings={"population": 12, "games": 8, "tick_limit": 30})
    runner = Runner(spec, threads=1)
    runner.step()
    state = json.loads(json.dumps(runner.state()))
    assert state["search"]["tuning"]
    restored = Runner(spec, state, threads=1)
    assert [restored.step() for _ in range(3)] == [runner.step() for _ in range(3)]


def test_a_state_of_the_first_release_carries_on():
    runner = finished(Smith, generations=2, games=4)
    state = runner.state()
    state["search"] = {name: state["search"][name] for name in ("trees", "records")}
    generation = Runner(runner.spec.extended(1), state, threads=1).step()
    assert generation.individuals[0].tree == runner.best


def test_a_sum_is_rounded_to_the_digits_that_matter():
    rows = np.random.default_rng(0).normal(size=(50, 3)) * [1, 100, 1]
    states = States([Key(name, "real", "") for name in "xyz"], rows.tolist())
    node = condition_node(Sum({"x": 2.0, "y": -0.0100003, "z": 1e-7}, -1.000004), states, digits=2)
    assert node.args == (("that", "x > 0.005 * y + 0.5"),)
    assert sum_in(node, states) == Sum({"x": 1, "y": -0.005}, -0.5)


def test_fewer_terms_and_digits_are_simpler():
    tests = ("x > 1", "x > 1.25", "x + y > 1.25")
    costs = [complexity(parse_text(f'test(that="{each}")')) for each in tests]
    assert costs == sorted(set(costs))


def test_one_case_of_a_category_can_pass_to_another_action():
    key = Key("cell", "int", "", bounds=(0, 3), categorical=True)
    moves = [NodeKind(name, "action", "", n, never_fails=True) for n, name in enumerate(("up", "down"))]
    rule = ' sequence\n  test(that="{}")\n  {}\n'.format
    tree = parse_text(f"selector\n{rule('cell == 0 or cell == 1', 'up')}{rule('cell == 2', 'down')} up")
    wanted = parse_text(f"selector\n{rule('cell == 0', 'up')}{rule('cell == 1 or cell == 2', 'down')} up")
    mutator = Mutator(Vocabulary(moves, [key]), States([key], [[0], [1], [2], [3]]), random.Random(0))
    mutants = [mutator.mutated(tree, tree) for _ in range(200)]
    assert to_text(wanted) in map(to_text, mutants)


def test_a_stalled_line_is_set_aside_and_later_taken_up_again():
    progress, aside = Progress(), []
    for _ in range(20):
        progress = progress.after(gained=False, overtaken=False, busy=False, flat=False)
        aside.append(progress.is_aside)
    assert aside == [False] * 7 + [True] * 8 + [False] * 5


def test_categories_of_one_wide_range_are_also_compared():
    ranges = {"x": 29, "goal": 29, "weapon": 5, "on": 1, "off": 1}
    keys = [Key(name, "int", bounds=(0, most), categorical=True) for name, most in ranges.items()]
    assert States(keys, [[0] * 5, [1] * 5]).quantities == ["x", "goal"]
