"""Verifying and storing a new recording. A live game then rewrites its own, in play/saving.py."""

import hashlib
import json

from django.contrib.auth.models import User
from django.db import transaction

from bt_studio.projects.models import Project
from bt_studio.recordings.models import Recording, Timeline
from simulation.recording import Recording as Document
from simulation.replay import Replay


def store_recording(project: Project, document: Document, name: str, user: User | None = None) -> Recording:
    """Verify `document`, and store it with its snapshot timelines. Raises InputError on a difference."""
    replay = Replay(document)
    timelines = _timelines(replay)
    recording = Recording(
        project=project,
        name=name[:255],
        game=replay.game.name,
        players=[{"name": player.name, "kind": player.kind} for player in document.players],
        packed=document.to_bytes(gzipped=True),
        fingerprint=fingerprint_of(document),
        created_by=user,
        **document.result.model_dump(),
    )
    with transaction.atomic():
        recording.save()
        recording.timelines.add(*timelines, bulk=False)
    return recording


def fingerprint_of(document: Document) -> str:
    """It leaves out names and trees, which a file of actions alone does not have."""
    maps, actions = [each.text for each in document.maps], [each.actions for each in document.players]
    play = [
        document.game,
        document.settings,
        maps,
        document.seed,
        actions,
        document.chance,
        document.result.ticks,
    ]
    return hashlib.sha256(json.dumps(play, sort_keys=True).encode()).hexdigest()


def _timelines(replay: Replay) -> list[Timeline]:
    game = replay.game
    return [
        Timeline(
            player=player,
            features=list(game.features),
            ticks_per_snapshot=game.ticks_per_snapshot,
            packed=Timeline.pack(replay.timeline(player)),
        )
        for player in ((1, 2) if game.has_winner else (1,))
    ]
