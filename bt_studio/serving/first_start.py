"""What a new installation starts with."""

from bt_studio.projects.services import local_project, local_user
from bt_studio.runs.models import Run
from bt_studio.runs.services import start_run
from evolution.spec import RunSpec


def queue_example_run() -> None:
    """Give the first page something alive to show: a real run of a few seconds."""
    if not Run.objects.exists():
        spec = RunSpec.build(game="pacman", seed=1, settings={"generations": 15, "games": 16})
        start_run(local_project(), spec, user=local_user(), name="Example run")
