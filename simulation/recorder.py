"""Writing down a match as it is played."""

from collections.abc import Iterator, Sequence

from simulation.game import Game
from simulation.match import WORLD, Footage, Match
from simulation.recording import Checkpoint, Player, Recording
from simulation.schema import Json

CHUNK_TICKS = 250
"""Games are played in chunks. Each ends on a checkpoint, and starts from a state that can be sought."""


def record_match(
    game: Game,
    match: Match,
    players: Sequence[Player],
    *,
    seed: int,
    map_index: int,
    ticks: int | None = None,
) -> Recording:
    """Play a new match to its end, or for `ticks` ticks, and write down all that happens."""
    actions: list[list[Json]] = [[], [], []]
    checkpoints = []
    for footage in chunks(match, ticks):
        for author, listed in enumerate(actions):
            listed += footage.actions(author)
        checkpoints.append(Checkpoint(match.result().ticks, tuple(match.checks().values())))
    return Recording(
        version=game.recording_version,
        game=game.name,
        settings=game.settings.model_dump(mode="json"),
        maps=game.maps_played(map_index),
        seed=seed,
        players=[each.model_copy(update={"actions": actions[n]}) for n, each in enumerate(players, start=1)],
        chance=actions[WORLD],
        checkpoints=checkpoints,
        result=match.result(),
    )


def chunks(match: Match, ticks: int | None, stride: int = CHUNK_TICKS) -> Iterator[Footage]:
    """With a shorter `stride`, each chunk comes in pieces."""
    while not match.over and (played := match.result().ticks) != ticks:
        step = min(stride, CHUNK_TICKS - played % CHUNK_TICKS)
        yield match.advance(step if ticks is None else min(step, ticks - played))
