import pytest

from evolution.sums import comparison_text, roundest, significant, sum_text


@pytest.mark.parametrize(
    ("terms", "constant", "text"),
    [
        ([("a", -0.5), ("b", 1)], -3.0, "b - 0.5 * a - 3"),
        ([("a", -1), ("b", 0)], 0, "-a"),
        ([("a", -2)], 1e-7, "1e-07 - 2 * a"),
        ([], 0, "0"),
    ],
)
def test_a_sum_reads_as_a_person_would_write_it(terms, constant, text):
    assert sum_text(terms, constant) == text


def test_a_comparison_moves_what_is_subtracted():
    assert comparison_text([("x", 1), ("goal", -1)], "<", 0) == "x < goal"
    assert comparison_text([("x", 1), ("goal", -2)], ">=", -1.5) == "x >= 2 * goal - 1.5"
    assert comparison_text([("x", -1)], "<=", 3) == "x >= -3"


def test_rounding_keeps_the_digits_that_matter():
    assert [
        roundest(*ends) for ends in [(-1, 7), (2.96, 3.2), (0.1231, 0.1262), (-140, -95), (7.25, 7.25)]
    ] == [*(0, 3, 0.125, -100, 7.25)]
    assert significant(1234.5, 2) == 1200
