"""The base of every group of settings and every file format."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator

from simulation.errors import InputError, quoted, unknown

Json = Any
_HEADINGS = (("format",), ("version",))


class Schema(BaseModel):
    """Immutable, checked data whose faults come out as InputErrors that name the field."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @field_validator("*", mode="before")
    @classmethod
    def _no_truth_as_number(cls, value: object, info: ValidationInfo) -> object:
        if isinstance(value, bool) and cls.model_fields[info.field_name or ""].annotation in (int, float):
            raise ValueError(f"should be a number, not {str(value).lower()}")
        return value

    @classmethod
    def checked(cls, data: object, source: str = "") -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise cls._explained(error, source) from None

    @classmethod
    def checked_json(cls, text: str, source: str = "") -> Self:
        try:
            return cls.model_validate_json(text)
        except ValidationError as error:
            raise cls._explained(error, source) from None

    @classmethod
    def _explained(cls, error: ValidationError, source: str) -> InputError:
        faults = error.errors()
        # The wrong kind of file explains all else, and a misspelt field explains a missing one.
        fault = min(
            faults, key=lambda each: (each["loc"] not in _HEADINGS, each["type"] != "extra_forbidden")
        )
        field = ".".join(map(str, fault["loc"]))
        raised = fault.get("ctx", {}).get("error")
        if isinstance(raised, InputError):
            raised.source, raised.field = raised.source or source, raised.field or field
            return raised
        if fault["type"] == "extra_forbidden":
            known = cls.model_fields if len(fault["loc"]) == 1 else ()
            cause = unknown("name", str(fault["loc"][-1]), known)
        elif fault["type"] == "missing":
            cause = "is missing"
        elif fault["type"] == "json_invalid" or raised:
            cause = str(raised)
        elif fault["type"] == "string_pattern_mismatch":
            cause = f"{quoted(fault['input'])} has a character that is not allowed here"
        elif fault["type"] == "model_type":
            cause = f"should be a JSON object, not {quoted(fault['input'])}"
        else:
            cause = f"{fault['msg'].removeprefix('Input ')}, not {quoted(fault['input'])}"
        return InputError(cause, source=source, field=field)
