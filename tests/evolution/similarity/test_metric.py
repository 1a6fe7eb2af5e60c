import json
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evolution.similarity import Trend, compare, length_penalty, similarity_matrix
from evolution.similarity.cubic import cubic_similarity
from evolution.similarity.metric import MAX_SNAPSHOTS
from evolution.similarity.timeline_csv import read_timeline
from simulation.errors import InputError


def plain_matrix(context, evaluated):
    ranges = np.ptp(np.concatenate([context, evaluated]), axis=0)
    differences = np.abs(np.array(context)[:, None] - np.array(evaluated)[None])
    return 1 - (differences / np.where(ranges, ranges, 1)).mean(axis=2)


def worth(matrix, row, column, length):
    return length**2 * np.trace(matrix[row : row + length, column : column + length])


def brute_force(context, evaluated):
    matrix = plain_matrix(context, evaluated)
    rows, columns = matrix.shape
    totals = []
    for cuts in product((False, True), repeat=columns - 1):
        edges = [0, *(n for n, cut in enumerate(cuts, start=1) if cut), columns]
        runs = [(start, stop - start) for start, stop in pairwise(edges)]
        if all(length <= rows for _, length in runs):
            totals.append(
                sum(max(worth(matrix, row, start, n) for row in range(rows - n + 1)) for start, n in runs)
            )
    return max(totals) / columns**3


def assert_trends_attain_the_value(context, evaluated, found):
    matrix = plain_matrix(context, evaluated)
    columns = [
        column for each in found.trends for column in range(each.evaluated, each.evaluated + each.length)
    ]
    assert columns == list(range(len(evaluated)))
    assert all(0 <= each.context <= len(context) - each.length for each in found.trends)
    total = sum(worth(matrix, *each) for each in found.trends)
    assert total / len(evaluated) ** 3 == pytest.approx(found.value, abs=1e-9)


@st.composite
def small_pairs(draw):
    snapshot = st.tuples(*[st.integers(-3, 6)] * draw(st.integers(1, 3)))
    return [draw(st.lists(snapshot, min_size=1, max_size=7)) for _ in range(2)]


@settings(max_examples=200)
@given(small_pairs())
def test_it_equals_brute_force(pair):
    found = compare(*pair)
    assert found.value == pytest.approx(brute_force(*pair), abs=1e-9)
    assert_trends_attain_the_value(*pair, found)


@settings(max_examples=300)
@given(
    seed=st.integers(0, 2**32),
    rows=st.integers(30, 150),
    stretch=st.sampled_from([0.3, 0.9, 1, 1.05, 1.3, 1.6, 2.5]),
    shift=st.integers(-25, 25),
    noise=st.sampled_from([0, 0.3, 3]),
    offset=st.sampled_from([0, 0, 5, 50]),
    drifts=st.booleans(),
)
def test_its_short_cuts_never_change_the_value(seed, rows, stretch, shift, noise, offset, drifts):
    random = np.random.default_rng(seed)
    game = random.normal(size=(450, 2)).cumsum(axis=0) if drifts else random.integers(0, 2, (450, 2)) * 9
    context, evaluated = game[25:][:rows], game[25 + shift :][: int(rows * stretch)]
    evaluated = evaluated + offset + noise * random.normal(size=evaluated.shape)
    found = compare(context, evaluated)
    assert found.value == pytest.approx(cubic_similarity(context, evaluated), abs=1e-9)
    assert_trends_attain_the_value(context, evaluated, found)


def test_it_gives_the_reference_values(shared):
    folder = shared / "similarity"
    for case in json.loads((folder / "expected.json").read_text()):
        pair = (
            read_timeline((folder / case[role]).read_text()).snapshots for role in ("context", "evaluated")
        )
        assert compare(*pair).value == pytest.approx(case["similarity"], abs=1e-6)


def test_an_excerpt_matches_fully_where_it_was_taken_and_pays_the_length_penalty():
    context = np.arange(300).reshape(100, 3) ** 2
    found = compare(context, context[40:65])
    assert found == (1, [Trend(context=40, evaluated=0, length=25)])
    assert length_penalty(100, 25) == length_penalty(100, 175) == 0.75


def test_a_game_with_no_snapshot_is_not_similar():
    assert compare([[1, 2]], np.empty((0, 2))) == (0, [])


def test_the_matrix_for_display_samples_both_timelines_from_end_to_end():
    random = np.random.default_rng(1)
    context, evaluated = random.random((101, 4)), random.random((7, 4))
    assert similarity_matrix(context, evaluated, 11) == pytest.approx(plain_matrix(context, evaluated)[::10])


@pytest.mark.parametrize(
    ("context", "evaluated", "message"),
    [
        ([[1, 2]], [[1]], "the same features"),
        (np.empty((0, 1)), [[1]], "a snapshot or more"),
        ([[1], [np.nan]], [[1]], "not a finite number"),
        ([[1]], [[np.inf]], "not a finite number"),
        ([[1]], np.zeros((MAX_SNAPSHOTS + 1, 1)), "over the limit"),
    ],
)
def test_bad_timelines_never_reach_the_search(context, evaluated, message):
    with pytest.raises(InputError, match=message):
        compare(context, evaluated)
