"""Files as people and spreadsheets save them give the right figures, or a clear refusal."""

import re
from pathlib import Path

import pytest
from django.core.management import CommandError

from bt_studio.runs.models import Run
from simulation.files import read_maps
from simulation.formats.recordings import export_actions, read_recording
from simulation.rts import Rts

FAULTS = Path(__file__).parents[2] / "faults"
PLAIN, OTHER = FAULTS / "timeline.csv", FAULTS / "timeline-other-player.csv"
PER_SECOND = (FAULTS / "timeline-per-second.csv").read_text()


def saved(text, name="saved.csv", encoding="utf-8"):
    Path(name).write_text(text, encoding)
    return name


def as_minutes(text):
    timed = re.sub(r"(?m)^(\d+),", lambda found: "{}:{:02},".format(*divmod(int(found[1]), 60)), text)
    return timed.replace("seconds", "time")


def test_a_row_of_totals_is_no_snapshot(studio):
    found = studio("similarity", FAULTS / "timeline-total-row.csv", OTHER)["similarity"]
    assert found == studio("similarity", PLAIN, OTHER)["similarity"] == pytest.approx(0.854, abs=5e-4)


@pytest.mark.parametrize(
    "text",
    [PER_SECOND, PER_SECOND.replace("seconds", "Time (s)"), as_minutes(PER_SECOND)],
    ids=["seconds", "unit", "m:ss"],
)
def test_a_timeline_is_resampled_to_its_games_interval(studio, text):
    header, *rows = PLAIN.read_text().splitlines(keepends=True)
    held = saved(header + "".join(rows[n - n % 2] for n in range(239)), "held.csv")
    assert studio("similarity", held, saved(text))["after_penalty"] == 1
    assert studio("similarity", PLAIN, saved(text))["after_penalty"] > 0.95


def test_timelines_of_no_known_game_must_share_an_interval(studio):
    slow, quick = saved("seconds,a\n0,1\n2,2\n4,3\n", "slow.csv"), saved("seconds,a\n0,1\n1,2\n2,3\n")
    assert studio("similarity", slow, slow)["similarity"] == 1
    with pytest.raises(CommandError, match="give both files one interval"):
        studio("similarity", slow, quick)


def test_a_timeline_sorted_newest_first_is_refused(studio):
    header, *rows = as_minutes(PER_SECOND).splitlines(keepends=True)
    with pytest.raises(CommandError, match="line 3, time: goes down"):
        studio("similarity", PLAIN, saved(header + "".join(reversed(rows))))


def test_an_open_quote_is_refused_at_its_line(studio):
    with pytest.raises(CommandError, match="line 12: a quote"):
        studio("verify", FAULTS / "open-quote.csv")
    with pytest.raises(CommandError, match="line 52: a quote"):
        studio("similarity", PLAIN, FAULTS / "timeline-open-quote.csv")


def test_a_note_of_several_lines_is_no_open_quote(studio):
    text = (FAULTS / "open-quote.csv").read_text().replace('"big farm', '"big farm,\nfor gold, later, too"')
    assert studio("verify", saved(text))["ticks"] == 1200


def test_a_hash_in_a_note_loses_no_action():
    text = (FAULTS / "hash-in-first-column.csv").read_text()
    assert read_recording(text) == read_recording(text.replace("#1", "top"))
    commented = text + "# Later, perhaps\n,#1100,red,upgrade,1\nA note alone,,,,\n"
    assert read_recording(commented) == read_recording(text)


def test_numbered_columns_of_arguments_count_in_the_order_of_their_numbers():
    text = "round,player,action,arg1,arg2,arg4,arg3\n,,map,meadow\n0,1,settle,1,farm,5,4\n10,,stop\n"
    assert read_recording(text).players[0].actions[0].args == (1, "farm", 4, 5, 2)


def test_rounds_may_have_a_spreadsheets_thousands():
    text = (FAULTS / "hash-in-first-column.csv").read_text()
    assert read_recording(re.sub(",1(.00),", r',"1,\1",', text)) == read_recording(text)


def test_a_row_of_a_map_that_starts_with_a_hash_is_refused(studio):
    with pytest.raises(CommandError, match=r"rts-map-hash-row\.txt, line 6: unknown mark '#'"):
        studio("play t_a --game rts --maps", FAULTS / "rts-map-hash-row.txt")


def test_a_map_that_was_stored_with_such_a_row_still_opens_as_it_did():
    assert len(Rts(maps=read_maps(FAULTS / "rts-map-hash-row.txt")).scene()["maps"][0]["rows"]) == 13


def test_maps_are_in_the_order_of_the_numbers_in_their_names():
    names = [each.name for each in read_maps(FAULTS / "maps-order")]
    assert names == ["1-map.txt", "2-map.txt", "10-map.txt"]


def test_the_csv_of_a_game_on_an_edited_map_needs_that_map(studio):
    drawing = Rts.built_in_map("meadow").text
    saved(drawing.replace("~", "."), "meadow.txt")
    studio("play t_a --game rts --maps meadow.txt --set tick_limit=300 --out game.json")
    played = read_recording(Path("game.json").read_text())
    sheet = saved(export_actions(played))
    with pytest.raises(CommandError, match=r"not played on the built-in map 'meadow\.txt'"):
        studio("verify", sheet)
    assert studio("verify", sheet, "--maps", "meadow.txt")["ticks"] == 300

    Path("maps").mkdir()
    saved(drawing.replace("^", "."), "maps/meadow.txt")
    with pytest.raises(CommandError, match=r"not played on the map 'meadow\.txt'"):
        studio("verify", sheet, "--maps", "maps")
    saved("# Renamed.\n" + drawing.replace("~", "."), "maps/dry.txt")
    assert read_recording(Path(sheet).read_text(), maps=read_maps("maps")).maps[0].name == "dry.txt"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_excels_encodings_are_read(studio, encoding):
    text = (FAULTS / "excel-cp1252.csv").read_text("cp1252")
    assert studio("verify", saved(text, encoding=encoding))["ticks"] == 1200


def test_a_timeline_is_mimicked_for_as_long_as_its_clock_says(studio):
    line = "mimic --game rts --opponent t_b --set population=4 --set generations=1"
    run = Run.objects.get(pk=studio(line, FAULTS / "timeline-per-second.csv")["run"])
    assert [each["ticks"] for each in run.state.spec["task"]["sources"]] == [239 * 5]


def test_a_dropped_timeline_is_resampled_too(api):
    with (FAULTS / "timeline-per-second.csv").open("rb") as file:
        read = api.post("/api/mimic/read-timeline/", {"file": file, "game": "rts"}, format="multipart")
    assert read.json()["snapshots"] == 239
