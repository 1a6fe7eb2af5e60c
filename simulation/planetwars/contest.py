"""A game in which programs play by the contest's protocol. `protocol.py` is a bot's end of it."""

import re
import weakref
from collections.abc import Callable, Mapping, Sequence

from simulation.errors import InputError, quoted
from simulation.match import Conversation, Seat
from simulation.planetwars.board import Planet
from simulation.planetwars.footage import FORFEIT, SEND, Position, Turn
from simulation.planetwars.kernels.engine import Records
from simulation.planetwars.match import PlanetWarsMatch
from simulation.planetwars.orders import feasible
from simulation.recording import Action

_GO = "go"
_WHOLE_NUMBER = r"[+-]?[0-9]{1,10}"


def state_text(planets: Sequence[Planet], position: Position, player: int) -> str:
    """As the contest's engine writes it: every bot sees itself as player 1."""
    seen = {0: 0, player: 1, 3 - player: 2}
    rows = zip(planets, position.owners, position.ships, strict=True)
    lines = [f"P {at.x:.12f} {at.y:.12f} {seen[owner]} {ships} {at.growth}" for at, owner, ships in rows]
    lines += [f"F {seen[owner]} {' '.join(map(str, rest))}" for owner, *rest in position.fleet_rows()]
    return "\n".join([*lines, _GO])


def read_orders(lines: Sequence[str], player: int, position: Position) -> list[Action]:
    """The contest's engine ignores a line that does not have three fields."""
    orders = []
    for fields in map(str.split, lines):
        if len(fields) == 3:
            if not all(re.fullmatch(_WHOLE_NUMBER, each) for each in fields):
                raise InputError(f"an order is three whole numbers, not {quoted(' '.join(fields))}")
            orders.append(Action(position.turn, SEND, tuple(map(int, fields))))
    return feasible(orders, player, position, strict=True)


class ContestMatch(PlanetWarsMatch):
    """Each program is started for this game alone. It forfeits by an illegal order, or by not answering."""

    def __init__(
        self,
        boards: Records,
        turn_limit: int,
        seed: int,
        map_index: int,
        seats: Sequence[Seat],
        map_name: str,
        planets: Sequence[Planet],
        programs: Mapping[str, Callable[[], Conversation]],
    ) -> None:
        listed = [Seat(actions=()) if seat.bot in programs else seat for seat in seats]
        super().__init__(boards, turn_limit, seed, map_index, listed)
        self._map_name, self._map = map_name, planets
        self._talks: dict[int, Conversation] = {}
        self._hang_up = weakref.finalize(self, _end_all, self._talks)
        for player, seat in enumerate(seats, start=1):
            if seat.bot and seat.bot in programs:
                self._talks[player] = programs[seat.bot]()
        self._ask()

    def play_turn(self, listed: Sequence[Sequence[Action]]) -> Turn:
        turn = super().play_turn(listed)
        if self.over:
            self._hang_up()
        else:
            self._ask()
        return turn

    def _ask(self) -> None:
        position = self.position
        for player, talk in self._talks.items():
            try:
                orders = read_orders(talk.ask(state_text(self._map, position, player), _GO), player, position)
            except InputError as error:
                talk.fail(f"{self._map_name}, turn {position.turn + 1}", error.cause)
                orders = [Action(position.turn, FORFEIT, ())]
            for order in orders:
                self.post(player, order)


def _end_all(talks: Mapping[int, Conversation]) -> None:
    for talk in talks.values():
        talk.end()
