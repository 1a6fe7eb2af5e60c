"""Whole games: the strategies, the scripted players and listed ones."""

import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from simulation.errors import InputError
from simulation.formats.recordings import read_recording
from simulation.game import Game, ListedPlayer
from simulation.match import Seat
from simulation.recording import Action
from simulation.replay import Replay, record
from simulation.rts import Rts
from simulation.rts.kernels.state import ACTIONS, BUILDING_TYPES, UNIT_TYPES
from simulation.trees import compile_tree, to_text
from simulation.trees.compiler import compile_checked
from simulation.trees.parameters import parameters_of
from tests.simulation.rts.arena import QUICK, check_invariants, random_values

STRATEGIES = ("t_a", "t_b", "generalist")


@pytest.fixture(scope="module")
def trees(rts):
    return {name: rts.vocabulary.check(tree) for name, tree in rts.built_in_trees().items()}


@pytest.fixture(scope="module")
def t_a(rts, trees):
    return compile_tree(trees["t_a"], rts.vocabulary)


@pytest.fixture(scope="module")
def recording(rts, trees):
    return record(rts, trees["t_a"], rts.scenarios([5], "t_b"))


@pytest.fixture(scope="module")
def other_seed(rts):
    """One with which the other side steps first, in each round, than with seed 0."""
    first = [rts.start(n, 0, [Seat(actions=[])] * 2).advance(1).snapshots["initiative"][0] for n in range(20)]
    return first.index(1 - first[0])


def test_random_parameters_issue_only_feasible_actions_and_break_no_invariant(rts, trees):
    rng = random.Random(1)
    for seed in range(24):
        pair = [trees[rng.choice(STRATEGIES)] for _ in range(2)]
        values = [random_values(parameters_of(tree), rng) for tree in pair]
        seats = [
            Seat(program=compile_checked(tree, rts.vocabulary, values=each))
            for tree, each in zip(pair, values, strict=True)
        ]
        check_invariants(rts, seed % 3, rts.start(seed, seed % 3, seats).advance(9_000))


@pytest.mark.parametrize("name", STRATEGIES)
def test_each_of_thirty_mixed_parameters_affects_play(rts, trees, name):
    parameters = parameters_of(trees[name])
    assert len(parameters) >= 30
    assert {each.type for each in parameters} == {"int", "real", "choice"}
    rng, idle = random.Random(2), list(parameters)

    def played(values, scenarios):
        return rts.play(compile_checked(trees[name], rts.vocabulary, values=values), scenarios).tolist()

    for opponent in [*rts.opponents] * 3:
        values, scenarios = random_values(parameters, rng), rts.scenarios(range(2), opponent)
        base = played(values, scenarios)
        idle = [
            each
            for each in idle
            if all(played(values | {each.name: value}, scenarios) == base for value in each.extremes())
        ]
    assert [each.name for each in idle] == []


def test_t_a_and_t_b_are_evenly_matched_and_use_the_whole_game(rts, t_a):
    assert 0.25 <= np.mean(rts.play(t_a, rts.scenarios(range(200), "t_b"))["win"] > 0) <= 0.75
    used = set()
    for seed in range(3):
        footage = rts.start(seed, seed, [Seat(bot="t_a"), Seat(bot="t_b")]).advance(9_000)
        used |= {word for each in footage.actions(1) + footage.actions(2) for word in (each.name, *each.args)}
        assert "battle" in {event.kind for event in footage.events()}
    assert used >= {*ACTIONS, *UNIT_TYPES, *BUILDING_TYPES}


@pytest.mark.parametrize(("winner", "loser"), [("rush", "boom"), ("boom", "turtle"), ("turtle", "rush")])
def test_each_scripted_player_beats_the_next(rts, winner, loser):
    for seed in range(3):
        played = record(rts, winner, rts.scenarios([seed], loser))
        assert played.result.winner == 1
        assert [player.kind for player in played.players] == ["scripted"] * 2


def test_a_scripted_player_keeps_an_uneven_tempo_that_follows_the_seed(rts):
    def ticks(seed):
        return [each.tick for each in record(rts, "rush", rts.scenarios([seed], "turtle")).players[0].actions]

    assert ticks(1) == ticks(1) != ticks(2)
    assert len(set(np.diff(ticks(1)))) > 20


def test_a_recording_replays_to_the_same_state_in_every_round(rts, t_a, recording):
    live = rts.start(5, 0, [Seat(program=t_a), Seat(bot="t_b")]).advance(9_000)
    listed = rts.start(5, 0, [Seat(actions=each.actions) for each in recording.players]).advance(9_000)
    assert len(live.snapshots) == 9_000
    assert live.snapshots.tobytes() == listed.snapshots.tobytes()


def test_a_traced_tree_that_is_ticked_in_every_round_plays_the_same(rts, trees, t_a):
    traced, scenarios = compile_tree(trees["t_a"], rts.vocabulary, traced=True), rts.scenarios(range(6))
    assert rts.play(traced, scenarios).tolist() == rts.play(t_a, scenarios).tolist()


@pytest.mark.parametrize("map_index", range(3))
def test_a_game_turned_half_round_is_the_same_with_the_colours_swapped(rts, other_seed, map_index):
    rows = rts.scene()["maps"][map_index]["rows"]

    def turned(action):
        args = list(action.args)
        if at := {"move": 1, "settle": 2}.get(action.name):
            args[at : at + 2] = len(rows[0]) - 1 - args[at], len(rows) - 1 - args[at + 1]
        return action._replace(args=tuple(args))

    played = rts.start(0, map_index, [Seat(bot="t_a"), Seat(bot="generalist")]).advance(9_000)
    seats = [Seat(actions=[turned(each) for each in played.actions(player)]) for player in (2, 1)]
    mirrored = rts.start(other_seed, map_index, seats).advance(9_000)
    for player in (1, 2):
        assert np.array_equal(played.features(player), mirrored.features(3 - player))


@pytest.mark.parametrize("map_index", range(3))
def test_without_chance_in_their_delays_trees_play_alike_in_either_colour(rts, trees, other_seed, map_index):
    steady = "DelayManager(" + "".join(f"{name}_spread=0, " for name in ACTIONS)
    texts = [to_text(trees[name]).replace("DelayManager(", steady) for name in STRATEGIES]
    for pair in combinations([rts.seat(rts.read_tree(text)) for text in texts], 2):
        played = rts.start(0, map_index, pair).advance(9_000)
        swapped = rts.start(other_seed, map_index, pair[::-1]).advance(9_000)
        assert np.array_equal(played.features(1), swapped.features(2))


def test_the_same_tree_against_its_opponents_list_has_the_recorded_timeline(rts, t_a, recording):
    scenarios = rts.scenarios([5], ListedPlayer(recording.players[1].actions, strict=True))
    (outcome,), (timeline,) = rts.play_with_timelines(t_a, scenarios)
    assert not outcome["failed"]
    assert np.array_equal(timeline, Replay(recording).timeline(1))
    _, (cut,) = rts.play_with_timelines(t_a, replace(scenarios, stop_tick=1_003))
    assert np.array_equal(cut, timeline[:200])


@pytest.mark.parametrize("strict", [True, False])
def test_another_tree_breaks_a_strict_list_and_not_a_tolerant_one(rts, trees, recording, strict):
    program = compile_tree(trees["generalist"], rts.vocabulary)
    scenarios = rts.scenarios([5, 5], ListedPlayer(recording.players[1].actions, strict))
    outcomes, timelines = rts.play_with_timelines(program, scenarios)
    assert outcomes["failed"].tolist() == [strict] * 2
    plain_outcomes, plain_timelines = Game.play_with_timelines(rts, program, scenarios)
    assert (
        outcomes[["ticks", "win", "failed"]].tolist() == plain_outcomes[["ticks", "win", "failed"]].tolist()
    )
    assert all(map(np.array_equal, timelines, plain_timelines))


def test_a_tolerant_list_of_random_actions_breaks_no_invariant():
    game, rng = Rts(QUICK | {"tick_limit": 3_000}), random.Random(3)

    def action():
        name = rng.choice(ACTIONS)
        entity, cell = rng.choice([1, rng.randint(1, 60)]), (rng.randrange(22), rng.randrange(16))
        args = {
            "move": (*cell, rng.choice([25, 50, 75, 100])),
            "spawn": (rng.choice(UNIT_TYPES), rng.randint(1, 9)),
            "settle": (rng.choice(BUILDING_TYPES), *cell),
        }
        return Action(rng.randrange(3_000), name, (entity, *args.get(name, ())))

    seats = [Seat(actions=[action() for _ in range(30_000)], strict=False) for _ in range(2)]
    footage = game.start(0, 0, seats).advance(3_000)
    assert {each.name for each in footage.actions(1) + footage.actions(2)} >= {"move", "spawn", "settle"}
    check_invariants(game, 0, replace(footage, log=footage.log[footage.log["refusal"] == 0]))


def test_a_skipped_action_is_reported_and_renumbers_nothing(rts):
    wasted, farm = Action(0, "settle", (1, "castle", 4, 3, 2)), Action(1, "settle", (1, "farm", 4, 3, 3))
    footage = rts.start(0, 0, [Seat(actions=[wasted, farm], strict=False), Seat(actions=[])]).advance(5)
    assert footage.actions(1) == [farm]
    assert footage.skipped(1) == [(wasted, "needs 500 gold, has 400")]


def test_what_a_tree_does_is_what_it_would_advise_and_is_legal(rts, t_a):
    match, memory, seen = rts.start(3, 0, [Seat(program=t_a), Seat(bot="t_b")]), t_a.new_memory(), 0
    for _ in range(1_200):
        advice = match.consult(1, t_a, memory)
        assert not advice or advice[0] in match.legal_actions(1)
        assert match.advance(1).actions(1) == advice
        seen += len(advice)
    assert seen > 8


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (Action(3, "mvoe", ()), "round 3: 'mvoe': unknown action 'mvoe'; did you mean 'move'"),
        (Action(3, "move", (1, 2)), "takes id, column, row, percent and optionally new_id"),
        (Action(3, "move", (1, 2, 99, 100)), "row should be a whole number from 0 to 31, not 99"),
        (Action(3, "move", (1, 2, 3, 30)), "percent should be 25, 50, 75 or 100"),
        (Action(3, "spawn", (1, "dragon", 3)), "unknown type 'dragon'"),
        (Action(3, "upgrade", (2**70,)), "id should be a whole number"),
    ],
)
def test_a_malformed_action_never_reaches_the_kernel(rts, action, message):
    with pytest.raises(InputError, match=message):
        rts.start(0, 0, [Seat(actions=[action], strict=False), Seat(actions=[])])


def test_the_examples_verify_and_say_who_played():
    kinds = set()
    for example in Rts.examples():
        recording = read_recording(example.text)
        kinds |= {player.kind for player in recording.players}
        assert all(Rts.describe_action(action) for action in recording.players[0].actions)
    assert kinds == {"tree", "scripted", "imported"}
