"""Each leaf against a plain restatement of its definition, over the states of real games."""

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import shortest_path

from simulation.errors import InputError
from simulation.games import load_game
from simulation.pacman.maze import MOVE_NAMES
from simulation.recording import Action
from simulation.replay import Replay, record
from simulation.trees import parse_text
from simulation.trees.kernel import SUCCESS

SEED = 9  # A game in which every leaf both succeeds and fails.
LIMITS = {"VLow": 5, "Low": 10, "Med": 20, "High": 30, "VHigh": 50, "Long": 100}
HUNTER = """\
selector
  sequence
    isInedibleGhostCloseLow
    moveAwayFromGhost
  sequence
    isEdibleGhostCloseLong
    moveTowardsGhost
  sequence
    isInedibleGhostCloseMed
    moveToEatPowerPill
  moveToEatAnyPill
"""


@pytest.fixture(scope="module")
def game():
    return load_game("pacman", {"tick_limit": 1_200})


@pytest.fixture(scope="module")
def distances(game):
    maze = game.board.mazes[0]
    graph = coo_array((np.ones(len(maze.edges())), np.transpose(maze.edges())), shape=(len(maze.nodes),) * 2)
    return shortest_path(graph.tocsr(), directed=False, unweighted=True)


@pytest.fixture(scope="module")
def recording(game):
    return record(game, parse_text(HUNTER), game.scenarios([SEED], "aggressive"))


def verdicts(recording, *leaves):
    """Each state of the recording, with whether a sequence of the leaves succeeds in it."""
    watcher = recording.players[0].model_copy(update={"tree": "\n  ".join(["sequence", *leaves])})
    replay = Replay(recording.model_copy(update={"players": [watcher, recording.players[1]]}))
    statuses = [visits[-1].status == SUCCESS for visits in replay.visits(1, 0, replay.ticks)]
    assert len(set(statuses)) == 2
    return zip(replay.frames(0, replay.ticks), statuses, strict=True)


def nearest_ghost(frame, distances, edible):
    ghosts = [ghost for ghost in frame["ghosts"] if not ghost[3] and bool(ghost[2]) == edible]
    ranked = sorted((distances[frame["pacman"][0], ghost[0]], n, ghost) for n, ghost in enumerate(ghosts))
    return ranked[0][::2] if ranked else (np.inf, None)


def test_the_paper_has_23_leaves(game):
    assert (len(game.vocabulary.conditions), len(game.vocabulary.actions)) == (18, 5)


@pytest.mark.parametrize("suffix", LIMITS)
@pytest.mark.parametrize("state", ["Inedible", "Edible"])
def test_closeness(recording, distances, state, suffix):
    for frame, succeeded in verdicts(recording, f"is{state}GhostClose{suffix}"):
        assert succeeded == (nearest_ghost(frame, distances, state == "Edible")[0] < LIMITS[suffix])


@pytest.mark.parametrize(("suffix", "low", "high"), [("Low", 1, 67), ("Med", 68, 134), ("High", 135, 200)])
def test_the_edible_time_of_the_target(recording, distances, suffix, low, high):
    for frame, succeeded in verdicts(recording, "isEdibleGhostCloseLong", f"isTargetGhostEdibleTime{suffix}"):
        steps, ghost = nearest_ghost(frame, distances, True)
        assert succeeded == (steps < 100 and low <= ghost[2] <= high)


@pytest.mark.parametrize(("suffix", "eaten"), [("High", 1), ("VHigh", 2), ("Max", 3)])
def test_the_worth_of_the_next_ghost(recording, suffix, eaten):
    events, count = Replay(recording).events, 0
    for tick, (_, succeeded) in enumerate(verdicts(recording, f"isGhostScore{suffix}")):
        kinds = [event.kind for event in events if event.tick == tick]
        count = (
            0 if "life_lost" in kinds else count * ("power_pill" not in kinds) + kinds.count("ghost_eaten")
        )
        assert succeeded == (count == eaten)


def test_keys_show_the_state(recording, distances):
    for frame, succeeded in verdicts(recording, 'test(that="danger_distance < 12 and score > 100 * lives")'):
        near = nearest_ghost(frame, distances, False)[0] < 12
        assert succeeded == (near and frame["score"] > 100 * frame["lives"])


@pytest.mark.parametrize("kind", ["Any", "Normal", "Power"])
def test_she_heads_for_the_nearest_pill(game, distances, kind):
    maze = game.board.mazes[0]
    left = {"Any": [*maze.pills, *maze.power_pills], "Normal": [*maze.pills], "Power": [*maze.power_pills]}[
        kind
    ]
    replay = Replay(record(game, parse_text(f"moveToEat{kind}Pill"), game.scenarios([1], "random")))
    frames, resets = (
        replay.frames(0, replay.ticks),
        {event.tick for event in replay.events if event.kind == "life_lost"},
    )
    for tick in range(1, min(resets, default=len(frames))):
        here = frames[tick - 1]["pacman"][0]
        left = [pill for pill in left if pill != here]
        if left:
            goal = min(left, key=lambda pill: distances[here, pill])
            exits = [node for node in maze.nodes[here].neighbours if node >= 0]
            assert frames[tick]["pacman"][0] == min(exits, key=lambda node: distances[node, goal])
    assert tick > 100


def test_thresholds_are_settings():
    tree = parse_text("sequence\n  isInedibleGhostCloseLow\n  moveAwayFromGhost")
    usual, wide = load_game("pacman"), load_game("pacman", {"close_low": 30})
    as_high = parse_text("sequence\n  isInedibleGhostCloseHigh\n  moveAwayFromGhost")
    played = [
        record(game, each, game.scenarios([1])).players[0].actions
        for game, each in [(wide, tree), (usual, as_high), (usual, tree)]
    ]
    assert played[0] == played[1] != played[2]


def test_the_tick_limit_ends_a_game_with_points_for_the_lives_left():
    game = load_game("pacman", {"tick_limit": 1})
    result = record(game, parse_text("moveAwayFromGhost"), game.scenarios([1])).result
    assert (result.ticks, result.score) == (1, 3 * 800)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (Action(0, "turn", (MOVE_NAMES[0],)), "tick 0: Pac-Man cannot turn UP here"),
        (Action(0, "turn", ("LEFFT",)), "did you mean 'LEFT'"),
        (Action(0, "jump"), "expected turn"),
        (Action(10**6, "turn", ("UP",)), "tick 1000000"),
    ],
)
def test_an_impossible_action_is_refused(recording, action, message):
    player = recording.players[0].model_copy(update={"actions": [action]})
    with pytest.raises(InputError, match=message):
        Replay(recording.model_copy(update={"players": [player, recording.players[1]]}))
