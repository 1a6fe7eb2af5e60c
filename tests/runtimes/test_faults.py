"""Programs that go wrong, and the operator's file."""

import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from django.core.management import CommandError, call_command
from rest_framework.test import APIClient

from bt_studio.runs.models import Run, Status
from simulation.errors import GameError
from simulation.games import broken_games, game_names, load_game
from simulation.programs import process

FAULTY = [sys.executable, "-I", "-S", str(Path(__file__).parent / "drivers" / "faulty.py")]


def scores(seeds):
    game = load_game("faulty")
    return game.play(game.compiled(game.built_in_trees()["usual"]), game.scenarios(seeds))["score"].tolist()


def left_behind(folder):
    pids = [int(each.stem) for each in folder.glob("*.pid")]
    assert pids
    found = [each for each in psutil.process_iter() if each.pid in pids]
    for _ in range(100):  # An orphan may stay a zombie, which never counts as gone.
        found = [each for each in psutil.wait_procs(found, 0.1)[1] if each.status() != psutil.STATUS_ZOMBIE]
        if not found:
            break
    return found


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("crash", r"killed by signal 11 .* It last printed: last words$"),
        ("exit", r"ended with exit status 3\. It last printed: last words$"),
        ("hang", r"did not answer within 3 s, and was stopped\. It last printed: last words$"),
        ("flood", r"printed more than 1 MB over one game\. It last printed: last words \| .*spam"),
        ("noise", r"printed more than 1 MB over one game\. It last printed: .*spam"),
        ("chatter", r"printed other text .* last words \| Loading level 3$"),
        ("refuse", r"reported an error.*no such level"),
        ("debug", r'printed other text .* last words \| {"debug": 1}$'),
        (
            "trace",
            r"exit status 1\. It last printed: last words \| Error: no ship \| at F0\(\) \| at F1\(\)$",
        ),
        ("nan", r"its answer is wrong: scores\.0: should be a finite number"),
        ("stray", r"should be the outcome for the seed 13"),
    ],
)
def test_a_fault_fails_that_call_and_leaves_no_process(operator, tmp_path, monkeypatch, fault, cause):
    monkeypatch.setattr(process, "MOST_BYTES", 2**20)
    monkeypatch.setenv("BT_STUDIO_HOME", "kept from the program")
    operator(faulty={"command": [*FAULTY, fault, str(tmp_path)], "seconds": 3 if fault == "hang" else 60})
    with pytest.raises(GameError, match=f"^the game 'faulty' failed: .*{cause}") as raised:
        scores([1, 13])
    assert len(str(raised.value)) < 1_500
    assert left_behind(tmp_path) == []
    assert scores([1, 2]) == [5, 5]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (
            "banner",
            "printed other text than the protocol's, which belongs on standard error. It last printed: En",
        ),
        ("newer", "it speaks version 2 of the protocol"),
        ("taken", "the leaf 'wait' has a name that the studio keeps"),
        ("tree", "the tree usual, line 1, column 1: unknown node 'fly'"),
    ],
)
def test_a_wrong_first_line_is_named_and_spoils_no_other_game(operator, tmp_path, fault, cause):
    operator(faulty=[*FAULTY, fault, str(tmp_path)])
    assert cause in broken_games()["faulty"]
    assert "pacman" in game_names()
    assert left_behind(tmp_path) == []


def test_a_hung_program_ends_when_the_studio_is_killed(operator, tmp_path):
    script = (
        "from simulation.programs.named import Command; from simulation.programs.process import Process;"
        "p = Process(Command(command=('sh', '-c', 'touch $$.pid; echo here; sleep 600'), folder=%r));"
        "p.start(); p.line(); import os; os.kill(os.getpid(), 9)"
    )
    subprocess.run([sys.executable, "-c", script % str(tmp_path)], cwd=Path(__file__).parents[2], timeout=120)
    assert left_behind(tmp_path) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[cave]\ncommand = "./missing"', "the game 'cave' cannot be loaded: it cannot be started"),
        ('\ufeff[cave]\r\ncommand = "false {port}"\r\n', "ended with exit status 1 before it connected"),
        ('[cave]\ncommand = "sleep 9{port}"\nseconds = 0.1', "did not connect within 0.1 s"),
        ('[cave]\ncomand = "x"', "programs.toml, [cave], comand: unknown name 'comand'; did you mean"),
        ('[cave]\ncommand = "\'x"', "No closing quotation"),
        ('[cave]\ncommand = " "', "command: should name the program to run"),
        ('cave = "./cave"', "should be a heading"),
        ('["../Cave"]\ncommand = "x"', "should be up to 40 small letters"),
        ("[cave", "programs.toml cannot be used"),
    ],
)
def test_a_slip_in_the_operators_file_is_named(operator, text, cause):
    operator(text)
    (found,) = broken_games().values()
    assert cause in found


@pytest.mark.django_db
def test_a_run_fails_with_the_programs_last_words_and_stores_no_command(operator, tmp_path):
    command = " ".join([*FAULTY, "always", str(tmp_path)])
    with pytest.raises(CommandError, match="It last printed: out of order"):
        call_command("evolve", "--game", "faulty", "--program", command, "--threads", "1")
    run = Run.objects.get()
    assert (run.status, run.game) == (Status.FAILED, "faulty")
    assert "faulty.py" not in str(run.state.spec)
    assert left_behind(tmp_path) == []
    for game in (["--game", "pacman"], []):
        with pytest.raises(CommandError, match="a name of your own"):
            call_command("convert", "hand", "--to", "text", *game, "--program", command)


def test_the_api_names_no_program(operator, tmp_path, django_user_model):
    client, command = APIClient(), f"touch {tmp_path}/ran"
    client.force_authenticate(django_user_model.objects.create_superuser("ada"))
    for asked in ({"game": command}, {"game": "cave", "program": command}):
        assert (
            client.post("/api/convert/", {"text": "a", "to": "text", **asked}, format="json").status_code
            == 400
        )
    assert not (tmp_path / "ran").exists()
