"""The settings that a grid can have, and their values as a person types them."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from evolution.methods import METHODS
from evolution.stopping.settings import StopSettings
from simulation.files.numerals import is_number, read_number, ungrouped
from simulation.game import Game
from simulation.schema import Schema


def settings_offered(game: type[Game]) -> dict[str, dict[str, FieldInfo]]:
    """By group and name."""
    groups: dict[str, Sequence[type[Schema]]] = {
        "Search": [method.Settings for method in METHODS.values()],
        "Game": [game.Settings],
        "Stopping": [StopSettings],
    }
    return {
        group: {name: field for schema in schemas for name, field in schema.model_fields.items()}
        for group, schemas in groups.items()
    }


def read_values(game: type[Game], setting: str, text: str) -> list[str]:
    """Spaces, semicolons and commas separate them, but the comma of 1,500 does not."""
    fields = [group[setting] for group in settings_offered(game).values() if setting in group]
    words = (word.strip(",") for word in re.split(r"[;\s]+", text))
    return [value for word in words for value in _values_in(word, fields) if value]


def _values_in(word: str, fields: Sequence[FieldInfo]) -> list[str]:
    """What the setting can be tells the list 50,100 from the number 50,100."""
    pieces = word.split(",")
    if len(pieces) == 1 or not is_number(word):
        return pieces
    number = [str(read_number(word)).removesuffix(".0")]
    readings = (pieces, number) if ungrouped(word) == word else (number, pieces)
    return next((each for each in readings if _fit(each, fields)), readings[0])


def _fit(values: Sequence[str], fields: Sequence[FieldInfo]) -> bool:
    try:
        for field in fields:
            kind: Any = Annotated[field.annotation, *field.metadata, None]
            TypeAdapter(list[kind]).validate_python(values)
    except ValidationError:
        return False
    return not any(re.match(r"0\d", value) for value in values)
