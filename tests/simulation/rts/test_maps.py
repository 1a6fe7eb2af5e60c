"""The drawings of maps."""

import re
from pathlib import Path

import pytest

from simulation.errors import InputError
from simulation.files import MapFile
from simulation.rts import Rts

SMALL = ". R . ~\n ^ . G .\n"


def load(text):
    return Rts(maps=[MapFile(name="mine.txt", text=text)])


@pytest.mark.parametrize("file", Rts.built_in_maps(), ids=lambda file: file.name)
def test_a_built_in_map_is_the_same_turned_half_round(file):
    rows = ["".join(line.split()) for line in file.text.splitlines() if not line.startswith("#")]
    assert len(rows) % 2 == 0
    assert "".join(rows) == "".join(rows)[::-1].translate(str.maketrans("RG", "GR"))


def test_the_map_in_the_manual_can_be_played():
    manual = (Path(__file__).parents[3] / "docs" / "rts.md").read_text()
    assert load(re.search(r"```text\n(.*?)```", manual, re.DOTALL)[1]).scene()["maps"][0]["starts"]


@pytest.mark.parametrize(
    "text",
    [
        SMALL.replace("~", "~ # A lake."),
        SMALL,
        ".r.~\n\n^.g.",
        "My map\n" + SMALL,
        ".;R;.;~\n^;.;G;.\n;;;",
        SMALL + "# The end.",
    ],
)
def test_spacing_case_titles_and_comments_do_not_matter(text):
    assert load(text).scene()["maps"] == [{"name": "mine.txt", "rows": ["...~", "^..."], "starts": [1, 34]}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no map found"),
        (". R x .\n. . G .", "line 1: unknown mark 'X'"),
        (". R . .\n. G .", "line 2: this row has 3 cells, but the first has 4"),
        (". R . .\n. # G .", "line 2: unknown mark '#'"),
        (". R .\n. . .", "green has no castle"),
        (". R .\nR . G", r"line 2: the cell \(0, 1\) is a second castle for red"),
        ("R . ~ ~ .\nG . ~ ~ ~", r"line 1: the cell \(4, 0\) cannot be reached"),
        ("RG\n" + "..\n" * 40, "over the limit of 32 cells a side"),
    ],
)
def test_a_faulty_map_is_refused_with_its_place(text, message):
    with pytest.raises(InputError, match=f"^mine.txt.*{message}"):
        load(text)


@pytest.mark.parametrize("text", ["R^\nG^", "R" + "." * 31 + ("\n" + "." * 32) * 30 + "\n" + "." * 31 + "G"])
def test_every_player_finishes_on_the_smallest_and_the_largest_map(text):
    game = load(text)
    for name in game.opponents:
        match = game.start(0, 0, [game.seat("t_a"), game.seat(name)])
        match.advance(9_000)
        assert match.over
