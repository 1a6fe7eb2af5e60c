"""Verifying and storing a new recording. A live game then rewrites its own, in play/saving.py."""

from django.contrib.auth.models import User
from django.db import transaction

from bt_studio.projects.models import Project
from bt_studio.recordings.models import Recording, Timeline
from bt_studio.recordings.summary import summary
from simulation.recording import Recording as Document
from simulation.replay import Replay


def store_recording(project: Project, document: Document, name: str, user: User | None = None) -> Recording:
    """Verify `document`, and store it with its snapshot timelines. Raises InputError on a difference."""
    replay = Replay(document)
    timelines = [Timeline.of(replay, player) for player in replay.game.sides]
    recording = Recording(
        project=project,
        name=name[:255],
        game=replay.game.name,
        packed=document.to_bytes(gzipped=True),
        created_by=user,
        **summary(document),
    )
    with transaction.atomic():
        recording.save()
        recording.timelines.add(*timelines, bulk=False)
    return recording
