"""The sizes of run that a game offers."""

from collections.abc import Mapping
from typing import NamedTuple

from simulation.schema import Json


class Preset(NamedTuple):
    """A size of run to offer: settings of the search, the game or the budget."""

    title: str
    help: str
    settings: Mapping[str, Json]
    method: str | None = None
    """Without one, it is for the default method."""


PRESETS = {
    "quick": Preset("Quick try", "See how it works.", {"generations": 20}),
    "standard": Preset("Standard", "A good bot while you watch.", {"minutes": 1}),
    "thorough": Preset("Thorough", "A strong bot.", {"minutes": 5}),
}
"""The first is the default."""
