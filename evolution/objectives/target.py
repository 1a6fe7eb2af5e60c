"""Playing just so well: a given win rate or score against fixed opponents, or a ladder of several."""

from collections.abc import Mapping, Sequence
from typing import Literal, Self

import numpy as np
from pydantic import Field, model_validator

from evolution.fixtures import Fixtures
from evolution.objective import Task
from evolution.objectives.difficulty.course import DifficultyCourse
from evolution.objectives.difficulty.records import Calibration, Ladder
from evolution.objectives.score import ScopeSettings
from evolution.objectives.stages import InStages, Values
from evolution.rivals import SELF, Rival
from simulation.errors import InputError
from simulation.game import Outcomes
from simulation.schema import Json

MAX_LEVELS = 10
_LARGEST_SCORE = 10**12
TARGET_SETTINGS = ("target_win_rate", "target_score", "ladder", "easiest_target")


class Targeting(Task):
    objective: Literal["target"] = "target"


class TargetSettings(ScopeSettings):
    target_win_rate: float | None = Field(
        default=None,
        ge=0,
        le=1,
        title="Target win rate",
        description="The share of games to win, such as 0.4. In a ladder, the hardest level’s.",
    )
    target_score: float | None = Field(
        default=None,
        gt=-_LARGEST_SCORE,
        lt=_LARGEST_SCORE,
        title="Target score",
        description="The mean score to reach. In a ladder, the hardest level’s.",
    )
    ladder: int | None = Field(
        default=None,
        ge=2,
        le=MAX_LEVELS,
        title="Ladder levels",
        description="Make this many bots, in even steps. With no target, five win 10%, 30% and so on to 90%.",
    )
    easiest_target: float | None = Field(
        default=None,
        gt=-_LARGEST_SCORE,
        lt=_LARGEST_SCORE,
        title="Easiest level’s target",
        description="A win rate or a score. A ladder of scores needs it.",
    )

    @model_validator(mode="after")
    def _check_targets(self) -> Self:
        by_score, easiest = self.target_score is not None, self.easiest_target
        if by_score and self.target_win_rate is not None:
            raise InputError("give a target win rate or a target score, not both", field="target_score")
        if easiest is not None and not self.ladder:
            raise InputError("applies only to a ladder; say how many levels it has", field="easiest_target")
        if self.ladder and by_score and easiest is None:
            raise InputError("is needed for a ladder of scores", field="easiest_target")
        if not by_score and easiest is not None and easiest < 0:
            raise InputError(f"should be a win rate from 0 to 1, not {easiest:g}", field="easiest_target")
        if not (by_score or self.ladder or self.target_win_rate is not None):
            raise InputError("is missing", field="target_win_rate")
        if self.ladder and (targets := self.targets())[0] >= targets[-1]:
            raise InputError(f"should be below the hardest level’s, {targets[-1]:g}", field="easiest_target")
        return self

    def targets(self) -> list[float]:
        """The easiest first."""
        levels = self.ladder or 1
        given = (self.target_score, self.target_win_rate, 1 - 0.5 / levels)
        top = next(each for each in given if each is not None)
        easiest = top / (2 * levels - 1) if self.easiest_target is None else self.easiest_target
        return [round(each, 6) for each in np.linspace(easiest, top, levels).tolist()]


class Target(InStages[Targeting]):
    Task = Targeting
    Settings = TargetSettings
    Report = Ladder
    purpose = "aiming at a win rate or a score"
    settings: TargetSettings

    def __init__(self, fixtures: Fixtures, task: Targeting, settings: Mapping[str, Json]) -> None:
        super().__init__(fixtures, task, settings)
        self._by_wins = self.settings.target_score is None
        if self._by_wins and not self.game.has_winner:
            field = "ladder" if self.settings.target_win_rate is None else "target_win_rate"
            raise InputError(f"{self.game.title} has no winner; give a target_score", field=field)

    @classmethod
    def asked_for(cls, rivals: Sequence[Rival], settings: Mapping[str, Json]) -> Targeting | None:
        if not any(name in settings for name in TARGET_SETTINGS):
            return None
        if SELF in rivals:
            raise InputError(
                "a target needs a fixed opponent to be measured against, and not self", field="opponent"
            )
        return Targeting()

    def merits(self, games: Outcomes) -> Values:
        return (games["win"] > 0).astype(float) if self._by_wins else games["score"]

    def course(self, state: Json, games: int, *, keeps_structure: bool) -> DifficultyCourse:
        targets = self.settings.targets()
        start = {"aim": targets[-1]}
        return DifficultyCourse(
            self, Calibration.checked(state or start), games, targets, by_wins=self._by_wins
        )
