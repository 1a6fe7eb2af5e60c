"""What tells one Planet Wars bot's personality from another's."""

from typing import Protocol, cast

import numpy as np

from simulation.game import OUTCOME, Game, Outcomes, Scenarios
from simulation.planetwars.engine_state import EngineState
from simulation.planetwars.kernels.engine import WHOLE_GAMES
from simulation.planetwars.kernels.state import NEUTRAL, NEVER, OWNERS
from simulation.traits import Trait, TraitStyle, TraitValues
from simulation.trees import Program

_LATEST_ATTACK = 64
"""A game without an attack by this turn counts as one with an attack then."""


class _Seating(Protocol):
    def engine(self, program: Program, scenarios: Scenarios) -> EngineState: ...


class PlanetWarsStyle(TraitStyle):
    traits = (
        Trait(
            name="first_attack",
            title="Turn of the first attack",
            span=(0, _LATEST_ATTACK),
            comparisons=("attacks earlier", "attacks later"),
            labels=("rushing", "patient"),
            phrase="on turn {}",
            never=(_LATEST_ATTACK, f"It does not attack before turn {_LATEST_ATTACK}."),
        ),
        Trait(
            name="expansion",
            title="Ships sent to neutral planets",
            span=(0, 1),
            is_share=True,
            comparisons=("spends less on neutral planets", "spends more on neutral planets"),
            labels=("compact", "expanding"),
            phrase="{} of the ships sent",
        ),
        Trait(
            name="aggression",
            title="Ships sent at the enemy",
            span=(0, 1),
            is_share=True,
            comparisons=("sends less at the enemy", "sends more at the enemy"),
            labels=("peaceful", "aggressive"),
            phrase="{} of the ships sent",
        ),
        Trait(
            name="fleet_size",
            title="Ships a fleet",
            span=(0, 64),
            comparisons=("sends smaller fleets", "sends larger fleets"),
            labels=("swarming", "massing"),
            phrase="{} ships",
        ),
    )

    def play_with_traits(
        self, game: Game, program: Program, scenarios: Scenarios
    ) -> tuple[Outcomes, TraitValues]:
        engine, games = cast(_Seating, game).engine(program, scenarios), np.ascontiguousarray(scenarios.games)
        outcomes, sent = np.zeros(len(games), OUTCOME), np.zeros(len(games), engine.sides.dtype["sent"])
        for index in range(len(games)):
            outcomes[index] = engine.run(games[index : index + 1], WHOLE_GAMES)[0]
            sent[index] = engine.sides["sent"][0]
        ships, first = sent["ships"].sum(axis=1), sent["first_attack"]
        columns = [
            np.where(first == NEVER, _LATEST_ATTACK, np.minimum(first, _LATEST_ATTACK)),
            sent["ships"][:, NEUTRAL] / np.maximum(ships, 1),
            sent["ships"][np.arange(len(games)), OWNERS - games["side"]] / np.maximum(ships, 1),
            ships / np.maximum(sent["fleets"], 1),
        ]
        return outcomes, np.column_stack(columns)
