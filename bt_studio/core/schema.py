"""What the API's schema says of every endpoint."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import get_doc

from simulation.schema import Json

_FAULT = {"type": "object", "description": "`detail`, or lists of messages under the names of fields."}
_REFUSED = {
    "description": "Refused, with nothing changed.",
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Fault"}}},
}
_USUAL_ACTIONS = {
    "create": "Add one.",
    "retrieve": "Get one.",
    "update": "Change one, giving all its fields.",
    "partial_update": "Change one.",
    "destroy": "Delete one.",
}


class OperationSchema(AutoSchema):
    def get_description(self) -> str:  # type: ignore[override]
        """An action without words of its own has its view's, which describe the list."""
        words = super().get_description()
        action = _USUAL_ACTIONS.get(getattr(self.view, "action", ""))
        return f"{action} {words}" if action and words == get_doc(type(self.view)) else words


class OneObjectSchema(OperationSchema):
    """For a view whose `list` gives one object."""

    def _is_list_view(self, serializer: Any = None) -> bool:
        return False


def describe_requests(result: Json, **_: Any) -> Json:
    """Bodies take no unknown field, and the digits in a path are a number, as they are in answers."""
    for name, component in result["components"]["schemas"].items():
        if name.endswith("Request"):
            component["additionalProperties"] = False
    for operations in result["paths"].values():
        for operation in operations.values():
            for parameter in operation.get("parameters", ()):
                if parameter["schema"].get("pattern", "").startswith(r"^\d{"):
                    parameter["schema"] = {"type": "integer"}
    return result


def add_shared_responses(result: Json, **_: Any) -> Json:
    result["components"]["schemas"]["Fault"] = _FAULT
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = _REFUSED
            if any(each["name"] == "format" for each in operation.get("parameters", ())):
                operation["responses"]["200"]["content"]["text/csv"] = {"schema": {"type": "string"}}
    return result
