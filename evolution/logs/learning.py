"""From a log's file to a tree and its report."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from evolution.logs.fitting import fit_rules
from evolution.logs.judging import Judge
from evolution.logs.reading import Choices, read_log
from evolution.logs.report import LogReport, ShownRows
from evolution.logs.writing import write_tree
from simulation.errors import InputError, reading
from simulation.trees import Tree, parse_text, to_text

_READING_SHARE, _FITTING_SHARE = 0.25, 0.7

OnProgress = Callable[[float, str], None]
"""It is given the share of the work that is done, and what is being done."""


class Learnt(NamedTuple):
    tree: Tree
    report: LogReport
    rows: ShownRows


def learn(file: IO[bytes], choices: Choices, on_progress: OnProgress = lambda done, doing: None) -> Learnt:
    log = read_log(file, choices, lambda done: on_progress(_READING_SHARE * done, "Reading the rows"))
    training, held_out = log.episodes.split(np.arange(len(log.lines)))
    rules = fit_rules(
        log,
        training,
        choices,
        lambda done: on_progress(_READING_SHARE + _FITTING_SHARE * done, "Finding rules"),
    )
    on_progress(_READING_SHARE + _FITTING_SHARE, "Testing on the held-out rows")
    written = write_tree(rules, log)
    written = written._replace(tree=parse_text(to_text(written.tree)))  # What is measured is what is saved.
    judge = Judge(log, training, held_out, written)
    return Learnt(written.tree, judge.report(len(rules)), judge.shown_rows())


@contextmanager
def opened(path: str | Path | bytes) -> Iterator[IO[bytes]]:
    """A file, or its contents. Faults inside name the file."""
    if isinstance(path, bytes):
        yield io.BytesIO(path)
        return
    with reading(str(path)):
        try:
            file = Path(path).open("rb")  # noqa: SIM115  (An OSError from the caller's block is not the file's.)
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}") from None
        with file:
            if not file.seekable():
                raise InputError("is a pipe, and a log is read twice; save it to a file")
            yield file
