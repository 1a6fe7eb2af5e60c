import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.simulation.trees.scripted import Agent


def value_of(expression, key_type="real", x=0):
    agent = Agent(f'key(name=result, type={key_type})\nset(key=result, to="{expression}")', x=[x])
    agent.tick()
    return agent.blackboard["result"]


def _combined(parts):
    return st.one_of(
        st.builds("({} {} {})".format, parts, st.sampled_from("+-*"), parts),
        st.builds("{} {} {}".format, parts, st.sampled_from("+-*"), parts),
        st.builds("({}) {} {}".format, parts, st.sampled_from("/%"), st.sampled_from(["3", "-4", "2.5"])),
        st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), parts, parts),
        st.builds("{}({})".format, st.sampled_from(["abs", "floor", "-"]), parts),
    )


numbers = st.recursive(st.sampled_from(["x", "0", "1", "7", "0.5"]), _combined, max_leaves=10)
comparisons = st.builds(
    "{} {} {}".format, numbers, st.sampled_from(["<", "<=", ">", ">=", "==", "!="]), numbers
)
tests = st.builds(
    "{} {} {} not {}".format,
    st.sampled_from(["", "not"]),
    comparisons,
    st.sampled_from(["and", "or"]),
    comparisons,
)


@given(numbers, st.integers(-9, 9))
def test_arithmetic_agrees_with_python(expression, x):
    assert value_of(expression, x=x) == pytest.approx(eval(expression, {"x": x, "floor": math.floor}))


@given(tests, st.integers(-9, 9))
def test_logic_agrees_with_python(expression, x):
    assert value_of(expression, "bool", x) is eval(expression.strip(), {"x": x, "floor": math.floor})


@pytest.mark.parametrize("expression", ["1 / x", "5 % x"])
def test_dividing_by_zero_gives_zero(expression):
    assert value_of(expression) == 0


def test_results_stay_finite():
    agent = Agent('key(name=n, default=2)\nset(key=n, to="n * n")')
    agent.ticks(20)
    assert agent.blackboard["n"] == 2**53


def test_time_is_the_game_time():
    assert Agent('test(that="time == 2")').ticks(4) == [": F", ": F", ": S", ": F"]
