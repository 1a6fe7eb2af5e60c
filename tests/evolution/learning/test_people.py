from dataclasses import replace

import numpy as np
import pytest

from evolution.gameplays import Gameplay
from evolution.objectives.decisions import evidence
from evolution.objectives.decisions.habits import HabitTree
from evolution.objectives.decisions.report import learning_report
from evolution.observation import learning_spec
from evolution.runner import Runner
from simulation.errors import InputError
from simulation.evaluation import Evaluator
from simulation.files import read_maps, read_text
from simulation.formats.recordings import read_recording
from simulation.games import load_game
from simulation.match import Seat
from simulation.pacman.maze import CLOSED, MOVE_NAMES, NEUTRAL
from simulation.pacman.people import HABITS
from simulation.replay import Replay, record

QUICK = {"population": 6, "generations": 4, "refinements": 2}


@pytest.fixture(scope="module")
def game():
    return load_game("pacman", {"tick_limit": 2_500})


def person(shared, name):
    maps = read_maps(shared / "pacman/mazes")
    paths = sorted((shared / "people" / name).iterdir())
    return [Gameplay(path.name, read_recording(read_text(path), maps=maps)) for path in paths]


def games_of(game, tree, count=3, opponent="starter"):
    return [Gameplay(str(n), record(game, tree, game.scenarios([n], opponent))) for n in range(count)]


def finished(spec):
    runner = Runner(spec)
    while not runner.finished:
        runner.step()
    return runner


def test_a_persons_ghost_beats_the_trivial_models_and_keeps_their_pace(shared):
    runner = finished(learning_spec(person(shared, "c"), settings=QUICK))
    report = runner.report()
    junctions, style = report.standings[0], {row.name: row for row in report.style.rows}
    assert (runner.spec.opponent, junctions.name) == ("starter", "junction_agreement")
    assert junctions.floor.value < junctions.value
    assert {"reactLate", "missTurn", "pauseAtCorner"} < {node.name for node in runner.best.walk()}
    assert style["points_a_tick"].ghost == pytest.approx(style["points_a_tick"].person, rel=0.25)
    assert style["stuck"].ghost < 0.01
    assert len(report.moments) == 8


def test_the_trivial_models_are_the_published_ones(shared):
    """Their figures are for the last quarter of the decisions."""
    objective = learning_spec(person(shared, "e"), settings=QUICK).load_objective()
    observer = objective.evidence.observer
    decisions = np.flatnonzero(observer.watch(0).junctions)
    last = observer.watch(0).part(decisions[len(decisions) * 3 // 4 :])
    trees = (
        replace(objective.game.load_tree("hand"), root=each) for each in observer.junction_baselines.values()
    )
    agreed = [
        last.choices.agrees[last.choices.situations, last.intents(objective.game.compiled(t))] for t in trees
    ]
    assert np.mean(agreed, axis=1).round(2).tolist() == [0.44, 0.62]


def test_the_reported_agreement_is_that_of_consulting_the_tree_on_each_tick(game):
    gameplays = games_of(game, game.load_tree("hand"))
    habits, recording = HabitTree(game, HABITS), gameplays[-1].content
    tree = habits.at(habits.usual + 3)  # Its limits often hold.
    program, frames = game.compiled(tree), Replay(recording).frames(0, recording.result.ticks + 1)
    seats = [Seat(actions=each.actions) for each in recording.players]
    match = game.start(recording.seed, 0, [replace(seats[0], program=program), seats[1]], recording.chance)
    memory, turns, agreed = match._stepper.memory.copy(), {a.tick: a.args[0] for a in seats[0].actions}, []
    for tick, frame in enumerate(frames[:-1]):
        node, move = frame["pacman"]
        ways = (*game.board.mazes[frame["maze"]].nodes[node].neighbours, CLOSED)
        unsteered = MOVE_NAMES[move if ways[move] != CLOSED else NEUTRAL]
        made, advice = turns.get(tick, unsteered), match.consult(1, program, memory)
        if ways.count(CLOSED) < 3 and made != "NEUTRAL":
            agreed.append(made == (advice[0].args[0] if advice else unsteered))
        match.advance(1)
    standing = learning_spec(gameplays).load_objective().standings(tree, Evaluator(game))[0]
    assert 0.3 < standing.value == np.mean(agreed) < 0.9


def test_a_scripted_players_habits_are_found_again(game):
    habits = HabitTree(game, HABITS)
    source = game.read_tree(
        "sequence\n  avoidTurningBack\n  keepOn(weight=2)\n  seekPillAhead(weight=4)\n  avoidGhosts(weight=3)"
    )
    objective = learning_spec(games_of(game, source, 8)).load_objective()
    usual, fitted = (
        habits.at(each) for each in (habits.usual, habits.fitted(objective.evidence.junctions).point)
    )
    before, after = (objective.standings(each, Evaluator(game))[0].value for each in (usual, fitted))
    assert after > max(before + 0.1, 0.85)


def test_playing_draws_the_ghosts_style_to_the_players(game):
    habits = HabitTree(game, HABITS)
    point = habits.usual
    point[0] = 2  # It pauses at four times as many corners, which no decision shows.
    gameplays = games_of(game, habits.at(point), 4)
    runner = finished(learning_spec(gameplays, settings=QUICK))
    assert dict(runner.best.root.children[0].args)["chance"] == pytest.approx(0.8, rel=0.3)


def test_the_strongest_tree_is_recovered_from_three_games(game):
    settings = {"population": 20, "generations": 2}
    runner = finished(learning_spec(games_of(game, game.load_tree("champion")), settings=settings))
    assert min(each.value for each in runner.objective.standings(runner.best, Evaluator(game))) >= 0.9


def test_a_tree_that_walks_into_a_wall_is_the_least_fit(game):
    objective = learning_spec(games_of(game, game.load_tree("hand"))).load_objective()
    trees = [game.read_tree("fail"), game.read_tree("moveToEatAnyPill"), game.load_tree("hand")]
    walled, eating, own = objective.measures(trees, objective.trials(None, 1), Evaluator(game))
    assert walled.fitness < eating.fitness < 0.85 < own.fitness
    assert walled.fitness < walled.score - 0.3


@pytest.mark.parametrize("vocabulary", ["paper", "extended"])
def test_a_given_vocabulary_is_kept_to(game, vocabulary):
    settings = QUICK | {"generations": 1, "vocabulary": vocabulary}
    runner = Runner(learning_spec(games_of(game, game.load_tree("hand"), 1), settings=settings))
    allowed = {kind.name for kind in (*runner.game.vocabulary.conditions, *runner.game.vocabulary.actions)}
    used = {node.name for each in runner.step().individuals for node in each.tree.walk() if not node.children}
    assert runner.spec.game_settings["vocabulary"] == vocabulary
    assert used <= allowed


def test_an_unnamed_team_is_found_and_a_named_one_kept(game):
    def named(gameplay, name):
        pacman, ghosts = gameplay.content.players
        players = [pacman, ghosts.model_copy(update={"name": name})]
        return [gameplay._replace(content=gameplay.content.model_copy(update={"players": players}))]

    (gameplay,) = games_of(game, game.load_tree("champion"), 1, "legacy")
    assert learning_spec(named(gameplay, "Ghosts")).opponent == "legacy"
    assert learning_spec(named(gameplay, "random")).opponent == "random"
    assert learning_spec(named(gameplay, "Ghosts"), opponent="starter").opponent == "starter"


def test_a_sample_of_long_play_stands_for_all_of_it(game, monkeypatch):
    monkeypatch.setattr(evidence, "MOST_DECISIONS", 200)
    spec = learning_spec(games_of(game, game.load_tree("champion")))
    objective = spec.load_objective()
    for tree in map(game.load_tree, ("hand", "memory")):
        decisions, agreed, _ = objective.evidence.tally(objective.evidence.intents(game.compiled(tree)))
        whole = learning_report(game, spec.task, tree).training.tree
        assert decisions == pytest.approx(whole.decisions, rel=0.1)
        assert agreed / decisions == pytest.approx(whole.share, abs=0.05)


def test_one_short_game_is_enough_and_less_says_how_much_is_needed(game):
    def cut(ticks):
        scenarios = replace(game.scenarios([1], "starter"), stop_tick=ticks)
        return Gameplay(f"{ticks} ticks", record(game, HabitTree(game, HABITS).at(np.zeros(30)), scenarios))

    with pytest.raises(InputError, match=r"too little play.*about \d+ seconds"):
        learning_spec([cut(60)])
    assert finished(learning_spec([cut(400)], settings=QUICK)).best.root.children[0].name == "pauseAtCorner"
    learning_spec([cut(20), *games_of(game, game.load_tree("hand"))])
