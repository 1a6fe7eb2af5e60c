"""The RTS's maps and rules, ready for the engine. The game and its style both play through this."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from simulation.errors import known_name
from simulation.files import MapFile
from simulation.game import Game, Opponent, Scenarios
from simulation.match import Seat
from simulation.rts.actions import pack, time_list
from simulation.rts.board import read_boards
from simulation.rts.engine import Controller, Engine
from simulation.rts.scripted import SCRIPTS
from simulation.rts.settings import RtsSettings
from simulation.rts.vocabulary import rts_vocabulary
from simulation.schema import Json
from simulation.trees import compile_tree

_OPPONENTS_KEPT = 128  # Both players of every gameplay that a run may mimic.


class RtsBase(Game):
    settings: RtsSettings

    def __init__(self, settings: Mapping[str, Json] | None = None, maps: Sequence[MapFile] = ()) -> None:
        super().__init__(settings, maps)
        self.vocabulary = rts_vocabulary(self.settings)
        self.hex_maps, self._boards = read_boards(self.maps)
        self._rules = self.settings.packed()
        self.controller_of = lru_cache(_OPPONENTS_KEPT)(self._opponent_controller)

    def engine(self, controller: Controller, scenarios: Scenarios) -> Engine:
        return Engine(self._rules, self._boards, [controller, self.controller_of(scenarios.opponent)])

    def last_round(self, scenarios: Scenarios) -> int:
        limit = self.settings.tick_limit
        return limit if scenarios.stop_tick is None else min(max(scenarios.stop_tick, 0), limit)

    def _opponent_controller(self, opponent: Opponent) -> Controller:
        if not isinstance(opponent, str):
            return self._controller(self.seat(opponent))
        name = known_name("opponent", opponent, self.opponents, field="opponent")
        if name in SCRIPTS:
            return Controller(script=SCRIPTS[name].packed())
        return Controller(compile_tree(self.built_in_trees()[name], self.vocabulary))

    def _controller(self, seat: Seat) -> Controller:
        if seat.actions is not None:
            return Controller(seat.program, time_list(pack(seat.actions)), seat.strict)
        return Controller(seat.program) if seat.program else self.controller_of(seat.bot or "")
