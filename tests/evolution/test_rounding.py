from evolution.rounding import percent, percent_range, score_text


def test_a_rate_keeps_its_distance_from_never_and_always():
    rates = (0, 12 / 8_000, 0.014, 0.05, 0.426, 0.999, 1 - 1e-5, 1)
    assert list(map(percent, rates)) == ["0", "0.15", "1.4", "5", "43", "99.9", "99.999", "100"]


def test_the_ends_of_a_narrow_interval_differ():
    assert percent_range((0.497, 0.503), "-") == "49.7-50.3"
    assert percent_range((0.426, 0.574), "-") == "43-57"


def test_a_score_has_three_figures_or_more():
    scores = (0, 0.0421, -0.4567, 12.34, 99.99, 500, 7412.3)
    assert list(map(score_text, scores)) == ["0", "0.0421", "-0.457", "12.3", "100", "500", "7,412"]
