import pytest

from bt_studio.maps.services import store_map_set
from bt_studio.runs import subtrees
from bt_studio.runs.models import Run
from bt_studio.runs.services import start_run
from simulation.trees import from_json, parse_text


def test_a_new_run_has_every_default_filled_in(api, project):
    response = api.post("/api/runs/", {"game": "PacMan", "settings": {"population": "20"}})
    run = response.json()
    assert response.status_code == 201
    assert (run["project"], run["game"], run["status"]) == (project.pk, "pacman", "queued")
    assert (run["settings"]["population"], run["settings"]["games"]) == (20, 32)
    assert run["waiting_for"]["reason"] == "worker"


@pytest.mark.parametrize(
    ("given", "field", "message"),
    [
        ({"game": "packman"}, "game", "did you mean 'pacman'"),
        ({"method": "ebt-hcc"}, "method", "did you mean 'ebt-hc'"),
        ({"opponent": "startr"}, "opponent", "did you mean 'starter'"),
        ({"seed": -1}, "seed", "0"),
        ({"settings": {"population": 1}}, "population", "2"),
        ({"settings": {"populaton": 10}}, "populaton", "did you mean 'population'"),
        ({"setings": {"population": 10}}, "setings", "did you mean 'settings'"),
        ({"map_set": 99}, "map_set", "no map set 99"),
        ({"project": 10**30}, "project", "does not exist"),
    ],
)
def test_bad_input_names_its_field_and_stores_nothing(api, given, field, message):
    response = api.post("/api/runs/", {"game": "pacman"} | given)
    assert response.status_code == 400
    assert message in response.json()[field][0]
    assert not Run.objects.exists()


def test_a_run_copies_maps_from_its_own_project_only(api, api_as, outsider, project, owner, tiny_spec):
    maps = tiny_spec.maps[::-1]
    map_set = store_map_set(project=project, game="pacman", name="Reversed", maps=maps, user=owner)
    asked = {"game": "pacman", "map_set": map_set.pk}
    assert api_as(outsider).post("/api/runs/", asked).status_code == 400
    api.post("/api/runs/", asked)
    map_set.delete()
    assert Run.objects.get().read_spec().maps == maps


def test_actions_follow_the_status(api, queued_run):
    def act(action, **data):
        return api.post(f"/api/runs/{queued_run.pk}/{action}/", data).json()

    assert act("resume") == {"status": ["cannot resume a queued run"]}
    assert act("pause")["actions"] == ["resume", "extend", "cancel", "delete"]
    assert "10,000 more" in act("extend", generations=10_000)["generations"][0]
    extended = act("extend", generations=3)
    assert (extended["status"], extended["generations_planned"]) == ("paused", 7)
    assert act("resume")["status"] == "queued"
    assert act("cancel")["actions"] == ["delete"]


def test_lists_filter_and_take_a_constant_number_of_queries(
    api, project, owner, finished_run, tiny_spec, django_assert_max_num_queries
):
    for _ in range(20):
        start_run(project, tiny_spec, user=owner)
    with django_assert_max_num_queries(8):
        page = api.get("/api/runs/?status=queued&page_size=15").json()
    assert (page["count"], len(page["results"])) == (20, 15)
    with django_assert_max_num_queries(6):
        summaries = api.get(f"/api/runs/{finished_run.pk}/generations/").json()["results"]
    assert [each["number"] for each in summaries] == [1, 2, 3, 4]


def test_a_generation_shows_its_population_and_subtrees(api, finished_run):
    stored = finished_run.generations.get(number=2).unpack()
    shown = api.get(f"/api/runs/{finished_run.pk}/generations/2/").json()
    individuals = api.get(f"/api/runs/{finished_run.pk}/generations/2/individuals/").json()["results"]
    assert [from_json(each["tree"]) for each in individuals] == [each.tree for each in stored.individuals]
    assert all(a.items() < b.items() for a, b in zip(shown["population"], individuals, strict=True))
    assert shown["best"] == individuals[shown["best"]["number"] - 1]
    assert api.get(f"/api/runs/{finished_run.pk}/generations/2/individuals/3/").json() == individuals[2]
    assert api.get(f"/api/runs/{finished_run.pk}/generations/2/individuals/0/").status_code == 404
    assert shown["best"]["fitness"] == shown["best_fitness"] == stored.best.fitness
    assert [parse_text(each["text"]) for each in shown["subtrees"]] == [each.tree for each in stored.subtrees]
    assert api.get(f"/api/runs/{finished_run.pk}/generations/5/").status_code == 404


def test_subtrees_have_their_true_support_in_every_generation(api, finished_run):
    generations = [row.read() for row in finished_run.generations.all()]
    patterns = [each.tree for each in generations[-1].subtrees]
    history = api.get(f"/api/runs/{finished_run.pk}/subtrees/").json()
    assert history["generations"] == [1, 2, 3, 4]
    assert patterns
    for position, generation in enumerate(generations):
        assert [each["supports"][position] for each in history["subtrees"]] == generation.supports(patterns)


def test_a_long_history_is_sampled_but_keeps_its_ends_and_the_chosen_generation(
    api, finished_run, monkeypatch
):
    monkeypatch.setattr(subtrees, "_MOST_POINTS", 1)
    assert api.get(f"/api/runs/{finished_run.pk}/subtrees/?generation=3").json()["generations"] == [1, 3, 4]


def test_a_run_without_generations_has_no_subtrees(api, queued_run):
    assert api.get(f"/api/runs/{queued_run.pk}/subtrees/").json() == {"generations": [], "subtrees": []}
