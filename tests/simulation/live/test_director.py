from random import Random

import numpy as np
import pytest

from simulation.errors import InputError
from simulation.formats.recordings import read_recording
from simulation.games import game_class, game_names, load_game
from simulation.live.director import Director
from simulation.live.script import Script, branch_script, new_script
from simulation.match import Seat
from simulation.replay import Replay, record
from simulation.rts.board import position_of

PLAYABLE = [name for name in game_names() if game_class(name).Controls]


def direct(name, opponent=None, side=1, **settings):
    game = load_game(name, settings)
    other = game.bot_player(opponent or game.default_opponent)
    return Director(new_script(game, "person", side, other, seed=5, map_index=0))


def settle(director, kind, player=1):
    director.post(player, "settle", (1, kind, *position_of(director.match.sites(player)[0])))


def verified(director):
    return Replay(read_recording(director.history.recording().to_bytes().decode()))


@pytest.mark.parametrize("name", PLAYABLE)
@pytest.mark.parametrize("seed", range(3))
def test_after_any_directing_the_recording_verifies_and_shows_what_was_seen(name, seed):
    director, random = direct(name), Random(seed)
    for _ in range(60):
        player, choice = random.choice((1, 1, 2)), random.random()
        if choice < 0.35:
            director.advance(random.randrange(1, 300))
        elif choice < 0.65 and not director.match.over and (legal := director.match.legal_actions(player)):
            director.post(player, *random.choice(legal)[1:])
        elif choice < 0.8:
            director.seek(random.randint(director.length // 2, director.length))
        elif choice < 0.9 and director.history.lists[player]:
            director.delete(player, random.choice(director.history.lists[player]))
        elif choice < 0.95:
            director.cut()
        else:
            director = Director(
                Script.checked_json(director.history.script().model_dump_json()), director.tick
            )
        assert director.history.listed_match(director.tick).frame() == director.match.frame()
    replay = verified(director)
    assert replay.ticks == director.length > 0
    assert replay.frames(director.tick, director.tick + 1) == [director.match.frame()]
    assert np.array_equal(replay.timeline(1), director.history.timeline(1))


@pytest.mark.parametrize("opponent", ["t_a", "rush"])
def test_the_opponent_plays_as_it_would_in_any_game(opponent):
    director, game = direct("rts", opponent, side=2), load_game("rts")
    for _ in range(200):
        director.advance(7)
    plain = game.start(5, 0, [Seat(bot=opponent), Seat(actions=[])]).advance(1400)
    assert director.history.lists[1] == plain.actions(1) != []


@pytest.mark.parametrize(("name", "opponent"), [("rts", "t_b"), ("rts", "boom"), ("pacman", "aggressive")])
def test_the_opponent_goes_on_after_a_rewind(name, opponent):
    director = direct(name, opponent)
    director.advance(200)
    director.seek(60)
    director.cut()
    assert all(action.tick < 60 for action in director.history.lists[2])
    director.advance(400)
    assert any(action.tick >= 60 for action in director.history.lists[2])
    assert not director.history.skipped()


def test_an_action_that_an_edit_makes_infeasible_is_kept_with_its_reason():
    director = direct("rts")
    settle(director, "farm")
    director.advance(300)
    director.post(1, "upgrade", (2,))
    farm, upgrade = director.history.lists[1]
    director.delete(1, farm)
    assert director.history.skipped() == [(upgrade, 1, "the player has no building 2")]
    assert verified(director).recording.players[0].actions == []
    director.delete(1, upgrade)
    assert director.history.skipped() == []


def test_an_inserted_action_leaves_later_ids_alone():
    director = direct("rts", starting_gold=5000)
    director.advance(200)
    settle(director, "farm")
    director.advance(200)
    director.post(1, "upgrade", (2,))
    director.seek(0)
    director.post(1, "settle", (1, "tower", *position_of(director.match.sites(1)[-1])))
    assert [action.args[-1] for action in director.history.lists[1]] == [3, 2, 2]
    assert [each for each in director.history.skipped() if each.player == 1] == []


def test_an_infeasible_post_changes_nothing():
    director = direct("rts")
    with pytest.raises(InputError, match="needs 500 gold, has 400"):
        settle(director, "castle")
    assert (director.tick, director.history.lists[1]) == (0, [])


def test_offers_agree_with_the_legal_actions():
    game = load_game("rts")
    replay = Replay(record(game, game.built_in_trees()["t_a"], game.scenarios([2], "rush")))
    director = Director(branch_script(replay, "person", 1, 0, keep_later=True))
    offered = set()
    for tick in range(0, replay.ticks, replay.ticks // 12):
        director.seek(tick)
        match = director.match
        legal = match.legal_actions(1)
        shown = director.history.controls.offers(match, match.frame(), 1, None)
        feasible = {each["kind"] for each in shown["offers"] if not each["refusal"]}
        assert feasible == {each.args[1] for each in legal if each.name in ("settle", "spawn")}
        if sites := {each.args[2:4] for each in legal if each.name == "settle"}:
            assert sites == set(map(position_of, shown["sites"]))
        offered |= feasible
    assert {"farm", "peasant"} <= offered


def test_a_direction_is_held_until_it_can_be_taken():
    director = direct("pacman")
    assert "UP" not in [each.args[0] for each in director.match.legal_actions(1)]
    director.wish("up")
    director.advance(40)
    [turn] = director.history.lists[1]
    assert turn.args == ("UP",)
    director.seek(turn.tick - 1)
    assert "UP" not in [each.args[0] for each in director.match.legal_actions(1)]
    with pytest.raises(InputError, match="already played"):
        director.wish("up")


@pytest.mark.parametrize("name", PLAYABLE)
def test_a_branch_shares_the_past_of_its_recording(name):
    game = load_game(name)
    replay = Replay(record(game, game.built_in_trees()[game.baseline], game.scenarios([3])))
    director = Director(branch_script(replay, "person", 1, 333, keep_later=False))
    director.advance(200)
    branch = verified(director)
    assert branch.frames(0, 334) == replay.frames(0, 334)
    assert branch.frames(533, 534) != replay.frames(533, 534)
    assert branch.recording.players[0].kind == "human"
    whole = Director(branch_script(replay, "person", 1, 333, keep_later=True))
    assert whole.history.result() == replay.recording.result


def test_an_opponent_without_a_tree_keeps_its_later_actions():
    director = direct("rts")
    director.advance(100)
    settle(director, "farm")
    branch = Director(branch_script(verified(director), "other", 2, 50, keep_later=False))
    branch.advance(100)
    assert branch.history.recording().players[0].actions == director.history.lists[1]


@pytest.mark.parametrize("name", PLAYABLE)
def test_undoing_deletions_gives_the_same_recording_again(name):
    director, random = direct(name), Random(1)
    for _ in range(4):
        director.post(1, *random.choice(director.match.legal_actions(1))[1:])
        director.advance(100)
    before = director.history.recording()
    for player in (1, 2, 2, 1):
        director.delete(player, random.choice(director.history.lists[player]))
    assert director.history.recording() != before
    for _ in range(4):
        director.undo()
    assert director.history.recording() == before
    with pytest.raises(InputError, match="no deletion to undo"):
        director.undo()


@pytest.mark.parametrize("change", [Director.cut, lambda director: settle(director, "tower")])
def test_a_deletion_is_final_once_the_lists_have_changed(change):
    director = direct("rts")
    settle(director, "farm")
    director.delete(1, director.history.lists[1][0])
    director.seek(0)
    change(director)
    with pytest.raises(InputError, match="no deletion to undo"):
        director.undo()
