"""What `serve` puts in the database before it answers."""

from bt_studio.cluster.rules import declare_rules
from bt_studio.core.database import one_at_a_time
from bt_studio.projects.services import local_project, local_user
from bt_studio.runs.models import Run
from bt_studio.runs.services import start_run
from evolution.spec import RunSpec


def settle_in() -> None:
    declare_rules(overrule=True)
    with one_at_a_time("first start"):
        queue_example_run()


def queue_example_run() -> None:
    """Give the first page something alive to show: a real run of a few seconds."""
    if not Run.with_binned.exists():
        spec = RunSpec.build(game="pacman", seed=1, settings={"generations": 15, "games": 16})
        start_run(local_project(), spec, user=local_user(), name="Example run")
