from dataclasses import replace

import numpy as np
import pytest

from evolution.gameplays import Gameplay, usable
from evolution.mimicking import mimicking_spec
from evolution.similarity.timeline_csv import NamedTimeline
from simulation.errors import InputError
from simulation.game import ListedPlayer
from simulation.games import load_game
from simulation.replay import Replay, record


def games_of(name, count, ticks=600):
    game = load_game(name)
    tree, played = game.built_in_trees()[game.baseline], []
    for seed in range(count):
        scenarios = replace(game.scenarios([seed]), stop_tick=ticks)
        scenarios.games["map"] = seed % game.map_choices()
        played.append(Gameplay(f"game {seed}", record(game, tree, scenarios)))
    return played


def renamed(gameplay, **changes):
    players = [
        each.model_copy(update={"name": "someone", "kind": "human"}) for each in gameplay.content.players
    ]
    content = gameplay.content.model_copy(update={"players": players})
    return gameplay._replace(name="copy", content=content, **changes)


@pytest.mark.parametrize("game", ["pacman", "rts", "planetwars"])
def test_a_game_given_twice_counts_once_and_is_refused_as_held_out(game):
    first, second = games_of(game, 2)
    task = mimicking_spec([first, renamed(first), second._replace(held_out=True)]).task
    assert [(each.name, each.held_out) for each in task.sources] == [("game 0", False), ("game 1", True)]
    assert task.left_out == {1: "copy is the same game as game 0, so it counts once."}
    with pytest.raises(InputError, match="copy: is the same game as game 0, which is learnt from"):
        mimicking_spec([first, second, renamed(first, held_out=True)])


@pytest.mark.parametrize(
    ("game", "ticks"), [("pacman", 300), ("pacman", 70), ("rts", 430), ("planetwars", 9)]
)
def test_a_game_that_was_also_saved_part_way_counts_once_and_whole(game, ticks):
    (whole,), (start, other) = games_of(game, 1), games_of(game, 2, ticks)
    found = usable([start._replace(name="start"), other, whole])
    assert [each.name for each in found.gameplays] == ["game 1", "game 0"]
    assert found.left_out == {0: "start is the start of game 0, so it counts once."}
    for pair in ([whole, start._replace(held_out=True)], [start, whole._replace(held_out=True)]):
        with pytest.raises(InputError, match="cannot be held out"):
            usable(pair)


def test_a_timeline_is_the_same_with_its_columns_in_another_order():
    replay = Replay(games_of("rts", 1)[0].content)
    features, snapshots = replay.game.features, replay.timeline(1)
    one, other = NamedTimeline(features, snapshots), NamedTimeline(features[::-1], snapshots[:, ::-1])
    assert list(usable([Gameplay("one", one), Gameplay("other", other)]).left_out) == [1]


@pytest.mark.parametrize(("count", "unseen"), [(1, 0), (2, 0), (3, 1), (4, 1), (5, 2)])
def test_the_last_quarter_of_three_or_more_is_held_out_unless_one_is_marked(count, unseen):
    games = games_of("pacman", count)
    marks = [each.held_out for each in usable([*games, renamed(games[0])]).gameplays]
    assert marks == [False] * (count - unseen) + [True] * unseen
    marked = [games[0]._replace(held_out=False), *games[1:]]
    assert not any(each.held_out for each in usable(marked).gameplays)


def test_a_game_in_which_the_player_never_acts_is_left_out():
    game = load_game("rts")
    idle = Gameplay("idle", record(game, ListedPlayer([], True), replace(game.scenarios([1]), stop_tick=100)))
    assert usable([idle, *games_of("rts", 1)]).left_out == {0: "idle is left out: player 1 never acts in it."}
    with pytest.raises(InputError, match="no play to mimic"):
        usable([idle])


def test_a_timeline_at_another_rate_is_the_same_game():
    rows = np.random.default_rng(1).integers(0, 9, (90, 2))
    whole, sparse, other = (
        Gameplay("game", NamedTimeline(names, each), held_out=each is not rows)
        for names, each in ((("a", "b"), rows), (("B", "A"), rows[::2, ::-1]), (("a", "b"), rows[::-2]))
    )
    assert len(usable([whole, other]).gameplays) == 2
    with pytest.raises(InputError, match="is the same game"):
        usable([whole, sparse])
