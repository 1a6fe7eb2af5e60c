"""The things that requests are aimed at, and putting them back."""

from django.db import connection, transaction

from bt_studio.projects.services import create_project, local_project
from bt_studio.recordings.examples import add_example
from bt_studio.runs.models import Run
from bt_studio.runs.services import extend, pause, start_run
from bt_studio.runs.slices import run_in_terminal
from bt_studio.studies.models import Study
from bt_studio.studies.services import start_study
from evolution.spec import RunSpec
from tests.world import furnish

PASSWORD = "the owner's own"
EXAMPLE = "Scripted rush against boom"


def furnish_fully(owner):
    """The access tests' world, and things in the states that it lacks."""
    owner.set_password(PASSWORD)
    owner.save()
    project = local_project()
    ids = furnish(project, owner)
    spec = Run.objects.get(pk=ids["run"]).read_spec()
    small = {"population": 4, "generations": 2, "games": 2, "turn_limit": 10, "minutes": 9, "max_games": 9999}
    duel = RunSpec.build(game="planetwars", opponent="rage,dual", settings=small)
    paused = run_in_terminal(start_run(project, duel, in_terminal=True), lambda _: None)
    extend(paused, 1)
    pause(paused)
    unplayed = start_study(project, Study.objects.get(pk=ids["study"]).read_design())
    unplayed.trials.filter(number=2).update(error="It could not be started.")
    things = {
        "paused": paused,
        "queued": start_run(project, spec, user=owner),
        "unplayed": unplayed,
        "example": add_example(project, "rts", EXAMPLE, owner)[0],
        "empty": create_project("Empty", owner),
    }
    return ids | {kind: thing.pk for kind, thing in things.items()}


class Snapshot:
    """Every row of the database."""

    def __init__(self):
        with connection.cursor() as cursor:
            tables = [name for name in connection.introspection.table_names() if name != "django_migrations"]
            self._rows = {table: _rows(cursor, table) for table in tables}

    def restore(self):
        with transaction.atomic(), connection.cursor() as cursor:
            for table, rows in self._rows.items():
                if _rows(cursor, table) != rows:
                    cursor.execute(f"DELETE FROM {table}")
                    for row in rows:
                        cursor.execute(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(row))})", row)


def _rows(cursor, table):
    cursor.execute(f"SELECT * FROM {table} ORDER BY 1")
    return cursor.fetchall()
