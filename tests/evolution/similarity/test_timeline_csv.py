import numpy as np
import pytest

from evolution.similarity.metric import MAX_SNAPSHOTS
from evolution.similarity.timeline_csv import is_timeline, read_timeline, write_timeline
from simulation.errors import InputError

FEATURES = ("gold", "pills_left")


def test_what_is_written_reads_back_exactly():
    snapshots = np.array([[1200, 0.1], [-3, 1.234], [1e-7, 1e14]])
    text = write_timeline(FEATURES, snapshots)
    assert text.startswith("gold,pills_left\n1200,0.1\n")
    assert (read_timeline(text).in_order(FEATURES) == snapshots).all()


@pytest.mark.parametrize(
    "text",
    [
        "Pills left,GOLD\n0.5,1200\n2,7\n",
        "My game, second try\n\ngold;pills_left;\n1200;0,5;\n;;\n7;2;\n",
        "gold,notes,pills_left\n1200,a slow start,0.5\n7,,2\n",
        "tick\tgold\tpills_left\n5\t1 200\t.5\n10\t7.0\t2\n",
        ',gold,pills_left\n0,"1,200.00", 0.5\n# a remark\n1,7,2e0',
    ],
)
def test_a_file_as_people_save_it_gives_the_same_snapshots(text):
    assert is_timeline(text)
    assert read_timeline(text).in_order(FEATURES).tolist() == [[1200, 0.5], [7, 2]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,2\n3,4\n", "needs a line of feature names"),
        ("gold,pills_left\n", "needs a line of feature names"),
        ("gold,pills_left\n1,2\n3\n", "line 3, pills_left: is empty"),
        ("gold,pills_left\n1,2\n3,4,5\n", "line 3: has 3 values under 2 names"),
        ("gold,pills_left\n1,2\nmany,4\n", "line 3, gold: should be a number, not 'many'"),
        ("gold,pills_left\n1,2\nnan,4\n", "line 3, gold: should be a number"),
        ("gold;pills_left\n1.200;2\n", "'1.200' may have decimals or thousands"),
        ("gold,pills_left\n1,2\n#DIV/0!,4\n", "line 3, gold: should be a number"),
        ("gold,Gold\n1,2\n", "more than one column 'gold'"),
        ("gold,pils_left\n1,2\n", "did you mean 'pills_left'"),
        ("gold\n1\n", "has no column for pills_left"),
        ("time,gold,pills_left\n1m05,1,2\n", "line 2, time: should be a number or a time such as 1:05"),
        ("tick,gold,pills_left\n10,1,2\n5,1,2\n", "line 3, tick: goes down"),
        pytest.param("gold,pills_left\n" + "1,2\n" * (MAX_SNAPSHOTS + 1), "over the limit", id="long"),
    ],
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        read_timeline(text).in_order(FEATURES)


@pytest.mark.parametrize("text", ["round,player,action,arg1,arg2\n0,1,upgrade,1,2\n", '{"a":\n1}', ""])
def test_a_recording_is_not_taken_for_a_timeline(text):
    assert not is_timeline(text)


@pytest.mark.parametrize("header", ["round,player,action,arguments,,,\n", ""])
@pytest.mark.parametrize("row", ["0,1,settle,1,farm,4,5", "0,1,settle,1 farm 4 5"])
def test_the_map_row_of_a_list_of_actions_is_not_taken_for_feature_names(header, row):
    assert not is_timeline(f"{header},,map,meadow,,,\n{row}\n")


class HalfSeconds:
    features = ("gold",)
    ticks_per_second, ticks_per_snapshot = 10, 5


def gold(name, times):
    text = f"{name};gold\n" + "".join(f"{time};{n}\n" for n, time in enumerate(times.split()))
    return read_timeline(text).of_game(HalfSeconds).ravel().tolist()


@pytest.mark.parametrize(
    ("name", "times", "rows"),
    [
        ("tick", "5 10 15", [0, 1, 2]),
        ("Round", "0 1 2 3 4 5 6 7 8 9 10", [0, 5, 10]),
        ("Game time [ms]", "0 510 990 1500", [0, 1, 2, 3]),
        ("time_s", "0 0,5 2", [0, 1, 1, 1, 2]),
        ("Zeit", "0:59 1:00", [0, 0, 1]),
        ("Time (mm:ss)", "0:00 0:01 0:01 0:02 0:02", [0, 1, 2, 3, 4]),
        ("timestamp", "2026-12-31T23:59:59 2027-01-01T00:00:00", [0, 0, 1]),
        ("snapshot", "1 2 3", [0, 1, 2]),
    ],
)
def test_each_snapshot_is_the_row_of_its_time(name, times, rows):
    assert gold(name, times) == rows


@pytest.mark.parametrize(
    ("name", "times", "message"),
    [
        ("time", "0 5 10", "time: may count ticks or seconds"),
        ("time", "0 9000", "read as seconds, it spans more than the limit"),
        ("tick", "0 soon 10", "line 3, tick: should be a number or a time"),
    ],
)
def test_times_in_doubt_are_refused(name, times, message):
    with pytest.raises(InputError, match=message):
        gold(name, times)


def test_a_feature_may_have_the_name_of_a_clock():
    timeline = read_timeline("turn,gold\n1,2\n-1,3\n", features=("gold", "turn"))
    assert timeline.in_order(("gold", "turn")).tolist() == [[2, 1], [3, -1]]


@pytest.mark.parametrize(
    "text",
    [
        "gold,pills_left\n1,9\n2,8\n3,7\n6,24\n",
        "gold,pills_left,note\n1,9,\n2,8,max speed\n3,7,\n2,8,Average\n",
        "tick,gold,pills_left\n0,1,9\n5,2,8\nSubtotal,3,17\n10,3,7\nMittel,2,8\n",
        "gold,pills_left\n-,-\n1,9\n2,8\n3,7\nExported on Tuesday\n",
        "#,gold,pills_left\n#1,1,9\n#2,2,8\n#3,3,7\n",
        "note,gold,pills_left\n,1,9\n#1 rush,2,8\n# A remark\n,#5,5\n,3,7\n",
        "# gold,pills_left\n1,9\n2,8\n3,7\n",
    ],
)
def test_only_snapshots_are_read_and_all_of_them(text):
    assert read_timeline(text).in_order(FEATURES).tolist() == [[1, 9], [2, 8], [3, 7]]


def test_a_last_row_that_happens_to_be_a_sum_is_kept():
    assert len(read_timeline("gold\n0\n1\n1\n2\n").snapshots) == 4


@pytest.mark.parametrize("title", ["My opening", "# My opening, second try"])
def test_a_title_over_a_list_of_actions_is_not_taken_for_feature_names(title):
    assert not is_timeline(f"{title}\n0,1,settle,1 farm 4 5\n")


@pytest.mark.parametrize("summaries", [[np.sum, np.mean], [np.mean, np.sum, np.max], [np.mean]])
def test_unlabelled_summaries_are_no_snapshots(summaries):
    snapshots = np.random.default_rng(1).integers(0, 50, (30, 2)).astype(float)
    below = [each(snapshots, axis=0).round(2) for each in summaries]
    assert np.array_equal(
        read_timeline(write_timeline(FEATURES, np.vstack([snapshots, *below]))).snapshots, snapshots
    )
