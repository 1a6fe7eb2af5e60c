"""The process that `hosting` starts. It answers calls until its parent closes the pipe."""

import os
import pickle
import signal
import sys
from contextlib import suppress

from simulation import hosting


def serve() -> None:
    # The pipes are moved aside, so that a game can print.
    calls, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    while True:
        hosting.PATIENCE_SECONDS, work, *arguments = pickle.load(calls)
        hosting.renew_patience()
        try:
            answer = None, work(*arguments)
        except BaseException as error:
            answer = hosting.described(error), None
        signal.alarm(0)
        answers.write(pickle.dumps(answer))
        answers.flush()


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        serve()
