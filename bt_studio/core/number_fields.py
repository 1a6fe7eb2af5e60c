"""Form fields that read numbers as people type them, such as 9,000."""

from collections.abc import Callable
from typing import Any

from django import forms

from simulation.errors import InputError
from simulation.files.numerals import read_number, read_whole


class WholeField(forms.IntegerField):
    def to_python(self, value: Any) -> Any:
        return super().to_python(_typed(value, read_whole))


class RealField(forms.FloatField):
    def to_python(self, value: Any) -> Any:
        return super().to_python(_typed(value, read_number))


def _typed(value: Any, read: Callable[[str], float]) -> Any:
    if not isinstance(value, str):
        return value
    try:
        return read(value) if value.strip() else None
    except InputError as error:
        raise forms.ValidationError(error.cause) from None
