"""Playing a game on, going back in it and changing it."""

from typing import NamedTuple

from simulation.errors import InputError
from simulation.live.history import History
from simulation.live.script import Script
from simulation.match import Match
from simulation.recorder import CHUNK_TICKS
from simulation.recording import Action

MAX_ACTIONS = 50_000


class _Deletion(NamedTuple):
    player: int
    action: Action
    place: int
    was_directed: bool


class Director:
    """Stands at one tick of a person's game. Not thread-safe."""

    match: Match
    tick: int
    length: int
    """How many ticks the game has so far."""

    def __init__(self, script: Script, tick: int | None = None) -> None:
        self.history = History(script)
        self._wish, self._is_wish_new = "", False
        self._tap = ""
        """A wish that was replaced before it had its tick."""
        self._deletions: list[_Deletion] = []
        self._go_to(script.horizon if tick is None else tick)

    @property
    def is_live(self) -> bool:
        """Whether the next tick is a new one, as against one that the lists already hold."""
        return self.tick >= self.history.horizon

    def advance(self, ticks: int) -> None:
        stop = self.tick + ticks
        while self.tick < stop and not self.match.over:
            if self.is_live:
                self._play_live(1 if self._wish or self.history.controls.holds_wishes else stop - self.tick)
            else:
                self._play_listed(stop)

    def seek(self, tick: int) -> None:
        if tick > self.length:
            raise InputError(f"the game has only got to {self.length}", field="tick")
        self._go_to(tick)

    def post(self, player: int, name: str, args: tuple[float | str, ...]) -> None:
        """Give an action now, and play its tick, so that the next one is judged by what this one left."""
        history = self.history
        self._check_running()
        if len(history.lists[player]) >= MAX_ACTIONS:
            raise InputError(f"a player may have up to {MAX_ACTIONS:,} actions")
        asked = Action(self.tick, name, args)
        history.game.check_arguments([asked])
        action = history.controls.accept(self.match, player, asked, history.lists[player])
        history.add(player, [action])
        self._deletions.clear()
        history.directed |= player != history.side
        if self.is_live and player not in history.deciders:
            self.match.post(player, action)
            self._wish = self._tap = ""
            self._play_live(1)
        else:
            history.extend(self.tick + 1)
            self._go_to(self.tick + 1)

    def delete(self, player: int, action: Action) -> None:
        history = self.history
        if action not in history.between(player, action.tick, action.tick + 1):
            raise InputError("that action is no longer in the list")
        self._deletions.append(_Deletion(player, action, history.remove(player, action), history.directed))
        history.directed |= player != history.side
        self._go_to(self.tick)

    def undo(self) -> None:
        """Bring back the action deleted last, unless a post or a cut has changed the lists since."""
        if not self._deletions:
            raise InputError("there is no deletion to undo")
        player, action, place, self.history.directed = self._deletions.pop()
        self.history.put_back(player, action, place)
        self._go_to(self.tick)

    def cut(self) -> None:
        """Give up all that came after this tick, so that it can be played anew."""
        self.history.cut(self.tick)
        self._deletions.clear()
        self._go_to(self.tick)

    def wish(self, wish: str) -> None:
        """Steer: the wish is held until it can be granted, or another replaces it."""
        controls = self.history.controls
        wish = controls.read_wish(wish)
        if wish:
            self._check_running()
            if not self.is_live:
                raise InputError("this part is already played; to steer, go on from here")
        if self._is_wish_new and controls.adds_to(self._wish, wish):
            self._tap = self._wish
        self._wish, self._is_wish_new = wish, True

    def _check_running(self) -> None:
        if self.match.over:
            raise InputError("the game is over")

    def _play_live(self, ticks: int) -> None:
        history = self.history
        self._grant()
        footage = self.match.advance(ticks)
        for author in history.deciders:
            history.add(author, footage.actions(author))
        self.tick = self.length = self.match.result().ticks
        history.extend(self.tick)

    def _grant(self) -> None:
        history, holds = self.history, self.history.controls.holds_wishes
        wish, self._is_wish_new, self._tap = self._tap or self._wish, bool(self._tap), ""
        for action in history.controls.grant(self.match, history.side, wish) if wish or holds else ():
            history.add(history.side, [action])
            self.match.post(history.side, action)
            self._wish = self._wish if holds else ""

    def _play_listed(self, stop: int) -> None:
        limit = min(self.tick - self.tick % CHUNK_TICKS + CHUNK_TICKS, self.history.horizon)
        if stop >= limit:
            self._go_to(limit)
        else:
            self.match.advance(stop - self.tick)
            self.tick = self.match.result().ticks

    def _go_to(self, tick: int) -> None:
        self._wish = self._tap = ""
        self.length = self.history.result().ticks
        self.tick = min(tick, self.length)
        self.match = self.history.live_match() if self.is_live else self.history.listed_match(self.tick)
