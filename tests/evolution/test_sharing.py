import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from evolution.sharing import cut, share_sizes
from simulation.game import SCENARIO, Scenarios


@given(st.lists(st.integers(0, 60), max_size=8), st.integers(1, 9), st.integers(1, 10), st.integers(0, 40))
def test_shares_hold_every_game_once_and_in_order(counts, players, smallest, span):
    work = [(None, Scenarios("bot", np.zeros(count, SCENARIO)), None) for count in counts]
    shares = cut(work, share_sizes(sum(counts), players, smallest, smallest + span))
    played = [
        [(entry, game) for entry, start, stop in share for game in range(start, stop)] for share in shares
    ]
    assert [each for share in played for each in share] == [
        (entry, game) for entry, count in enumerate(counts) for game in range(count)
    ]
    sizes = list(map(len, played))
    assert sizes == sorted(sizes, reverse=True)
    assert all(smallest <= size <= smallest + span for size in sizes[:-1])
