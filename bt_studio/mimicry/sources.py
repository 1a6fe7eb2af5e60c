"""The gameplays that a request names, and a run's copies of them."""

from collections.abc import Sequence

from bt_studio.core.kernels import warm_up
from bt_studio.mimicry.models import SourceGame
from bt_studio.projects.models import Project
from bt_studio.runs.models import Run
from evolution.objectives.mimicking import MimicTask
from evolution.similarity.timeline_csv import NamedTimeline, read_timeline
from evolution.spec import RunSpec
from evolution.tuning.mimicry import Gameplay
from simulation.errors import InputError, known_name
from simulation.formats.recordings import read_recording
from simulation.games import game_class, game_names
from simulation.identity import person_side
from simulation.recording import Recording as Document
from simulation.schema import Json


def find_gameplay(project: Project, source: Json, game: str | None) -> Gameplay:
    """From a checked SourceSerializer. `game` is the one that a timeline is of."""
    content: Document | NamedTimeline
    if "recording" in source:
        name, content = _stored(project, source["recording"])
    elif "example" in source:
        name, content = _example(source["example"])
    else:
        name = source.get("name", "timeline")
        content = read_timeline(source["timeline"], name, game_class(game).features if game else ())
    side = source["side"] or (person_side(content) if isinstance(content, Document) else 1)
    return Gameplay(source.get("name", name), content, side, source["held_out"])


def keep_sources(run: Run, spec: RunSpec, given: Sequence[Gameplay]) -> None:
    left_out = spec.task.left_out if isinstance(spec.task, MimicTask) else {}
    gameplays = [each for position, each in enumerate(given) if position not in left_out]
    SourceGame.objects.bulk_create(
        SourceGame(run=run, number=number, packed=each.content.to_bytes(gzipped=True))
        for number, each in enumerate(gameplays, start=1)
        if isinstance(each.content, Document)
    )


def _stored(project: Project, pk: int) -> tuple[str, Document]:
    recording = project.recordings.filter(pk=pk).first()
    if recording is None:
        raise InputError(f"the project has no recording {pk}", field="sources")
    warm_up(recording.game)
    return recording.name, recording.document()


def _example(name: str) -> tuple[str, Document]:
    shipped = {each.name: (game, each) for game in game_names() for each in game_class(game).examples()}
    game, example = shipped[known_name("example", name, shipped, field="sources")]
    warm_up(game)
    return example.name, read_recording(example.text, example.name)
