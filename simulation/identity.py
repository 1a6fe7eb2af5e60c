"""Telling whether two recordings are the same game, and whose game a recording is."""

import hashlib
import json
from collections.abc import Sequence
from typing import Literal

from simulation.games import game_class, game_names
from simulation.recording import Recording
from simulation.replay import Replay

Side = Literal[1, 2]
KEY_LENGTH = 32


def game_key(game: Recording | Replay) -> str:
    """Equal for two recordings just when they pass through the same states.

    Names, seeds, settings and maps count only through what they changed. So do actions, since a file
    of states leaves some of them open.
    """
    # Trees only watch, and large ones would change where footage is cut.
    replay = Replay((game.recording if isinstance(game, Replay) else game).without_trees())
    digest = hashlib.blake2b(replay.game.name.encode(), digest_size=KEY_LENGTH // 2)
    for footage, _ in replay.footage(0, replay.ticks):
        digest.update(json.dumps(footage.states(), sort_keys=True).encode())
    return digest.hexdigest()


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
