"""The traces of a very large tree, ticked for many planets, are read as they come."""

import tracemalloc
from pathlib import Path

import pytest

from simulation import replay as replay_module
from simulation.files import read_text
from simulation.games import load_game
from simulation.heat import heat_map
from simulation.identity import game_key
from simulation.replay import Replay, record
from simulation.tracing import Trace


def heat(game, tree):
    assert heat_map(game, tree, game.scenarios([1])).counts.sum() > 100_000


def watch(game, tree):
    assert Trace(Replay(record(game, tree, game.scenarios([1]))), 1).stretches(0, 250)


@pytest.mark.parametrize("work", [heat, watch])
def test_five_thousand_nodes_take_little_memory(work):
    game = load_game("planetwars")
    game.warm_up()
    tree = game.read_tree(read_text(Path(__file__).parents[1] / "faults/planetwars-5000-nodes.bt.gz"))
    tracemalloc.start()
    try:
        work(game, tree)
        assert tracemalloc.get_traced_memory()[1] < 50 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", ["pacman", "rts", "planetwars"])
def test_short_strides_change_nothing(name, monkeypatch):
    game = load_game(name, {} if name == "planetwars" else {"tick_limit": 600})
    tree, scenarios = game.built_in_trees()[game.baseline], game.scenarios([3])
    recording = record(game, tree, scenarios)

    def seen():
        replay = Replay(recording)
        trace = Trace(replay, 1)
        return (
            [
                replay.events,
                replay.agents,
                replay.timeline(1).tolist(),
                replay.frames(40, 300),
                game_key(replay),
            ],
            [trace.stretches(start, start + 250) for start in range(0, replay.ticks + 1, 250)],
            [trace.find(node, "changes", 30, agent=replay.agents[1][0]) for node in range(4)],
            heat_map(game, tree, scenarios).counts.tolist(),
        )

    whole = seen()
    monkeypatch.setattr(replay_module, "_TRACE_BYTES", 2**13)
    assert seen() == whole
