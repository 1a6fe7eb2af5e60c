from bt_studio.runs.models import Run
from bt_studio.runs.progress import progress_of
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.spec import RunSpec


def test_progress_follows_the_nearest_limit():
    def progress(**limits):
        so_far = {"generations_done": 10, "games": 1_000, "seconds": 30, "pace": 3}
        return progress_of(Run(**so_far, generations_planned=100, settings={"generations": 100, **limits}))

    assert progress() == (0.1, "generations", 100)
    assert progress(minutes=1) == (0.5, "minutes", 20)
    assert progress(minutes=60, max_games=4_000) == (0.25, "max_games", 40)
    assert progress(minutes=60) == (0.1, "generations", 100)


def test_a_budget_is_extended_in_its_own_unit_and_the_run_goes_on_as_if_never_stopped(api, project):
    def finished(run):
        Run.objects.filter(pk=run.pk).update(in_terminal=True)
        return run_in_terminal(run, lambda _: None)

    def run_for(games):
        settings = {"population": 6, "games": 2, "tick_limit": 100, "max_games": games}
        return finished(start_run(project, RunSpec.build(game="pacman", seed=3, settings=settings)))

    short = run_for(20)
    url = f"/api/runs/{short.pk}/extend/"
    assert list(api.post(url, {"minutes": 1}).json()) == ["minutes"]
    assert api.post(url, {"max_games": 30, "generations": 1}).status_code == 400
    assert api.post(url, {"max_games": 30}).json()["settings"]["max_games"] == short.games + 30
    extended, whole = finished(short), run_for(short.games + 30)
    assert extended.generations_done == whole.generations_done > short.generations_done
    assert extended.score == whole.score == whole.held_out["best"]["mean"]
