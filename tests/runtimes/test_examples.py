"""examples/engines, from evolving to shipping, and on the pages."""

import json
from pathlib import Path

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from gdtoolkit.parser import parser

from bt_studio.projects.services import local_user
from bt_studio.recordings.models import Recording
from evolution.draws import unseen_seeds
from simulation.errors import InputError
from simulation.files import MapFile
from simulation.games import load_game
from simulation.recording import Action
from simulation.replay import Replay, record
from tests.runtimes.engines import build, run

EXAMPLES = Path(__file__).parents[2] / "examples" / "engines"
SOURCES = {"cpp": "meteors.cpp", "csharp": "Meteors.cs", "gdscript": "meteors.gd"}


@pytest.fixture(scope="session")
def commands(tmp_path_factory):
    """Tests of the database run first, so a module's fixture would be built twice."""
    options = {"cpp": ["-O1"]}
    return {
        name: build(name, tmp_path_factory.mktemp(name), EXAMPLES / name / source, *options.get(name, ()))
        for name, source in SOURCES.items()
    }


@pytest.fixture
def meteors(operator, commands):
    operator(**commands | {"gdscript": [*commands["gdscript"], "--bt-studio-port={port}"]})
    return load_game("cpp")


def report(*arguments):
    return json.loads(call_command(*map(str, arguments), "--json"))


@pytest.mark.django_db
def test_the_evolved_bot_beats_the_written_one_and_ships_with_its_score(meteors, commands, tmp_path):
    tree, data = tmp_path / "best.bt", tmp_path / "best.txt"
    size = ["--set", "generations=12", "--set", "population=24", "--set", "games=8"]
    size += ["--set", "start_from=built_in"]
    evolved = report("evolve", "--game", "cpp", "--seed", 1, "--threads", 1, "--out", tree, *size)
    assert evolved["test_mean"] > evolved["baseline_mean"]
    reported = report("evaluate", tree, "--game", "cpp", "--games", 4, "--seed", 9)["mean"]
    for name, command in commands.items():
        assert report("evaluate", tree, "--game", name, "--games", 4, "--seed", 9)["mean"] == reported
        call_command("convert", tree, "--game", name, "--to", "runtime", "--out", data)
        assert np.mean(list(map(float, run([*command, data, *map(str, unseen_seeds(9, 4))])))) == reported
    assert parser.parse((EXAMPLES / "gdscript" / "meteors.gd").read_text()).children


def test_the_three_are_one_game(meteors, commands):
    games = [load_game(name, {"tick_limit": 100}) for name in commands]
    replays = [
        Replay(record(each, each.built_in_trees()["written"], each.scenarios([7, 8])[1:])) for each in games
    ]
    first, *others = ((each.recording.players, each.recording.maps, each.frames(90, 92)) for each in replays)
    assert others == [first] * 2
    assert first[1] == (MapFile(name="storm", text="storm"),)


def test_bench_and_check_game_take_a_program(operator, commands):
    program = ["--program", commands["cpp"][0]]
    assert "determinism" in report("check-game", "mine", *program, "--set", "tick_limit=50")["checks"]
    figures = report("bench", "programs", "--quick", "--game", "mine", *program)["figures"]
    assert [each["unit"] for each in figures] == ["score", "score", "s", "%"]
    assert 0 < figures[-1]["value"] < 100


def test_a_map_is_the_name_of_a_level(meteors):
    with pytest.raises(InputError, match="choose from calm, storm"):
        load_game("cpp", maps=[MapFile(name="mine.txt", text="####")])


@pytest.fixture
def unsteady(operator, commands):
    """Meteors, but with another seed than it is given each time."""
    script = Path(__file__).parent / "drivers" / "unsteady.py"
    operator(unsteady=["python3", str(script), *commands["cpp"]])
    return load_game("unsteady", {"tick_limit": 260})


def test_a_game_that_does_not_repeat_is_stored_as_frames_with_its_trace(unsteady, tmp_path):
    tree = unsteady.built_in_trees()["written"]
    recording = record(unsteady, tree, unsteady.scenarios([1]))
    replay, again = Replay(recording), Replay(recording)
    assert replay.finished
    assert replay.frames(0, 999) == again.frames(0, 999)
    assert len(replay.frames(0, 999)) == replay.ticks + 1
    assert all(visits[-1].node == 0 for visits in replay.visits(1, 0, replay.ticks))
    (file := tmp_path / "game.json").write_bytes(recording.to_bytes())
    with pytest.raises(CommandError, match="can be watched but not verified"):
        call_command("verify", file)
    other = Replay(recording.with_player(1, tree="shield"))
    assert other.visits(1, 0, 2) == [[], []]
    for chance in (recording.chance[:9], recording.chance[1:], [Action(0, "frame", ("{}",))] * 2):
        with pytest.raises(InputError, match="chance"):
            Replay(recording.model_copy(update={"chance": chance}))


@pytest.mark.django_db
def test_the_studio_says_that_its_runs_will_not_repeat(unsteady, client, capsys):
    size = ["--set", "generations=1", "--set", "population=4", "--set", "games=2", "--set", "tick_limit=5"]
    number = report("evolve", "--game", "unsteady", *size)["run"]
    assert "its runs will not repeat" in capsys.readouterr().err
    assert Recording.objects.get(pk=report("play", "written", "--game", "unsteady")["recording"])
    client.force_login(local_user())
    for page in (f"/runs/{number}/", "/runs/new/?game=unsteady"):
        assert "its runs will not repeat" in client.get(page).text
    assert "will not repeat" not in client.get("/runs/new/?game=pacman").text
    assert client.get("/api/games/unsteady/").json()["repeats"] is False
