"""What a newcomer to the kit writes either works or is explained."""

import linecache
import re
from enum import IntEnum

import numpy as np
import pytest

from simulation.errors import InputError
from simulation.games import game_class
from simulation.kit import Rect, Solo, action, condition, feature
from simulation.kit.engine import blank_moves, controller_of
from simulation.kit.game import game_of
from simulation.kit.plain import PlainEngine
from simulation.kit.shapes import picture_data


class Move(IntEnum):
    REST = 0
    DIG = 1


class Mine(Solo):
    moves = Move

    def start(self, seed):
        self.gold = seed

    def step(self, move):
        pass

    @condition(least=(1, 9))
    def rich(self, least=1):
        return self.gold >= least

    @action
    def work(self):
        return Move.DIG if self.rich(least=3) else Move.REST

    @action
    def work_or_false(self):
        return self.gold > 5 and Move.DIG

    @action
    def work_twice(self):
        return [Move.DIG, Move.DIG]

    @action
    def work_on(self):
        yield "dig"

    @condition
    def all_rich(self):
        return np.array([1, 9]) > self.gold

    @feature()
    def forgotten(self):
        pass


GAME = game_of("mine", Mine)()
ENGINE = PlainEngine(GAME.rules)


def move_of(tree, gold):
    return ENGINE.decider(ENGINE.new_state({}, gold), controller_of(GAME.compiled(GAME.read_tree(tree))))(0)


def test_a_leaf_can_call_another():
    assert [move_of("work", gold) for gold in (2, 3)] == [Move.REST, Move.DIG]


def test_false_is_not_taken_for_the_first_move():
    with pytest.raises(ValueError, match="work_or_false returned False, which is not a move"):
        move_of("work_or_false", 0)


@pytest.mark.parametrize(
    ("leaf", "cause", "source"),
    [
        ("work_twice", "which is not a move; it should give one member of Move, or None to fail", "@action"),
        ("work_on", "work_on yielded 'dig', which is not a move", 'yield "dig"'),
        ("all_rich", "all_rich should return true or false", "@condition"),
    ],
)
def test_a_wrong_answer_names_the_leaf_its_line_and_what_was_expected(leaf, cause, source):
    tree = ENGINE.load(controller_of(GAME.compiled(GAME.read_tree(leaf))))
    with pytest.raises(InputError, match=cause) as raised:
        ENGINE.play(ENGINE.new_state({}, 3), [tree, None], 0, blank_moves(GAME.rules, 1, (1, 0)), 0, 0)
    line = int(re.search(r"test_slips.py line (\d+)", str(raised.value))[1])
    assert leaf in str(raised.value)
    assert linecache.getline(__file__, line).strip() == source


def test_a_feature_that_returns_nothing_is_named():
    with pytest.raises(InputError, match="its forgotten is None"):
        ENGINE.figures(ENGINE.new_state({}, 0), 0)


def test_an_environment_without_its_prefix_is_told_so():
    with pytest.raises(InputError, match="a Gymnasium environment is gym:ID"):
        game_class("CartPole-v1")


def test_a_range_needs_its_parameter_s_name():
    with pytest.raises(TypeError, match="name each parameter's range"):
        condition((1, 5))


@pytest.mark.parametrize(
    ("drawn", "cause"),
    [
        (None, "draw should yield its shapes"),
        (Rect(0, 0, 1, 1, "red"), "draw should yield its shapes"),
        ([Rect(0, 0, 1, "red", 1)], "'red' as the height of Rect(x, y, width, height, colour)"),
        ([Rect(0, 0, 1, 1, (255, 0, 0))], 'must be text, such as "tomato"'),
    ],
)
def test_a_wrong_picture_is_explained(drawn, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        picture_data(drawn)
