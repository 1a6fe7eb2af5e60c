"""The lists of a person's game, and what comes of following them."""

from bisect import bisect_left, insort
from collections.abc import Iterable
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from simulation.errors import InputError
from simulation.game import Timeline
from simulation.games import load_game
from simulation.live.script import Script
from simulation.match import WORLD, Event, Match, Seat
from simulation.recorder import CHUNK_TICKS
from simulation.recording import Action, Checkpoint, Recording, Result
from simulation.trees import compile_tree

PLAYERS = (1, 2)
_tick = attrgetter("tick")


class Skipped(NamedTuple):
    action: Action
    player: int
    reason: str


class _Stretch(NamedTuple):
    """What following the lists gave over one chunk of ticks, and how it ended."""

    played: list[list[Action]]
    skipped: list[Skipped]
    events: list[Event]
    snapshots: dict[int, Timeline]
    checkpoint: Checkpoint
    result: Result
    over: bool
    state: bytes


class History:
    """Follows the lists lazily, and after an edit only from the chunk that holds it."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self.game = game = load_game(script.game, script.settings, script.maps)
        if game.Controls is None:
            raise InputError(f"{game.title} cannot be played by hand")
        self.controls = game.Controls(game)
        self.side, self.opponent = script.side, 3 - script.side
        self.horizon = script.horizon
        self.directed = script.directed
        self.lists = [list(script.chance), *(list(each.actions) for each in script.players)]
        tree = script.players[self.opponent - 1].tree
        theirs = game.seated(self.opponent)
        self._program = compile_tree(theirs.read_tree(tree), theirs.vocabulary) if tree else None
        self.deciders = (WORLD, self.opponent) if tree or script.bot else (WORLD,)
        """Who acts unbidden past the horizon."""
        self._stretches: list[_Stretch] = []

    def between(self, author: int, start: int, stop: int) -> list[Action]:
        actions = self.lists[author]
        return actions[bisect_left(actions, start, key=_tick) : bisect_left(actions, stop, key=_tick)]

    def add(self, author: int, actions: Iterable[Action]) -> None:
        for action in actions:
            insort(self.lists[author], action, key=_tick)
            self._forget(action.tick)

    def remove(self, player: int, action: Action) -> int:
        """Returns where it stood in the list."""
        place = self.lists[player].index(action)
        del self.lists[player][place]
        self._forget(action.tick)
        return place

    def put_back(self, player: int, action: Action, place: int) -> None:
        self.lists[player].insert(place, action)
        self._forget(action.tick)

    def extend(self, horizon: int) -> None:
        if horizon > self.horizon:
            self._forget(self.horizon)
            self.horizon = horizon

    def cut(self, tick: int) -> None:
        """Move the horizon back. An opponent that is only a list keeps all of it."""
        for author in (self.side, *self.deciders):
            self.lists[author] = self.between(author, 0, tick)
        self._forget(tick)
        self.horizon = tick

    def listed_match(self, tick: int) -> Match:
        """The game at `tick`, with everyone following their list to the end of that chunk."""
        self._followed()
        match = self._chunk_match(tick // CHUNK_TICKS)
        match.advance(tick % CHUNK_TICKS)
        return match

    def live_match(self) -> Match:
        """The game at the horizon, with the opponent deciding."""
        later = {n: self.lists[n][len(self.between(n, 0, self.horizon)) :] for n in PLAYERS}
        seats = [
            Seat(self._script.bot, self._program) if n in self.deciders else _follower(later[n])
            for n in PLAYERS
        ]
        match = self.game.start(self._script.seed, 0, seats)
        if self.horizon:
            match.take_up(self.listed_match(self.horizon).save())
        return match

    def result(self) -> Result:
        """At the horizon, or where an edit made the game end sooner."""
        stretches = self._followed()
        return stretches[-1].result if stretches else self._chunk_match(0).result()

    def is_over(self) -> bool:
        return any(each.over for each in self._followed()[-1:])

    def events(self) -> list[Event]:
        return [event for each in self._followed() for event in each.events]

    def skipped(self) -> list[Skipped]:
        """Every listed action that is not carried out, in order."""
        skipped = [entry for each in self._followed() for entry in each.skipped]
        if self.is_over():
            end = self.result().ticks
            for player in PLAYERS:
                late = takewhile(lambda action: action.tick >= end, reversed(self.lists[player]))
                skipped += [Skipped(action, player, "the game is over by then") for action in late]
        return sorted(skipped, key=lambda each: each.action.tick)

    def timeline(self, player: int) -> Timeline:
        nothing = np.empty((0, len(self.game.features)))
        return np.concatenate([nothing, *(each.snapshots[player] for each in self._followed())])

    def script(self) -> Script:
        players = [
            each.model_copy(update={"actions": list(self.lists[n])})
            for n, each in enumerate(self._script.players, start=1)
        ]
        changes = {"players": players, "chance": list(self.lists[WORLD])}
        return self._script.model_copy(update=changes | {"horizon": self.horizon, "directed": self.directed})

    def recording(self) -> Recording:
        """Of what was really played."""
        script, stretches = self._script, self._followed()
        played = [[action for each in stretches for action in each.played[n]] for n in (WORLD, *PLAYERS)]
        players = [each.model_copy(update={"actions": played[n]}) for n, each in enumerate(script.players, 1)]
        if self.directed:
            other = players[self.opponent - 1]
            name = f"{other.name.removesuffix(', directed')[:240]}, directed"
            players[self.opponent - 1] = other.model_copy(update={"name": name})
        return Recording(
            version=self.game.recording_version,
            game=script.game,
            settings=script.settings,
            maps=script.maps,
            seed=script.seed,
            players=players,
            chance=played[WORLD],
            checkpoints=[each.checkpoint for each in stretches],
            result=self.result(),
        )

    def _forget(self, tick: int) -> None:
        if tick <= self.horizon:
            del self._stretches[tick // CHUNK_TICKS :]

    def _followed(self) -> list[_Stretch]:
        stretches = self._stretches
        while len(stretches) * CHUNK_TICKS < self.horizon and not (stretches and stretches[-1].over):
            stretches.append(self._follow(len(stretches)))
        return stretches

    def _follow(self, chunk: int) -> _Stretch:
        match, first = self._chunk_match(chunk), chunk * CHUNK_TICKS
        footage = match.advance(min(CHUNK_TICKS, self.horizon - first))
        result, every = match.result(), self.game.ticks_per_snapshot
        return _Stretch(
            played=[footage.actions(author) for author in (WORLD, *PLAYERS)],
            skipped=[
                Skipped(action, n, reason)
                for n in PLAYERS
                for action, reason in self.controls.skipped(footage, n, self.between(n, first, result.ticks))
            ],
            events=footage.events(),
            snapshots={n: footage.features(n)[-(first + 1) % every :: every].copy() for n in PLAYERS},
            checkpoint=Checkpoint(result.ticks, tuple(match.checks().values())),
            result=result,
            over=match.over,
            state=match.save(),
        )

    def _chunk_match(self, chunk: int) -> Match:
        """The opponent's tree watches, so that its memory is right when it has to decide again."""
        span = chunk * CHUNK_TICKS, (chunk + 1) * CHUNK_TICKS
        seats = [
            Seat(None, self._program if n == self.opponent else None, self.between(n, *span), strict=False)
            for n in PLAYERS
        ]
        match = self.game.start(self._script.seed, 0, seats, self.between(WORLD, *span))
        if chunk:
            match.restore(self._stretches[chunk - 1].state)
        return match


def _follower(actions: list[Action]) -> Seat:
    return Seat(actions=actions, strict=False)
