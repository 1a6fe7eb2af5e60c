"""What all objectives that mimic a player share."""

from collections.abc import Mapping
from typing import TypeVar

from evolution.fixtures import Fixtures
from evolution.objective import Objective, Task
from simulation.errors import InputError
from simulation.schema import Json

MAX_SOURCES = 50


class MimicTask(Task):
    pass


MimicTaskType = TypeVar("MimicTaskType", bound=MimicTask)


class Mimicking(Objective[MimicTaskType]):
    purpose = "mimicking"
    idle_settings = ("games", "sides")
    mimics = True
    repeats = True
    perfect = 1

    def __init__(self, fixtures: Fixtures, task: MimicTaskType, settings: Mapping[str, Json]) -> None:
        super().__init__(fixtures, task, settings)
        if len(fixtures.opponents) > 1:
            raise InputError("mimicking plays each gameplay once, so it takes one opponent", field="opponent")
