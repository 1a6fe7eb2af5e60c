"""One staged game for each rule."""

import pytest

from simulation.errors import InputError
from tests.simulation.rts.arena import BARRACKS, Arena

CORRIDOR = """
^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^
 . R . . . . . . . . G .
"""


def test_castles_and_finished_farms_earn_by_level():
    arena = Arena(starting_gold=200, farm_seconds=3, farm_income=5)
    arena.do(1, "settle", 1, "farm", 2, 1)
    arena.wait(39)
    assert arena.gold(1) == 200 - 100 + 4 * 2 + 5
    arena.do(1, "upgrade", 2)
    arena.wait(39)
    assert arena.gold(1) == 13 + 4 * 2 + 3 * 5 + 10
    assert (arena.entity(1, 2)["level"], arena.entity(1, 2)["health"]) == (2, 600)


def test_a_barracks_trains_up_to_its_capacity_what_its_level_allows():
    arena = Arena.armed(barracks_capacity=7, knight_level=2)
    ready = arena.entity(1, BARRACKS)
    assert (ready["peasants"], ready["knights"], ready["archers"]) == (7, 0, 7)
    arena.do(1, "upgrade", BARRACKS)
    arena.wait(49)
    ready = arena.entity(1, BARRACKS)
    assert (ready["peasants"], ready["knights"]) == (14, 8)


def test_a_spawned_unit_is_paid_for_and_finds_a_free_cell():
    arena = Arena.armed()
    gold = arena.gold(1)
    first, second = (arena.do(1, "spawn", BARRACKS, "archer", 4).args[-1] for _ in range(2))
    assert (first, second) == (3, 4)
    assert arena.gold(1) == gold - 8 * 25
    assert arena.entity(1, first)["at"] == (0, 1) != arena.entity(1, second)["at"]
    assert arena.entity(1, BARRACKS)["archers"] == 92


def test_territory_grows_with_castle_levels_and_towers():
    arena = Arena()

    def owns(column):
        return arena.quote(1, "settle", 1, "farm", column, 1).refusal is None

    assert (owns(3), owns(4)) == (True, False)
    arena.do(1, "upgrade", 1)
    arena.wait(9)
    assert (owns(4), owns(5)) == (True, False)
    arena.do(1, "settle", 1, "tower", 4, 1)
    arena.wait(9)
    assert (owns(6), owns(7)) == (True, False)


def test_a_unit_walks_a_shortest_way_round_disabled_cells_at_its_pace():
    arena = Arena.armed(". . . . . . . .\n . R . ~ . . . .\n. . . . ~ . G .\n . . . ^ . . . .", knight_pace=7)
    unit = arena.station(1, "knight", 1, (2, 1))
    started = arena.round
    assert arena.walk(1, unit, (4, 1)) == [(3, 0), (4, 0), (4, 1)]
    assert arena.round - started == 1 + 3 * 7


def test_a_path_goes_round_enemies():
    arena = Arena.armed()
    arena.station(2, "peasant", 1, (5, 1))
    cells = arena.walk(1, arena.station(1, "knight", 1, (3, 1)), (7, 1))
    assert (5, 1) not in cells
    assert (len(cells), cells[-1]) == (5, (7, 1))


def test_with_no_way_round_a_unit_fights_its_way_through():
    arena = Arena.armed(CORRIDOR)
    blocker = arena.station(2, "peasant", 1, (5, 1))
    unit = arena.station(1, "knight", 5, (3, 1))
    assert arena.walk(1, unit, (7, 1))[-1] == (5, 1)
    arena.wait(50)
    assert (arena.entity(1, unit)["at"], arena.entity(2, blocker)) == ((7, 1), None)


def test_a_path_longer_than_a_units_memory_is_walked_to_its_end():
    arena = Arena.armed("^" * 32 + "\n.R" + "." * 28 + "G.")
    assert len(arena.walk(1, arena.station(1, "knight", 1, (2, 1)), (29, 1))) == 27


def test_a_split_makes_a_new_unit_and_merging_ends_it():
    arena = Arena.armed()
    unit = arena.station(1, "peasant", 10, (3, 1))
    part = arena.do(1, "move", unit, 4, 1, 25).args[-1]
    arena.wait(20)
    assert [(each["id"], each["at"], each["quantity"]) for each in arena.entities(1, "unit")] == [
        (unit, (3, 1), 8),
        (part, (4, 1), 2),
    ]
    arena.walk(1, part, (3, 1))
    assert [(each["id"], each["health"]) for each in arena.entities(1, "unit")] == [(unit, 200)]


def test_a_unit_stops_short_of_a_friend_of_another_type():
    arena = Arena.armed(CORRIDOR)
    arena.station(1, "archer", 1, (6, 1))
    arena.station(1, "peasant", 1, (5, 1))
    assert arena.walk(1, arena.station(1, "knight", 1, (2, 1)), (6, 1)) == [(3, 1), (4, 1)]


def test_blows_are_simultaneous_and_each_type_counters_the_next():
    arena = Arena.armed()
    knights, peasants = arena.station(2, "knight", 3, (5, 1)), arena.station(1, "peasant", 10, (4, 1))
    arena.walk(1, peasants, (5, 1))
    arena.wait(9)
    assert (arena.entity(1, peasants)["health"], arena.entity(1, peasants)["quantity"]) == (200 - 3 * 8, 9)
    assert arena.entity(2, knights)["health"] == 300 - 10 * 2 * 3 // 2


def test_units_that_meet_head_on_do_not_pass_each_other():
    arena = Arena.armed(CORRIDOR)
    red, green = arena.station(1, "knight", 5, (4, 1)), arena.station(2, "knight", 5, (7, 1))
    arena.post(1, "move", red, 9, 1, 100)
    arena.do(2, "move", green, 2, 1, 100)
    arena.wait(30)
    assert arena.entity(1, red)["at"] == arena.entity(2, green)["at"]


def test_a_battle_cannot_be_broken_off_and_orders_wait_for_its_end():
    arena = Arena.armed()
    green, red = arena.station(2, "knight", 3, (5, 1)), arena.station(1, "knight", 5, (4, 1))
    arena.walk(1, red, (5, 1))
    arena.do(1, "move", red, 3, 1, 100)
    while arena.entity(2, green):
        assert (arena.entity(1, red)["at"], arena.entity(1, red)["state"]) == ((5, 1), "fighting")
        arena.wait(10)
    arena.wait(30)
    assert arena.entity(1, red)["at"] == (3, 1)


def test_archers_shoot_from_the_next_cell_and_are_charged_for_it():
    arena = Arena.armed()
    knights, archers = arena.station(2, "knight", 5, (6, 1)), arena.station(1, "archer", 5, (4, 1))
    assert arena.walk(1, archers, (6, 1)) == [(5, 1)]
    arena.wait(10)
    assert (arena.entity(2, knights)["state"], arena.entity(2, knights)["health"]) == ("charging", 470)
    assert arena.entity(1, archers)["health"] == 5 * 35
    arena.do(2, "move", knights, 9, 1, 100)
    arena.wait(9)
    assert (arena.entity(2, knights)["at"], arena.entity(2, knights)["state"]) == ((5, 1), "fighting")


def test_a_tower_shoots_within_its_range():
    arena = Arena.armed()
    arena.do(2, "settle", 1, "tower", 8, 2)
    unit = arena.station(1, "knight", 5, (5, 2))
    assert arena.entity(1, unit)["health"] == 500
    arena.walk(1, unit, (6, 2))
    arena.wait(9)
    assert arena.entity(1, unit)["health"] == 500 - 16


def test_a_besieged_farm_yields_nothing_and_is_repaired_only_in_peace():
    arena = Arena.armed(castle_income=0)
    farm = arena.do(2, "settle", 1, "farm", 8, 2).args[-1]
    arena.station(1, "peasant", 5, (8, 2))
    gold = arena.gold(2)
    arena.wait(90)
    assert (arena.gold(2), arena.entity(2, farm)["health"]) == (gold, 200)
    assert arena.quote(2, "repair", farm).refusal == "it is under attack"
    arena.station(2, "knight", 50, (8, 2))
    arena.wait(50)
    damage = 300 - arena.entity(2, farm)["health"]
    assert arena.quote(2, "repair", farm) == (-(-damage // 6), None)
    arena.do(2, "repair", farm)
    arena.wait(110)
    assert arena.entity(2, farm)["health"] == 300


def test_an_enemy_unit_is_attacked_before_its_building():
    arena = Arena.armed()
    arena.station(2, "knight", 20, (10, 2))
    arena.station(1, "knight", 20, (10, 2))
    arena.wait(30)
    assert arena.entity(2, 1)["health"] == 4_000


def test_losing_the_last_castle_loses_the_game():
    arena = Arena.armed()
    arena.station(2, "knight", 100, (1, 1))
    events = arena.wait(100).events()
    assert arena.match.result().winner == 2
    assert [each.label for each in events] == ["Red lost a castle", "Green won by destruction"]
    assert arena.match.legal_actions(2) == []


def test_at_the_limit_more_resources_win_and_equal_ones_draw():
    even, ahead = Arena(tick_limit=50), Arena(tick_limit=50)
    even.do(1, "settle", 1, "tower", 2, 1)
    ahead.do(2, "settle", 1, "farm", 9, 2)
    assert [arena.wait(99).events()[-1].label for arena in (even, ahead)] == [
        "A draw",
        "Green won on resources",
    ]
    assert (even.match.result().winner, even.round) == (0, 50)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (("move", 9, 1, 1, 100), "the player has no unit 9"),
        (("move", 1, 1, 1, 100), "the player has no unit 1"),
        (("move", 3, 20, 1, 100), "that cell is disabled or off the map"),
        (("move", 3, 2, 1, 25), "25% of 3 is less than one soldier"),
        (("move", 3, 2, 1, 50, 2), "the id 2 is in use"),
        (("upgrade", 3), "the player has no building 3"),
        (("spawn", 1, "peasant", 1), "building 1 is a castle, not a barracks"),
        (("spawn", 2, "knight", 1), "needs a barracks of level 2, has level 1"),
        (("spawn", 2, "peasant", 98), "needs 98 trained, has 97"),
        (("spawn", 2, "archer", 5), "needs 125 gold, has 80"),
        (("settle", 2, "farm", 2, 1), "building 2 is a barracks, not a castle"),
        (("settle", 1, "farm", 6, 1), "that cell is outside the player's territory"),
        (("settle", 1, "farm", 0, 1), "a building stands on that cell"),
        (("settle", 1, "farm", 2, 1), "the player's castles support no more buildings"),
        (("repair", 1), "it is not damaged"),
    ],
)
def test_an_infeasible_action_is_refused_with_its_round_and_reason(action, reason):
    arena = Arena.armed(starting_gold=260, castle_income=0, knight_level=2, castle_support=1)
    arena.do(1, "spawn", BARRACKS, "peasant", 3)
    with pytest.raises(InputError, match=rf"^round 1011: player 1 \(red\) cannot {action[0]} .*: {reason}"):
        arena.do(1, *action)


def test_busy_buildings_and_limits_refuse():
    arena = Arena.armed(castle_support=31)
    for _ in range(2):
        arena.do(1, "upgrade", 1)
        assert "building 1 is busy upgrading until round" in arena.quote(1, "settle", 1, "farm", 2, 1).refusal
        arena.wait(19)
    assert arena.quote(1, "upgrade", 1).refusal == "it is already at level 3"
    for _ in range(32):
        arena.do(1, "spawn", BARRACKS, "peasant", 2)
    for action in (("spawn", BARRACKS, "peasant", 1), ("move", 3, 1, 1, 50)):
        assert "limit of 32 units" in arena.quote(1, *action).refusal
