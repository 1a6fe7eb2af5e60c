"""Tying a child process's life to its parent's."""

import os
import subprocess
import sys
import threading
from collections.abc import Sequence

_NICENESS = 10


def start_child(*arguments: str, pass_fds: Sequence[int] = ()) -> subprocess.Popen[bytes]:
    """Run a module of ours. In a process group of its own it gets no Ctrl-C from the terminal."""
    command = (sys.executable, "-P", "-m", *arguments)  # -P keeps the current folder from shadowing modules.
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, process_group=0, pass_fds=pass_fds
    )


def serve_parent() -> None:
    """In such a child: give way to the parent's pages, and die with it."""
    os.nice(_NICENESS)
    die_with_parent()


def die_with_parent() -> None:
    """In such a child, even if the parent is killed outright."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
