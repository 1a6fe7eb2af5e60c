"""The process that `hosting` starts. It answers calls until its parent closes the pipe."""

import os
import signal
import sys
from contextlib import suppress
from pkgutil import resolve_name

from simulation import hosting, wire
from simulation.blame import described


def serve() -> None:
    # The pipes are moved aside, so that a game can print.
    calls, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    for line in calls:
        answers.write(_answer(line))
        answers.flush()


def _answer(line: bytes) -> bytes:
    try:
        hosting.PATIENCE_SECONDS, work, *arguments = wire.decoded(line)
        hosting.renew_patience()
        return wire.encoded([None, resolve_name(work)(*arguments)])
    except BaseException as error:
        return wire.encoded([described(error), None])
    finally:
        signal.alarm(0)


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        serve()
