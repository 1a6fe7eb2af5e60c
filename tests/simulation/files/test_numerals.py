import pytest

from simulation.errors import InputError
from simulation.files.numerals import COMMA, EITHER, POINT, decimal_mark, read_number, read_whole, ungrouped


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[(text, 1500) for text in ("1500", " 1,500 ", "1 500", "1\u202f500", "1'500", "+1.5E3", "1500.")],
        *[(text, 0.5) for text in ("0.5", ".5", "0,5", "0,500")],
        *[(text, -1234567.5) for text in ("-1,234,567.5", "-1.234.567,5", "\N{MINUS SIGN}1 234 567,5")],
        ("1.500", 1.5),
    ],
)
def test_a_number_is_read_however_it_is_spelt(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize(
    "text", ["nan", "inf", "1e999", "1_000", "1,50,0", "1,000 000", "1 2", ".", "-", "²"]
)
def test_anything_else_is_refused(text):
    with pytest.raises(InputError, match="should be a number"):
        read_number(text)


def test_a_number_with_two_meanings_needs_its_decimal_mark():
    assert (read_number("1,200", POINT), read_number("1,200", COMMA)) == (1200, 1.2)
    assert read_whole("1,200", EITHER) == read_whole("1.200", EITHER) == 1200
    for read, text in ((read_number, "1,200"), (read_whole, "1.000")):
        with pytest.raises(InputError, match="may have decimals or thousands"):
            read(text, EITHER)


@pytest.mark.parametrize(
    ("text", "message"),
    [("1.200", "a whole number"), ("1.23457E+15", "rounded"), (str(2**53 + 1), "too large"), (" ", "empty")],
)
def test_a_whole_number_is_exact_or_refused(text, message):
    assert read_whole(str(2**53 - 1)) == 2**53 - 1
    with pytest.raises(InputError, match=message):
        read_whole(text)


@pytest.mark.parametrize(
    ("column", "mark"),
    [
        (["1,234", "0,5"], COMMA),
        (["1,234", "1,234,567"], POINT),
        (["950", "1,000"], POINT),
        (["950", "1.000"], COMMA),
        (["2", "1,234"], EITHER),
        (["950", "1200", "1.000"], EITHER),
        (["0.5", "0,5"], EITHER),
    ],
)
def test_a_column_shows_its_decimal_mark(column, mark):
    assert decimal_mark(column) == mark


def test_only_the_grouping_of_a_typed_value_is_changed():
    typed = ["9,000", "1 500.5", "1.500", "3,7", "paper", 4]
    assert list(map(ungrouped, typed)) == ["9000", "1500.5", "1.500", "3,7", "paper", 4]
