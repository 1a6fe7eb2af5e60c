import numpy as np
import pytest

from simulation.evaluation import Evaluator
from simulation.games import load_game
from simulation.pacman.tables import FAR, POSE_SHIFT
from simulation.replay import Replay, record
from simulation.trees import parse_text

SAFE = parse_text("selector\n  huntSafely\n  eatPillsSafely\n  eatPowerPillSafely\n  escape")


@pytest.fixture(scope="module")
def game():
    return load_game("pacman", {"vocabulary": "extended", "tick_limit": 3_000})


def steps_never_turning_back(maze, node, move):
    steps, frontier, seen = {}, {(node, move)}, set()
    for distance in range(FAR):
        steps = dict.fromkeys((node for node, _ in frontier), distance) | steps
        seen |= frontier
        exits = (
            (onto, way, last)
            for node, last in frontier
            for way, onto in enumerate(maze.nodes[node].neighbours)
        )
        frontier = {(onto, way) for onto, way, last in exits if onto >= 0 and way != last ^ 2} - seen
        if not frontier:
            break
    return steps


def test_the_hub_tables_give_a_ghosts_soonest_arrivals(game):
    maze, tables = game.board.mazes[0], game.board.tables[0]
    for node in range(0, len(maze.nodes) - 1, 97):
        move = next(way ^ 2 for way, onto in enumerate(maze.nodes[node].neighbours) if onto >= 0)
        arrival, steps = tables["leg"][node << POSE_SHIFT | move]
        expected = steps_never_turning_back(maze, node, move)
        assert (steps + tables["hub_steps"][arrival, : len(maze.hubs())]).tolist() == [
            expected[hub] for hub in maze.hubs()
        ]


def test_searches_get_one_vocabulary_and_trees_may_use_both(game):
    assert {kind.name for kind in game.vocabulary.actions} >= {"huntSafely", "escape"}
    assert "moveToEatAnyPill" not in {kind.name for kind in game.vocabulary.actions}
    game.read_tree("selector\n  huntSafely(escapes=2)\n  moveToEatAnyPill")


@pytest.mark.parametrize("opponent", ["starter", "communicating"])
def test_moving_safely_outlives_the_baseline(game, opponent):
    scenarios = game.scenarios(range(30), opponent)
    safe, hand = (Evaluator(game).evaluate(tree, scenarios) for tree in (SAFE, game.load_tree("hand")))
    assert safe.ticks > 0.95 * 30 * 3_000 > 1.5 * hand.ticks


def test_luring_waits_beside_the_power_pill_that_eating_takes(game):
    eating, luring = (
        Replay(record(game, parse_text(f"{leaf}(escapes=1)"), game.scenarios([1], "random")))
        for leaf in ("eatPowerPillSafely", "lureAtPowerPill")
    )
    tick, kind, _ = eating.events[0]
    beside = eating.frames(tick - 1, tick)[0]["pacman"][0]
    assert kind == "power_pill"
    assert luring.events[0].tick > tick + 10
    assert [frame["pacman"][0] for frame in luring.frames(tick, tick + 10)].count(beside) == 5


@pytest.mark.parametrize(
    ("condition", "expression"),
    [
        ("areGhostsWithin(steps=17)", "danger_distance < 17"),
        ("isPreyWithin(steps=40)", "prey_distance < 40"),
        ("canCatchGhost(spare=9)", "prey_distance + 9 < edible_time"),
        ("arePillsBelow(pills=150)", "pills_left < 150"),
        ("areGhostsOut(ghosts=1)", f"danger_distance < {FAR}"),
        ("isLevelOlderThan(ticks=99)", "time >= 99"),
    ],
)
def test_a_condition_means_what_it_says(condition, expression):
    game = load_game("pacman", {"tick_limit": 900})
    recording = record(
        game,
        parse_text("selector\n  huntSafely\n  moveToEatPowerPill\n  moveToEatAnyPill"),
        game.scenarios([2], "random"),
    )
    watcher = recording.players[0].model_copy(
        update={"tree": f'parallel\n  force\n    {condition}\n  test(that="{expression}")'}
    )
    replay = Replay(recording.model_copy(update={"players": [watcher, recording.players[1]]}))
    statuses = np.array([(dict(visits)[2], dict(visits)[3]) for visits in replay.visits(1, 0, replay.ticks)])
    assert (statuses[:, 0] == statuses[:, 1]).all()
    assert len(set(statuses[:, 0])) == 2
