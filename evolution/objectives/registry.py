"""The objectives that a run can have."""

from typing import Any

from evolution.objective import Objective
from evolution.objectives.agreement import Agreement
from evolution.objectives.likeness import Likeness
from evolution.objectives.score import Score

OBJECTIVES: dict[str, type[Objective[Any]]] = {"score": Score, "likeness": Likeness, "agreement": Agreement}
