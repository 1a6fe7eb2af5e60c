import pytest

from simulation.errors import InputError
from simulation.trees import Node, Tree, parse_text, to_text
from simulation.trees.parameters import parameters_of
from tests.simulation.trees.scripted import VOCABULARY, Agent

P = "parameter(name=p, min=0, max=3, default=1)\n"


def doubling_calls(levels):
    subtrees = (
        f"subtree(name=s{n})\n  sequence" + f"\n    call(subtree=s{n + 1})" * 2 for n in range(levels)
    )
    return "call(subtree=s0)\n" + "\n".join(subtrees) + f"\nsubtree(name=s{levels})\n  a"


def chained_calls(levels):
    subtrees = (f"subtree(name=s{n})\n  call(subtree=s{n + 1})" for n in range(levels))
    return "call(subtree=s0)\n" + "\n".join(subtrees) + f"\nsubtree(name=s{levels})\n  a"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the tree is empty"),
        ("key(name=k)", "no root"),
        ("a\nb", "line 2, column 1: a and b both stand at the left margin"),
        ("a\nb", "indent b, since only definitions (key, parameter, mask, subtree, behaviour) stand"),
        ("behavior(name=g)\n  a\nb", "line 1, column 1: unknown definition 'behavior'; did you mean"),
        ("b\nparamter(name=p)", "line 2, column 1: unknown definition 'paramter'; did you mean 'parameter'?"),
        ("flee\nsubtree(name=flee)\n  a", "write call(subtree=flee)"),
        ("flee\nbehaviour(name=flee)\n  a", "write subgoal(name=flee)"),
        ("a  // why", "a comment starts with #"),
        ("test(that='x > 1')", "straight double quotes"),
        ("log(message=“hi”)", "straight double quotes"),
        ("test(that=x > 1)", "an expression goes in double quotes"),
        ("repeat(3)", "name=value"),
        ("repeat(times: 3)", "name=value"),
        ("guard(precondition=true,\n  success=true)", "go on one line"),
        ('test(that="x > 1 && x < 3")', "write 'and'"),
        ('test(that="x > 1 || x < 3")', "write 'or'"),
        ('test(that="!true")', "write 'not'"),
        ('test(that="x > .5")', "as in 0.5"),
        ("sequence\n    a\n  b", "line 3, column 3: the indentation matches no line above"),
        ("sequence\n  a\n\tb", "line 3, column 2: the indentation mixes tabs and spaces"),
        ("sequence\n  repeat(times 2)", "line 2, column 16: expected '='"),
        ("repeat(times=2", "column 15: expected ')' or ',', but the line ends"),
        ("repeat(times=1e999)", "column 14: the number is too large"),
        ('log(message="\\q")', "bad backslash escape"),
        ("selector\n  wlak", "line 2, column 3: unknown node 'wlak'; did you mean 'walk'?"),
        ("a\n  b", "a takes no children"),
        ("sequence", "sequence needs a child"),
        ("not\n  a\n  b", "not takes one child, not 2"),
        ("sequence\n  key(name=k)", "line 2, column 3: key is a definition"),
        ("a(speed=1)", "a takes no arguments"),
        ("repeat(tims=2)\n  a", "did you mean 'times'?"),
        ("repeat\n  a", "repeat needs the argument 'times'"),
        ("repeat(times=1, TIMES=2)\n  a", "given twice"),
        ("repeat(times=0)\n  a", "repeat(times): should be a whole number from 1 to"),
        ("repeat(times=true)\n  a", "not true"),
        ("repeat(times=[1])\n  a", "should be a single value"),
        ("parallel(successes=2)\n  a", "from 1 to 1, or all, or any, not 2"),
        ("force(status=sucess)\n  a", "did you mean 'success'?"),
        ("random_selector(weights=[1])\n  a\n  b", "has 1 values, but 2 children need 2"),
        ("time_selector(lengths=[1, 2])\n  a\n  b", "has 2 values, but 2 children need 1"),
        ("switch(on=up, cases=[left])\n  a", "unknown case 'up'"),
        ('switch(on="x / 2")\n  a', "should be a whole number"),
        ('test(that="x = 1")', "to compare, write =="),
        ('test(that="x <")', "ends too soon"),
        ('test(that="x + 1")', "the test should be true or false"),
        ('test(that="tmie > 1")', "did you mean 'time'?"),
        ('test(that="x and true")', "'and' needs true or false"),
        ('test(that="min(x) > 1")', "min takes two values"),
        ('test(that="__import__(x)")', "unknown function"),
        ("set(key=x, to=1)", "belongs to the game"),
        ("key(name=k)\nset(key=k, to=0.5)", "floor() makes it whole"),
        ("key(name=k, type=bool, default=3)\na", "the default should be true or false"),
        ("key(name=time)\na", "already has a meaning"),
        ("key(name=k)\nkey(name=k)\na", "line 2, column 1: the key 'k' is defined twice"),
        ("call(subtree=flee)", "the tree has no subtree"),
        ("mask(tag=risky)\na", "unknown tag 'risky'"),
        ("a\nsubtree(name=unused)\n  wlak", "line 3"),
        (
            "call(subtree=s)\nsubtree(name=s)\n  subgoal(name=g)\nbehaviour(name=g)\n  call(subtree=s)",
            "s → g → s",
        ),
        ("repeat(times=$q)\n  a", "unknown parameter '$q'"),
        (P + "repeat(times=$p)\n  a", "$p can be 0: should be a whole number from 1"),
        (P + "subtree(name=$p)\n  a\nb", "cannot be a parameter"),
        ("parameter(name=p, min=0, max=1, default=2)\na", "the default should be a whole number from 0 to 1"),
        ("parameter(name=p, min=2, max=1, default=2)\na", "min, 2, is above max, 1"),
        ("parameter(name=p, min=0.5, max=1, default=1)\na", "write type=real"),
        ("parameter(name=p, type=choice, choices=[1, 2], default=true)\na", "should be one of 1, 2"),
        pytest.param("sequence" + "\n  a" * 5000, "over the limit of 5,000 nodes", id="wide"),
        pytest.param("\n".join(" " * n + "not" for n in range(99)), "limit of 64 levels", id="deep"),
        pytest.param(doubling_calls(15), "over 20,000 parts", id="doubling calls"),
        pytest.param(chained_calls(2000), "over 64 levels deep", id="chained calls"),
        pytest.param('test(that="' + "-" * 400 + 'x > 0")', "nested operations", id="deep expression"),
    ],
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(InputError) as raised:
        VOCABULARY.check(parse_text(text))
    assert message in str(raised.value)


def test_names_match_in_any_case_and_come_back_as_declared():
    tree = VOCABULARY.check(parse_text("Force(STATUS=Failure)  # why\n\tWALK"))
    assert to_text(tree) == "force(status=failure)  # why\n  walk\n"


def test_a_tree_built_in_code_is_checked_too():
    with pytest.raises(InputError, match="repeat needs the argument"):
        VOCABULARY.check(Tree(Node("repeat", (Node("a"),))))


def test_the_deepest_tree_allowed_runs():
    guard = "guard(precondition=true, success=false, context=true)"
    text = "\n".join(" " * level + (guard if level < 63 else "a") for level in range(64))
    assert Agent(text, traced=True).tick() == "a: S"


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("repeat(times=1)\n  a", "repeat(times=true)\n  a"),
        ("repeat(times=1)\n  a", "repeat(times=1.0)\n  a"),
        ("parallel(successes=2)\n  a\n  b", "parallel(successes=2)\n  a"),
        (P + "a", P.replace("default=1", "default=true") + "a"),
    ],
)
def test_a_line_that_passed_does_not_vouch_for_its_like(good, bad):
    VOCABULARY.check(parse_text(good))
    for line in (1, 2):
        with pytest.raises(InputError, match=f"line {line}"):
            VOCABULARY.check(parse_text("\n" * (line - 1) + bad))


def test_like_parameters_keep_their_own_help():
    trees = [VOCABULARY.check(parse_text(f"{P.strip()}  # {help}\na")) for help in ("one", "other")]
    assert [parameters_of(tree)[0].help for tree in trees] == ["one", "other"]
