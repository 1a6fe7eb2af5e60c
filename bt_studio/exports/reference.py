"""The API's schema, arranged for its page."""

import json
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from drf_spectacular.generators import SchemaGenerator

from simulation.schema import Json

_DEEPEST = 3
_JSON = "application/json"
_BLANKS = {"string": "", "integer": 0, "number": 0, "boolean": False, "array": [], "object": {}}


class Entry(NamedTuple):
    """A parameter, or a field of a body."""

    name: str
    type: str
    required: bool
    help: str
    parts: list["Entry"]


class Operation(NamedTuple):
    id: str
    method: str
    path: str
    description: str
    parameters: list[Entry]
    sends: list[Entry]
    example: str
    """A JSON body with the required fields. Empty if it takes no JSON."""
    takes_files: bool
    status: str
    media_types: list[str]
    answers: list[Entry]

    @property
    def summary(self) -> str:
        return self.description.partition(". ")[0].rstrip(".")


@cache
def operations_by_group() -> dict[str, list[Operation]]:
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    reader, groups = _Reader(schema["components"]["schemas"]), defaultdict(list)
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            groups[operation["tags"][0]].append(reader.operation(method, path, operation))
    return dict(sorted(groups.items()))


class _Reader:
    def __init__(self, components: dict[str, Json]) -> None:
        self._components = components

    def operation(self, method: str, path: str, operation: Json) -> Operation:
        bodies = operation.get("requestBody", {}).get("content", {})
        body = self._resolved(next(iter(bodies.values()))["schema"]) if bodies else {}
        status, response = next(iter(operation["responses"].items()))
        answers = response.get("content", {})
        sends = self._fields(body)
        takes_files = any("file" in entry.type for entry in sends if entry.required)
        return Operation(
            id=operation["operationId"],
            method=method.upper(),
            path=path,
            description=" ".join(operation.get("description", "").split()),
            parameters=[self._parameter(each) for each in operation.get("parameters", ())],
            sends=sends,
            example=json.dumps(self._blank(body), indent=2) if bodies and not takes_files else "",
            takes_files=takes_files,
            status=status,
            media_types=list(answers),
            answers=self._fields(answers.get(_JSON, {}).get("schema", {}), in_answer=True),
        )

    def _resolved(self, schema: Json) -> Json:
        if "$ref" in schema:
            return self._components[schema["$ref"].rpartition("/")[2]]
        return self._resolved(schema["allOf"][0]) | schema if "allOf" in schema else schema

    def _parameter(self, parameter: Json) -> Entry:
        schema = parameter.get("schema", {}) | {"description": parameter.get("description", "")}
        return self._entry(parameter["name"], schema, parameter.get("required", False), [])

    def _fields(self, schema: Json, depth: int = 0, *, in_answer: bool = False) -> list[Entry]:
        schema = self._resolved(schema)
        schema = self._resolved(schema.get("items", schema))
        required = () if in_answer else schema.get("required", ())
        fields = schema.get("properties", {}).items() if depth < _DEEPEST else ()
        return [
            self._entry(name, each, name in required, self._fields(each, depth + 1, in_answer=in_answer))
            for name, each in fields
        ]

    def _entry(self, name: str, schema: Json, required: bool, parts: list[Entry]) -> Entry:
        schema = self._resolved(schema)
        # drf-spectacular lists the choices after the help.
        words = schema.get("description", "").partition("* `")[0].strip()
        default = f" Default: {json.dumps(schema['default'])}." if schema.get("default") else ""
        return Entry(name, self._type(schema), required, f"{words}{default}".strip(), parts)

    def _type(self, schema: Json) -> str:
        schema = self._resolved(schema)
        if "enum" in schema:
            return " | ".join(json.dumps(each) for each in schema["enum"])
        kind = {"binary": "file", "date-time": "time"}.get(schema.get("format"), schema.get("type", "any"))
        kind = f"list of {self._type(schema.get('items', {}))}" if kind == "array" else kind
        return f"{kind} or null" if schema.get("nullable") else str(kind)

    def _blank(self, schema: Json) -> Json:
        fields = {name: self._resolved(schema["properties"][name]) for name in schema.get("required", ())}
        return {name: _BLANKS.get(each.get("type")) for name, each in fields.items()}
