"""Telling whether two recordings are the same game, and whose game a recording is."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from typing import Literal

from simulation.games import game_class, game_names
from simulation.recorder import CHUNK_TICKS
from simulation.recording import Recording
from simulation.replay import Replay

Side = Literal[1, 2]
KEY_LENGTH = 32


def game_key(game: Recording | Replay) -> str:
    """Equal for two recordings just when they pass through the same states.

    Names, seeds, settings and maps count only through what they changed. So do actions, since a file
    of states leaves some of them open.
    """
    replay = _plain_replay(game.recording if isinstance(game, Replay) else game)
    digest = hashlib.blake2b(replay.game.name.encode(), digest_size=KEY_LENGTH // 2)
    for states in _states(replay, 0, replay.ticks):
        digest.update(states)
    return digest.hexdigest()


class StateDigests:
    """A recording's states, for telling whether another holds the same game, or more of it."""

    def __init__(self, recording: Recording) -> None:
        self._replay = _plain_replay(recording)
        self.ticks = self._replay.ticks
        self._last_chunk = max(self.ticks - 1, 0) // CHUNK_TICKS * CHUNK_TICKS
        self._chunks = [
            self._digest(first, first + CHUNK_TICKS) for first in range(0, self.ticks, CHUNK_TICKS)
        ]

    def is_start_of(self, other: "StateDigests") -> bool:
        """Or all of it."""
        if self._replay.game.name != other._replay.game.name or self.ticks > other.ticks:
            return False
        *whole, last = self._chunks or [b""]
        return whole == other._chunks[: len(whole)] and last == other._digest(self._last_chunk, self.ticks)

    def _digest(self, start: int, stop: int) -> bytes:
        return hashlib.blake2b(b"".join(_states(self._replay, start, stop))).digest()


def _plain_replay(recording: Recording) -> Replay:
    """Trees only watch, and large ones would change where footage is cut."""
    return Replay(recording.without_trees())


def _states(replay: Replay, start: int, stop: int) -> Iterator[bytes]:
    return (json.dumps(each.states(), sort_keys=True).encode() for each, _ in replay.footage(start, stop))


def person_side(recording: Recording) -> Side:
    """The side to mimic unless told otherwise."""
    players = recording.players
    return likeliest_side(recording.game, [(each.kind, len(each.actions)) for each in players])


def likeliest_side(game: str, players: Sequence[tuple[str, int]]) -> Side:
    """From each player's kind and number of actions: a person's, else one that acted, else the first."""
    first, second = ((kind == "human", actions > 0) for kind, actions in players)
    # A stored game may outlive the installation of its rules.
    return 2 if second > first and game in game_names() and 2 in game_class(game).sides else 1


def is_empty(recording: Recording, side: int) -> bool:
    """Whether that side never acted, so that the game shows nothing of how it plays."""
    return not recording.players[side - 1].actions
