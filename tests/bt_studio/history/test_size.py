from django.db import connection
from django.test.utils import CaptureQueriesContext

from bt_studio.commands.benchmarks.history import stored_bytes
from bt_studio.commands.benchmarks.history_data import add_many_runs, evolved, multiply
from bt_studio.projects.bin import kinds
from bt_studio.projects.services import create_project
from bt_studio.recordings import copies
from bt_studio.recordings.models import Recording
from bt_studio.runs.models import Run, Tag
from simulation.games import load_game
from tests.routes import ENDPOINTS, PAGES
from tests.world import furnish

FILTERED = ["/?q=private&tag=keeper&setting=games>0&ordering=-score", "/api/runs/?ordering=tag&page=last"]


def test_no_page_or_list_takes_more_queries_with_more_data(client, project, owner):
    ids = furnish(project, owner)
    Tag.objects.bulk_create(Tag(run=run, name="keeper") for run in Run.objects.all())
    lists = [each for each in ENDPOINTS if each.lists or each.path.endswith(("generations/", "versions/"))]
    # A secret link signs in as someone else.
    paths = [each.path for each in PAGES + lists if each.methods == "GET" and "anonymous" not in each.who]
    client.force_login(owner)

    def queries():
        counts = {}
        for path in paths + FILTERED:
            with CaptureQueriesContext(connection) as captured:
                assert client.get(path.format(**ids), follow=True).status_code == 200, path
            counts[path] = len(captured)
        return counts

    client.get("/")
    for recording in Recording.objects.all():  # Copies get their key when they are uploaded.
        copies._key(recording)
    few = queries()
    for model in kinds().values():
        for row in model.with_binned.all():
            add_many_runs(row, 6) if model is Run else multiply(row, 6)
    for number in range(3):
        create_project(f"Another {number}", owner)
    assert {path: (few[path], count) for path, count in queries().items() if count > few[path]} == {}


def test_a_run_of_the_papers_size_stores_under_two_megabytes(project):
    """The number and length of its games leave no trace in what is stored."""
    run = evolved(project, load_game("pacman"), "ebt-hc", population=100, generations=100, tick_limit=300)
    assert run.generations_done == 100
    assert stored_bytes(run) < 2_000_000


def test_lists_read_no_large_values_and_a_page_no_checkpoint(client, project, owner):
    run = evolved(project, load_game("pacman"), "ebt-hc", population=4, generations=1, tick_limit=50)
    client.force_login(owner)
    for path, unread in {
        "/": "runs_runstate",
        "/api/runs/": "runs_runstate",
        run.get_absolute_url(): "checkpoint",
    }.items():
        with CaptureQueriesContext(connection) as captured:
            assert run.name in client.get(path).text
        assert [each["sql"] for each in captured if unread in each["sql"]] == []
