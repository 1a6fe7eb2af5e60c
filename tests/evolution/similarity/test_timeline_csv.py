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
