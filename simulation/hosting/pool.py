"""Running an installed game's code in processes of its own, so that whatever it does, the studio goes on.

Each call borrows an idle host of that game, or starts one. So an Evaluator's threads become processes.
"""

import atexit
import os
import signal
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from simulation.errors import GameError
from simulation.hosting import wire

Value = TypeVar("Value")

PATIENCE_SECONDS = 120
"""How long a host may take over one game, or over loading or compiling."""
PICKLED: dict[str, str] = {}
"""The games that a host cannot import, by name."""
_PULSE_SECONDS = 0.5
_STILL_HERE = b"\n"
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
        self.deadline, self.was_late = 0.0, False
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
        with suppress(OSError), self._watched():
            self.process.stdin.write(wire.encoded(request))
            self.process.stdin.flush()
            while (line := self.process.stdout.readline()) == _STILL_HERE:
                self.deadline = time.monotonic() + PATIENCE_SECONDS
        if line.endswith(b"\n"):
            fault, answer = wire.decoded(line)
            return fault, answer
        if self.was_late:
            self.process.wait()
            return (
                f"it was stopped after {PATIENCE_SECONDS} s without an answer; it may be in an endless loop",
                None,
            )
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(5)
        self.process.kill()
        return _exit_cause(self.process.wait()), None

    @contextmanager
    def _watched(self) -> Iterator[None]:
        self.deadline = time.monotonic() + PATIENCE_SECONDS
        with _lock:
            _start_watch(os.getpid())
            _busy.add(self)
        try:
            yield
        finally:
            with _lock:
                _busy.discard(self)

    def end(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:
            pass


_lock = threading.Lock()
_idle: list[_Host] = []
_busy: set[_Host] = set()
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
            fault, answer = host.ask(f"{work.__module__}:{work.__name__}", game, pickled, *arguments)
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


@cache
def _start_watch(process: int) -> None:
    """Once for each process, since a fork has none of its parent's threads."""
    threading.Thread(target=_end_late_hosts, name="hosts' deadlines", daemon=True).start()


def _end_late_hosts() -> None:
    while True:
        before = time.monotonic()
        time.sleep(_PULSE_SECONDS)
        now = time.monotonic()
        with _lock:
            for host in _busy:
                if now - before > 20 * _PULSE_SECONDS:  # This process was suspended, and heard nothing.
                    host.deadline = now + PATIENCE_SECONDS
                elif now > host.deadline + _PULSE_SECONDS:
                    host.was_late = True
                    host.process.kill()


class Pulse:
    """In a host: the pipe to its parent, and when that last heard from it."""

    pipe: BinaryIO | None = None
    sent = 0.0


def renew_patience() -> None:
    """In a host, before each piece of work that may take all of PATIENCE_SECONDS."""
    if Pulse.pipe and (now := time.monotonic()) > Pulse.sent + _PULSE_SECONDS:
        Pulse.sent = now
        Pulse.pipe.write(_STILL_HERE)
        Pulse.pipe.flush()


def _exit_cause(code: int) -> str:
    if code < 0:
        return f"its process was killed by signal {-code} ({signal.strsignal(-code)})"
    return f"its process ended with exit status {code}"
