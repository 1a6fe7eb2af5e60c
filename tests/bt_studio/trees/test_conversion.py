from base64 import b64decode

import pytest
from django.core.management import CommandError, call_command

from bt_studio.commands.benchmarks import trees as benchmark
from simulation.trees import parse_text
from simulation.trees.interop import FORMS

FOREIGN = '<root BTCPP_format="4"><BehaviorTree ID="T">\n<Wait seconds="5"/></BehaviorTree></root>'


@pytest.fixture
def convert(api_as, viewer):
    return lambda **data: api_as(viewer).post("/api/convert/", data, format="json")


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_the_api_and_the_command_agree(convert, form, tmp_path):
    text = "selector\n  movetoeatanypill  # Eat.\n"
    (tmp_path / "tree.bt").write_text(text)
    answer = convert(text=text, to=form.name, game="pacman", name="../My tree").json()
    assert (answer["filename"], answer["cannot_run"]) == (f"my_tree{form.suffix}", None)
    assert "moveToEatAnyPill" in answer["text"]
    asked = ["convert", tmp_path / "tree.bt", "--to", form.name, "--game", "pacman"]
    if form.files:
        call_command(*asked, "--out", tmp_path / "tree.zip")
        assert (tmp_path / "tree.zip").read_bytes() == b64decode(answer["zip"])
    else:
        assert call_command(*asked) == answer["text"]


def test_a_built_in_tree_without_its_game_names_the_games_that_have_it():
    with pytest.raises(CommandError, match=r"^hand: .* add --game pacman or --game planetwars$"):
        call_command("convert", "hand", "--to", "text")
    with pytest.raises(CommandError, match="cannot be read"):
        call_command("convert", "foot", "--to", "text")


def test_a_foreign_tree_converts_and_says_why_it_cannot_run(convert, tmp_path):
    answer = convert(text=FOREIGN, to="text", game="pacman").json()
    assert "btcpp.Wait(seconds=5)" in answer["text"]
    assert answer["cannot_run"].startswith("line 2, column 1: Wait is a custom")
    (tmp_path / "tree.xml").write_text(FOREIGN)
    assert call_command("convert", tmp_path / "tree.xml", "--to", "text") == answer["text"]
    with pytest.raises(CommandError, match=r"tree\.xml, line 2"):
        call_command("convert", tmp_path / "tree.xml", "--to", "text", "--game", "pacman")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"text": "Sleep", "to": "btcpp"}, "has its own Sleep"),
        ({"text": 'test(that="lives > 1")', "to": "py_trees"}, "give its game"),
        ({"text": "<root>", "to": "text"}, "line 1"),
        ({"text": "a", "to": "png"}, "png"),
        ({"text": "a", "to": "svg", "game": "chess"}, "unknown game"),
    ],
)
def test_bad_input_is_a_400_with_the_cause(convert, data, cause):
    response = convert(**data)
    assert response.status_code == 400
    assert cause in response.text


def test_the_benchmark_has_thirty_nodes():
    assert parse_text(benchmark.TREE).size == 30


def test_a_games_own_forms_are_read_anywhere_and_written_for_that_game(convert, tmp_path):
    text = "if(randomValue<0.250)attackBase(0.394);else doNothing(0.000);\n"
    (tmp_path / "tree.txt").write_text(text)
    assert "attackBase(share=0.394)" in call_command("convert", tmp_path / "tree.txt", "--to", "text")
    assert convert(text=text, to="authors", game="planetwars").json()["text"] == text
    assert convert(text=text, to="bot", game="planetwars").json()["filename"] == "tree.py"
    refused = convert(text=text, to="bot", game="pacman")
    assert refused.status_code == 400
    assert "for trees of the game 'planetwars'" in refused.text
