"""Each runtime's harness, as a duel of squads with outputs and a lasting action."""

from pathlib import Path

import numpy as np
import pytest

from evolution.runner import Runner
from evolution.spec import RunSpec
from simulation.errors import GameError, InputError
from simulation.game import ListedPlayer
from simulation.games import load_game
from simulation.heat import heat_map
from simulation.recording import Action
from simulation.replay import Replay, record
from simulation.tracing import Trace
from tests.runtimes.engines import build

SOURCES = {"cpp": "tug.cpp", "csharp": "Tug.cs", "gdscript": "tug.gd"}
TREE = """
key(name=n)
parallel
  set(key=n, to="n + 1")
  set(key=pull, to="strength / 7 - 0.3")
  random_selector
    heave(by=0.1, grip=high)
    succeed
"""


@pytest.fixture(scope="module")
def commands(tmp_path_factory):
    folders = {language: tmp_path_factory.mktemp(language) for language in SOURCES}
    built = {
        name: {
            "command": build(name, folder, Path(__file__).parent / "drivers" / SOURCES[name]),
            "folder": str(folder),
        }
        for name, folder in folders.items()
    }
    on_socket = {
        name: built[name] | {"command": [*built[name]["command"], "--bt-studio-port={port}"]}
        for name in built
    }
    return built | {"gdscript": on_socket["gdscript"], "csharp_socket": on_socket["csharp"]}


@pytest.fixture
def tug(operator, commands):
    operator(**commands)
    return load_game("cpp")


def seen(name):
    game = load_game(name)
    tree, scenarios = game.read_tree(TREE), game.scenarios([2**53 - 1, 5])
    outcomes, timelines = game.play_with_timelines(game.compiled(tree), scenarios)
    recording = record(game, tree, scenarios[1:])
    replay = Replay(recording)
    return {
        "declared": game.client.rules.declared,
        "outcomes": outcomes.tolist(),
        "timelines": [each.tolist() for each in timelines],
        "recording": recording.model_dump(exclude={"game"}),
        "frames": replay.frames(248, 253),
        "trace": Trace(replay, 2).stretches(0, 9),
    }


def test_every_harness_gives_the_same_games_to_the_last_bit(tug, commands):
    first, *others = map(seen, commands)
    assert others == [first] * 3
    assert first["declared"].title == 'Tug "é"\n'
    assert first["frames"][0]["shapes"][1] == ("text", 1, 2, "go", 3, "blue")
    assert [each.value for tick in first["trace"][1].changes for each in tick if each.key == 2][:3] == [
        1,
        2,
        3,
    ]


def test_a_recording_is_the_evaluated_game_and_its_actions_alone_replay_it(tug):
    tree, scenarios = tug.read_tree(TREE), tug.scenarios([4, 5])[1:]
    (outcome,), (timeline,) = tug.play_with_timelines(tug.compiled(tree), scenarios)
    recording = record(tug, tree, scenarios)
    assert (recording.chance, recording.result.ticks) == ([], outcome["ticks"])
    assert (recording.result.winner, outcome["win"]) == (1, -1)
    assert Action(0, "set", (1, "pull", 8 / 3 / 7 - 0.3)) in recording.players[1].actions
    assert tug.describe_action(Action(0, "heave", (1, 0.5, "low"))) == "puller 1: heave 0.5 low"
    assert np.array_equal(Replay(recording.without_trees()).timeline(2), timeline)
    listed = tug.scenarios([4, 5], ListedPlayer(recording.players[0].actions, strict=False))[1:]
    assert tug.play(tug.compiled(tree), listed) == outcome
    assert tug.play_with_features(tug.compiled(tree), scenarios, last_only=True)[1][0].tolist() == [
        timeline[-1].tolist()
    ]


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (Action(3, "heave", (0, 7, "low")), "tick 3: by should be from 0 to 1"),
        (Action(3, "heave", (0, 1)), r"heave takes \(by, grip\)"),
        (Action(3, "leave", (0,)), "did you mean 'heave'"),
        (Action(3, "set", (0, "strength", 1)), "unknown output"),
        (Action(3, "heave"), "the number of the puller"),
        (Action(3, "set", (0, "pull", 1)), "but the rules give"),
    ],
)
def test_a_changed_recording_is_refused(tug, action, cause):
    recording = record(tug, "steady", tug.scenarios([1]))
    recording.players[0].actions.append(action)
    with pytest.raises(InputError, match=cause):
        Replay(recording)


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("leaf.args[1]", "leaf.args[2]", r"Invalid get index '2'.*heave\(\) had an error"),
        ("func heave(", "func haeve(", "lacks the method of a leaf"),
        ("return won[0] + won[1] < 100", "pass", r"step\(\) had an error, or returned nothing"),
    ],
)
def test_godot_does_not_play_on_after_an_error_in_a_script(operator, tmp_path, right, wrong, cause):
    source = tmp_path / "tug.gd"
    source.write_text(
        (Path(__file__).parent / "drivers" / "tug.gd").read_text("utf-8").replace(right, wrong), "utf-8"
    )
    operator(slip=[*build("gdscript", tmp_path, source), "--bt-studio-port={port}"])
    game = load_game("slip")
    with pytest.raises(GameError, match=cause):
        game.play(game.compiled(game.read_tree("heave")), game.scenarios([1]))


def test_a_heat_map_counts_every_agent(tug):
    tree, scenarios = tug.read_tree(TREE), tug.scenarios([1, 2])
    assert heat_map(tug, tree, scenarios).ticks == 2 * tug.play(tug.compiled(tree), scenarios)["ticks"].sum()


@pytest.mark.parametrize("method", ["studio", "ebt"])
def test_each_search_runs_and_threads_change_nothing(tug, method):
    settings = {"population": 8, "generations": 2, "tick_limit": 20}
    spec = RunSpec.build(game="cpp", method=method, settings=settings)
    runs = [Runner(spec, threads=threads) for threads in (1, 3)]
    first, second = ([each.step().best.fitness for _ in range(2)] for each in runs)
    assert first == second
