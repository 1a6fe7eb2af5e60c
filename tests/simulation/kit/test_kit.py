import re
from enum import IntEnum
from pathlib import Path

import pytest

from evolution.methods import METHODS
from evolution.objectives.decisions.report import learning_report
from evolution.observation import learning_spec
from evolution.runner import Runner
from evolution.spec import RunSpec
from evolution.tuning.mimicry import Gameplay, mimic_spec
from simulation.errors import GameError, InputError
from simulation.evaluation import Evaluator
from simulation.files import MapFile
from simulation.games import broken_games, game_class, game_names, load_game
from simulation.hosting import pool
from simulation.kit import Solo, condition, feature
from simulation.kit.compiled import CompiledEngine
from simulation.kit.game import game_of
from simulation.kit.world_rules import WorldRules
from simulation.recording import Action, Recording
from simulation.replay import Replay, record

pytestmark = pytest.mark.usefixtures("sample_games")

EVERY_KIND_OF_ROW = """
key(name=turns, type=real)
selector
  guard(precondition="breath_left % 3 == 1 and score / 7 > floor(turns)")
    set(key=turns, to="max(turns, 1) * 1.5")
  cooldown(ticks=9)
    random_selector(weights=[1, 2, 3])
      rest
      pull
      repeat(times=3)
        rest
  sequence
    ahead(by=-2.5, grip=pull, theirs=true)
    pull_if_fresh(breath=3)
  pull
"""


def finished(spec):
    runner = Runner(spec, threads=1)
    while not runner.finished:
        runner.step()
    return runner


def played(game, tree=None, seed=3, opponent=None):
    tree = game.read_tree(tree) if tree else game.built_in_trees()[game.baseline]
    return record(game, tree, game.scenarios([seed], opponent))


@pytest.mark.parametrize("name", ["walk.follower", "plain_tug.random"])
def test_a_recording_of_version_0_1_0_replays_and_is_made_again(name):
    old = Recording.checked_json((Path(__file__).parent / "released" / f"{name}.1.json").read_text())
    again = played(Replay(old).game, old.players[0].tree, seed=old.seed)
    assert (again.players[0].actions, again.checkpoints) == (old.players[0].actions, old.checkpoints)


def test_the_tick_is_the_same_compiled_or_not():
    games = [load_game(name, {"rope_length": 900}) for name in ("plain_tug", "tug")]
    plain, compiled = (Replay(played(game, EVERY_KIND_OF_ROW)) for game in games)
    assert plain.recording.players == compiled.recording.players
    visits = plain.visits(1, 0, 280)
    assert visits == compiled.visits(1, 0, 280)
    assert len({visit.node for tick in visits for visit in tick}) == plain.trees[1].root.size
    assert plain.frames(270, 281) == compiled.frames(270, 281) != []


@pytest.mark.parametrize("method", METHODS)
def test_every_method_evolves_a_duel(method):
    settings = {"population": 6, "generations": 2, "games": 2}
    runner = finished(RunSpec.build(game="tug", method=method, opponent="greedy", settings=settings))
    assert runner.test().best.games == runner.game.held_out_games
    assert runner.generations_done == 2


def test_tuning_finds_the_parameter_of_a_recording():
    game = load_game("walk", {"tick_limit": 60})
    recording = played(game, "sequence\n  not\n    near(within=3)\n  follow")
    settings = {"population": 30, "generations": 2}
    report = finished(mimic_spec(game, [Gameplay("game", recording)], settings=settings)).tuning_report()
    assert 3 <= report.parameters[0].value < 4
    assert report.training.tuned == pytest.approx(1)


def test_the_second_player_of_a_duel_is_learnt_with_its_threshold():
    game = load_game("tug")
    recording = played(game, "pull_if_fresh(breath=5)", opponent=game.read_tree("pull_if_fresh(breath=6)"))
    spec = learning_spec([Gameplay("game", recording, side=2)], settings={"population": 6, "generations": 1})
    report = learning_report(game, spec.task, finished(spec).best)
    assert report.held_out.tree.share == 1
    assert max(each.share for each in report.held_out.baselines.values()) < 0.8


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([Action(2, "lefft")], "tick 2: unknown move 'lefft'; did you mean 'left'"),
        ([Action(2, "left"), Action(2, "right")], "tick 2: player 1 has two moves"),
        ([Action(2, "left", (1,))], "takes no arguments"),
        ([Action(300, "left")], "only 300 ticks"),
    ],
)
def test_a_bad_list_of_moves_is_refused(actions, cause):
    recording = played(load_game("walk"))
    players = [recording.players[0].model_copy(update={"actions": actions}), recording.players[1]]
    with pytest.raises(InputError, match=cause):
        Replay(recording.model_copy(update={"players": players}))


def test_maps_are_refused():
    with pytest.raises(InputError, match="takes no maps"):
        load_game("walk", maps=[MapFile(name="mine", text="#")])


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("leaf", r"ZeroDivisionError: .* \(in act, sample_games.py line \d+\)"),
        ("rules", r"KeyError: 'no such square' \(in step, "),
        ("move", "act returned 7, which is not a move"),
        ("nan", "its score is nan"),
        ("kill", "its process was killed by signal 9"),
    ],
)
def test_a_fault_is_reported_by_name(fault, cause):
    game = load_game("faulty", {"fault": fault})
    with pytest.raises(GameError, match=f"the game 'faulty' failed: {cause}"):
        Evaluator(game, 1).evaluate(game.built_in_trees()["plain"], game.scenarios([1]))


def test_a_game_written_without_the_kit_is_named_too():
    class Mine(game_class("walk")):
        def play(self, program, scenarios):
            return {}["outcomes"]

    with pytest.raises(GameError, match=r"'walk' failed: KeyError: 'outcomes' \(in play, test_kit.py line"):
        Evaluator(Mine()).evaluate(Mine.built_in_trees()["random"], Mine().scenarios([1]))


def test_an_endless_loop_is_stopped(monkeypatch):
    game = load_game("faulty", {"fault": "loop"})
    played(load_game("faulty"))
    monkeypatch.setattr(pool, "PATIENCE_SECONDS", 1)
    with pytest.raises(GameError, match=r"'faulty' failed: .* endless loop"):
        played(game)


def test_a_fault_in_drawing_spares_the_recording():
    replay = Replay(played(load_game("faulty", {"fault": "draw"})))
    assert len(replay.timeline(1)) == 20
    with pytest.raises(GameError, match="'faulty' failed while drawing: ZeroDivisionError"):
        replay.frames(0, 5)


def test_a_leaf_that_draws_the_world_s_random_numbers_is_caught():
    with pytest.raises(GameError, match="only start and step may"):
        Replay(played(load_game("faulty", {"fault": "meddling"}))).frames(0, 5)


def test_a_compiled_game_is_told_which_field_it_lacks():
    class Short(game_class("tug").rules.world):
        fields = [("rope", float)]

    with pytest.raises(InputError, match="start uses 'breath', which is not among its fields"):
        CompiledEngine(WorldRules(Short))


def test_a_game_that_cannot_be_loaded_is_left_out_with_its_cause():
    cause = "the game 'unloadable' cannot be loaded: its process ended with exit status 3"
    assert broken_games() == {"unloadable": cause}
    assert game_names()[:5] == ["pacman", "pacman_ghosts", "planetwars", "rts", "faulty"]
    assert "unloadable" not in game_names()
    with pytest.raises(GameError, match=cause):
        game_class("Unloadable")


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"moves": ("left", "right")}, "its moves should be an IntEnum"),
        ({"moves": IntEnum("Move", {"Go left": 0})}, "its move 'Go left' should be named in one word"),
        ({"step": Solo.step}, "it has no method step"),
        ({"start": lambda self: None}, "its method start should take (self, seed)"),
        ({"__init__": lambda self, depth: None}, "its method __init__ should take (self)"),
        ({"tick_limit": 1e3}, "its tick_limit should be a whole number"),
        ({"held_out_games": 0}, "its held_out_games should be a whole number above 0"),
        ({"size": 10}, "its size should be (width, height)"),
        ({"trees": ["go"]}, "its trees should be a dictionary"),
        ({"settings": {"air": 20}}, "its settings should be a subclass of simulation.kit.Settings"),
        (
            {"near": condition(lambda self, within: True)},
            "the condition near: it should take (self); declare",
        ),
        ({"near": condition(lambda self, n=12: True, n=(0, 9))}, "from 0 to 9, not 12"),
        ({"near": condition(lambda self, n: True, n=(3, 1))}, "n should be declared as (least, greatest)"),
        ({"wait": condition(lambda self: True)}, "the tree language has a node of that name"),
        ({"time": feature(lambda self: 1)}, "the feature time: that name is taken"),
        ({"trees": {"mine": "selector\n  jump"}}, "the tree mine: line 2, column 3: unknown node 'jump'"),
    ],
)
def test_a_wrong_declaration_is_explained(members, cause):
    least = {
        "moves": IntEnum("Move", "go"),
        "start": lambda self, seed: None,
        "step": lambda self, move: None,
    }
    with pytest.raises(InputError, match=re.escape(cause)):
        game_of("mine", type("Mine", (Solo,), least | members))
