"""Writing a game down as it goes. Only the connection that claimed it last may."""

from typing import NamedTuple, Self
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from bt_studio.play.models import LiveGame
from bt_studio.projects.access import Visitor, can_write
from bt_studio.recordings.models import Recording, Timeline
from bt_studio.recordings.summary import summary
from simulation.errors import InputError
from simulation.game import Timeline as Snapshots
from simulation.live.director import Director
from simulation.live.history import PLAYERS
from simulation.live.script import Script
from simulation.recording import Recording as Document

OPEN_ELSEWHERE = "This game is now open in another tab."
_DELETED = "This game was deleted."
_NOT_YOURS = "Only the person who started this game can play it, as an owner or editor of its project."


class Progress(NamedTuple):
    """A copy of how a game stands, which can be written while the game goes on."""

    script: Script
    document: Document
    timelines: dict[int, Snapshots]
    tick: int
    over: bool

    @classmethod
    def of(cls, director: Director) -> Self:
        history = director.history
        timelines = {player: history.timeline(player) for player in PLAYERS}
        return cls(history.script(), history.recording(), timelines, director.tick, history.is_over())


def may_play(user: Visitor, game: LiveGame) -> bool:
    return game.player_id == user.pk and can_write(user, game.project_id)


def check_player(user: Visitor, pk: int) -> LiveGame:
    game = LiveGame.unbinned().filter(pk=pk).defer("packed").first()
    if game is None or not may_play(user, game):
        raise InputError(_NOT_YOURS if game else _DELETED)
    return game


def claim(user: Visitor, pk: int, holder: UUID, *, by_force: bool) -> LiveGame | None:
    """The game, if it is free. Otherwise its holder, in whichever process, is asked to save and let go."""
    check_player(user, pk)
    game = LiveGame.objects.filter(pk=pk)
    if (game if by_force else game.filter(holder=None)).update(holder=holder, wanted=False):
        return check_player(user, pk)
    game.update(wanted=True)
    return None


def check_hold(user: Visitor, pk: int, holder: UUID) -> None:
    game = check_player(user, pk)
    if game.holder != holder or game.wanted:
        raise InputError(OPEN_ELSEWHERE)


def let_go(pk: int, holder: UUID) -> None:
    LiveGame.objects.filter(pk=pk, holder=holder).update(holder=None)


def save_progress(user: Visitor, pk: int, holder: UUID, progress: Progress) -> None:
    """The document needs no verifying: it was made by following its lists from the start."""
    script = LiveGame.pack(progress.script)
    timelines = {player: Timeline.pack(rows) for player, rows in progress.timelines.items()}
    side, recording = progress.script.side, Recording.with_binned.filter(pk=pk)
    with transaction.atomic():
        check_player(user, pk)
        held = LiveGame.objects.filter(pk=pk, holder=holder)
        if not held.update(packed=script, tick=progress.tick, over=progress.over, played_at=timezone.now()):
            raise InputError(OPEN_ELSEWHERE)
        # The player may have been renamed since the game began.
        players = recording.select_for_update().values_list("players", flat=True).get()
        document = progress.document.with_player(side, name=players[side - 1]["name"])
        recording.update(packed=document.to_bytes(gzipped=True), fingerprint="", **summary(document))
        for player, rows in timelines.items():
            Timeline.objects.filter(recording=pk, player=player).update(packed=rows)
