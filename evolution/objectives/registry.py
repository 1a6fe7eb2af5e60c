"""The objectives that a run can have."""

from typing import Any

from evolution.objective import Objective
from evolution.objectives.agreement import Agreement
from evolution.objectives.likeness import Likeness
from evolution.objectives.personality import Personality
from evolution.objectives.score import Score
from evolution.objectives.self_play import SelfPlay
from evolution.objectives.target import Target
from evolution.objectives.weakness import Weakness

OBJECTIVES: dict[str, type[Objective[Any]]] = {
    "score": Score,
    "likeness": Likeness,
    "agreement": Agreement,
    "target": Target,
    "self_play": SelfPlay,
    "weakness": Weakness,
    "personality": Personality,
}
