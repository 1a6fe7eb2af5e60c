import gzip

import pytest

from simulation.errors import InputError
from simulation.files import MAX_FILE_BYTES, decode, read_maps
from simulation.formats.recordings import read_recording
from simulation.games import load_game


def test_a_byte_order_mark_and_line_ends_do_not_matter():
    assert decode(b"\xef\xbb\xbfa\r\nb\rc\n") == decode(gzip.compress(b"a\nb\nc\n")) == "a\nb\nc\n"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\x89PNG\x81\x8d", "this is not text in UTF-8, UTF-16 or Windows-1252"),
        (gzip.compress(b"hello" * 99)[:20], "the gzip data is damaged"),
        (gzip.compress(bytes(MAX_FILE_BYTES + 1), 1), "over the limit of 32 MB"),
    ],
    ids=["a picture", "cut short", "too large once unpacked"],
)
def test_an_unreadable_file_says_why(data, message):
    with pytest.raises(InputError, match=message):
        decode(data)


def test_a_folder_of_maps_is_read_in_natural_order(tmp_path):
    for name in ("map10.txt", "map2.txt", "README.md", ".DS_Store"):
        (tmp_path / name).write_text("x")
    assert [each.name for each in read_maps(tmp_path)] == ["map2.txt", "map10.txt"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        ("hello", "not a recording in any known format"),
        ('{"format": "bt-studio-tree", "root": {}}', "should be 'bt-studio-recording', not 'bt-studio-tree'"),
        ('{"version": 3}', "version: should be 1 or 2, not 3"),
        ('{"game": ', "line 1 column 9"),
    ],
)
def test_a_bad_recording_says_why(text, message):
    with pytest.raises(InputError, match=message):
        read_recording(text)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"tick_limt": 5}, "did you mean 'tick_limit'"),
        ({"tick_limit": 0}, "tick_limit: should be greater than or equal to 1, not 0"),
        ({"tick_limit": True}, "tick_limit: should be a number, not true"),
        ({"edible_time_low": 150}, "edible_time_med: should be above edible_time_low"),
    ],
)
def test_a_bad_setting_names_its_field(settings, message):
    with pytest.raises(InputError, match=message):
        load_game("pacman", settings)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["£", "fail  # ± €5\n", ". ^ ~ R\n" * 999 + "# Größe’s\n"], ids=len)
def test_text_that_is_not_prose_is_decoded_exactly(text, encoding):
    assert decode(text.encode(encoding)) == text
