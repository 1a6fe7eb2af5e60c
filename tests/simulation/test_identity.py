"""The same game has one key in every format, and other games have others."""

import pytest

from simulation.files import MapFile, read_maps, read_text
from simulation.formats.recordings import export_actions, read_recording
from simulation.games import game_names, load_game
from simulation.identity import game_key, is_empty, person_side
from simulation.match import Seat
from simulation.recorder import record_match
from simulation.recording import Action, Player
from simulation.replay import Replay, record

FARM = Action(0, "settle", (1, "farm", 3, 4))


def listed(game, first, second=(), *, seed=0, ticks=100, kinds=("imported", "imported")):
    match = game.start(seed, 0, [Seat(actions=first), Seat(actions=second)])
    players = [Player(name=kind, kind=kind) for kind in kinds]
    return record_match(game, match, players, seed=seed, map_index=0, ticks=ticks)


def baseline_game(name, seed, settings=None, maps=(), opponent=None):
    game = load_game(name, settings, maps)
    return record(game, game.built_in_trees()[game.baseline], game.scenarios([seed], opponent))


@pytest.mark.parametrize("name", [*game_names(), "walk", "tug"])
def test_names_kinds_trees_and_blank_lines_do_not_count(name, sample_games):
    recording = baseline_game(name, 7)
    maps = recording.maps
    if load_game(name).takes_maps:
        maps = [MapFile(name=f"x{each.name}", text=f"{each.text}\n") for each in maps]
    players = [Player(name="Ann", kind="human", actions=each.actions) for each in recording.players]
    other = recording.model_copy(update={"maps": tuple(maps), "players": players, "checkpoints": []})
    assert game_key(read_recording(other.to_bytes().decode())) == game_key(Replay(recording))


@pytest.mark.parametrize(
    ("name", "opponent"), [("pacman", None), ("rts", "rush"), ("planetwars", "random"), ("walk", None)]
)
def test_other_games_have_other_keys(name, opponent, sample_games):
    assert len({game_key(baseline_game(name, seed, opponent=opponent)) for seed in range(3)}) == 3


def test_mirrored_games_differ_although_their_figures_are_equal():
    game = load_game("pacman")
    left, right = (listed(game, [Action(0, "turn", (way,))], ticks=3) for way in ("LEFT", "RIGHT"))
    assert left.result == right.result
    assert game_key(left) != game_key(right)


def test_a_seed_or_setting_counts_only_if_it_made_a_difference():
    fords = [load_game("rts").built_in_map("fords")]
    key = game_key(listed(load_game("rts", None, fords), [FARM]))
    assert key == game_key(listed(load_game("rts", {"tick_limit": 500}, fords), [FARM], seed=5))
    assert key != game_key(listed(load_game("rts", {"farm_price": 7}, fords), [FARM]))
    assert key != game_key(listed(load_game("rts", None, fords), [FARM], ticks=101))


def test_a_csv_of_actions_is_its_game():
    recording = baseline_game("rts", 3, opponent="rush")
    sheet = export_actions(recording)
    assert game_key(read_recording(sheet.replace("\n", "\r\n"))) == game_key(recording)


def test_a_competition_replay_is_its_game_on_any_mazes_that_it_never_reached(shared):
    mazes, text = read_maps(shared / "pacman/mazes"), read_text(shared / "pacman/replays/starter-570.txt.gz")
    assert game_key(read_recording(text, maps=mazes)) == game_key(read_recording(text, maps=mazes[:1]))


def test_a_playback_is_its_game_however_it_lists_the_fleets():
    game = load_game("planetwars", None, [MapFile(name="a", text="P 0 0 1 10 2\nP 2.5 0 2 10 1\n")])
    ours = listed(game, [Action(0, "send", (0, 1, 2)), Action(0, "send", (0, 1, 3))], ticks=3)
    playback = "0.0,0.0,1,10,2:2.5,0.0,2,10,1|1.7,2.11,1.5.0.1.3.2:1.9,2.12,1.5.0.1.3.1:1.11,2.8:\n"
    assert game_key(read_recording(playback)) == game_key(ours)
    assert game_key(listed(game, [Action(0, "send", (0, 1, 4))], ticks=3)) != game_key(ours)


@pytest.mark.parametrize(
    ("kinds", "acting", "side"),
    [
        (("tree", "human"), (1, 2), 2),
        (("human", "scripted"), (2,), 1),
        (("imported", "imported"), (2,), 2),
        (("imported", "imported"), (1, 2), 1),
    ],
)
def test_the_side_is_the_persons_or_else_one_that_acted(kinds, acting, side):
    lists = [[Action(0, "upgrade", (1,))] if n in acting else [] for n in (1, 2)]
    recording = listed(load_game("rts", {"starting_gold": 5_000}), *lists, kinds=kinds)
    assert person_side(recording) == side
    assert [is_empty(recording, n) for n in (1, 2)] == [n not in acting for n in (1, 2)]


def test_the_ghosts_are_never_the_side():
    game = load_game("pacman")
    match = game.start(0, 0, [Seat(actions=[]), Seat(bot="random")])
    players = [Player(name="Idle", kind="imported"), game.bot_player("random")]
    recording = record_match(game, match, players, seed=0, map_index=0, ticks=200)
    assert (person_side(recording), is_empty(recording, 1), is_empty(recording, 2)) == (1, True, False)
