"""Running an installed game's code in processes of its own, so that whatever it does, the studio goes on.

Each call borrows an idle host of that game, or starts one. So an Evaluator's threads become processes.
Calls and answers are pickled, but only over the pipes between this process and its own children.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from simulation.errors import GameError, InputError
from simulation.evaluation import available_cores

Value = TypeVar("Value")

PATIENCE_SECONDS = 120
"""How long a host may take over one game, or over loading or compiling."""
_LONGEST_CAUSE = 600
_ENVIRONMENT = {
    "NUMBA_BOUNDSCHECK": "1",  # A wrong index is then an error with a name, and not a wrong result.
    "PYTHONHASHSEED": "0",  # Every host goes through a set in the same order.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
_MOST_BUSY = available_cores() + 1  # One more, so that a replay need not wait for a batch.
_MOST_IDLE = 2 * _MOST_BUSY


class _Host:
    def __init__(self, game: str) -> None:
        self.game = game
        path = os.pathsep.join(each or str(Path.cwd()) for each in sys.path)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "simulation.host"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT | {"PYTHONPATH": path},
            process_group=0,  # Ctrl-C is for the parent.
        )

    def ask(self, *request: object) -> tuple[str | None, Any]:
        """What went wrong, if anything, and the answer."""
        assert self.process.stdin
        assert self.process.stdout
        try:
            self.process.stdin.write(pickle.dumps(request))
            self.process.stdin.flush()
            answer: tuple[str | None, Any] = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(5)
            return _last_words(self.process.returncode or 0), None
        return answer

    def end(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:
            pass


_lock = threading.Lock()
_idle: list[_Host] = []
_places: dict[str, threading.Semaphore] = defaultdict(lambda: threading.Semaphore(_MOST_BUSY))


def hosted(game: str, work: Callable[..., Value], *arguments: object, failing: str = "failed") -> Value:
    """`work(game, *arguments)`, called in a host. Raises GameError if that raises, dies or hangs."""
    with _lock:
        places = _places[game]
    with places:
        host = _borrow(game)
        try:
            fault, answer = host.ask(PATIENCE_SECONDS, work, game, *arguments)
            if fault is not None:
                raise GameError(f"the game '{game}' {failing}: {fault}")
        except BaseException:
            host.end()
            raise
        _give_back(host)
    value: Value = answer
    return value


def _borrow(game: str) -> _Host:
    """The last one used, which may be in the middle of the game that is wanted."""
    with _lock:
        while host := next((each for each in reversed(_idle) if each.game == game), None):
            _idle.remove(host)
            if host.process.poll() is None:
                return host
            host.end()
    return _Host(game)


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


def _last_words(code: int) -> str:
    if code == -signal.SIGALRM:
        return f"it was stopped after {PATIENCE_SECONDS} s without an answer; it may be in an endless loop"
    if code < 0:
        return f"its process was killed by signal {-code} ({signal.strsignal(-code)})"
    return f"its process ended with exit status {code}"


def described(error: BaseException) -> str:
    """An exception in a line, with the place in the game's own code that raised it."""
    words = " ".join(str(error).split())[:_LONGEST_CAUSE]
    if isinstance(error, InputError):
        return words
    ours = (str(Path(__file__).parents[1] / each) for each in ("simulation", "evolution"))
    passed = (*ours, "<", *(str(Path(each.__file__ or "").parent) + os.sep for each in _carriers()))
    frames = [
        each for each in traceback.extract_tb(error.__traceback__) if not each.filename.startswith(passed)
    ]
    cause = f"{type(error).__name__}: {words}".removesuffix(": ")
    if not frames:
        return cause
    last = [each for each in frames if each.filename == frames[0].filename][-1]
    within = "" if last.name == "<module>" else f"in {last.name}, "
    return f"{cause} ({within}{Path(last.filename).name} line {last.lineno})"


def _carriers() -> list[Any]:
    """The packages through which a game's code is called."""
    return [sys.modules[name] for name in ("importlib", "numba") if name in sys.modules]
