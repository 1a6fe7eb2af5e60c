"""The recordings that a form offers to choose from."""

from itertools import islice

from bt_studio.projects.models import Project
from bt_studio.recordings.copies import first_copies
from bt_studio.recordings.models import Recording
from bt_studio.recordings.serializers import RecordingSerializer
from simulation.schema import Json

MOST_OFFERED = 200


def offered_recordings(project: Project, game: str, wanted: Recording | None = None) -> list[Json]:
    """The latest that are not empty, and `wanted`. Copies of one game share a `first_copy`."""
    rows = project.recordings.filter(game=game).defer("packed").iterator()
    recordings = list(islice((each for each in rows if not each.is_empty), MOST_OFFERED))
    if wanted and wanted.game == game and not wanted.is_empty and wanted not in recordings:
        recordings.append(wanted)
    firsts = first_copies(recordings)
    return [
        {**each, "first_copy": firsts[each["id"]]} for each in RecordingSerializer(recordings, many=True).data
    ]
