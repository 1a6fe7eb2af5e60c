"""Tying a child process's life to its parent's."""

import os
import subprocess
import sys
import threading
from collections.abc import Sequence

import psutil

_NICENESS = 10


def start_child(*arguments: str, pass_fds: Sequence[int] = ()) -> subprocess.Popen[bytes]:
    """Run a module of ours. In a process group of its own it gets no Ctrl-C from the terminal."""
    command = (sys.executable, "-P", "-m", *arguments)  # -P keeps the current folder from shadowing modules.
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        pass_fds=pass_fds,
    )


def serve_parent() -> None:
    """In such a child: give way to the parent's pages, and die with it."""
    process = psutil.Process()
    if sys.platform == "win32":
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        process.nice(process.nice() + _NICENESS)
    die_with_parent()


def die_with_parent() -> None:
    """In such a child, even if the parent is killed outright."""
    # On Windows, loading a library waits for any read of the standard input, so the pipe moves elsewhere.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def watch() -> None:
        os.read(pipe, 1)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
