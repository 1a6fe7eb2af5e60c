"""Three players that follow a build order and no tree: stand-ins for people, with an uneven tempo."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.rts.kernels.economy_services import FRONT, HOME, REAR
from simulation.rts.kernels.scripts import SCRIPT
from simulation.rts.kernels.state import (
    ARCHER,
    BARRACKS,
    CASTLE,
    FARM,
    KNIGHT,
    PEASANT,
    SETTLE,
    SPAWN,
    TOWER,
    UPGRADE,
)

_Goal = tuple[int, int, int, int]


def _build(count: int, building_type: int, place: int = REAR) -> _Goal:
    return SETTLE, building_type, count, place


def _train(count: int, unit_type: int) -> _Goal:
    return SPAWN, unit_type, count, 0


def _raise(building_type: int, level: int) -> _Goal:
    return UPGRADE, building_type, level, 0


class Script(NamedTuple):
    help: str
    wave: int
    watch: int
    pace: int
    goals: tuple[_Goal, ...]

    def packed(self) -> NDArray[np.void]:
        script = np.zeros((), SCRIPT)
        script["wave"], script["watch"], script["pace"] = self.wave, self.watch, self.pace
        script["goal_count"] = len(self.goals)
        script["goals"][: len(self.goals)] = list(self.goals)
        return script


SCRIPTS = {
    "rush": Script(
        "Scripted: a barracks at once, and wave after wave of cheap soldiers.",
        wave=300,
        watch=3,
        pace=8,
        goals=(
            *(_build(2, FARM), _build(1, BARRACKS, FRONT), _build(4, FARM), _train(30, PEASANT)),
            *(_build(5, FARM), _build(2, BARRACKS, FRONT), _train(12, ARCHER), _train(60, PEASANT)),
            *(_raise(FARM, 2), _train(40, ARCHER), _train(200, PEASANT)),
        ),
    ),
    "turtle": Script(
        "Scripted: towers and archers round one castle, and no attack without a great army.",
        wave=6_000,
        watch=3,
        pace=11,
        goals=(
            *(_build(3, FARM, HOME), _build(1, TOWER, HOME), _build(4, FARM, HOME), _build(2, TOWER, HOME)),
            *(_build(1, BARRACKS, HOME), _train(8, ARCHER), _raise(FARM, 2), _raise(TOWER, 2)),
            *(_raise(CASTLE, 2), _train(20, ARCHER), _build(8, FARM, HOME), _build(5, TOWER, HOME)),
            *(
                _raise(TOWER, 3),
                _raise(BARRACKS, 2),
                _train(50, ARCHER),
                _raise(FARM, 3),
                _train(150, ARCHER),
            ),
        ),
    ),
    "boom": Script(
        "Scripted: farms and castles first, and a late army of knights.",
        wave=4_000,
        watch=4,
        pace=9,
        goals=(
            *(_build(7, FARM), _raise(FARM, 2), _build(2, CASTLE, HOME), _build(13, FARM)),
            *(_build(1, BARRACKS, HOME), _build(3, CASTLE), _build(18, FARM), _raise(BARRACKS, 2)),
            *(_train(12, KNIGHT), _raise(FARM, 3), _build(3, BARRACKS, HOME), _raise(BARRACKS, 3)),
            _train(200, KNIGHT),
        ),
    ),
}
