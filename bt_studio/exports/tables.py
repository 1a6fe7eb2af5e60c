"""The API's lists as CSV that spreadsheets read as data. frontend/src/exports/csv.ts has the same rules."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.utils.encoders import JSONEncoder

from bt_studio.core.transfers import disposition
from simulation.schema import Json

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")


def to_csv(rows: Iterable[Mapping[str, Json]]) -> bytes:
    """Nested objects become columns such as `held_out.best.mean`."""
    flat = [dict(_cells(row)) for row in rows]
    names = list(dict.fromkeys(name for row in flat for name in row))
    # An object's parts stay together, even those that only a later row has.
    fields = [name.partition(".")[0] for name in names]
    names.sort(key=lambda name: fields.index(name.partition(".")[0]))
    # An object that is null in some rows has columns for its parts alone.
    objects = {name.rpartition(".")[0] for name in names}
    names = [name for name in names if name not in objects or any(row.get(name) is not None for row in flat)]
    text = io.StringIO()
    # Text is always quoted, since some spreadsheets also split at semicolons and tabs.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_cell, names))
    writer.writerows([row.get(name) for name in names] for row in flat)
    return text.getvalue().encode("utf-8-sig", "replace")  # Without the mark, Excel reads a local code page.


def _cells(row: Mapping[str, Json], prefix: str = "") -> Iterator[tuple[str, Json]]:
    for name, value in row.items():
        if isinstance(value, Mapping):
            yield from _cells(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", _cell(value)


def _cell(value: Json) -> Json:
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, list | tuple):
        return json.dumps(value, cls=JSONEncoder, ensure_ascii=False)
    return f"'{value}" if _FORMULA.match(str(value)) else str(value)


class CsvRenderer(BaseRenderer):
    media_type = "text/csv"
    format = "csv"

    def render(self, data: Any, accepted_media_type: Any = None, renderer_context: Any = None) -> bytes:
        response = renderer_context["response"]
        rows: Json = data.get("results") if isinstance(data, dict) else data
        if response.status_code < 400 and not isinstance(rows, list):
            response.status_code, data = 400, {"format": ["only lists come as CSV"]}
        if response.status_code >= 400:
            response["Content-Type"] = JSONRenderer.media_type
            return bytes(JSONRenderer().render(data))
        name = renderer_context["request"].path.removeprefix("/api/").replace("/", " ")
        response["Content-Disposition"] = disposition(name, self.format)
        return to_csv(rows)


class Negotiation(DefaultContentNegotiation):
    """Gives CSV for `?format=csv`. Listed as a renderer, it would be in every endpoint's schema."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        if request.method == "GET" and request.query_params.get("format") == CsvRenderer.format:
            return CsvRenderer(), CsvRenderer.media_type
        return super().select_renderer(request, renderers, format_suffix)
