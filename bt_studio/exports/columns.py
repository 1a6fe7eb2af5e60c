"""Rows as JSON objects, and back."""

import base64
import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any, cast

from django.core.exceptions import ValidationError
from django.db import models

from bt_studio.exports.contents import Table, label
from bt_studio.runs.models import Run, RunState
from simulation.errors import InputError, quoted
from simulation.schema import Json

Column = models.Field[Any, Any]

_RENAMED = {("arena.arena", "advanced_at"): "waiting_since"}
_STATE = [column.name for column in RunState._meta.concrete_fields if not column.primary_key]
"""A file has these in the run's row, so that a run is checked whole and cannot come without them."""
_ROWS_FETCHED = 16


def stored(rows: models.QuerySet[Any]) -> Iterator[tuple[Table, Json]]:
    if rows.model is Run:
        rows = rows.annotate(**{name: models.F(f"state__{name}") for name in _STATE})
    for values in rows.order_by("pk").values().iterator(_ROWS_FETCHED):
        yield rows.model, values


def insert(row: models.Model) -> None:
    row.save_base(raw=True, force_insert=True)  # Raw, or its dates would become today's.
    if isinstance(row, Run):
        row.state.run = row
        insert(row.state)


def plain(value: object) -> str:
    """For values that JSON has no type for."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime) else str(value)


def row_from(table: Table, values: dict[str, Json]) -> models.Model:
    """An unsaved row. A column that is newer than the file gets its default."""
    columns = {column.attname: column for column in table._meta.concrete_fields}
    values = {_RENAMED.get((label(table), name), name): value for name, value in values.items()}
    state = {name: values.pop(name, None) for name in _STATE if table is Run}
    for name in values.keys() - columns.keys():
        raise InputError(f"the column {quoted(name)} is unknown here; upgrade BT Studio")
    row = table(**{name: _value(columns[name], value) for name, value in values.items()})
    for name, column in columns.items():
        if getattr(row, name) is None and not column.null:
            raise InputError("is missing", field=name)
    if isinstance(row, Run):
        row.state = cast(RunState, row_from(RunState, state | {"run_id": row.pk}))
    return row


def check_columns(row: models.Model) -> None:
    """Hold a stranger's row to its columns' lengths, ranges and choices, and to what any database stores."""
    for column in row._meta.concrete_fields:
        value = getattr(row, column.attname)
        if value is None or value == "" or isinstance(value, bytes | memoryview):
            continue
        if column.choices and value not in dict(column.flatchoices):
            raise InputError(f"{quoted(value)} is not one of its choices", field=column.name)
        try:
            column.run_validators(value)
            text = json.dumps(value, allow_nan=False, ensure_ascii=False, default=plain).encode()
        except ValidationError as error:
            raise InputError(error.messages[0], field=column.name) from None
        except ValueError:
            raise InputError("holds a number that is not finite, or broken text", field=column.name) from None
        if b"\\u0000" in text.replace(b"\\\\", b""):
            raise InputError("holds a null character", field=column.name)


def _value(column: Column, value: Json) -> object:
    if value is None or isinstance(column, models.JSONField):
        return value
    try:
        if isinstance(column, models.BinaryField):
            return base64.b64decode(value, validate=True)
        if isinstance(value, list | dict):
            raise TypeError
        read = column.to_python(value)
        if isinstance(read, datetime) and not (
            read.tzinfo and datetime.min.year < read.year < datetime.max.year
        ):
            raise ValueError
    except (ValidationError, TypeError, ValueError, OverflowError):
        raise InputError(f"{quoted(value)} is not a value that it can hold", field=column.name) from None
    return read
