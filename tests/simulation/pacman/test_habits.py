from dataclasses import replace

import numpy as np
import pytest

from simulation.files import read_maps, read_text
from simulation.formats.recordings import read_recording
from simulation.games import load_game
from simulation.match import Seat
from simulation.pacman.ghosts import TEAMS
from simulation.pacman.maze import CLOSED, NEUTRAL
from simulation.pacman.moments import IDLE, Moments
from simulation.pacman.style import FIGURES
from simulation.replay import record
from simulation.style import added

HABITS = """
  sequence
    avoidTurningBack
    seekPillAhead
    clearLeftovers
    avoidOncomingGhosts(weight=8)
    avoidBeingCutOff
    chaseGhosts
"""


@pytest.fixture(scope="module")
def game():
    return load_game("pacman", {"tick_limit": 3_000})


def played(game, text, seed=1, opponent="starter"):
    return record(game, game.read_tree(text), game.scenarios([seed], opponent))


def style(game, text, games=6):
    tallies = added(game.style.tallies(game, played(game, text, seed), 1) for seed in range(games))
    return {each.name: each.of(tallies) for each in FIGURES}


def weights(game, moments, text):
    return moments.weights(game.compiled(game.read_tree(text)))


@pytest.fixture(scope="module")
def moments(game):
    return Moments.of(played(game, "selector" + HABITS))


def test_only_the_vocabulary_all_draws_habits():
    drawn = {
        name: {kind.name for kind in load_game("pacman", {"vocabulary": name}).vocabulary.actions}
        for name in ("paper", "extended", "all")
    }
    assert (len(drawn["paper"]), len(drawn["extended"])) == (5, 5)
    assert drawn["all"] > drawn["paper"] | drawn["extended"] | {"keepOn", "reactLate"}


def test_habits_add_up_until_another_action_succeeds(game, moments):
    first, second = "avoidGhosts(weight=2)", "seekPillAhead(weight=5)"
    alone = [weights(game, moments, each) for each in (first, second)]
    assert np.nanmin(alone[0]) < -1 < 4 < np.nanmax(alone[1])
    np.testing.assert_allclose(weights(game, moments, f"sequence\n  {first}\n  {second}"), sum(alone))
    np.testing.assert_array_equal(
        weights(game, moments, f"sequence\n  {first}\n  escape\n  {second}"), alone[1]
    )


def test_the_pill_ahead_is_the_nearest_that_is_not_back_through_the_junction(game, moments):
    figures, checked = weights(game, moments, "seekPillAhead(weight=1, steps=50)"), 0
    for tick in np.flatnonzero((np.isfinite(figures).sum(axis=1) > 2) & (moments.before["maze"] == 0))[::4]:
        maze, here = game.board.mazes[0], int(moments.before["pacman"][tick])
        left = moments.states[tick, moments.before.itemsize :]
        pills = {node for number, node in enumerate(maze.pills) if left[number]}
        for move, onto in enumerate(maze.nodes[here].neighbours):
            seen, frontier, steps = {here, CLOSED}, {onto} - {CLOSED}, 1
            while frontier and not frontier & pills:
                seen |= frontier
                frontier, steps = (
                    {n for node in frontier for n in maze.nodes[node].neighbours} - seen,
                    steps + 1,
                )
            if frontier:
                assert figures[tick, move] == pytest.approx(np.exp(-steps / 50))
                checked += 1
    assert checked > 40


@pytest.mark.parametrize(
    ("without", "with_", "figure", "rises"),
    [
        ("selector", "selector\n  pauseAtCorner(chance=0.5)", "standing_still", True),
        ("selector", "selector\n  missTurn(chance=0.6)", "turning_off", False),
        ("selector", "selector\n  reactLate(ticks=40)", "turns_back_a_minute", False),
        ("chaseGhosts", "chaseGhosts(spare=200)", "ghosts_a_power_pill", False),
        ("chaseGhosts", "chaseGhosts\n    keepOn(weight=2)", "turning_off", False),
        ("avoidBeingCutOff", "avoidBeingCutOff(weight=0)", "ticks_a_death", False),
    ],
)
def test_a_leaf_changes_the_style_that_it_names(game, without, with_, figure, rises):
    text = "selector" + HABITS
    before, after = (style(game, each)[figure] for each in (text, text.replace(without, with_)))
    assert after > 1.25 * before if rises else after < 0.8 * before


@pytest.mark.parametrize("name", ["limited", "champion", "hand", "memory", "random", "decorators"])
def test_a_tree_shown_its_own_game_makes_every_move_again(game, name):
    limited = "selector\n  pauseAtCorner(chance=0.5)\n  missTurn(chance=0.2)\n  reactLate" + HABITS
    tree = game.read_tree(limited) if name == "limited" else game.load_tree(name)
    moments = Moments.of(record(game, tree, game.scenarios([3])))
    headings = moments.headings(game.compiled(tree))
    assert (acted := headings != IDLE).mean() > 0.5
    assert (headings == moments.after["heading"])[acted].all()
    assert name != "limited" or (headings == NEUTRAL).any()


def test_a_sample_of_moments_is_answered_as_in_the_whole_game(game):
    recording = played(game, "selector" + HABITS)
    moments, ticks = Moments.of(recording), np.arange(recording.result.ticks)[::-7]
    for tree in (game.load_tree("champion"), game.read_tree("selector\n  reactLate\n  moveToEatAnyPill")):
        program = game.compiled(tree)
        assert (moments.part(ticks).headings(program) == moments.headings(program)[ticks]).all()


@pytest.mark.parametrize("team", TEAMS)
def test_the_team_that_played_explains_the_ghosts_best(game, team):
    recording = record(game, game.load_tree("champion"), replace(game.scenarios([2], team), stop_tick=600))
    assert list(TEAMS)[Moments.of(recording).team_likelihoods().argmax()] == team


def test_tallies_agree_with_the_recording_and_its_events(game):
    recording = record(game, game.load_tree("hand"), game.scenarios([4], "starter"))
    seats = [Seat(actions=each.actions) for each in recording.players]
    kinds = [each.kind for each in game.start(4, 0, seats, recording.chance).advance(3_000).events()]
    tallies = game.style.tallies(game, recording, 1)
    assert (tallies["points"], tallies["ticks"]) == (recording.result.score, recording.result.ticks)
    assert tallies["actions"] == len(recording.players[0].actions)
    counted = [kinds.count(kind) for kind in ("life_lost", "ghost_eaten", "power_pill")]
    assert [tallies["deaths"], tallies["ghosts"], tallies["power_pills"]] == counted
    assert min(counted) > 0
    places = game.style.places(game, recording, 1)
    assert sum(each.visits.sum() for each in places) == recording.result.ticks
    apart = np.abs(places[0].points[:, None] - places[0].points).sum(axis=2)
    assert (apart == 1).any(axis=1).all()


def test_a_tree_that_walks_into_a_wall_is_stuck():
    game = load_game("pacman", {"tick_limit": 20_000})
    walled = added(game.style.tallies(game, played(game, "fail", seed, "random"), 1) for seed in range(8))
    assert walled["ticks_still"] > 0.8 * walled["ticks"]
    assert walled["ticks_stuck"] > 0 == style(game, "moveToEatAnyPill", games=1)["stuck"]


def test_a_persons_figures_are_those_of_their_logs(shared):
    maps = read_maps(shared / "pacman/mazes")
    game = load_game("pacman", maps=maps)
    tallies = game.style.tallies(
        game, read_recording(read_text(shared / "people/e/game1.txt.gz"), maps=maps), 1
    )
    figures = {each.name: round(each.of(tallies), 2) for each in FIGURES}
    assert figures | {"points_a_tick": 3.16, "ticks_a_death": 821.5, "ghosts_a_power_pill": 1.75} == figures
