import csv
import io

import pytest

from bt_studio.core import rest
from bt_studio.exports.tables import to_csv
from bt_studio.runs.models import Run


def read(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("name", ["=1+1", "+1", "-A1", "@SUM(A1)", " =1", "\t=1", "\r=1", "＝1"])
def test_a_name_like_a_formula_stays_text(name):
    assert read(to_csv([{name: name}])) == [{f"'{name}": f"'{name}"}]


def test_numbers_stay_exact_numbers_and_objects_become_columns():
    rows = [{"name": 'é;"x"\n', "held": None}, {"name": "b", "held": {"mean": -0.1 - 0.2, "tags": ["a"]}}]
    assert b',-0.30000000000000004,"' in to_csv(rows)
    assert read(to_csv(rows)) == [
        {"name": 'é;"x"\n', "held.mean": "", "held.tags": ""},
        {"name": "b", "held.mean": "-0.30000000000000004", "held.tags": '["a"]'},
    ]


def test_an_objects_columns_stay_together():
    rows = [{"settings": {"a": 1}, "held": None, "z": 0}, {"settings": {"b": 1}, "held": {"mean": 1}, "z": 0}]
    assert list(read(to_csv(rows))[0]) == ["settings.a", "settings.b", "held.mean", "z"]


def test_a_list_comes_whole_and_filtered(furnished, api, api_as, outsider, monkeypatch):
    url = "/api/runs/?format=csv&status=paused&page_size=1&page=2"
    paused = Run.objects.filter(status="paused")
    assert {float(row["best_fitness"]) for row in read(api.get(url).content)} == {
        run.best_fitness for run in paused
    }
    assert read(api_as(outsider).get(url).content) == []
    assert api.get(f"/api/runs/{paused[0].pk}/?format=csv").status_code == 400
    monkeypatch.setattr(rest, "MAX_CSV_ROWS", len(paused) - 1)
    assert "narrow the list" in api.get(url).json()["format"][0]
