"""A study's results for a terminal."""

from collections.abc import Iterator

from rich import box, table
from rich.console import Console
from rich.text import Text

from evolution.studies.report import Report, TableBlock

_WIDTH = 120


def report_text(report: Report) -> str:
    console = Console(width=_WIDTH, color_system=None, markup=False, emoji=False)
    with console.capture() as captured:
        console.print(
            *(part for each in report.figures if isinstance(each, TableBlock) for part in _parts(each))
        )
    return "\n".join(line.rstrip() for line in captured.get().splitlines())


def _parts(shown: TableBlock) -> Iterator[Text | table.Table]:
    drawn = table.Table(*shown.head, box=box.SIMPLE_HEAD, pad_edge=False)
    for row in shown.rows:
        drawn.add_row(*(f"{each.text}\n{each.aside}".strip() for each in row))
    yield Text(f"{shown.title}. {shown.note}")
    yield drawn
