import pandas as pd
import pytest

import bt_studio as bt
from bt_studio.logs.models import Log
from tests.guard_log import guard_log


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "thief.csv").write_text(guard_log(200))
    return path


def test_a_log_is_learnt_from_a_file_or_a_frame_and_sent_to_the_studio(path, transactional_db):
    result = bt.mimic(path, action=5, rename={2: "near"}, ignore=["wind"])
    assert 'test(that="near <= 3")' in str(result.tree)
    assert "The tree beats both baselines." in repr(result)
    framed = bt.mimic(pd.read_csv(path).rename(columns={"guard_distance": "near"}), action="action")
    assert framed.tree == result.tree
    for each, name in ((result, "thief"), (framed, "Log")):
        log = Log.objects.get(pk=each.to_studio())
        assert (log.name, log.version.text, log.status) == (name, each.report.tree, "finished")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "for a table of observations and actions"),
        ({"action": "action", "game": "pacman"}, "game: is for recordings"),
        ({"action": "action", "generations": 3}, "generations"),
        ({"action": "acton"}, "thief.csv, action: unknown column"),
    ],
)
def test_a_slip_is_named(path, options, message):
    with pytest.raises(bt.InputError, match=message):
        bt.mimic(path, **options)


def test_percentages_are_numbers():
    frame = pd.DataFrame({"health": [f"{n * 7 % 101}%" for n in range(400)]})
    frame["action"] = ["heal" if n * 7 % 101 < 30 else "fight" for n in range(400)]
    report = bt.mimic(frame, action="action").report
    assert (report.result.agreement, report.rules, report.unread) == (1, 2, [])
