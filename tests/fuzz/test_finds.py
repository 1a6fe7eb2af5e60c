"""What fuzzing, and files saved in other ways, have found."""

import tracemalloc
import weakref

import pytest

from evolution.similarity.timeline_csv import is_timeline
from simulation.errors import InputError
from simulation.rts.sheet import HEADER, _Layout
from simulation.trees import from_json, parse_text, to_json
from tests.fuzz import samples


def test_a_name_that_the_text_form_takes_is_a_name_in_json_too():
    tree = parse_text("area²(m²=$side²)")
    assert from_json(to_json(tree)) == tree


def test_a_name_in_json_cannot_end_in_a_line_break():
    with pytest.raises(InputError, match=r"root\.name: .* not allowed"):
        from_json({"format": "bt-studio-tree", "version": 1, "root": {"name": "fail\n"}})


@pytest.mark.parametrize("title", ["Tuesday's game", "Tuesday's game" + "," * 34, "sep=,"])
def test_a_replay_under_a_title_is_not_taken_for_a_timeline(title):
    assert not is_timeline(f"{title}\n{samples.competition_replay(3)}")


def test_a_short_row_under_a_wide_header_is_not_padded_to_its_width():
    layout = _Layout([*HEADER, *["note"] * 20_000])
    tracemalloc.start()
    cells = layout.cells(["0", "red", "repair", "1"])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert cells == ("0", "red", "repair", ["1"])
    assert peak < 100_000


def test_a_game_of_pacman_and_its_large_tables_go_as_soon_as_nothing_uses_them():
    game = samples.game_on("pacman", samples.MAZE)
    game.play(game.compiled(game.built_in_trees()[game.baseline]), game.scenarios([1]))
    left = weakref.ref(game)
    del game
    assert left() is None
