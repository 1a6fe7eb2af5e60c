"""Each leaf, asked what it would do in a staged game."""

from itertools import pairwise

import numpy as np
import pytest

from simulation.match import Seat
from simulation.trees import compile_tree
from tests.simulation.rts.arena import BARRACKS, Arena

ATTACK, DEFEND = "StrategyInfo(defence=0)", "StrategyInfo(defence=1)"


def chosen(arena, *leaves):
    return arena.ask(1, "sequence\n" + "".join(f"  {leaf}\n" for leaf in leaves))[0]


@pytest.fixture
def arena():
    return Arena.armed()


def test_the_blackboard_holds_the_state_and_what_is_wanted(arena):
    arena.station(1, "archer", 4, (0, 0))
    arena.station(1, "knight", 10, (1, 0))
    arena.station(2, "peasant", 3, (3, 1))
    goals = "castles=1, farms=6, barracks=3, towers=2, units=40, knights=0.5, archers=0.25, defence=0.75"
    _, board = arena.ask(1, f"sequence\n  GameQuery\n  StrategyInfo({goals})")
    expected = {
        **{"gold": arena.gold(1), "units": 14, "buildings": 2, "knights": 10, "barracks": 1, "room": 6},
        **{
            "enemy_gold": arena.gold(2),
            "enemy_peasants": 3,
            "enemy_towers": 0,
            "army": 500,
            "enemy_army": 30,
        },
        **{"peasants_wanted": 15, "knights_wanted": 10, "archers_wanted": 1, "castles_wanted": 0},
        **{"farms_wanted": 6, "barracks_wanted": 2, "towers_wanted": 2, "tower_price": 150},
        **{"offensive": True, "attackers": 4, "intruders": 30},
    }
    assert {key: board[key] for key in expected} == expected


def test_a_defensive_style_attacks_only_with_twice_the_army(arena):
    arena.station(2, "peasant", 5, (9, 1))
    for offensive in (False, True):
        arena.station(1, "peasant", 10, (2, 1 + offensive))
        assert arena.ask(1, "StrategyInfo(style=defensive)")[1]["offensive"] is offensive


def test_an_action_leaf_issues_only_what_was_prepared_for_it(arena):
    assert chosen(arena, "Upgrade") is None
    assert chosen(arena, "UpgradeService", "Move") is None
    assert chosen(arena, "UpgradeService", "Upgrade", "SpawnUnitService", "SpawnUnit") == (
        "upgrade",
        BARRACKS,
    )


def test_upgrades_stop_at_the_given_level(arena):
    assert chosen(arena, "UpgradeService(type=castle, level=2)", "Upgrade") == ("upgrade", 1)
    assert chosen(arena, "UpgradeService(type=castle, level=1)", "Upgrade") is None


def test_spawning_waits_for_a_minimum_and_buys_a_share():
    arena = Arena.armed(starting_gold=550, castle_income=0)
    service = "SpawnUnitService(type=knight, minimum={}, share=0.5)"
    assert chosen(arena, service.format(10), "SpawnUnit") == ("spawn", BARRACKS, "knight", 5, 3)
    assert chosen(arena, service.format(11), "SpawnUnit") is None


@pytest.mark.parametrize(("place", "column"), [("rear", 0), ("home", 2), ("front", 3)])
def test_settling_needs_strategy_info_and_picks_its_place(arena, place, column):
    service = f"SettleBuildingService(type=farm, place={place})"
    assert chosen(arena, "StrategyInfo(farms=1)", service, "SettleBuilding")[:4] == (
        "settle",
        1,
        "farm",
        column,
    )
    assert chosen(arena, "StrategyInfo(farms=0)", service, "SettleBuilding") is None


def test_repairs_wait_for_enough_damage(arena):
    arena.station(2, "peasant", 10, (1, 1))
    arena.station(1, "knight", 50, (1, 1))
    arena.wait(50)
    assert chosen(arena, "RepairService", "Repair") == ("repair", 1)
    assert chosen(arena, "RepairService(below=0.5)", "Repair") is None


def test_a_unit_leaves_the_barracks_for_a_free_cell(arena):
    arena.do(1, "spawn", BARRACKS, "peasant", 1)
    arena.do(1, *chosen(arena, "GoToFreeHexMoveService", "Move"))
    arena.wait(10)
    assert arena.entity(1, 3)["at"] not in [(0, 1), (1, 1)]
    assert chosen(arena, "GoToFreeHexMoveService", "Move") is None


def test_attackers_pick_targets_within_their_parameters(arena):
    unit = arena.station(1, "knight", 10, (4, 1))
    arena.station(2, "peasant", 6, (7, 1))
    assert chosen(arena, ATTACK, "AttackUnitMoveService(smaller_than=7)", "Move") == ("move", unit, 7, 1, 100)
    assert chosen(arena, ATTACK, "AttackUnitMoveService(smaller_than=6)", "Move") is None
    assert chosen(arena, ATTACK, "AttackBuildingMoveService(group=10)", "Move")[2:4] == (10, 2)
    assert chosen(arena, ATTACK, "AttackBuildingMoveService(max_health=800)", "Move")[2:4] == (11, 2)
    assert chosen(arena, ATTACK, "AttackBuildingMoveService(group=11)", "Move") is None
    assert chosen(arena, DEFEND, "AttackBuildingMoveService", "Move") is None
    assert chosen(arena, "AttackBuildingMoveService", "Move") is None


def test_defenders_meet_threats_and_go_home(arena):
    unit = arena.station(1, "knight", 10, (5, 3))
    arena.station(2, "peasant", 6, (4, 1))
    assert chosen(arena, DEFEND, "DefenceMoveService(radius=3, enemies=6)", "Move") == (
        "move",
        unit,
        4,
        1,
        100,
    )
    assert chosen(arena, DEFEND, "DefenceMoveService(radius=2)", "Move") is None
    assert chosen(arena, DEFEND, "DefenceMoveService(enemies=7)", "Move") is None
    assert chosen(arena, DEFEND, "UnitReturnMoveService(distance=4)", "Move")[:2] == ("move", unit)
    assert chosen(arena, DEFEND, "UnitReturnMoveService(distance=5)", "Move") is None


def test_units_split_and_merge_within_their_parameters(arena):
    large, small = arena.station(1, "peasant", 20, (5, 1)), arena.station(1, "peasant", 4, (2, 1))
    split = chosen(arena, DEFEND, "SplitUnitMoveService(larger_than=19, part=three_quarters)", "Move")
    assert (split[1], split[4]) == (large, 75)
    assert chosen(arena, DEFEND, "SplitUnitMoveService(larger_than=20)", "Move") is None
    merge = "MergeUnitMoveService(smaller_than={}, largest={}, range={})"
    assert chosen(arena, DEFEND, merge.format(5, 24, 3), "Move") == ("move", small, 5, 1, 100)
    for narrower in ((4, 24, 3), (5, 23, 3), (5, 24, 2)):
        assert chosen(arena, DEFEND, merge.format(*narrower), "Move") is None


def test_delays_follow_the_median_and_spread_of_each_type_of_action():
    game = Arena(starting_gold=1_000_000, tick_limit=36_000).game
    tree = game.read_tree(
        """
sequence
  DelayManager(spawn=40, spawn_spread=0.5, move=15, move_spread=0, idle=1)
  StrategyInfo(barracks=1)
  selector
    sequence
      SettleBuildingService(type=barracks)
      SettleBuilding
    sequence
      MergeUnitMoveService(largest=10000)
      Move
    sequence
      SpawnUnitService(type=peasant, minimum=1, share=0)
      SpawnUnit
"""
    )
    match = game.start(1, 0, [Seat(program=compile_tree(tree, game.vocabulary)), Seat(actions=[])])
    actions = [action for _ in range(36) for action in match.advance(1_000).actions(1)]
    gaps = {
        name: [b.tick - a.tick for a, b in pairwise(actions) if a.name == name] for name in ("spawn", "move")
    }
    assert set(gaps["move"]) == {15}
    assert np.median(gaps["spawn"]) == pytest.approx(40, rel=0.1)
    assert np.log(gaps["spawn"]).std() == pytest.approx(0.5, rel=0.1)
