"""The process that `hosting.pool` starts. It answers calls until its parent closes the pipe."""

import os
import signal
import sys
import threading
import time
from contextlib import suppress
from pkgutil import resolve_name

import psutil

from simulation.games.given import receive_game
from simulation.games.plugins import imported_game
from simulation.hosting import pool, wire
from simulation.hosting.blame import described

_loaded: set[str] = set()


def serve() -> None:
    # The pipes are moved aside, so that a game can print.
    calls, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent.
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    pool.Pulse.pipe = answers
    for line in calls:
        answers.write(_answer(line))
        answers.flush()


def _answer(line: bytes) -> bytes:
    try:
        work, game, pickled, *arguments = wire.decoded(line)
        pool.renew_patience()
        _load(game, pickled)
        return wire.encoded([None, resolve_name(work)(game, *arguments)])
    except BaseException as error:
        return wire.encoded([described(error), None])


def _end_with(parent: int) -> None:
    """The parent holds the deadlines, so without it a game in an endless loop would never be stopped."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)  # On Windows, an orphan keeps its parent's number.
        while os.getppid() == parent and process.is_running():
            time.sleep(1)
    os._exit(1)


def _load(game: str, pickled: str | None) -> None:
    if game in _loaded:
        return
    if pickled:
        receive_game(game, pickled)
    else:
        imported_game(game)
    _loaded.add(game)


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        serve()
