"""Running an installed game's code in processes of its own, so that whatever it does, the studio goes on.

Each call borrows an idle host of that game, or starts one. So an Evaluator's threads become processes.
"""

import atexit
import os
import signal
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from simulation.errors import GameError
from simulation.hosting import wire

Value = TypeVar("Value")

PATIENCE_SECONDS = 120
"""How long a host may take over one game, or over loading or compiling."""
PICKLED: dict[str, str] = {}
"""The games that a host cannot import, by name."""
_ENVIRONMENT = {
    "NUMBA_BOUNDSCHECK": "1",  # A wrong index is then an error with a name, and not a wrong result.
    "PYTHONHASHSEED": "0",  # Every host goes through a set in the same order.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


_MOST_BUSY = available_cores() + 1  # One more, so that a replay need not wait for a batch.
_MOST_IDLE = 2 * _MOST_BUSY


class _Host:
    def __init__(self) -> None:
        self.game: str | None = None
        """Once it has played a game it plays no other, so that none suffers for another's faults."""
        self.path = list(sys.path)
        path = os.pathsep.join(each or str(Path.cwd()) for each in self.path)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "simulation.games.host"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT | {"PYTHONPATH": path},
            process_group=0,  # Ctrl-C is for the parent.
        )

    def ask(self, *request: object) -> tuple[str | None, Any]:
        """What went wrong, if anything, and the answer."""
        assert self.process.stdin
        assert self.process.stdout
        line = b""
        with suppress(BrokenPipeError):
            self.process.stdin.write(wire.encoded(request))
            self.process.stdin.flush()
            line = self.process.stdout.readline()
        if line.endswith(b"\n"):
            fault, answer = wire.decoded(line)
            return fault, answer
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(5)
        self.process.kill()
        return _exit_cause(self.process.wait()), None

    def end(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:
            pass


_lock = threading.Lock()
_idle: list[_Host] = []
_places: dict[str, threading.Semaphore] = defaultdict(lambda: threading.Semaphore(_MOST_BUSY))


def hosted(
    game: str, work: Callable[..., Value], *arguments: object, failing: str = "failed", plays: bool = True
) -> Value:
    """`work(game, *arguments)`, called in a host. Raises GameError if that raises, dies or hangs."""
    with _lock:
        places = _places[game]
    with places:
        host = _borrow(game) or _borrow(None) or _Host()
        pickled = PICKLED.get(game) if host.game is None else None
        host.game = game if plays else host.game
        try:
            fault, answer = host.ask(
                PATIENCE_SECONDS, f"{work.__module__}:{work.__name__}", game, pickled, *arguments
            )
        except BaseException:
            host.end()
            raise
        if fault and pickled:
            host.end()  # It may not have the game, which is sent only once.
        _give_back(host)
    if fault is not None:
        raise GameError(f"the game '{game}' {failing}: {fault}")
    value: Value = answer
    return value


def _borrow(game: str | None) -> _Host | None:
    """The last one used, which may be in the middle of the game that is wanted."""
    with _lock:
        while host := next((each for each in reversed(_idle) if each.game == game), None):
            _idle.remove(host)
            if host.process.poll() is None and host.path == sys.path:
                return host
            host.end()
    return None


def _give_back(host: _Host) -> None:
    with _lock:
        _idle.append(host)
        if len(_idle) > _MOST_IDLE:
            _idle.pop(0).end()


@atexit.register
def end_hosts() -> None:
    with _lock:
        while _idle:
            _idle.pop().end()


def renew_patience() -> None:
    """In a host. Nothing handles the alarm, so it ends even a loop in compiled code."""
    signal.alarm(PATIENCE_SECONDS)


def _exit_cause(code: int) -> str:
    if code == -signal.SIGALRM:
        return f"it was stopped after {PATIENCE_SECONDS} s without an answer; it may be in an endless loop"
    if code < 0:
        return f"its process was killed by signal {-code} ({signal.strsignal(-code)})"
    return f"its process ended with exit status {code}"
