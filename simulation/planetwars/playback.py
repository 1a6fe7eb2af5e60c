"""Turning the engine's playback string, a list of states, into a recording, a list of orders."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from simulation.errors import InputError, quoted
from simulation.files import MapFile
from simulation.game import Game
from simulation.match import Seat
from simulation.planetwars.board import Planet
from simulation.planetwars.footage import FORFEIT, SEND, Position
from simulation.planetwars.kernels.state import MAX_PLANETS
from simulation.planetwars.maps import check_planets, read_boards, read_planet, write_map
from simulation.planetwars.match import MAX_FLEETS, PlanetWarsMatch
from simulation.planetwars.settings import CONTEST_TURN_LIMIT, MAX_TURN_LIMIT
from simulation.recorder import record_match
from simulation.recording import Action, Player, Recording
from simulation.schema import Json

_START = re.compile(r"^[ \t\"]*(?:playback_string=)?((?:[-+.\w]+,){4}[-+.\w]+:[^|\n]*\|)", re.MULTILINE)
_PLANET, _FLEET = (re.compile(r"\.".join(["[0-9]{1,10}"] * count)) for count in (2, 6))
_MOST_GUESSES, _MOST_HIDDEN_ORDERS = 20_000, 5
Orders = tuple[tuple[int, Action], ...]
"""Each with its player."""


class _Frame(NamedTuple):
    planets: list[tuple[int, ...]]
    fleets: list[tuple[int, ...]]


def read_playback(text: str, game_of: Callable[[Json, Sequence[MapFile]], Game]) -> Recording | None:
    """None if `text` is no playback. Raises InputError at the first turn that the rules cannot reproduce."""
    start = _START.search(text[: 2**16])
    if start is None:
        return None
    line = text.count("\n", 0, start.start()) + 1
    try:
        planets = _read_header(start[1][:-1], line)
        frames = (
            "".join(text[start.end() :].split()).strip('"').removesuffix(":").split(":", MAX_TURN_LIMIT + 1)
        )
        maps = (MapFile(name="playback.txt", text=write_map(planets)),)
        orders, ended = _Detective(maps).orders_of(frames)
    except InputError as error:
        error.line = line
        raise
    # The string does not give the limit. If both sides are alive at its end, that is where the limit was.
    limit = max(len(frames) - 1, CONTEST_TURN_LIMIT if ended else 1)
    game = game_of({"turn_limit": limit}, maps)
    match = game.start(0, 0, [Seat(actions=[each for by, each in orders if by == n]) for n in (1, 2)])
    players = [Player(name=f"Player {n}", kind="imported") for n in (1, 2)]
    return record_match(game, match, players, seed=0, map_index=0, ticks=len(frames))


def _read_header(header: str, line: int) -> list[Planet]:
    planets = []
    for number, entry in enumerate(header.split(":")[: MAX_PLANETS + 1]):
        try:
            planets.append(read_planet(entry.split(","), line))
        except InputError as error:
            error.field = f"planet {number} {error.field}".strip()
            raise
    check_planets(planets, [line] * len(planets))
    return planets


def _read_frame(text: str, planets: int) -> _Frame:
    entries = text.split(",") if text else []
    if len(entries) < planets:
        raise InputError(f"lists {len(entries)} of the {planets} planets; is the file cut short?")
    if len(entries) - planets > MAX_FLEETS:
        raise InputError(f"{len(entries) - planets:,} fleets are in flight, over the limit of {MAX_FLEETS:,}")
    for number, entry in enumerate(entries):
        if number < planets and not _PLANET.fullmatch(entry):
            raise InputError(f"planet {number} should be owner.ships, not {quoted(entry)}")
        if number >= planets and not _FLEET.fullmatch(entry):
            raise InputError(
                f"a fleet should be owner.ships.source.destination.trip.left, not {quoted(entry)}"
            )
    rows = [tuple(map(int, entry.split("."))) for entry in entries]
    return _Frame(rows[:planets], rows[planets:])


class _Detective:
    """Finds orders that lead to each frame. A forfeit is unseen, and so is a trip of one turn."""

    def __init__(self, maps: tuple[MapFile, ...]) -> None:
        (planets,), boards = read_boards(maps)
        self._match = PlanetWarsMatch(boards, MAX_TURN_LIMIT, 0, 0, [Seat(actions=())] * 2)
        self._planets = len(planets)
        self._hops = [(a, b) for a, b in permutations(range(len(planets)), 2) if self._match.trips[a][b] <= 1]
        self._guesses = 0

    def orders_of(self, frames: Sequence[str]) -> tuple[list[tuple[int, Action]], bool]:
        """Also whether the game has ended."""
        if len(frames) > MAX_TURN_LIMIT + 1:
            raise InputError(f"the game is over the limit of {MAX_TURN_LIMIT + 1:,} turns")
        orders: list[tuple[int, Action]] = []
        for turn, text in enumerate(frames, start=1):
            try:
                if self._match.over:
                    raise InputError("the game is over before this turn")
                orders += self._follow(_read_frame(text, self._planets))
            except InputError as error:
                error.field = f"turn {turn}"
                raise
        return orders, self._match.over

    def _follow(self, frame: _Frame) -> Orders:
        before, saved = self._match.position, self._match.save()
        seen = tuple(
            (owner, Action(before.turn, SEND, (source, target, ships)))
            for owner, ships, source, target, trip, left in frame.fleets
            if left == trip - 1
        )
        after = self._play(seen)
        if not (difference := _difference(frame, after)):
            return seen
        gone = sorted({1, 2} - {row[0] for row in (*frame.planets, *frame.fleets)})
        forfeits = tuple((player, Action(before.turn, FORFEIT)) for player in gone)
        level = [(seen, after)]
        for _ in range(_MOST_HIDDEN_ORDERS):
            guesses = [
                (*given, hop) for given, led_to in level for hop in self._hidden(before, given, led_to, frame)
            ]
            level = []
            for guess in dict.fromkeys([*guesses, *([seen + forfeits] if forfeits else [])]):
                self._guesses += 1
                if self._guesses > _MOST_GUESSES:
                    raise InputError(difference)
                self._match.restore(saved)
                level.append((guess, self._play(guess)))
                if not _difference(frame, level[-1][1]):
                    return guess
            level = sorted(level, key=lambda each: _distance(frame, each[1]))[: len(self._hops)]
        raise InputError(difference)

    def _play(self, orders: Orders) -> Position:
        return self._match.play_turn([[action for by, action in orders if by == n] for n in (1, 2)]).after

    def _hidden(
        self, before: Position, given: Orders, after: Position, frame: _Frame
    ) -> Iterator[tuple[int, Action]]:
        """One more order that would mend the planet at one of its ends, or go as far as it can."""
        for source, target in self._hops:
            player = before.owners[source]
            left = before.ships[source] - sum(
                int(each.args[2]) for _, each in given if each.args[:1] == (source,)
            )
            surplus = _surplus(after, frame, source, player), -_surplus(after, frame, target, player)
            for ships in sorted({min(each, left) for each in surplus}):
                if player and ships > 0:
                    yield player, Action(before.turn, SEND, (source, target, ships))


def _surplus(position: Position, frame: _Frame, planet: int, player: int) -> int:
    """How many ships better off the player is on a planet than the frame says."""
    owner, ships = frame.planets[planet]
    simulated = position.ships[planet] * (1 if position.owners[planet] == player else -1)
    return simulated - ships * (1 if owner == player else -1)


def _distance(frame: _Frame, position: Position) -> int:
    return sum(
        abs(_surplus(position, frame, planet, owner)) for planet, (owner, _) in enumerate(frame.planets)
    )


def _difference(frame: _Frame, position: Position) -> str:
    listed, simulated = Counter(frame.fleets), Counter(position.fleet_rows())
    for fleet in listed - simulated:
        return f"the fleet {'.'.join(map(str, fleet))} does not follow from the turn before"
    for fleet in simulated - listed:
        return f"the fleet {'.'.join(map(str, fleet))} should be in flight, but is missing"
    for planet, (owner, ships) in enumerate(frame.planets):
        if (owner, ships) != (position.owners[planet], position.ships[planet]):
            rules = f"{position.owners[planet]}.{position.ships[planet]}"
            return f"planet {planet} is recorded as {owner}.{ships} (owner.ships), but the rules give {rules}"
    return ""
