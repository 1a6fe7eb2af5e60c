import numpy as np
import pytest

from simulation.errors import InputError
from simulation.game import OUTCOME, ListedPlayer
from simulation.planetwars import PlanetWars
from simulation.recording import Action
from simulation.replay import Replay, record
from simulation.trees import compile_tree

LINE = [(0, 0, 1, 50, 0), (2, 0, 0, 10, 3), (4, 0, 2, 50, 0)]


@pytest.mark.parametrize(
    ("first", "second", "owner", "ships"),
    [
        (11, 0, 1, 1),
        (10, 0, 0, 0),
        (4, 6, 0, 4),
        (20, 20, 0, 0),
        (15, 20, 2, 5),
        (5, 20, 2, 10),
        (0, 0, 0, 10),
    ],
)
def test_the_largest_force_wins_by_its_lead_over_the_second(start, first, second, owner, ships):
    frame = start(LINE, [(0, 0, 1, first)], [(0, 2, 1, second)]).advance(2).frames()[-1]
    assert (frame["owners"][1], frame["ships"][1], frame["fleets"]) == (owner, ships, [])


def test_an_empty_fleet_keeps_a_player_alive(start):
    match = start([(0, 0, 1, 0, 0), (2, 0, 2, 5, 0), (9, 0, 0, 1, 1)], [(0, 0, 2, 0)], [(0, 1, 0, 5)])
    match.advance(99)
    assert (match.result().ticks, match.result().winner) == (9, 2)


def test_the_game_runs_one_turn_past_its_limit_and_equal_ships_draw(start):
    match = start(LINE, turn_limit=5)
    match.advance(99)
    assert (match.result().ticks, match.result().winner) == (6, 0)


def test_a_forfeit_frees_the_planets_and_ends_the_fleets(start):
    match = start(LINE, [(0, 0, 2, 20), (1,)])
    assert match.advance(9).frames()[-1] == {
        "map": 0,
        "owners": [0, 0, 2],
        "ships": [30, 10, 50],
        "fleets": [],
    }
    assert match.result().winner == 2


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        ([(1, 2, 0, 1)], "tick 1: player 1 does not own planet 2"),
        ([(0, 0, 1, 30), (0, 0, 1, 30)], "cannot send 30 ships from planet 0, which has 20"),
        ([(0, 0, 1, -1)], "cannot send -1"),
        ([(0, 0, 3, 1)], "names planet 3, but the planets are 0 to 2"),
        ([(0, 0, "1", 1)], "can send.source, destination, ships."),
        ([(0, 0, 1, 0)] * 1025, "1,025 fleets in one turn, over the limit of 1,024"),
    ],
)
def test_an_illegal_order_is_named(start, orders, message):
    with pytest.raises(InputError, match=message):
        start(LINE, orders).advance(5)


def test_too_many_fleets_are_refused_and_not_dropped(start):
    match = start([(0, 0, 1, 5, 0), (99, 0, 2, 5, 0)], [(tick, 0, 1, 0) for tick in range(11)] * 1000)
    assert len(match.advance(10).frames()[-1]["fleets"]) == 10_000
    with pytest.raises(InputError, match="11,000 fleets are in flight, over the limit of 10,000"):
        match.advance(1)


def test_batches_on_many_maps_play_as_single_games_do(game):
    trees = game.built_in_trees()
    noisy = game.read_tree(
        "if(actualLandedFlyingRatio<0.6)attackRandomPlanet(0.4);else attackWealthestPlanet(0.2);"
    )
    for tree, opponent in [(trees["hand"], noisy), (noisy, "genebot"), (trees["random"], trees["hand"])]:
        scenarios = game.scenarios(range(8), opponent)
        outcomes = game.play(compile_tree(tree, game.vocabulary), scenarios)
        for index, (_, ticks, win, _) in enumerate(outcomes.tolist()):
            result = Replay(record(game, tree, scenarios[index : index + 1])).recording.result
            side = 1 + index % 2
            assert (result.ticks, result.winner) == (ticks, {1: side, -1: 3 - side, 0: 0}[win])


@pytest.mark.parametrize("name", PlanetWars.opponents)
def test_a_bot_plays_alike_as_a_tree_and_as_an_opponent(game, name):
    program = compile_tree(game.load_tree("hand"), game.vocabulary)
    as_bot, as_tree = (game.scenarios(range(40), each) for each in (name, game.load_tree(name)))
    assert game.play(program, as_bot).tolist() == game.play(program, as_tree).tolist()


def test_a_listed_opponent_gives_the_recorded_game_or_fails(game):
    tree, scenarios = game.load_tree("hand"), game.scenarios([5])
    program, actions = compile_tree(tree, game.vocabulary), record(game, tree, scenarios).players[1].actions

    def play(actions, strict):
        return game.play(program, game.scenarios([5], ListedPlayer(actions, strict))).tolist()

    illegal = [Action(3, "send", (1, 0, 1)), *actions]
    assert play(actions, True) == play(illegal, False) == game.play(program, scenarios).tolist()
    assert play(illegal, True) == [(0, 3, 0, 1)]


def test_the_papers_score():
    outcomes = np.array([(0, 100, 1, 0), (0, 200, 1, 0), (0, 1001, -1, 0), (0, 1001, 0, 0)], OUTCOME)
    game = PlanetWars({"fitness": "paper", "turn_limit": 1000})
    assert game.fitness(outcomes) == pytest.approx(2 + 2 / (300 / 3 + 1) + 2)


def test_by_default_the_slowest_loss_is_far_below_any_win(game):
    outcomes = game.play(
        compile_tree(game.load_tree("dual"), game.vocabulary), game.scenarios(range(200), "bully")
    )
    won, lost = (outcomes[outcomes["win"] == win] for win in (1, -1))
    assert won["ticks"].max() == lost["ticks"].max() == 201
    assert lost["score"].max() < 250 < 1000 <= won["score"].min()
    assert game.fitness(outcomes) == outcomes["score"].mean()
