"""Finding the recordings that are the same game.

A key costs a replay, so it is worked out only for games whose timelines are equal, and then kept.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from zlib import crc32

from django.db.models import QuerySet

from bt_studio.core.kernels import warm_up
from bt_studio.projects.models import Project
from bt_studio.recordings.models import Recording, Timeline
from simulation.identity import KEY_LENGTH, game_key
from simulation.recording import Recording as Document
from simulation.replay import Replay


def earlier_copy(recording: Recording) -> Recording | None:
    """The project's first recording of the same game, unless this is it."""
    earlier = Recording.objects.filter(
        project=recording.project_id, game=recording.game, ticks=recording.ticks, pk__lt=recording.pk
    )
    alike = _with_timeline(earlier, recording.timelines.get(player=1))
    return next((each for each in alike if _key(each) == _key(recording)), None)


def first_copies(recordings: Sequence[Recording]) -> dict[int, int]:
    """For each one's id, that of the first among them that is the same game."""
    by_id = {each.pk: each for each in recordings}
    alike: dict[tuple[int, int], list[Recording]] = defaultdict(list)
    firsts = {}
    for timeline in Timeline.objects.filter(recording__in=by_id, player=1).order_by("recording_id"):
        recording = by_id[timeline.recording_id]
        earlier = alike[recording.ticks, crc32(timeline.snapshots.tobytes())]
        first = next((each for each in earlier if _key(each) == _key(recording)), recording)
        earlier.append(recording)
        firsts[recording.pk] = first.pk
    return firsts


def find_game(project: Project, document: Document) -> Recording | None:
    """The project's first recording of a game."""
    replay = Replay(document)
    recordings = project.recordings.filter(game=replay.game.name, ticks=replay.ticks)
    alike = _with_timeline(recordings, Timeline.of(replay, 1))
    return next((each for each in alike if _key(each) == game_key(replay)), None)


def _with_timeline(recordings: QuerySet[Recording], timeline: Timeline) -> Iterator[Recording]:
    wanted = timeline.snapshots.tobytes()
    for each in Timeline.objects.filter(recording__in=recordings, player=1).order_by("recording_id"):
        if each.snapshots.tobytes() == wanted:
            yield each.recording


def _key(recording: Recording) -> str:
    # Version 0.1.0 stored a longer fingerprint, which depended on the file.
    if len(recording.fingerprint) != KEY_LENGTH:
        warm_up(recording.game)
        recording.fingerprint = game_key(recording.document())
        unchanged = Recording.objects.filter(pk=recording.pk, packed=recording.packed)  # It may be live.
        unchanged.update(fingerprint=recording.fingerprint)
    return recording.fingerprint
