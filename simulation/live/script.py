"""All that is needed to go on with a person's game."""

from typing import Annotated, Literal

from pydantic import Field

from simulation.errors import InputError
from simulation.files import MapFile
from simulation.game import Game
from simulation.match import WORLD
from simulation.recording import Action, Player, Seed
from simulation.replay import Replay
from simulation.schema import Json, Schema


class Script(Schema):
    """Unlike a recording it holds what was asked for, including actions that an edit made infeasible."""

    game: str
    settings: dict[str, Json]
    maps: tuple[MapFile, ...]
    seed: Seed
    side: Literal[1, 2]
    """The person's."""
    players: Annotated[list[Player], Field(min_length=2, max_length=2)]
    bot: str | None = None
    """Plays the other side if that has no tree. With neither, that side only follows its list."""
    chance: list[Action] = []
    horizon: int = 0
    """Up to this tick everyone follows their list. From there on the opponent decides for itself."""
    directed: bool = False
    """Whether the person has changed the other side's list."""


def new_script(game: Game, person: str, side: int, opponent: Player, *, seed: int, map_index: int) -> Script:
    """`opponent` has a tree, or else the name of one of the game's bots."""
    _check_playable(game, side)
    players = [Player(name=person, kind="human"), opponent]
    return Script(
        game=game.name,
        settings=game.settings.model_dump(mode="json"),
        maps=game.maps_played(map_index),
        seed=seed,
        side=1 if side == 1 else 2,
        players=players if side == 1 else players[::-1],
        bot=None if opponent.tree else opponent.name,
    )


def branch_script(replay: Replay, person: str, side: int, tick: int, *, keep_later: bool) -> Script:
    """Take over one side of a recording. With `keep_later`, both lists go on to its end, to be edited."""
    game, recording = replay.game, replay.recording
    if tick > replay.ticks:
        raise InputError(f"the last is {replay.ticks}", field="tick")
    script = new_script(game, person, side, recording.players[2 - side], seed=recording.seed, map_index=0)
    bot = _stand_in(game, recording.players[2 - side])
    horizon = replay.ticks if keep_later else tick
    lists = _played(replay)
    for author, actions in enumerate(lists):
        if author != 3 - side or bot or script.players[author - 1].tree:
            actions[:] = [each for each in actions if each.tick < horizon]
    players = [each.model_copy(update={"actions": lists[n]}) for n, each in enumerate(script.players, 1)]
    before = recording.players[side - 1].name
    if horizon and not before.startswith(person):
        players[side - 1] = players[side - 1].model_copy(update={"name": f"{person}, after {before}"[:255]})
    changes = {"maps": recording.maps, "players": players, "chance": lists[WORLD]}
    return script.model_copy(update=changes | {"bot": bot, "horizon": horizon})


def _check_playable(game: Game, side: int) -> None:
    if game.Controls is None:
        raise InputError(f"{game.title} cannot be played by hand", field="game")
    if side != 1 and 2 not in game.sides:
        raise InputError(f"a person can only be player 1 in {game.title}", field="side")


def _stand_in(game: Game, opponent: Player) -> str | None:
    """The bot that goes on for a recorded opponent. Only in a duel can a list of actions go on alone."""
    if opponent.tree:
        return None
    if opponent.kind in ("bot", "scripted") and opponent.name in game.opponents:
        return opponent.name
    return None if game.is_duel else game.default_opponent


def _played(replay: Replay) -> list[list[Action]]:
    """Each author's actions as the game spells them, which a file need not."""
    lists: list[list[Action]] = [[], [], []]
    for footage, _ in replay.footage(0, replay.ticks):
        for author, actions in enumerate(lists):
            actions += footage.actions(author)
    return lists
