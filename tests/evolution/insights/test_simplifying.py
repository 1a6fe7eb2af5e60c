from dataclasses import replace
from types import SimpleNamespace

import pytest

from evolution.insights import simplify
from simulation.errors import InputError
from simulation.games import load_game
from simulation.trees import Argument, NodeKind, Vocabulary, parse_text, to_text
from tests.simulation.trees.scripted import VOCABULARY

LIMIT = (Argument("below", "int", "", 5),)
GAME = SimpleNamespace(
    vocabulary=Vocabulary(
        [
            *VOCABULARY.leaves,
            replace(VOCABULARY.leaves[0], name="sure", never_fails=True),
            NodeKind("near", "condition", "", 0, arguments=LIMIT, effect="none", eased_by=(1,)),
            NodeKind("aim", "condition", "", 1, arguments=LIMIT, effect="note", eased_by=(1,)),
            NodeKind("try", "action", "", 2, effect="on_success"),
        ],
        VOCABULARY.keys,
    ),
    play_key=lambda program: program.key,
)
RULE = ".sequence; ..near(below=7); ..try"
TWO_TESTS = '.sequence; ..near; ..test(that="x < 3")'
PARAMETER = "parameter(name=p, min=0, max=9, default=0)"


def tree(lines):
    """A semicolon starts a line, and a dot indents it."""
    return parse_text(lines.replace("; ", "\n").replace(".", "  "))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("selector; .sure; .a", "sure"),
        ("sequence; .a; .sequence; ..b; ..selector; ...c", "sequence; .a; .b; .c"),
        ("sequence; .a; .wait; .b", "sequence; .a; .wait"),
        ("sequence; .not; ..not; ...a; .b", "sequence; .a; .b"),
        ("sequence; .a; .not; ..near", "a"),
        ("sequence; .force; ..sure; .delay(ticks=0); ..repeat(times=1); ...b", "sequence; .sure; .b"),
        ("sequence; .near(below=3); .near(below=7); .a", "sequence; .near(below=3); .a"),
        ("selector; .near(below=7); .sequence; ..near(below=3); ..a; .b", "selector; .near(below=7); .b"),
        ('sequence; .test(that="x < 3"); .test(that="not 5 <= x"); .a', 'sequence; .test(that="x < 3"); .a'),
        ("sequence; .aim(below=3); .aim(below=7); .try", "sequence; .aim(below=3); .try"),
        ("selector; .try; .try; .a", "selector; .try; .a"),
        (f"selector; {RULE}; .try; {RULE}; .a", f"selector; {RULE}; .try; .a"),
        (f"selector; {RULE}; {RULE}; .a", f"selector; {RULE}; .a"),
        (f"selector; {RULE}; .sequence; ..near(below=3); ..try; .a", f"selector; {RULE}; .a"),
        (f"selector; {TWO_TESTS}; ..sure; {TWO_TESTS}; ..b; .a", f"selector; {TWO_TESTS}; ..sure; .a"),
        ("selector; .sequence; ..near; ..sure; .sure", "sure"),
        ("random_selector(weights=[1, 0, 2]); .a; .b; .c", "random_selector(weights=[1, 2]); .a; .c"),
        ("switch(on=boom, cases=[rush, boom]); .a; .b", "b"),
        ("time_selector(lengths=[0]); .a; .b", "b"),
        ("selector; .sure; .call(subtree=s); subtree(name=s); .set(key=k, to=1); key(name=k)", "sure"),
        (f"selector; .sure; .tag(name=t); ..near(below=$p); mask(tag=t); {PARAMETER}", "sure"),
        ("# All; key(name=k); # Why; sequence # so; .a # this", "# All; # Why; # so; a # this"),
    ],
)
def test_what_changes_nothing_goes(before, after):
    assert to_text(simplify(GAME, tree(before))) == to_text(tree(after))


@pytest.mark.parametrize(
    "text",
    [
        "sequence; .near(below=7); .near(below=3); .a",
        "sequence; .near; .a; .near; .b",
        "sequence; .aim(below=3); .aim(below=7); .a",
        "sequence; .try; .try",
        f"selector; {RULE}; .a; {RULE}",
        f"selector; .sequence; ..near(below=3); ..try; {RULE}; .a",
        "selector; .sequence; ..try; ..near; ..a; .sequence; ..try; ..near; ..b",
        'sequence; .test(that="x <= 3"); .test(that="x < 3"); .a',
        'sequence; .test(that="k < 3"); .set(key=k, to=x); .test(that="k < 3"); .a; key(name=k)',
        "sequence(memory=true); .near; .sequence; ..near; ..walk",
        "sequence; .a; .sequence(memory=true); ..b; ..walk",
        "sequence; .random_selector; ..near; .random_selector; ..a; ..b",
        "parallel; .a; .sequence; ..step(priority=2); ...b",
        f"sequence; .near(below=3); .near(below=$p); .delay(ticks=$p); ..a; {PARAMETER}",
        'sequence; .a; .tag(name=t); ..log(message="{k}"); ...near; key(name=k)',
        "selector; .a; .# Flee; .selector; ..b; ..c",
        "selector; .sequence; ..near; ..a; .a",
    ],
)
def test_what_may_matter_stays(text):
    assert to_text(simplify(GAME, tree(text))) == to_text(tree(text))


def test_a_game_with_a_finer_key_loses_more():
    text = "selector; .sequence; ..isInedibleGhostCloseVLow; ..moveAwayFromGhost; .moveToEatAnyPill"
    overridden = tree(text.replace("..move", "..moveToEatAnyPill; ..move"))
    assert simplify(load_game("pacman"), overridden) == tree(text)


def test_a_long_tail_of_rules_that_never_apply_goes():
    rule = "; .sequence; ..isInedibleGhostCloseVLow; ..moveAwayFromGhost"
    assert simplify(load_game("pacman"), tree(f"selector{rule * 300}; .moveToEatAnyPill")).size == 5


def test_a_tree_that_cannot_run_is_refused():
    with pytest.raises(InputError, match="unknown node 'fly'"):
        simplify(GAME, tree("selector; .sure; .fly"))
