"""Formulas, constraints, chosen leaves and locks."""

import json

import numpy as np
import pytest

from evolution.locks import Frame
from evolution.methods import METHODS
from evolution.objectives.formula import Constraint, Formula, FormulaJudge
from evolution.runner import Runner
from evolution.spec import RunSpec
from simulation.errors import InputError
from simulation.game import OUTCOME
from simulation.games import built_in_games, load_game
from simulation.replay import Replay, record
from simulation.trees import parse_text, to_text

SMALL = {"population": 6, "generations": 2, "games": 2, "tick_limit": 200}
LOCKED = """
selector
  sequence
    isInedibleGhostCloseMed
    moveToEatAnyPill
  tag(name=locked)
    sequence
      isInedibleGhostCloseLow
      moveAwayFromGhost
  moveTowardsGhost
  moveToEatAnyPill
"""


@pytest.fixture(scope="module")
def pacman():
    return load_game("pacman")


def spec_of(method=None, trees=(), **settings):
    return RunSpec.build(game="pacman", method=method, seed=3, settings=SMALL | settings, seed_trees=trees)


def history(runner):
    while not runner.finished:
        yield runner.step()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("score - ticks / 2", 48),
        ("lives", 1),
        ("mean(lives) + 10 * max(lives) + 100 * min(lives)", 2.25 + 30 + 100),
        ("sum(lives < 3 and level == 0)", 2),
        ("final(score)", 7),
        ("max(lives, 2) + score / 0", 2),
        ("not lives", 0),
    ],
)
def test_a_formula_sums_up_a_game(pacman, text, value):
    timeline = np.zeros((4, len(pacman.features)))
    timeline[:, :2] = [[0, 3], [5, 3], [5, 2], [7, 1]]
    games = np.array([(50, 4, 0, 0)], OUTCOME)
    assert Formula(text, pacman, "maximise").values(games, [timeline]).tolist() == [value]


def test_a_constraint_costs_more_the_further_off_it_is(pacman):
    games = np.array([(score, 1, 0, 0) for score in (7, 5, 1)], OUTCOME)
    assert Constraint("score >= 7", pacman, "require").values(games, []).tolist() == [0, 1.25, 1.75]


@pytest.mark.parametrize("name", built_in_games())
def test_features_are_those_of_the_replay_on_every_tick(name):
    game = load_game(name)
    tree, scenarios, feature = (
        game.built_in_trees()[game.baseline],
        game.scenarios([4, 5])[1:],
        game.features[1],
    )
    replay = Replay(record(game, tree, scenarios))
    side = scenarios.games["side"][0]
    seen = np.concatenate([each.features(side)[part] for each, part in replay.footage(0, replay.ticks)])[:, 1]
    for text, wanted in ((f"sum({feature})", seen.sum()), (feature, seen[-1])):
        _, details = FormulaJudge([Formula(text, game, "")])(game, game.compiled(tree), scenarios)
        assert details[0].tolist() == [wanted]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            {"maximise": "score - livs"},
            "maximise: in 'score - livs', unknown name 'livs'; did you mean 'lives'",
        ),
        ({"maximise": "avg(lives)"}, "unknown function 'avg'"),
        ({"maximise": "max(ticks)"}, "one number for the whole game"),
        ({"maximise": "mean(max(lives))"}, "cannot stand inside"),
        ({"require": "lives = 3"}, "to compare, write =="),
        ({"require": "lives"}, "nothing to hold or break"),
        ({"require": "lives > 1 and nodes < 9"}, "a constraint of its own"),
        ({"require": "nodes < 1"}, "at least one node"),
        ({"penalty": 3}, "only with a constraint"),
        ({"leaves": "moveToEatAnyPil"}, "did you mean 'moveToEatAnyPill'"),
        ({"leaves": "isInedibleGhostCloseMed"}, "at least one action"),
        (
            {"trees": [LOCKED], "leaves": "moveToEatAnyPill"},
            "isInedibleGhostCloseMed on line 3; list that leaf too",
        ),
        ({"trees": [LOCKED], "require": "nodes <= 9"}, "it has 10 nodes"),
        ({"trees": [LOCKED, "moveToEatAnyPill"]}, "lock the same branches"),
        ({"trees": ["tag(name=locked)\n  moveToEatAnyPill"]}, "all of it is locked"),
    ],
)
def test_what_cannot_be_asked_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        spec_of(**settings)


def test_a_formula_turns_the_search_round():
    def score_after(**settings):
        return list(history(Runner(spec_of(generations=3, population=12, **settings))))[-1].best.score

    assert score_after(maximise="-score") <= score_after(require="score <= 2700") <= 2700 < score_after()


def test_the_test_says_how_often_each_constraint_held(monkeypatch, pacman):
    monkeypatch.setattr(type(pacman), "held_out_games", 40)
    runner = Runner(spec_of(maximise="2 * score", require=["score > 2900", "ticks < 0", "nodes < 8"]))
    list(history(runner))
    held_out = runner.test()
    (games,) = runner.objective.fixtures.unseen(3)
    trees = (runner.best, pacman.built_in_trees()[pacman.baseline])
    shares = [(runner.game.play(runner.game.compiled(each), games)["score"] > 2900).mean() for each in trees]
    assert [(each.best, each.baseline) for each in held_out.constraints] == [tuple(shares), (0, 0), (1, 0)]
    assert 0 < shares[1] < 1
    assert (held_out.formula.best, held_out.is_fitness) == (2 * held_out.best.mean, False)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_keeps_to_leaves_and_size(method, pacman):
    leaves = {"moveToEatAnyPill", "moveAwayFromGhost", "isInedibleGhostCloseMed"}
    generations = history(Runner(spec_of(method, leaves=sorted(leaves), require="nodes <= 6")))
    trees = {each.tree for generation in generations for each in generation.individuals}
    assert len(trees) > 1
    assert max(tree.size for tree in trees) <= 6
    assert {node.name for tree in trees for node in tree.walk()} <= {*leaves, "selector", "sequence"}


@pytest.mark.parametrize("method", METHODS)
def test_every_method_keeps_a_lock_and_evolves_each_other_part(method):
    spec, (frame, written) = spec_of(method, [LOCKED], generations=6), Frame.split(parse_text(LOCKED))
    generations = list(history(Runner(spec, threads=1)))
    splits = [Frame.split(each.tree) for generation in generations for each in generation.individuals]
    assert {each for each, _ in splits} == {frame}
    assert all({parts[n] for _, parts in splits} - {written[n]} for n in (0, 1))

    runner, restored = Runner(spec, threads=1), []
    while not runner.finished:
        restored.append(runner.step())
        runner = Runner(spec, json.loads(json.dumps(runner.state())), threads=1)
    assert [each.individuals for each in restored] == [each.individuals for each in generations]


def test_a_tree_is_its_frame_and_its_parts():
    text = "switch(on=time)\n  a\n  b\n  sequence(memory=true)\n    c\n    d\n    tag(name=locked)\n      e\n"
    frame, parts = Frame.split(parse_text(text))
    assert [part.size for part in parts] == [1, 1, 3]
    assert to_text(frame.joined(parts)) == text
