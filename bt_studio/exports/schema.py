"""What the API's schema says of every endpoint."""

from typing import Any

from simulation.schema import Json

_FAULT = {"type": "object", "description": "`detail`, or lists of messages under the names of fields."}
_REFUSED = {
    "description": "Refused, with nothing changed.",
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Fault"}}},
}


def add_shared_responses(result: Json, **_: Any) -> Json:
    result["components"]["schemas"]["Fault"] = _FAULT
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = _REFUSED
            if any(each["name"] == "format" for each in operation.get("parameters", ())):
                operation["responses"]["200"]["content"]["text/csv"] = {"schema": {"type": "string"}}
    return result
