from dataclasses import replace

import pytest

from evolution.tuning.mimicry import Gameplay, game_of, mimic_spec
from simulation.games import load_game
from simulation.replay import record
from simulation.trees.parameters import with_defaults


@pytest.fixture(scope="session")
def rts():
    return load_game("rts", {"tick_limit": 3_000})


@pytest.fixture(scope="session")
def hidden(rts):
    """T_A, with other values than its own."""
    return with_defaults(rts.load_tree("t_a"), {"length_1": 900, "farms_1": 3, "spend_first": "army"})


@pytest.fixture(scope="session")
def played(rts, hidden):
    """Makes a gameplay of the hidden tree against T_B."""

    def play(seed=1, side=1, map_index=0, stop_tick=None, held_out=False):
        scenarios = rts.scenarios([seed], "t_b")
        scenarios.games["side"], scenarios.games["map"] = side, map_index
        recording = record(rts, hidden, replace(scenarios, stop_tick=stop_tick))
        return Gameplay(f"game {seed}", recording, side, held_out)

    return play


@pytest.fixture(scope="session")
def mimicking(rts):
    """Makes the spec of a short run that tunes T_A."""

    def build(*gameplays, settings=None, **options):
        small = {"population": 6, "generations": 4} | (settings or {})
        return mimic_spec(game_of(gameplays), gameplays, tree=rts.load_tree("t_a"), settings=small, **options)

    return build
