from datetime import UTC, datetime

import pytest

from bt_studio.runs.models import Run, Tag
from bt_studio.runs.services import start_run


@pytest.fixture
def runs(project, owner, teammate, tiny_spec):
    """Oldest first."""
    rows = {
        "alpha": {"score": 900, "status": "finished", "starred": True, "notes": "A 100% Keeper (Über)"},
        "Beta": {"score": 50, "game": "rts", "method": "gp", "created_by": teammate},
        "gamma": {"created_at": datetime(2020, 5, 17, 23, 59, tzinfo=UTC)},
        "trial": {"is_trial": True},
    }
    settings = {
        "alpha": {"population": 1000, "vocabulary": "paper", "crossover": 0.5, "elite": True},
        "Beta": {"population": 20, "vocabulary": "extended", "crossover": 1, "elite": False},
        "gamma": {"population": 100, "crossover": None},
        "trial": {},
    }
    for name, columns in rows.items():
        run = start_run(project, tiny_spec, user=owner, name=name)
        Run.objects.filter(pk=run.pk).update(**columns, settings=settings[name] | {"generations": 4})
    made = {run.name: run for run in Run.objects.all()}
    tags = [("alpha", "final"), ("alpha", "paper"), ("gamma", "paper")]
    Tag.objects.bulk_create(Tag(run=made[name], name=tag) for name, tag in tags)
    return made


FOUND = {
    "": "gamma Beta alpha",
    "trials=with": "trial gamma Beta alpha",
    "trials=only": "trial",
    "q=BETA": "Beta",
    "q=keeper+fin": "alpha",
    "q=%25": "alpha",
    "q=(über": "alpha",
    "q=%23{gamma}": "gamma",
    "game=rts": "Beta",
    "method=ebt-hc": "gamma alpha",
    "status=finished": "alpha",
    "owner=teammate": "Beta",
    "starred=true": "alpha",
    "tag=Paper": "gamma alpha",
    "tag=paper,+final": "alpha",
    "since=2020-05-17&until=2020-05-17": "gamma",
    "since=2020-05-18": "Beta alpha",
    "min_score=50&max_score=899": "Beta",
    "setting=population>=100": "gamma alpha",
    "setting=Population+%3D+1,000": "alpha",
    "setting=population<1000,population>20": "gamma",
    "setting=vocabulary%3DPAPER": "alpha",
    "setting=vocabulary!%3Dpaper": "Beta",
    "setting=crossover%3D1": "Beta",
    "setting=crossover>0": "Beta alpha",
    "setting=crossover<0.75": "alpha",
    "setting=vocabulary>1": "",
    "setting=elite%3Dfalse": "Beta",
    "setting=contains%3D1": "",
    "ordering=-score": "alpha Beta gamma",
    "ordering=score": "Beta alpha gamma",
    "ordering=name": "alpha Beta gamma",
    "ordering=created": "alpha Beta gamma",
    "ordering=-owner": "Beta gamma alpha",
    "ordering=tag": "alpha gamma Beta",
    "ordering=setting.population": "Beta gamma alpha",
}


def test_the_page_and_the_api_find_the_same_runs_in_the_same_order(runs, api, client, owner):
    client.force_login(owner)
    for template, names in FOUND.items():
        query = template.format(gamma=runs["gamma"].pk)
        assert [each["name"] for each in api.get(f"/api/runs/?{query}").json()["results"]] == names.split(), (
            query
        )
        assert [row[0].name for row in client.get(f"/?{query}").context["rows"]] == names.split(), query
    assert api.get(f"/api/runs/{runs['trial'].pk}/").json()["is_trial"]


def test_a_bad_filter_is_refused_by_the_api_and_named_on_the_page(runs, api, client, owner):
    client.force_login(owner)
    faults = {
        "setting": "population>many",
        "since": "soon",
        "ordering": "spec",
        "min_score": "nan",
        "q": "\0",
    }
    for name, value in faults.items():
        assert list(api.get("/api/runs/", {name: value}).json()) == [name]
        page = client.get("/", {name: value, "game": "rts"})
        assert "is left out" in page.text
        assert [row[0].name for row in page.context["rows"]] == ["Beta"]


def test_a_misspelt_filter_or_setting_is_named(runs, api, client, owner):
    assert api.get("/api/runs/?starrd=true").json() == {
        "starrd": ["unknown filter 'starrd'; did you mean 'starred'?"]
    }
    client.force_login(owner)
    assert "did you mean &#x27;population" in client.get("/", {"setting": "populaton > 1"}).text
    assert "Loosen a filter" in client.get("/", {"setting": "population > 5000"}).text


def test_labels_change_one_at_a_time_and_a_bad_one_changes_nothing(api, queued_run):
    def patch(**labels):
        return api.patch(f"/api/runs/{queued_run.pk}/", labels).json()

    assert patch(tags=["Keeper,  big  one", "keeper", ""])["tags"] == ["big one", "keeper"]
    assert list(patch(name="New", tags=["x" * 41])) == ["tags"]
    run = patch(notes="Why it matters", starred=True)
    assert (run["name"], run["notes"], run["starred"]) == (queued_run.name, "Why it matters", True)
    assert run["tags"] == ["big one", "keeper"]
    assert patch(tags=[])["tags"] == []
