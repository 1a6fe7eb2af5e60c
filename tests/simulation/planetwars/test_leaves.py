"""The extended leaves, on planets in a line. The reference games cover the paper's."""

import pytest

from simulation.planetwars import PlanetWars
from simulation.replay import Replay, record
from simulation.tracing import Trace
from simulation.trees import compile_tree

FAR_ENEMY = (20, 0, 2, 100, 0)


def orders(match, tick):
    return [action.args for action in match.advance(tick + 1).actions(1) if action.tick == tick]


def from_tick(tick, leaf):
    return f'guard(precondition="time >= {tick}")\n  {leaf}'


def test_the_vocabulary_setting_chooses_only_what_searches_use():
    paper, extended = (PlanetWars({"vocabulary": name}).vocabulary for name in ("paper", "extended"))
    assert (len(paper.conditions), len(paper.actions)) == (7, 24)
    assert not set(paper.actions) & set(extended.actions)
    assert paper.leaves == extended.leaves


@pytest.mark.parametrize(("payback", "expected"), [(7, []), (8, [(0, 2, 20)])])
def test_the_best_investment_repays_soonest_and_in_time(start, payback, expected):
    planets = [(0, 0, 1, 50, 0), (2, 0, 0, 9, 1), (4, 0, 0, 19, 5), FAR_ENEMY]
    assert orders(start(planets, f"takeBestInvestment(payback={payback})"), 0) == expected


def test_a_safe_investment_is_nearer_to_us_than_to_the_enemy(start):
    planets = [(0, 0, 1, 50, 0), (9, 0, 0, 9, 1), (11, 0, 0, 4, 5), FAR_ENEMY]
    assert orders(start(planets, "takeBestInvestment"), 0) == [(0, 2, 5)]
    assert orders(start(planets, "takeSafeInvestment"), 0) == [(0, 1, 10)]


def test_two_planets_do_not_both_pay_for_one_capture(start):
    match = start([(0, 0, 1, 50, 0), (0, 1, 1, 50, 0), (4, 0, 0, 9, 5), FAR_ENEMY], "takeBestInvestment")
    assert [action.args for action in match.advance(9).actions(1)] == [(0, 2, 10)]


def test_taking_an_enemy_planet_allows_for_its_growth_and_later_help(start):
    planets = [(0, 0, 1, 200, 0), (5, 0, 2, 10, 2), FAR_ENEMY]
    match = start(planets, from_tick(1, "takeEnemyPlanet"), [(0, 2, 1, 40)])
    assert orders(match, 1) == [(0, 1, 22 + 40 - 2 * 9)]
    frame = match.advance(13).frames()[-1]
    assert (frame["owners"][1], frame["ships"][1]) == (1, 0)


def test_defence_sends_just_enough(start):
    match = start([(0, 0, 1, 99, 0), (5, 0, 1, 10, 1), FAR_ENEMY], "defendPlanet", [(0, 2, 1, 60)])
    footage = match.advance(15)
    assert [action.args for action in footage.actions(1)] == [(0, 1, 35)]
    assert (footage.frames()[-1]["owners"][1], footage.frames()[-1]["ships"][1]) == (1, 0)


def test_a_steal_lands_one_turn_after_the_enemy(start):
    match = start([(0, 0, 1, 30, 0), (5, 0, 0, 50, 3), FAR_ENEMY], "stealCapture", [(0, 2, 1, 52)])
    assert [(action.tick, action.args) for action in match.advance(16).actions(1)] == [(11, (0, 1, 6))]


def test_spare_ships_leave_what_holds_the_planet(start):
    planets = [(0, 0, 1, 50, 0), FAR_ENEMY]
    assert orders(start(planets, from_tick(1, "raidNearestEnemy"), [(0, 1, 0, 30)]), 1) == [(0, 1, 20)]
    assert orders(start(planets, "sequence\n  keepGuard(share=0.4)\n  raidNearestEnemy"), 0) == [(0, 1, 10)]


def test_the_rear_feeds_the_front(start):
    planets = [(0, 0, 1, 50, 0), (5, 0, 1, 10, 0), FAR_ENEMY]
    assert orders(start(planets, "reinforceFrontLine(share=0.5)"), 0) == [(0, 1, 25)]


@pytest.mark.parametrize(
    ("condition", "planets"),
    [
        ("hasIncomingEnemies(ships=30)", [1]),
        ("hasIncomingEnemies(ships=31)", []),
        ("needsHelp(ships=5)", [1]),
        ("needsHelp(ships=6)", []),
        ("hasSpareShips(ships=1)", [0]),
        ("isEnemyNear(within=15)", [1]),
        ("isOnFrontLine", [1]),
        ("isOnFrontLine(within=5)", [0, 1]),
        ("leadsInShips(by=-39)", [0, 1]),
        ("leadsInShips(by=-38)", []),
        ("leadsInGrowth(by=1)", [0, 1]),
        ("leadsInGrowth(by=2)", []),
        ("isOpening(turns=1)", [0, 1]),
        ("isOpening(turns=0)", []),
        ('test(that="ships == 11 and growth == 1 and enemy_distance == 15")', [1]),
    ],
)
def test_where_a_condition_holds(start, condition, planets):
    tree = f"sequence\n  {condition}\n  attackEnemyBase(share=0)"
    match = start([(0, 0, 1, 50, 0), (5, 0, 1, 10, 1), FAR_ENEMY], tree, [(0, 2, 1, 30)])
    assert [source for source, _, _ in orders(match, 1)] == planets


def test_later_actions_share_what_is_left_up_to_four_orders(start):
    match = start([(0, 0, 1, 80, 0), FAR_ENEMY], "sequence" + "\n  attackBase" * 6)
    assert [ships for _, _, ships in orders(match, 0)] == [40, 20, 10, 5]


def test_each_planet_has_its_own_memory_and_a_retaken_one_starts_afresh(start):
    planets = [(0, 0, 1, 50, 0), (2, 0, 1, 0, 0), (4, 0, 2, 9, 0)]
    tree = """
sequence
  set(key=n, to="n + 1")
  selector
    guard(precondition="n == 1")
      attackBase(share=0)
    guard(precondition="n == 4")
      attackNearestPlanet
key(name=n)
"""
    actions = start(planets, tree, [(0, 2, 1, 1)]).advance(7).actions(1)
    assert [(action.tick, action.args[0]) for action in actions] == [(0, 0), (0, 1), (3, 0), (5, 1)]


def test_the_trace_has_a_route_for_a_planet_just_while_it_is_owned(game):
    replay = Replay(record(game, game.load_tree("hand"), game.scenarios([1], "rage")))
    stretches, frames = Trace(replay, 1).stretches(0, replay.ticks), replay.frames(0, replay.ticks)
    assert next(iter(stretches)) == 1 < len(stretches)
    for planet, stretch in stretches.items():
        ticked = [bool(stretch.routes[route]) for route in stretch.route_of_tick]
        assert ticked == [frame["owners"][planet] == 1 for frame in frames]


def test_the_hand_written_tree_mostly_beats_the_papers_rival(game):
    outcomes = game.play(compile_tree(game.load_tree("hand"), game.vocabulary), game.scenarios(range(200)))
    assert (outcomes["win"] > 0).mean() > 0.85
