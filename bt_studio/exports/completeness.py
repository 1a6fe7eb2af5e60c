"""What only an archive's rows together show: that each thing came with exactly its own parts."""

from collections.abc import Callable, Iterable
from itertools import product, zip_longest
from typing import Any, NamedTuple

from django.db import models

from bt_studio.exports.contents import Table, archive_tables, archived_rows
from bt_studio.logs.models import Log
from bt_studio.recordings.models import Recording
from bt_studio.runs.models import Run
from bt_studio.studies.models import Study
from bt_studio.trees.models import NamedTree
from simulation.errors import InputError, quoted
from simulation.games import game_class

Places = Iterable[tuple[int, ...]]

_ROWS_FETCHED = 16


class _Parts(NamedTuple):
    name: str
    columns: tuple[str, ...]
    """Those that tell one part from another."""
    expected: Callable[[Any], Places]


def _numbered(count: int) -> Places:
    return zip(range(1, count + 1))


def _trials(study: Study) -> Places:
    design = study.read_design()
    return product(range(len(design.cells)), range(1, design.trials + 1))


_PARTS: dict[Table, _Parts] = {
    Run: _Parts("generations", ("number",), lambda run: _numbered(run.generations_done)),
    NamedTree: _Parts("versions", ("number",), lambda tree: _numbered(tree.versions.count() or 1)),
    Recording: _Parts("timelines", ("player",), lambda each: _numbered(len(game_class(each.game).sides))),
    Study: _Parts("trials", ("cell", "number"), _trials),
}


def check_complete(root: models.Model) -> None:
    """Of what has just been stored, so that its transaction can be undone."""
    for table in filter(_PARTS.__contains__, archive_tables(type(root))):
        name, columns, expected = _PARTS[table]
        for row in archived_rows(table, root).iterator(_ROWS_FETCHED):
            stored = getattr(row, name).order_by(*columns).values_list(*columns)
            if any(ours != theirs for ours, theirs in zip_longest(expected(row), stored)):
                what = f"{table._meta.verbose_name} {quoted(row.name)}"
                raise InputError(f"{what}: its {name} are missing or misnumbered")
    for log in (
        archived_rows(Log, root).filter(parts_of_file=None) if Log in archive_tables(type(root)) else ()
    ):
        raise InputError(f"log {quoted(log.name)}: its file is missing")
