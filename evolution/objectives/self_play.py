"""Playing well against anyone: against a league that grows with its own champions and their counter-bots."""

from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np
from pydantic import Field

from evolution.fixtures import Fixtures
from evolution.objective import Task
from evolution.objectives.formula import node_limit
from evolution.objectives.leagues.course import LeagueCourse
from evolution.objectives.leagues.records import League, Member
from evolution.objectives.score import ScopeSettings, constraints_in
from evolution.objectives.stages import InStages, Values
from evolution.objectives.target import TARGET_SETTINGS
from evolution.objectives.weakness import winning
from evolution.rivals import SELF, Rival
from simulation.errors import InputError
from simulation.game import Game, Outcomes
from simulation.schema import Json
from simulation.trees import Tree, to_text

_USUAL_STRATEGIES = 4


class SelfPlaying(Task):
    objective: Literal["self_play"] = "self_play"

    def title(self, who: str) -> str:
        return f"{who} in self-play"


class SelfPlaySettings(ScopeSettings):
    goal: Literal["score", "wins"] = Field(
        default="wins", title="Goal", description="What each champion and counter-bot is evolved for."
    )
    strategies: int | None = Field(
        default=None,
        ge=1,
        le=8,
        title="Strategies",
        description="In self-play, the most that the result may draw from at the start of a game. The size "
        f"cap is for each. Left empty, {_USUAL_STRATEGIES}.",
    )


class SelfPlay(InStages[SelfPlaying]):
    Task = SelfPlaying
    Settings = SelfPlaySettings
    purpose = "self-play"
    meets_every_rival = False
    settings: SelfPlaySettings

    def __init__(self, fixtures: Fixtures, task: SelfPlaying, settings: Mapping[str, Json]) -> None:
        super().__init__(fixtures, task, settings)
        if (self.settings.strategies or 1) > 1 and (agent := self.game.agent_noun):
            cause = f"each {agent} ticks the tree apart, so a side cannot draw one strategy for a game"
            raise InputError(cause, field="strategies")

    @classmethod
    def asked_for(cls, rivals: Sequence[Rival], settings: Mapping[str, Json]) -> SelfPlaying | None:
        return SelfPlaying() if SELF in rivals else None

    def merits(self, games: Outcomes) -> Values:
        if self.settings.goal == "wins":
            return winning(games, self.usual_games)
        return np.asarray(games["score"] / self.score_scale)

    def course(self, state: Json, games: int, *, keeps_structure: bool) -> LeagueCourse:
        if keeps_structure and (self.settings.strategies or 1) > 1:
            raise InputError("does not apply to tuning, which keeps a tree’s structure", field="strategies")
        strategies = self.settings.strategies or (1 if self.game.agent_noun else _USUAL_STRATEGIES)
        league = League.checked(state) if state else League(members=self._founders())
        return LeagueCourse(self, league, games, strategies, keeps_structure=keeps_structure)

    def _founders(self) -> list[Member]:
        return [
            Member(name=name, tree=to_text(each) if isinstance(each, Tree) else None, kind="fixed", joined=0)
            for name, each in zip(self.fixtures.names, self.fixtures.opponents, strict=True)
        ]


def suits_self_play(game: Game, settings: Mapping[str, Json]) -> bool:
    """Whether a run that names no opponent plays itself. A formula or a target needs a fixed one."""
    given = {name.strip().casefold(): value for name, value in settings.items() if value not in (None, "")}
    own = {name: value for name, value in given.items() if name not in game.Settings.model_fields}
    if not game.is_duel or own.keys() & {"maximise", *TARGET_SETTINGS}:
        return False
    required = constraints_in(ScopeSettings.checked({"require": own.get("require")}).require)
    return all(node_limit(each, game) is not None for each in required)
