import numpy as np
import pytest

from simulation.errors import InputError
from simulation.trees import compile_tree, from_json, parse_text, to_json, to_text
from simulation.trees.kernel import FAILURE, RUNNING, SUCCESS
from simulation.trees.parameters import bind, parameters_of, with_defaults
from tests.simulation.trees.scripted import VOCABULARY, Agent

TUNABLE = """\
# A heading.
parameter(name=times, min=1, max=9, default=2)  # how often
parameter(name=share, type=real, min=-1, max=1, default=0)
parameter(name=way, type=choice, choices=[one, two], default=one)

random_selector(weights=[$times, 1])
  test(that="x - $share > 0")
  repeat(times=$times)
    call(subtree=$way)

subtree(name=one)
  a

subtree(name=two)
  b
# The end.
"""


def key(text):
    return compile_tree(parse_text(text), VOCABULARY).key


def test_text_and_json_keep_everything():
    assert to_text(from_json(to_json(parse_text(TUNABLE)))) == TUNABLE


def test_line_ends_and_blank_lines_do_not_matter():
    assert parse_text(TUNABLE.replace("\n", " \r\n\r\n")) == parse_text(TUNABLE)


def test_a_tree_has_a_parameter_vector():
    times, share, way = parameters_of(parse_text(TUNABLE))
    assert (times.low, times.high, times.default, times.help) == (1, 9, 2, "how often")
    assert (share.type, way.choices) == ("real", ("one", "two"))


def test_binding_gives_an_ordinary_tree_that_plays_alike():
    tree, values = parse_text(TUNABLE), {"times": 3, "share": -0.5, "way": "two"}
    bound = bind(tree, values)
    assert "$" not in to_text(bound)
    assert not parameters_of(bound)
    played = Agent(bound).ticks(40)
    assert played == Agent(tree, values=values).ticks(40) == Agent(with_defaults(tree, values)).ticks(40)
    assert played != Agent(tree).ticks(40)


@pytest.mark.parametrize("values", [{"times": 10}, {"times": 1.5}, {"way": "three"}, {"tims": 1}])
def test_a_value_outside_its_domain_is_refused(values):
    with pytest.raises(InputError, match=r"times|way"):
        compile_tree(parse_text(TUNABLE), VOCABULARY, values=values)


def test_nesting_and_dead_branches_do_not_change_the_key():
    plain = key("selector\n  a\n  b")
    assert key("selector\n  sequence\n    a\n  selector\n    b\n    sequence\n      fail\n      c") == plain
    assert key("selector\n  b\n  a") != plain


def test_a_trace_lists_every_node_that_ran_as_it_ended():
    agent = Agent("selector\n  a\n  call(subtree=s)\n  c\nsubtree(name=s)\n  b", traced=True, a="F", b="R")
    agent.tick()
    visits = [(1, FAILURE), (5, RUNNING), (4, RUNNING), (2, RUNNING), (0, RUNNING)]
    assert agent.program.visits(agent.memory) == visits
    assert agent.program.visit_table(np.stack([agent.memory] * 2)).tolist() == [
        [tick, *visit] for tick in range(2) for visit in visits
    ]


def test_a_trace_has_each_write_in_its_place():
    agent = Agent('key(name=k)\nsequence\n  set(key=k, to=4)\n  a\n  set(key=k, to="k + 1")', traced=True)
    agent.tick()
    assert agent.program.writes(agent.memory) == [(0, "k", 4), (2, "k", 5)]
    assert agent.program.visits(agent.memory)[-1] == (0, SUCCESS)


def test_dead_nodes_are_known_without_playing():
    program = compile_tree(parse_text("selector\n  a\n  succeed\n  b"), VOCABULARY, traced=True)
    assert program.reachable_nodes() == {0, 1, 2}
