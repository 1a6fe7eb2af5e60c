import os
import pty
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

PROGRAM = [sys.executable, "-m", "bt_studio"]


def test_evolve_shows_progress_on_a_terminal_and_ctrl_c_pauses_it(tmp_path):
    screen, terminal = pty.openpty()
    settings = ["--set", "generations=10000", "--set", "games=2", "--set", "population=10"]
    with subprocess.Popen(
        [*PROGRAM, "evolve", "--game", "pacman", "--json", *settings],
        env=os.environ | {"BT_STUDIO_HOME": str(tmp_path), "TERM": "xterm", "COLUMNS": "120"},
        stdout=subprocess.PIPE,
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # Background jobs ignore it.
    ) as process:
        os.close(terminal)
        read_until(screen, b"best ")
        process.send_signal(signal.SIGINT)
        read_until(screen, b"Run 1 is paused")
        assert process.stdout.read() == b""
    os.close(screen)
    assert process.returncode == 130
    with closing(sqlite3.connect(tmp_path / "studio.sqlite3")) as database:
        status, done = database.execute("SELECT status, generations_done FROM runs_run").fetchone()
        assert database.execute("SELECT count(*) FROM runs_generation").fetchone() == (done,)
    assert status == "paused"
    assert done > 0


def test_a_wrong_command_line_gets_one_line():
    result = subprocess.run([*PROGRAM, "evaluate", "hand"], capture_output=True, text=True)
    assert result.returncode == 2
    assert result.stderr == "bt-studio evaluate: the following arguments are required: --game\n"


def read_until(screen, words):
    shown = b""
    while words not in shown:
        part = os.read(screen, 4096)
        assert part, shown
        shown += part
