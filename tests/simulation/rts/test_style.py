from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from simulation.game import ListedPlayer
from simulation.replay import Replay, record
from simulation.rts.kernels.state import STRIDE
from simulation.trees import compile_tree
from simulation.trees.parameters import with_defaults


def one_game(rts, side, opponent="turtle", stop_tick=None):
    """On the second map."""
    return replace(rts.scenarios([4, 5, 6, 7], opponent)[side + 1 : side + 2], stop_tick=stop_tick)


def figures_of(rts, recording, side):
    tallies = rts.style.tallies(rts, recording, side)
    return {figure.name: figure.of(tallies) for figure in rts.style.figures(rts)}


@pytest.mark.parametrize("side", [1, 2])
def test_the_figures_are_those_of_the_recorded_actions_and_frames(rts, side):
    recording = record(rts, "rush", one_game(rts, side, "boom"))
    actions, replay = recording.players[side - 1].actions, Replay(recording)
    figures, counts = figures_of(rts, recording, side), Counter(each.name for each in actions)
    for name in rts.style.actions:
        assert figures[f"{name}_share"] == counts[name] / len(actions)
    purchases = [each for each in actions if each.name == "spawn"]
    bought = sum(each.args[2] for each in purchases)
    (last,) = replay.frames(replay.ticks, replay.ticks + 1)
    left = sum(unit[3] for unit in last["players"][side - 1]["units"])
    assert figures["soldiers_lost"] == (bought - left) / bought
    assert figures["first_soldier"] == purchases[0].tick / 600
    assert figures["first_soldier"] < figures["first_attack"] < replay.ticks / 600
    assert figures["games_won"] == (recording.result.winner == side)


@pytest.mark.parametrize("side", [1, 2])
def test_a_rush_goes_abroad_and_an_early_turtle_does_not(rts, side):
    recording = record(rts, "rush", one_game(rts, side, stop_tick=3000))
    rush, turtle = figures_of(rts, recording, side), figures_of(rts, recording, 3 - side)
    assert rush["army_abroad"] > 0.1
    assert (turtle["army_abroad"], turtle["first_attack"], turtle["games_won"]) == (0, None, None)


def test_places_are_where_the_frames_show_soldiers_each_second(rts):
    recording = record(rts, "rush", one_game(rts, 2, stop_tick=2000))
    seconds = Counter()
    for frame in Replay(recording).frames(0, 2001)[::10]:
        for _, _, cell, quantity, *_ in frame["players"][1]["units"]:
            row, column = divmod(cell, STRIDE)
            seconds[column + row % 2 / 2, row] += quantity
    ((name, points, visits),) = rts.style.places(rts, recording, 2)
    found = {(x, round(y / 0.75**0.5)): count for (x, y), count in zip(points, visits, strict=True) if count}
    assert (name, found) == (rts.maps[1].name, seconds)
    assert len(found) > 10


def test_a_search_sees_the_conduct_and_timeline_that_a_recording_of_its_game_has(rts):
    tree, scenario = rts.load_tree("t_a"), one_game(rts, 2)
    outcomes, timeline, conduct = rts.style.play(rts, compile_tree(tree, rts.vocabulary), scenario)
    recording = record(rts, tree, scenario)
    assert outcomes["ticks"][0] == recording.result.ticks
    assert np.array_equal(timeline, Replay(recording).timeline(2))
    assert conduct.ticks.tolist() == [each.tick for each in recording.players[1].actions]
    player = ListedPlayer(recording.players[1].actions, strict=False)
    assert all(map(np.array_equal, conduct, rts.style.play(rts, player, scenario)[2]))


@pytest.mark.parametrize("side", [1, 2])
def test_a_tree_guesses_its_own_game_exactly_and_others_show_how_they_differ(rts, side):
    tree, scenario = rts.load_tree("t_a"), one_game(rts, side)
    recording = record(rts, tree, scenario)
    player = ListedPlayer(recording.players[side - 1].actions, strict=False)

    def guesses(**values):
        program = compile_tree(with_defaults(tree, values), rts.vocabulary)
        return rts.style.guesses(rts, program, player, scenario)

    agreement, lateness = guesses()
    assert (agreement.tolist(), lateness.any()) == ([1] * len(player.actions), False)
    agreement, lateness = guesses(delay=20)
    assert agreement.min() == 1
    assert np.median(lateness) > 4
    agreement, lateness = guesses(spawn_minimum=2)
    assert lateness.min() < -20
    assert 0.5 < guesses(units_3=30).agreement.mean() < 0.99
