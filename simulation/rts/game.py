"""The RTS behind the common interface."""

from collections.abc import Sequence

import numpy as np

from simulation.errors import InputError
from simulation.files.shipped import Example
from simulation.game import Outcomes, RecordingFormat, Scenarios, Timeline
from simulation.match import Seat
from simulation.recording import Action, Player
from simulation.rts.actions import describe
from simulation.rts.base import RtsBase
from simulation.rts.controls import RtsControls
from simulation.rts.drawing import check_comments
from simulation.rts.engine import Buffers, Controller
from simulation.rts.footage import BUILDING_FIELDS, UNIT_FIELDS
from simulation.rts.kernels.rules import FEATURES, FULL_SCORE
from simulation.rts.kernels.state import (
    BUILDING_STATES,
    BUILDING_TYPES,
    NEVER,
    ROUNDS_PER_SECOND,
    ROUNDS_PER_SNAPSHOT,
    STRIDE,
    UNIT_STATES,
    UNIT_TYPES,
)
from simulation.rts.match import RtsMatch
from simulation.rts.pacer import RtsPacer
from simulation.rts.scripted import SCRIPTS
from simulation.rts.settings import RtsSettings
from simulation.rts.sheet import write_sheet
from simulation.rts.sheet_game import import_sheet
from simulation.rts.shipped_games import example_games
from simulation.rts.style import RtsStyle
from simulation.schema import Json
from simulation.trees import Program, to_text

_STRATEGIES = {
    "t_a": "The paper's T_A: it develops, and attacks with more of its army in each of four phases.",
    "t_b": "The paper's T_B: defence and development, with a counter-attack when the odds are good.",
    "generalist": "A tree that can rush, turtle or boom in each of three phases.",
}


class Rts(RtsBase):
    name = "rts"
    title = "Hex RTS"
    Settings = RtsSettings
    Controls = RtsControls
    pacer = RtsPacer()
    style = RtsStyle()
    opponents = _STRATEGIES | {name: script.help for name, script in SCRIPTS.items()}
    default_opponent = "t_b"
    baseline = "t_a"
    # Random trees seldom play this game at all, so the search improves on its strategies.
    studio_defaults = {"start_from": "built_in", "max_nodes": 200, "games": 16, "generations": 40}
    has_winner = True
    level_score = FULL_SCORE / 2
    ticks_per_second = ROUNDS_PER_SECOND
    how_moves_are_decided = (
        "The tree is ticked once a round. A service succeeds only if it has prepared a feasible action, "
        "which `Move`, `SpawnUnit`, `SettleBuilding`, `Upgrade` or `Repair` then issues, at most one a "
        "round. A key gives what `GameQuery`, `StrategyInfo` or `DelayManager` last noted, and not the "
        "present state."
    )
    features = FEATURES
    ticks_per_snapshot = ROUNDS_PER_SNAPSHOT
    recording_formats = (
        RecordingFormat(import_sheet, lambda game, each: write_sheet(each, game.built_in_maps())),
    )

    def play(self, program: Program, scenarios: Scenarios) -> Outcomes:
        return self.engine(Controller(program), scenarios).play(scenarios.games, NEVER, Buffers(), fresh=True)

    def play_with_timelines(self, program: Program, scenarios: Scenarios) -> tuple[Outcomes, list[Timeline]]:
        until = self.last_round(scenarios)
        buffers = Buffers(np.empty((len(scenarios), until // ROUNDS_PER_SNAPSHOT, len(FEATURES))))
        outcomes = self.engine(Controller(program), scenarios).play(
            scenarios.games, until, buffers, fresh=True
        )
        lengths = (outcomes["ticks"] // ROUNDS_PER_SNAPSHOT).tolist()
        return outcomes, [rows[:length] for rows, length in zip(buffers.timelines, lengths, strict=True)]

    def start(
        self, seed: int, map_index: int, seats: Sequence[Seat], chance: Sequence[Action] | None = None
    ) -> RtsMatch:
        if chance:
            raise InputError("the RTS has no chance events", field="chance")
        return RtsMatch(
            self._rules, self._boards, seed, map_index, [self._controller(seat) for seat in seats]
        )

    def scene(self) -> Json:
        drawings = zip(self.maps, self.hex_maps, strict=True)
        return {
            "stride": STRIDE,
            "rounds_per_second": ROUNDS_PER_SECOND,
            "maps": [
                {"name": file.name, "rows": list(each.rows), "starts": list(each.starts)}
                for file, each in drawings
            ],
            "unit_types": list(UNIT_TYPES),
            "building_types": list(BUILDING_TYPES),
            "unit_states": list(UNIT_STATES),
            "building_states": list(BUILDING_STATES),
            "unit_fields": list(UNIT_FIELDS),
            "building_fields": list(BUILDING_FIELDS),
            "rules": self.settings.model_dump(),
        }

    def warm_up(self) -> None:
        self.start(0, 0, [Seat(actions=())] * 2).quotes(1, [])

    def bot_player(self, name: str) -> Player:
        if name in SCRIPTS:
            return Player(name=name, kind="scripted")
        return Player(name=name, kind="tree", tree=to_text(self.built_in_trees()[name]))

    @classmethod
    def describe_action(cls, action: Action) -> str:
        return describe(action)

    @classmethod
    def check_new_map(cls, text: str) -> None:
        check_comments(text)

    @classmethod
    def examples(cls) -> Sequence[Example]:
        return example_games()
