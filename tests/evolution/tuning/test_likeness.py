"""Matching a player's actions and places, and the marks that a ghost is set beside."""

import json
from collections import Counter
from itertools import product

import numpy as np
import pytest

from evolution.objectives.timelines.marks import Course, best_constant, differences, similarity_to
from evolution.runner import Runner
from evolution.similarity import compare
from evolution.similarity.timeline_csv import NamedTimeline
from evolution.spec import RunSpec
from evolution.tuning.mimicry import Gameplay, mimic_spec, rematch
from simulation.evaluation import Evaluator
from simulation.replay import Replay
from simulation.trees import parse_text, to_text

FIDGETING = """\
subtree(name=fidget)
  sequence
    FidgetMoveService
    Move
"""


def measure_of(spec, tree):
    objective = spec.load_objective()
    return objective.measures([tree], objective.judged[:1], Evaluator(objective.game, 1))[0]


@pytest.fixture(scope="module")
def restless(rts, hidden):
    """The hidden tree, which moves its soldiers about when it has nothing to do."""
    last = "        call(subtree=attack)\n    # Phase"
    text = to_text(hidden).replace(last, last.replace("\n", "\n        call(subtree=fidget)\n"))
    return rts.read_tree(text + FIDGETING)


def test_needless_moves_cost_fitness_but_leave_the_papers_metric_exact(mimicking, played, hidden, restless):
    spec = mimicking(played())
    assert measure_of(spec, hidden)[:2] == (1, 1)
    measure, again = measure_of(spec, restless), rematch(spec, restless, 0)
    assert measure.score == again.similarity.value - again.penalty > 0.9
    assert measure.fitness < measure.score - 0.1


def test_the_papers_metric_stands_alone_when_asked_for_and_for_memetic_and_timelines(
    rts, mimicking, played, restless
):
    timeline = Gameplay("timeline", NamedTimeline(rts.features, Replay(played().content).timeline(1)))
    for spec in (
        mimicking(played(), settings={"match": "timeline"}),
        mimicking(played(), method="memetic"),
        mimic_spec(rts, [timeline], opponent="t_b"),
    ):
        measure = measure_of(spec, restless)
        assert measure.fitness == measure.score < 1
        assert not spec.load_objective().watched


def test_a_run_stored_by_the_first_release_keeps_its_metric_and_its_rules(mimicking, played):
    stored = mimicking(played()).model_dump(mode="json")
    task, (tree,) = stored.pop("task"), stored.pop("seed_trees")
    del task["sources"][0]["recorded"], stored["objective_settings"], stored["method_settings"]["tree_rules"]
    stored["learning"] = None
    stored["tuning"] = {
        "tree": tree,
        "tree_name": "t_a",
        "limits": {},
        "sources": task["sources"],
        "tempo": None,
    }
    settings = RunSpec.checked(json.loads(json.dumps(stored))).settings
    assert (settings["match"], settings["tree_rules"]) == ("timeline", "keep")


def test_a_generation_keeps_the_similarity_as_its_score(mimicking, played):
    runner = Runner(mimicking(played()))
    best = runner.step().best
    assert best.fitness < best.score == runner.tuning_report().training.tuned


def test_held_out_games_are_neither_played_nor_watched_by_the_search(mimicking, played):
    objective = mimicking(played(1), played(2, held_out=True)).load_objective()
    assert [trial.scenarios.games["seed"][0] for trial in objective.watched] == [1]


def test_no_constant_beats_the_best_one():
    random = np.random.default_rng(3)
    timelines = [
        np.sort(random.integers(0, top, (length, 2)), axis=0) * 1.0 for top, length in [(3, 9), (9, 20)]
    ]

    def similarity(snapshot):
        return sum(compare(each, np.tile(snapshot, (len(each), 1))).value for each in timelines)

    best = max(map(similarity, product(range(-2, 12), repeat=2)))
    assert similarity(best_constant(timelines)) == pytest.approx(best)


def test_games_are_compared_only_as_far_as_an_unfinished_one_goes():
    whole = Course(np.arange(40.0)[:, None], 200, finished=True)
    opening = Course(whole.timeline[:10], 50, finished=False)
    assert similarity_to(whole, opening) == similarity_to(opening, whole) == 1
    assert similarity_to(whole, opening._replace(finished=True)) == pytest.approx(0.25)


def test_a_lasting_difference_counts_for_more_than_a_brief_wider_one():
    source, bot = np.zeros((10, 2)), np.zeros((10, 2))
    bot[:, 1] = 0, 5, 0, -2, -3, -2, -2, 0, 0, 0
    assert list(differences(source, bot, np.ones(2))) == [(9 / 8 / 10, 1, 4)]


def test_each_standing_lies_between_trivial_models_and_the_players_other_games(mimicking, played, hidden):
    runner = Runner(mimicking(played(1), played(2), played(3, held_out=True)))
    similarity, mix, places = runner.objective.standings(hidden, Evaluator(runner.game))
    for each in (similarity, mix, places):
        assert (each.value, each.held_out) == (1, True)
        assert 0 < each.floor.value < each.ceiling.value <= 1
    *seen, unseen = (each.timeline for each in runner.spec.task.sources)
    assert similarity.ceiling.value == pytest.approx(np.mean([compare(unseen, each).value for each in seen]))
    untuned = runner.tuning_report(hidden).held_out.untuned
    assert {mark.title: mark.value for mark in similarity.floors}["The untuned tree"] == untuned
    idle = runner.objective.standings(parse_text("succeed"), Evaluator(runner.game))
    assert not any(each.beats_floor for each in idle)


def test_one_game_has_no_ceiling(mimicking, played, hidden):
    runner = Runner(mimicking(played()))
    standings = runner.objective.standings(hidden, Evaluator(runner.game))
    assert {(each.ceiling, each.held_out) for each in standings} == {(None, False)}


def test_moments_say_what_the_two_games_hold_at_their_ticks(mimicking, played, hidden, restless):
    gameplays = played(1), played(2, side=2)
    objective = mimicking(*gameplays).load_objective()
    assert objective.moments(hidden) == []
    first, *others = objective.moments(restless)
    source = gameplays[first.source - 1]
    own, other = (
        Counter(each.name for each in game.players[source.side - 1].actions if each.tick < first.tick)["move"]
        for game in (source.content, objective.rematch(restless, first.source - 1))
    )
    assert first.text == f"Move orders so far: {own} for the player, {other} for the ghost."
    assert (first.name, first.side) == (source.name, source.side)
    assert max(Counter(each.text.partition(":")[0] for each in [first, *others]).values()) == 2
