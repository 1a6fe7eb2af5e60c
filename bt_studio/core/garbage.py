"""Keeping the garbage collector off loaded code, which is most of a process's objects and never garbage."""

import atexit
import gc
from contextlib import suppress

_USUAL_THRESHOLDS = gc.get_threshold()
_OBJECTS_OF_A_START = 1_000_000


def postpone_collecting() -> None:
    """Until `settle`, or until more objects exist than any start makes."""
    gc.set_threshold(_OBJECTS_OF_A_START)
    gc.callbacks.append(_resume)
    atexit.register(gc.freeze)  # Or Python would walk everything, only to end.


def settle() -> None:
    """Leave all that is loaded out of later collections, which would walk it in some request's time."""
    gc.freeze()
    _resume()


def _resume(*_: object) -> None:
    gc.set_threshold(*_USUAL_THRESHOLDS)
    with suppress(ValueError):
        gc.callbacks.remove(_resume)
