"""Tables and progress for people. Progress goes to standard error, and only when that is a terminal."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext

from rich.console import Console


def warm_up(game: str) -> None:
    """Get a game's kernels ready, so that no timing includes their compilation."""
    from bt_studio.core import kernels  # It needs Django, and scripts use this module without.

    message = "Loading the game. The first time, compiling it takes up to a minute."
    with Console(stderr=True).status(message) if sys.stderr.isatty() else nullcontext():
        kernels.warm_up(game)


@contextmanager
def progress(unit: str, total: int | Callable[[], int]) -> Iterator[Callable[[int, str], None]]:
    """Gives a function to call with the amount done and a remark. A `total` that changes is a function."""
    if not sys.stderr.isatty():
        yield lambda done, remark: None
        return
    from rich import progress as bars

    columns = (
        *(bars.TextColumn(unit), bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeRemainingColumn()),
        bars.TextColumn("{task.description}", markup=False),
    )
    with bars.Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        expected = total if callable(total) else lambda: total
        task = bar.add_task("", total=expected())
        yield lambda done, remark: bar.update(task, completed=done, total=expected(), description=remark)


def aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for head, *cells in rows:
        yield "  ".join([head.ljust(first), *map(str.rjust, cells, widths)])
