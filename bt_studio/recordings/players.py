"""Saying who played a recording. The name goes into its document, so that downloads and runs carry it."""

from django.db import transaction

from bt_studio.recordings.models import Recording
from bt_studio.recordings.summary import summary
from simulation.errors import InputError
from simulation.games import game_class
from simulation.identity import person_side
from simulation.recording import Recording as Document


def played_by(document: Document, name: str, side: int | None = None) -> Document:
    """A side that a file left unnamed becomes the person's. A tree or a bot stays what it is."""
    side = side or person_side(document)
    if side != 1 and 2 not in (game := game_class(document.game)).sides:
        raise InputError(f"a person can only be player 1 in {game.title}", field="side")
    if document.players[side - 1].kind not in ("imported", "human"):
        return document.with_player(side, name=name)
    other = document.players[2 - side]
    if other.kind == "human":  # Or a side that was named by mistake would stay the default.
        other_name = f"Player {3 - side}" if other.name == name else other.name
        document = document.with_player(3 - side, name=other_name, kind="imported")
    return document.with_player(side, name=name, kind="human")


@transaction.atomic
def name_player(pk: int, name: str, side: int | None) -> None:
    row = Recording.with_binned.filter(pk=pk)
    document = played_by(row.select_for_update().get().document(), name, side)
    row.update(packed=document.to_bytes(gzipped=True), **summary(document))
