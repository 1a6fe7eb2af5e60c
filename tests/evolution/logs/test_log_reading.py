import gzip
import io

import numpy as np
import pytest

from evolution.logs import reading
from evolution.logs.reading import Choices, read_log
from simulation.errors import InputError
from tests.guard_log import guard_log

CLEAN = guard_log(80)
HEADER, *ROWS = CLEAN.splitlines()


def read(data, action="action", **choices):
    return read_log(
        io.BytesIO(data if isinstance(data, bytes) else data.encode()), Choices(action=action, **choices)
    )


def contents(log):
    columns = [each.values.tolist() for each in (*log.observed, log.action)]
    return columns, log.action.words, log.episodes.numbers.tolist()


def with_cell(line, column, cell, text=CLEAN):
    rows = [each.split(",") for each in text.splitlines()]
    rows[line - 1][column] = cell
    return "\n".join(map(",".join, rows))


@pytest.mark.parametrize(
    "saved",
    [
        gzip.compress(CLEAN.encode()),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", " \t "),
        "# " + CLEAN.replace(",", " "),
        CLEAN.replace("\n", ",\n"),
        f"Night shift,,,,\n\n{CLEAN}\nTotal,312,120,4.5,\n",
        "\n".join([HEADER, *ROWS[:30], HEADER, "# A note", *ROWS[30:]]),
        CLEAN.replace("hide", "HIDE", 2),
        CLEAN.replace("hide", "hide\0", 1).replace("crack", "\uff43rack", 1),
    ],
    ids=range(11),
)
def test_a_log_reads_alike_however_it_was_saved(saved):
    assert contents(read(saved)) == contents(read(CLEAN))


def test_columns_without_a_header_go_by_number_and_can_be_renamed_or_ignored():
    log = read(
        ";\n".join(ROWS).replace(",", ";"), "5", episode="1", rename={"2": "distance"}, ignore=["column_4"]
    )
    assert [each.name for each in log.observed] == ["distance", "column_3"]
    assert (log.lines[0], len(log.lines), log.episodes.numbers.max()) == (1, 80, 7)


def test_a_german_sheet_has_truths_and_words_that_look_alike_are_one_category():
    rows = ["WAHR;1;geh n\u00e4her", "FALSCH;2;geh\u00a0na\u0308her", "FALSCH;3;warte"] * 9
    log = read("\n".join(["sicht;na\u0308he;action;notiz", *rows]))
    assert [(each.name, each.kind) for each in log.observed] == [("sicht", "bool"), ("nähe", "int")]
    assert log.action.words == ("geh näher", "warte")


def test_names_and_kinds_suit_expressions():
    rows = [f"{n},{n % 2 == 0},{'ab'[n % 2]},id-{n},{n / 4},{'a note' * (n == 3)},go" for n in range(100)]
    log = read("\n".join(["time,Is seen?,2nd,id,x (m),notes,action", *rows]))
    kinds = [("time_", "int"), ("Is_seen", "bool"), ("_2nd", "category"), ("x_m", "real")]
    assert [(each.name, each.kind) for each in log.observed] == kinds
    assert [each.name for each in log.unread] == ["id", "notes"]


@pytest.mark.parametrize(
    ("name", "cells", "numbers"),
    [
        ("match", [7, 3, 7, 3, 9], [0, 1, 0, 1, 2]),
        ("clock", [0, 1, 2, 3, 4, 6, 0, 2], [0, 0, 0, 0, 0, 0, 1, 1]),
        ("done", [0, 0, 1, 0, 0, 1], [0, 0, 0, 1, 1, 1]),
    ],
)
def test_an_episode_is_an_id_a_clock_or_an_end(name, cells, numbers):
    log = read("\n".join([f"{name},x,action", *(f"{cell},1,go" for cell in cells * 5)]), episode=name)
    assert log.episodes.numbers[: len(cells)].tolist() == numbers
    training, held_out = log.episodes.split(np.arange(len(log.lines)))
    assert len(held_out)
    assert not set(log.episodes.numbers[training]) & set(log.episodes.numbers[held_out])


@pytest.mark.parametrize(
    ("text", "choices", "message"),
    [
        (with_cell(9, 3, "NaN"), {}, "line 9, wind: should be a number, not 'NaN'"),
        (with_cell(2, 3, "-inf"), {}, "line 2, wind: should be a number, not '-inf'"),
        (with_cell(70, 1, ""), {}, "line 70, guard_distance: is empty"),
        (with_cell(70, 4, ""), {}, "line 70, action: is empty"),
        (with_cell(5, 4, "hide,3"), {}, "line 5: has 6 values, but needs 5"),
        (CLEAN + "7,3", {}, "line 82: has 2 values, but needs 5"),
        (with_cell(9, 0, "#REF!"), {}, "line 9, episode: is missing its value: '#REF!'"),
        ("seen,action\n" + "".join(f"[{n} 1],go\n" for n in range(99)), {}, "lists of numbers"),
        (CLEAN, {"action": "acton"}, "action: unknown column 'acton'; did you mean 'action'"),
        ("\n".join(ROWS), {}, "no header, so give a number, 1 to 5"),
        (CLEAN, {"ignore": ["action"]}, "can be only one of"),
        (CLEAN, {"rename": {"wind": "Loot"}}, "two columns would be called 'Loot'"),
        (CLEAN, {"rename": {"wind": "a b"}}, "letters, digits and _"),
        ("\n".join([HEADER, *ROWS[:5]]), {}, "has 5 rows"),
        ("", {}, "this is not a log"),
        (gzip.compress(CLEAN.encode())[:-30], {}, "gzip data is damaged"),
        (("0," * 7056 + "1\n") * 30, {}, "in place of an image"),
    ],
    ids=range(17),
)
def test_a_fault_is_named_with_its_place(text, choices, message):
    with pytest.raises(InputError, match=message):
        read(text, **choices)


def test_a_fault_is_named_after_a_column_has_turned_to_numbers_and_can_be_ignored(monkeypatch):
    monkeypatch.setattr(reading, "_CELLS_AT_ONCE", 3_000)
    text = "\n".join(["x,y,action", *(f"{n / 8},{n % 3},go" for n in range(7_000))])
    assert read(text).observed[0].values.tolist() == [n / 8 for n in range(7_000)]
    with pytest.raises(InputError, match="line 6900, x: should be a number, not 'nan'"):
        read(faulty := with_cell(6_900, 0, "nan", text))
    assert len(read(faulty, ignore=["x"]).lines) == 7_000


def test_too_many_rows_are_refused_before_any_is_read():
    with pytest.raises(InputError, match="limit of 2,000,000 rows"):
        read_log(io.BytesIO(b"x,action\n" + b"1,a\n" * 2_000_001), Choices(action="2"), pytest.fail)
