import pytest

from bt_studio.maps.models import MapSet
from bt_studio.projects.access import default_project
from bt_studio.runs.listing import RUNS_PER_PAGE
from bt_studio.runs.models import Generation, Run
from bt_studio.runs.services import start_run
from bt_studio.runs.sparklines import HEIGHT, WIDTH, sparklines
from evolution.spec import RunSpec
from simulation.games import game_class

CHOICES = {"preset": "paper", "game": "pacman", "method": "ebt-hc", "opponent": "starter"}


@pytest.fixture
def submit(client, owner, project):
    client.force_login(owner)
    return lambda **fields: client.post("/runs/new/", CHOICES | fields)


def add_run(project, **settings):
    return start_run(project, RunSpec.build(game="pacman", settings=settings))


def add_map_set(project):
    files = [game_class("pacman").built_in_maps()[1].model_dump()]
    return MapSet.objects.create(project=project, game="pacman", name="One maze", files=files)


def test_typed_settings_override_the_preset_and_empty_ones_take_their_defaults(submit):
    response = submit(
        preset="quick", games=" 7 ", mutation="", crossover="0", tick_limit="900", seed="0", name="First"
    )
    run = Run.objects.get()
    settings = {"generations": 20, "games": 7, "tick_limit": 900, "crossover": 0}
    assert response.url == run.get_absolute_url()
    assert run.name == "First"
    assert run.read_spec() == RunSpec.build(
        game="pacman", method="ebt-hc", opponent="starter", seed=0, settings=settings
    )


def test_a_typed_budget_outlasts_the_preset(submit):
    submit(preset="quick", method="studio", minutes="3")
    spec = Run.objects.get().read_spec()
    assert spec == RunSpec.build(game="pacman", opponent="starter", seed=spec.seed, settings={"minutes": 3})


def test_runs_without_a_seed_get_different_ones(submit):
    for _ in range(3):
        submit()
    assert len({run.seed for run in Run.objects.all()}) > 1


def test_every_fault_is_shown_beside_its_field_with_the_input_kept(submit):
    response = submit(population="1", parsimony="lots", tick_limit="0", seed="-1", crossover="0.55")
    assert set(response.context["form"].errors) == {"population", "parsimony", "tick_limit", "seed"}
    assert 'value="lots"' in response.text
    assert 'value="0.55"' in response.text
    assert not Run.objects.exists()


def test_a_fault_between_two_settings_is_shown_though_one_was_left_empty(submit):
    errors = submit(edible_time_low="150").context["form"].errors
    assert errors == {"edible_time_med": ["should be above “Low edible time”, which is 150"]}


@pytest.mark.parametrize("field", CHOICES)
def test_an_unknown_choice_is_refused(submit, field):
    assert set(submit(**{field: "nonsense"}).context["form"].errors) == {field}


def test_only_the_project_s_own_map_sets_can_be_used(submit, project, outsider):
    assert set(submit(map_set=add_map_set(default_project(outsider)).pk).context["form"].errors) == {
        "map_set"
    }
    ours = add_map_set(project)
    submit(map_set=ours.pk)
    assert Run.objects.get().read_spec().maps == ours.maps


def test_a_viewer_sees_runs_but_cannot_start_one(client, viewer, project):
    run = add_run(project)
    client.force_login(viewer)
    assert client.get(run.get_absolute_url()).status_code == 200
    assert "New run" not in client.get("/").text
    assert client.post("/runs/new/", CHOICES).status_code == 403


def test_an_outsider_sees_no_runs(client, outsider, project):
    run = add_run(project)
    client.force_login(outsider)
    assert "No runs yet" in client.get("/").text
    assert client.get(run.get_absolute_url()).status_code == 404


def test_the_list_is_paged_in_a_few_queries(client, owner, project, django_assert_max_num_queries):
    runs = [add_run(project) for _ in range(RUNS_PER_PAGE + 1)]
    client.force_login(owner)
    with django_assert_max_num_queries(16):
        assert [row[0] for row in client.get("/").context["rows"]] == runs[:0:-1]
    assert [row[0] for row in client.get("/?page=2").context["rows"]] == runs[:1]


def test_a_long_run_s_sparkline_is_sampled_from_end_to_end(project):
    run = add_run(project, generations=500)
    run.generations_done = 500
    numbers = [field.name for field in Generation._meta.fields if field.get_internal_type() != "BinaryField"]
    zeros = dict.fromkeys(set(numbers) - {"id", "run", "number", "best_fitness"}, 0)
    Generation.objects.bulk_create(
        Generation(run=run, number=n, best_fitness=n, **zeros) for n in range(1, 501)
    )
    points = [tuple(map(float, point.split(","))) for point in sparklines([run])[run.pk].split()]
    assert len(points) < 50
    assert (points[0], points[-1]) == ((0, HEIGHT), (WIDTH, 0))


def test_the_form_points_to_tuning_only_where_the_baseline_is_a_tunable_strategy(client, owner, project):
    client.force_login(owner)
    assert "/tune/new/?game=rts" in client.get("/runs/new/?game=rts&method=ebt").text
    assert "/tune/new/" not in client.get("/runs/new/?game=rts").text
