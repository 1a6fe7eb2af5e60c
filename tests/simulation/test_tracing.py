from collections import Counter

import pytest

from simulation.games import game_names, load_game
from simulation.heat import heat_map
from simulation.replay import Replay, record
from simulation.tracing import Trace
from simulation.trees import compile_tree

COUNTING = """
key(name=n, default=5)
key(name=odd, type=bool)
sequence
  set(key=n, to="n + 1")
  set(key=odd, to="time % 2 == 1")
  set(key=n, to="n + 1")
  moveToEatAnyPill
  selector
    test(that="time % 250 != 0 and time != 499")
    wait
"""


@pytest.fixture(scope="module")
def game():
    return load_game("pacman", {"tick_limit": 750})


@pytest.fixture(scope="module")
def replay(game):
    played = Replay(record(game, game.read_tree(COUNTING), game.scenarios([1], "random")))
    assert played.ticks == 750
    return played


@pytest.mark.parametrize("start", [0, 250, 500, 750])
def test_a_stretch_gives_the_blackboard_at_every_step(replay, start):
    trace = Trace(replay, 1)
    names = [key.name for key in trace.keys]
    stretch = trace.stretches(start, start + 250)[0]
    board = dict(zip(names, stretch.board_before, strict=True))
    assert board["n"] == 5 + 2 * start
    frames = replay.frames(start, start + 250)
    for tick, (changes, frame) in enumerate(zip(stretch.changes, frames, strict=True), start):
        board |= {names[key]: value for _, key, value in changes}
        own = [(step, names[key], value) for step, key, value in changes if step]
        flip = [(2, "odd", tick % 2 == 1)] if tick else []
        if tick < replay.ticks:
            assert own == [(1, "n", 6 + 2 * tick), *flip, (3, "n", 7 + 2 * tick)]
            assert (board["score"], board["lives"]) == (frame["score"], frame["lives"])
    before = replay.visits(1, start - 1, start)[0] if start else []
    assert [divmod(visit, 3) for visit in stretch.routes[stretch.route_before]] == before
    assert len(stretch.routes) <= 3


@pytest.mark.parametrize("node", [0, 4, 6, 7, 8])
def test_searches_agree_with_looking_at_every_tick(replay, node):
    endings = [{status for at, status in visits if at == node} for visits in replay.visits(1, 0, 750)]
    hits = {
        "runs": [tick for tick in range(750) if endings[tick]],
        "changes": [tick for tick in range(750) if endings[tick] != (endings[tick - 1] if tick else set())],
    }
    trace = Trace(replay, 1)
    for sought, ticks in hits.items():
        for tick in (0, 1, 249, 250, 251, 499, 500, 749, 750):
            assert trace.find(node, sought, tick) == min((t for t in ticks if t > tick), default=None)
            earlier = max((t for t in ticks if t < tick), default=None)
            assert trace.find(node, sought, tick, backwards=True) == earlier


@pytest.mark.parametrize("name", game_names())
def test_heat_counts_the_games_that_evaluation_plays(name):
    game = load_game(name)
    tree, scenarios = game.built_in_trees()[game.baseline], game.scenarios([3, 4])
    seen = Counter()
    for index, side in enumerate(scenarios.games["side"].tolist()):
        replay = Replay(record(game, tree, scenarios[index : index + 1]))
        for agent in replay.agents[side]:
            seen.update(visit for visits in replay.visits(side, 0, replay.ticks, agent) for visit in visits)
    heat = heat_map(game, tree, scenarios)
    assert heat.counts.tolist() == [[seen[node, status] for status in range(3)] for node in range(tree.size)]
    outcomes = game.play(compile_tree(tree, game.vocabulary), scenarios)
    assert (heat.games, heat.ticks) == (2, heat.counts[0].sum())
    assert game.agent_noun or heat.ticks == outcomes["ticks"].sum()


def test_heat_tells_what_cannot_run_from_what_did_not(game):
    tree = game.read_tree("""
selector
  guard(precondition="level > 9")
    moveToEatPowerPill
  moveToEatAnyPill
  moveTowardsGhost
key(name=declared)
subtree(name=uncalled)
  succeed
""")
    heat = heat_map(game, tree, game.scenarios([1]))
    assert (heat.unused, heat.unreachable) == ([2], [4, 6, 7])


def test_heat_stops_when_its_time_is_up(game):
    heat = heat_map(game, game.read_tree(COUNTING), game.scenarios(range(1_000), "random"), seconds=0)
    assert (heat.games, heat.ticks, heat.counts[0].sum()) == (0, 250, 250)
