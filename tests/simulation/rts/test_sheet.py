"""The CSV of actions."""

import pytest

from simulation.errors import InputError
from simulation.files import MapFile
from simulation.formats.recordings import export_actions, read_recording
from simulation.recording import Action
from simulation.replay import record
from simulation.rts import Rts
from simulation.rts.sheet import MAX_ROWS

MEADOW = [Rts.built_in_map("Meadow")]
HEADER = "round,player,action,arguments\n"
CLEAN = """round,player,action,arguments
0,1,settle,1 barracks 4 5
0,2,settle,1 farm 15 8
1200,1,spawn,2 peasant 8
1210,1,move,3 9 4 25
1300,,stop,
"""


def read(text, maps=MEADOW, seed=0):
    return read_recording(text, "game.csv", maps, seed)


def test_a_sheet_becomes_a_recording_with_the_ids_filled_in():
    recording = read(CLEAN, seed=9)
    assert recording.players[0].actions == [
        Action(0, "settle", (1, "barracks", 4, 5, 2)),
        Action(1200, "spawn", (2, "peasant", 8, 3)),
        Action(1210, "move", (3, 9, 4, 25, 4)),
    ]
    assert (recording.seed, recording.result.ticks, recording.result.winner) == (9, 1300, None)
    assert read(CLEAN.replace("1300,,stop,", "")).result.winner == 2


@pytest.mark.parametrize(
    "text",
    [
        "My opening,,,\n,,,\n" + CLEAN.upper() + ",,,\n",
        CLEAN.replace(",", ";").replace(" 25", " 0,25"),
        CLEAN.replace(",", "\t").replace(" ", "\t").replace("25", "25%"),
        CLEAN.replace(" ", ",").replace("25", "0.25").replace("1200", "1200.0"),
        CLEAN.replace("1 farm 15 8", '"1, farm, 15, 8"').replace("1200", '"1,200"'),
        CLEAN.replace(",1,", ",Red,").replace(",2,", ", green ,"),
        CLEAN.replace(",1,", ",Player 1,").replace(",2,", ",P2,"),
        CLEAN.replace("1 farm 15 8", '"1 farm (15, 8)"').replace("3 9 4 25", '"3 (9,4) 25"'),
        CLEAN.removeprefix(HEADER),
        HEADER + "\n".join(reversed(CLEAN.splitlines()[1:])),
        "".join(",".join([*line.split(",")[::-1], "note"]) + "\n" for line in CLEAN.splitlines()),
    ],
)
def test_a_sheet_reads_alike_however_it_was_saved(text):
    assert read(text) == read(CLEAN)


def test_a_recording_survives_its_sheet_with_its_map_seed_and_rules():
    game = Rts({"farm_price": 90, "tick_limit": 3_000})
    played = record(game, "rush", game.scenarios([4], "t_b"))
    again = read(export_actions(played), seed=1)
    assert [each.actions for each in again.players] == [each.actions for each in played.players]
    assert again.model_copy(update={"players": played.players}) == played
    assert read(export_actions(read(CLEAN))) == read(CLEAN)


def test_a_map_of_ones_own_must_come_with_the_sheet():
    own = [MapFile(name="=My map.txt", text=MEADOW[0].text)]
    text = export_actions(read(CLEAN, own))
    assert ",,map,my_map\n" in text
    assert read(text, own).maps == tuple(own)
    with pytest.raises(InputError, match="unknown map 'my_map'"):
        read(text, [])
    with pytest.raises(InputError, match="choose one map"):
        read(CLEAN, [])


def test_a_misspelt_map_is_not_replaced_by_the_built_in_one_chosen_with_the_file():
    with pytest.raises(InputError, match="unknown map 'frods'; did you mean 'fords'"):
        read(CLEAN + ",,map,frods")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (
            "200,1,settle,1 castle 2 5",
            r"line 7, round 200: player 1 \(red\) cannot settle a castle at \(2, 5\) from castle 1: "
            "needs 500 gold, has 290",
        ),
        ("1300,2,upgrade,1", "line 7, round 1300: cannot upgrade building 1: the game stops after 1300"),
        ("soon,1,upgrade,1", "line 7, round: should be a whole number"),
        ("1.000,1,upgrade,1", "line 7, round: .* in plain digits, not '1.000'"),
        ("#REF!,1,upgrade,1", "line 7, round: .* not '#REF!'"),
        ("5,3,upgrade,1", "line 7: unknown player '3'"),
        ("5,1,upgrde,1", "line 7: unknown action 'upgrde'; did you mean 'upgrade'"),
        ("5,1,upgrade,", "line 7: upgrade: takes id"),
        ("5,1,settle,farm 4 5", "line 7: settle: takes id, .* and optionally new_id, not 'farm 4 5'"),
        ("5,1,move,3 4 5 0.3", "line 7: move: percent should be 25, 50, 75 or 100"),
        (",,set,farm_prize 3", "line 7, farm_prize: unknown name"),
        ("9,,stop,", "line 7: a second 'stop' row"),
    ],
)
def test_a_faulty_row_is_refused_with_its_line(row, message):
    with pytest.raises(InputError, match=f"^game.csv, {message}"):
        read(CLEAN + row)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER, "lists no actions"),
        ("round,action,arguments\n0,upgrade,1", "has no column 'player'"),
        (HEADER + "0,1,upgrade,1\n" * (MAX_ROWS + 1), "over the limit of 100,000 rows"),
        ("a,b,c\n1,2,3", "not a recording in any known format"),
    ],
    ids=["empty", "column", "rows", "other"],
)
def test_a_faulty_file_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
