"""Telling a game's author what their code raised, and where."""

import os
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from simulation.errors import GameError, InputError
from simulation.game import Game

_LONGEST_CAUSE = 600
_NUMBA_PADDING = re.compile(r"Failed in nopython mode pipeline \(step: [^)]*\)|\x1b\[\d*m")
_PICKLED_FILE = "<dynamic-code>"
"""What cloudpickle calls the script or the cell that a game came from."""
_CARRIERS = ("simulation", "bt_studio", "importlib", "numba", "gymnasium")
"""The packages through which a game's code is called."""


@contextmanager
def blamed(game: Game) -> Iterator[None]:
    """Name another package's game in whatever it raises. A fault in one of ours keeps its traceback."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if isinstance(error, InputError) or type(game).__module__.startswith("simulation."):
            raise
        raise GameError(f"the game '{game.name}' failed: {described(error)}") from error


def described(error: BaseException) -> str:
    """An exception in a line, with the place in the game's own code that raised it."""
    words = " ".join(_NUMBA_PADDING.sub("", str(error)).split())[:_LONGEST_CAUSE]
    if isinstance(error, InputError):
        return words
    cause = f"{type(error).__name__}: {words}".removesuffix(": ")
    carriers = [sys.modules[name].__path__[0] + os.sep for name in _CARRIERS if name in sys.modules]
    frames = [
        each
        for each in traceback.extract_tb(error.__traceback__)
        if each.filename == _PICKLED_FILE or not each.filename.startswith(("<", *carriers))
    ]
    if not frames:
        return cause
    last = [each for each in frames if each.filename == frames[0].filename][-1]
    within = "" if last.name == "<module>" else f"in {last.name}, "
    return f"{cause} ({within}{line_in(last.filename, last.lineno)})"


def line_in(file: str, line: int | None) -> str:
    return f"line {line}" if file == _PICKLED_FILE else f"{Path(file).name} line {line}"
