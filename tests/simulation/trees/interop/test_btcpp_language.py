"""What an export says. That the library ticks it as the kernel does is for `python -m tests.btcpp`."""

import re
from random import Random
from xml.etree import ElementTree

import pytest

from simulation.errors import InputError
from simulation.trees import Key, Vocabulary, parse_text, read_tree, to_text
from simulation.trees.interop import export
from simulation.trees.interop.btcpp_document import is_port
from simulation.trees.interop.btcpp_model import GENERATED_KINDS
from tests.btcpp.shipped import shipped_trees
from tests.simulation.trees.interop.random_trees import random_tree
from tests.simulation.trees.scripted import SCRIPTED, VOCABULARY, Agent

KEYS = "key(name=n)\nkey(name=r, type=real, default=0.5)\nkey(name=flag, type=bool)\n"


def exported(text, vocabulary=VOCABULARY):
    return export(parse_text(text), "btcpp", vocabulary)


def top(text, vocabulary=VOCABULARY):
    return ElementTree.fromstring(exported(text, vocabulary)).find("BehaviorTree/*")


def without_comments(xml):
    return re.sub("<!--.*?-->", "", xml, flags=re.DOTALL)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ('test(that="x < 3 and not flag or n == 2")', "((@x < 3) && (!@flag)) || (@n == 2)"),
        ('test(that="time - n > -5")', "(@time - @n) > (-5)"),
        ('test(that="not x > 1")', "!(@x > 1)"),
        ('set(key=n, to="n + 1")', "@n := @n + 1"),
        ('set(key=r, to="(x - (1 - x)) / 4")', "@r := (@x - (1 - @x)) / 4"),
        ('test(that="r == 0.5")', None),
        ('test(that="x % 2 == 0")', None),
        ('set(key=r, to="1 / x")', None),
        ('set(key=n, to="n * 2")', None),
        ('set(key=n, to="min(x, 2)")', None),
    ],
)
def test_an_expression_is_a_script_only_if_that_means_the_same(line, code):
    element = top(KEYS + line)[0]
    assert (element.get("code"), element.tag.startswith("Studio")) == (code, code is None)


def test_a_switch_and_a_guard_are_the_librarys_own_nodes():
    assert [each.tag for each in top("switch(on=x)\n  a\n  b").iter()][1:-3] == [
        "ReactiveSequence",
        "Script",
        "Switch2",
    ]
    guard = top('guard(precondition="x > 0", context="x < 9")\n  a')[0]
    assert [each.tag for each in guard.iter()] == [
        "Sequence",
        "ScriptCondition",
        "ReactiveSequence",
        "ScriptCondition",
        "a",
    ]


def test_an_output_is_reset_before_each_tick_and_clipped_after_it():
    game = Vocabulary((), [Key("push", "real", default=0.5, output=True, bounds=(-1, 2))])
    assert top("set(key=push, to=5)", game).attrib == {
        "before": "push = 0.5",
        "after": "push = min(max(push, -1), 2)",
    }


@pytest.mark.parametrize("seed", range(40))
def test_the_elements_alone_are_read_as_a_tree_that_plays_alike(seed):
    tree, random = random_tree(seed), Random(seed)
    again = read_tree(without_comments(export(tree, "btcpp", VOCABULARY)))
    scripts = {name: random.choices("SFR", k=20) for name in SCRIPTED} | {
        "x": random.choices(range(-2, 4), k=20)
    }
    first, second = (Agent(each, seed=seed, **scripts) for each in (tree, again))
    assert (first.ticks(20), first.blackboard) == (second.ticks(20), second.blackboard)


def test_an_edit_wins_over_the_text_and_the_keys_that_travel_in_comments():
    xml = exported('key(name=n, default=1)  # Kept.\nguard(context="n < 3")\n  a')
    edited = xml.replace("@n &lt; 3", "@n&lt;=7").replace('"n = 1"', '"n = 2"')
    assert to_text(read_tree(edited)).split("\n") == [
        "key(name=n, default=2)  # Kept.",
        "",
        "sequence  # guard",
        '  test(that="n <= 7")  # context',
        "  a",
        "",
    ]
    assert "btcpp.ScriptCondition" in to_text(read_tree(xml.replace("@n &lt; 3", "@n &amp; 3")))


def test_another_tools_script_stays_its_own_beside_our_nodes():
    text = 'Rate(hz=2)\n  guard(context="x > 0")\n    btcpp.ScriptCondition(code="@x > 1")\n'
    assert to_text(read_tree(exported(text))) == text
    assert 'btcpp.ScriptCondition(code="@x > 1")' in to_text(read_tree(without_comments(exported(text))))


def test_every_export_has_the_same_guarded_header_with_every_generated_node():
    first, second = (
        re.search("#ifndef.*#endif", exported(text), re.DOTALL)[0]
        for text in (KEYS + "a", "delay(ticks=1)\n  a")
    )
    assert first == second
    assert set(re.findall(r"registerNodeType<(\w+)>", first)) == {kind.name for kind in GENERATED_KINDS}
    assert "#ifndef" not in exported("not\n  a")


def test_every_built_in_tree_and_each_kind_of_ghost_exports_and_comes_back():
    for name, tree, vocabulary in shipped_trees():
        assert to_text(read_tree(export(tree, "btcpp", vocabulary))) == to_text(vocabulary.check(tree)), name
        assert all(is_port(each.name) for leaf in vocabulary.leaves for each in leaf.arguments), name


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('not\n  test(that="y > 1")', "line 2, .*unknown key 'y'"),
        ("impulse(subtree=s, when=true)\nsubtree(name=s)\n  call(subtree=s)", "recursion"),
        ("StudioTree\n  a", "has its own StudioTree"),
    ],
)
def test_a_tree_with_no_meaning_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        exported(text)
