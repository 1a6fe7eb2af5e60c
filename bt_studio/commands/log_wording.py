"""What was learnt from a log, as lines of text."""

from collections.abc import Iterator

from bt_studio.commands.terminal import aligned
from evolution.logs.report import Confusion, Figure, LogReport
from evolution.rounding import percent, score_text

_MOST_LABELS_SHOWN = 12


def log_lines(report: LogReport) -> Iterator[str]:
    yield report.tree
    yield f"Agreement on the held-out rows, of a tree of {report.tree_size} nodes: {_figure(report.result)}"
    yield f"  Always the commonest action, {report.commonest_action}: {_figure(report.commonest)}"
    yield f"  Repeating the last action: {_figure(report.repeating)}"
    yield from (
        report.verdict(),
        *report.notes(),
        *(f"Warning: {each.warning()}" for each in report.give_aways),
        "",
    )
    if len(report.confusion.labels) <= _MOST_LABELS_SHOWN:
        yield from (*_table(report.confusion), "")


def _figure(figure: Figure) -> str:
    error = "" if figure.mean_error is None else f", and off by {score_text(figure.mean_error)} on average"
    return f"{percent(figure.agreement)}%{error}"


def _table(confusion: Confusion) -> Iterator[str]:
    counts = ([f"{count:,}" for count in row] for row in confusion.counts)
    rows = [
        ["Log \\ tree", *confusion.labels],
        *([x, *row] for x, row in zip(confusion.labels, counts, strict=True)),
    ]
    return aligned(rows)
