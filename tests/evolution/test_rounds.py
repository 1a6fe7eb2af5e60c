import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from evolution.rounds import Round, cut, spans
from simulation.game import OUTCOME, SCENARIO, Scenarios


def numbered(entry, count):
    games = np.zeros(count, SCENARIO)
    games["seed"] = 100 * entry + np.arange(count)
    return None, Scenarios("bot", games), None


def played(scenarios):
    outcomes = np.zeros(len(scenarios), OUTCOME)
    outcomes["score"] = scenarios.games["seed"]
    return outcomes


@given(st.lists(st.integers(0, 60), max_size=8), st.integers(1, 9), st.integers(1, 10))
def test_batches_hold_every_game_once_and_can_come_back_in_any_order(counts, players, smallest):
    games = Round([numbered(*each) for each in enumerate(counts)])
    batches = list(cut(range(sum(counts)), players, smallest))
    assert [game for batch in batches for game in batch] == list(range(sum(counts)))
    sizes = list(map(len, batches))
    assert sizes == sorted(sizes, reverse=True)
    assert all(size >= smallest for size in sizes[:-1])
    for batch in reversed(batches):
        assert spans(~games.played) == [range(batch.stop)]
        games.add(batch.start, [played(scenarios) for _, scenarios, _ in games.work_in(batch)])
    assert [each["score"].tolist() for each in games.outcomes] == [
        scenarios.games["seed"].tolist() for _, scenarios, _ in games.work
    ]
