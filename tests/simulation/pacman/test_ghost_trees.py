import numpy as np
import pytest

from simulation.errors import InputError
from simulation.live.director import Director
from simulation.live.script import new_script
from simulation.match import Seat
from simulation.pacman import Ghosts
from simulation.pacman.state import GHOST_NAMES
from simulation.pacman.tables import FAR
from simulation.recording import Player
from simulation.replay import Replay, record
from simulation.trees import parse_text, to_text

SEEDS = range(12)


@pytest.fixture(scope="module")
def ghosts():
    return Ghosts({"tick_limit": 3_000})


@pytest.fixture(scope="module")
def pacman(ghosts):
    return ghosts.opposing


def scores(ghosts, text, opponent="hand"):
    return ghosts.play(ghosts.compiled(parse_text(text)), ghosts.scenarios(SEEDS, opponent))["score"]


def ticks_of(pacman, text, seed=1):
    """For each tick and each ghost that ran: its frame, its number, its root's status and its keys."""
    replay = Replay(record(pacman, pacman.load_tree("hand"), pacman.scenarios([seed], parse_text(text))))
    program, frames = replay.programs[2], replay.frames(0, replay.ticks)
    parts = [footage for footage, _ in replay.footage(0, replay.ticks)]
    memories = {n: np.concatenate([each.memories(2, n) for each in parts]) for n in replay.agents[2]}
    return [
        (frame, n, visits[-1].status, program.blackboard(memory[tick]))
        for tick, frame in enumerate(frames)
        for n, memory in memories.items()
        if (visits := program.visits(memory[tick]))
    ]


def test_a_tree_that_chases_is_the_aggressive_team(ghosts, pacman):
    theirs = pacman.play(pacman.compiled(pacman.load_tree("hand")), pacman.scenarios(SEEDS, "aggressive"))
    assert (-scores(ghosts, "chase")).tolist() == theirs["score"].tolist()
    assert len(set(theirs["score"])) > 3


@pytest.mark.parametrize("name", Ghosts.built_in_trees())
def test_a_game_is_the_same_from_either_side_and_when_recorded(ghosts, pacman, name):
    """A recording ticks the tree on every tick, and an evaluation only where that can matter."""
    team, her = ghosts.load_tree(name), pacman.load_tree("champion")
    ours = ghosts.play(ghosts.compiled(team), ghosts.scenarios([5], her))[0]
    hers = pacman.play(pacman.compiled(her), pacman.scenarios([5], name))[0]
    first, second = (
        record(ghosts, team, ghosts.scenarios([5], her)),
        record(pacman, her, pacman.scenarios([5], team)),
    )
    assert -ours["score"] == hers["score"] == -first.result.score == second.result.score
    assert [each.actions for each in first.players] == [each.actions for each in second.players[::-1]]
    assert Replay(first).agents == {1: [1, 2, 3, 4], 2: [0]}


def test_only_ghosts_out_of_the_lair_are_ticked_each_as_itself(pacman):
    ticks = ticks_of(pacman, "sequence\n  chase\n  isGhost(ghost=Inky)")
    assert all(frame["ghosts"][n - 1][3] == 0 for frame, n, _, _ in ticks)
    assert {(GHOST_NAMES[n - 1], status == 0) for _, n, status, _ in ticks} == {
        (name, name == "Inky") for name in GHOST_NAMES
    }


def test_the_teams_keys_are_shared_and_a_trees_own_are_not(pacman):
    counting = "".join(f'  set(key={key}, to="{key} + 1")\n' for key in ("plan", "own"))
    ticks = ticks_of(pacman, f"key(name=own, type=int)\nsequence\n{counting}  chase")
    assert [keys["plan"] for *_, keys in ticks] == list(range(1, len(ticks) + 1))
    sues = [keys["own"] for _, n, _, keys in ticks if n == 4]
    assert sues == list(range(1, len(sues) + 1))


def test_corridor_sight_knows_her_only_within_50_ticks_of_seeing_her(pacman):
    text = 'sequence\n  test(that="seen_distance + pacman_distance >= 0")\n  chaseBySight'
    ticks = ticks_of(pacman, text)
    known = [keys for _, _, status, keys in ticks if status == 0]
    assert 0.1 < len(known) / len(ticks) < 0.9
    assert all(keys["seen_distance"] == FAR for _, _, status, keys in ticks if status)
    assert any(keys["seen_distance"] != keys["pacman_distance"] for keys in known)
    assert np.median([abs(keys["seen_distance"] - keys["pacman_distance"]) for keys in known]) < 50


def test_searches_get_one_sight(ghosts):
    blind = {kind.name for kind in Ghosts({"vocabulary": "corridor"}).vocabulary.actions}
    assert blind & {kind.name for kind in ghosts.vocabulary.actions} == {"scatter", "wander"}


def test_each_ghost_scatters_to_its_own_corner(pacman):
    nodes, ticks = pacman.board.mazes[0].nodes, ticks_of(pacman, "scatter")
    places = np.array([node[:2] for node in nodes])
    means = [
        places[[frame["ghosts"][n - 1][0] for frame, m, *_ in ticks if m == n and not frame["maze"]]].mean(
            axis=0
        )
        for n in (1, 2, 3, 4)
    ]
    assert np.sign(means - places.mean(axis=0)).tolist() == [[1, -1], [-1, -1], [1, 1], [-1, 1]]


def test_the_moves_do_what_they_say(pacman):
    def mean_steps(text):
        ticks = ticks_of(pacman, f'sequence\n  test(that="pacman_distance > 0")\n  {text}')
        return np.mean([keys["pacman_distance"] for *_, keys in ticks])

    assert mean_steps("chase") < mean_steps("guardPowerPill") < mean_steps("flee")
    assert mean_steps("chase") < mean_steps("wander") < mean_steps("flee")


def test_cutting_off_catches_the_champion_where_chasing_does_not(ghosts):
    def caught(text):
        played = ghosts.play(ghosts.compiled(parse_text(text)), ghosts.scenarios(range(60)))
        return int((played["ticks"] < 3_000).sum())

    assert caught("selector\n  cutOff\n  chase") > caught("chase")


def test_a_side_refuses_the_others_tree(ghosts, pacman):
    with pytest.raises(InputError, match="unknown node 'isInedibleGhostCloseMed'"):
        pacman.check_opponent(pacman.load_tree("hand"))
    with pytest.raises(InputError, match="unknown node 'isEdible'"):
        ghosts.check_opponent(ghosts.load_tree("classic"))


def test_a_person_who_rewinds_meets_the_same_team_with_the_same_memory(pacman):
    team = pacman.opposing.load_tree("pack")
    opponent = Player(name="pack", kind="tree", tree=to_text(team))
    director = Director(new_script(pacman, "me", 1, opponent, seed=3, map_index=0))
    director.advance(300)
    director.seek(270)
    director.cut()
    director.advance(60)
    recording = director.history.recording()
    alone = pacman.start(3, 0, [Seat(actions=[]), pacman.seat(team)], recording.chance)
    assert alone.advance(330).actions(2) == recording.players[1].actions != []
