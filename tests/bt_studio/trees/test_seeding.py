import pytest

from bt_studio.history.repeating import run_again
from bt_studio.runs.models import Run
from bt_studio.runs.seeding import seeds_of
from bt_studio.trees.services import add_version, create_tree
from simulation.trees import parse_text

TEXT = "cooldown(ticks=5)\n  moveToEatAnyPill\n"


@pytest.fixture
def seed(project, owner):
    return create_tree(project, "pacman", "Patient", parse_text(TEXT), owner)


def test_the_api_seeds_a_run_from_the_projects_own_trees(api, api_as, outsider, seed):
    run = {"game": "pacman", "method": "ebt-hc", "seed_trees": [seed.pk]}
    assert "'Patient': it breaks the static" in api.post("/api/runs/", run).json()["seed_trees"][0]
    assert "has no tree" in api_as(outsider).post("/api/runs/", run).json()["seed_trees"][0]
    assert api.post("/api/runs/", run | {"method": "ebt"}).status_code == 201
    assert Run.objects.get().read_spec().seed_trees == (TEXT,)


def test_the_form_seeds_a_run_or_says_what_to_choose(client, owner, seed):
    client.force_login(owner)
    asked = {"game": "pacman", "method": "ebt-hc", "seed_trees": seed.pk}
    form = client.get("/runs/new/", asked).context["form"]
    given = {name: form[name].value() for name in ("preset", "game", "method", "opponent", "seed_trees")}
    assert "choose the method ebt" in client.post("/runs/new/", given).context["form"].errors["seed_trees"][0]
    client.post("/runs/new/", given | {"method": "ebt-dc"})
    assert Run.objects.get().read_spec().seed_trees == (TEXT,)


def test_a_run_and_its_repeat_know_the_version_that_they_started_from(api, seed, owner):
    run = Run.objects.get(pk=api.post("/api/runs/", {"game": "pacman", "seed_trees": [seed.pk]}).json()["id"])
    add_version(seed, parse_text("wait"), owner)
    repeat = run_again(run, owner)
    assert seeds_of(run) == seeds_of(repeat) == [seed.versions.first()]
    assert api.delete(f"/api/trees/{seed.pk}/").status_code == 204
    assert seeds_of(run) == []
