"""Listing an arena's games, and playing one again."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from django.http import Http404
from django.urls import reverse

from bt_studio.arena.models import Arena
from bt_studio.core.kernels import warm_up
from bt_studio.recordings.showing import Asked, Number
from bt_studio.recordings.watching import at_most
from evolution.arena.playing import replay, win_for
from evolution.arena.spec import SIDES
from simulation.errors import InputError
from simulation.recording import Recording as Document

WORDS = {1: "win", 0: "draw", -1: "loss"}


class Selection(Asked):
    """Players count from 1, in the order of entry. `opponent` and `result` are those of `player`."""

    player: Number | None = None
    opponent: Number | None = None
    result: Literal["win", "draw", "loss"] | None = None


@dataclass(frozen=True)
class ListedGame:
    """`side` and `result` are those of `player`."""

    number: int
    player: str
    opponent: str
    map: str
    seed: int
    side: int
    result: str
    ticks: int
    page: str


class Games:
    """Those that an arena has played so far, numbered from 1."""

    def __init__(self, arena: Arena) -> None:
        self.arena, self.spec, self._results = arena, arena.read_spec(), arena.read_results()
        self._pairs, self._starts = self.spec.pairs, self.spec.starts()

    def numbers(self, asked: Selection) -> list[int]:
        for field in ("opponent", "result"):
            if getattr(asked, field) and not asked.player:
                raise InputError("needs a player", field=field)
        pairs = 1 + np.repeat(self._pairs, len(self._starts), axis=0)[: len(self._results)]
        wanted = np.ones(len(pairs), bool)
        for field in ("player", "opponent"):
            if chosen := getattr(asked, field):
                wanted &= (pairs == at_most(len(self.spec.players), chosen, field)).any(axis=1)
        if asked.player and asked.player == asked.opponent:
            raise InputError("a player does not meet itself", field="opponent")
        if asked.result:
            wins = self._results["win"] * np.where(pairs[:, 0] == asked.player, 1, -1)
            wanted &= wins == next(win for win, word in WORDS.items() if word == asked.result)
        return list(map(int, np.flatnonzero(wanted) + 1))

    def index(self, number: int) -> int:
        if not 1 <= number <= len(self._results):
            raise Http404("This arena has played no such game.")
        return number - 1

    def listed(self, number: int, player: int | None = None) -> ListedGame:
        """As `player` saw it, or else the first of its pair."""
        pair, start = divmod(self.index(number), len(self._starts))
        (first, second), (seed, map_index, side) = self._pairs[pair], self._starts[start].item()
        win, ticks = self._results[["win", "ticks"]][number - 1].item()
        if player == second + 1:
            first, second, side, win = second, first, SIDES + 1 - side, -win
        return ListedGame(
            number=number,
            player=self.spec.players[first].name,
            opponent=self.spec.players[second].name,
            map=self.spec.maps[map_index].name,
            seed=seed,
            side=side,
            result=WORDS[win],
            ticks=ticks,
            page=reverse("arena:game", args=[self.arena.pk, number]),
        )

    def play_again(self, number: int) -> Document:
        listed = self.listed(number)
        warm_up(self.spec.game)
        document = replay(self.spec, number - 1)
        result = WORDS[win_for(listed.side, document.result.winner)]
        if (result, document.result.ticks) != (listed.result, listed.ticks):
            raise InputError("this game no longer ends as it did: the rules have changed since")
        return document
