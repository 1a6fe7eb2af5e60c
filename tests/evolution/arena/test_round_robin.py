import numpy as np
import pytest

from evolution.arena.playing import batches, replay, round_robin, win_for
from evolution.arena.spec import RESULT, ArenaSpec
from evolution.arena.standings import Repeat, standings, tally, wilson
from simulation.errors import InputError
from simulation.games import game_class, load_game
from simulation.replay import Replay


def on_maps(name, count, **settings):
    return load_game(name, settings, game_class(name).built_in_maps()[:count])


@pytest.mark.parametrize(
    ("wins", "games", "expected"),
    # Newcombe (1998), "Two-sided confidence intervals for the single proportion", table II.
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_wilson_gives_the_published_intervals(wins, games, expected):
    assert wilson(wins / games, games) == pytest.approx(expected, abs=5e-5)


def test_repeats_weigh_in_the_rate_but_do_not_narrow_the_interval():
    counted = tally([Repeat(1, 6), Repeat(0, 1), Repeat(-1, 1)])
    assert (counted.wins, counted.draws, counted.losses, counted.distinct) == (6, 1, 1, 3)
    assert counted.win_rate == 0.75
    assert counted.interval == pytest.approx(wilson(0.75, 64 / 38))


def test_the_ranking_is_by_wins_then_losses_and_equals_share_a_rank():
    spec = ArenaSpec.build(on_maps("planetwars", 1), ["dual", "rage", "bully", "random"], seeds=1)
    results = np.zeros(12, RESULT)
    # dual-rage, dual-bully, dual-random, rage-bully, rage-random, bully-random.
    results["win"] = [1, -1, 0, 0, -1, -1, 0, 0, -1, -1, 1, 0]
    ranking = standings(spec, results).ranking
    assert [(row.rank, row.name, row.total.wins, row.total.losses) for row in ranking] == [
        (1, "random", 4, 1),
        (2, "bully", 1, 0),
        (3, "dual", 1, 3),
        (3, "rage", 1, 3),
    ]
    assert [cell and (cell.wins, cell.draws, cell.losses) for cell in ranking[0].against] == [
        None,
        (0, 1, 1),
        (2, 0, 0),
        (2, 0, 0),
    ]


def test_more_seeds_narrow_an_interval_only_where_chance_plays():
    def total(players, seeds):
        return round_robin(ArenaSpec.build(on_maps("planetwars", 4), players, seeds=seeds)).ranking[0].total

    once, often = total(["dual", "rage"], 1), total(["dual", "rage"], 10)
    assert (often.games, often.distinct) == (80, once.distinct)
    assert often.interval == pytest.approx(once.interval)
    assert total(["hand", "rage"], 1).distinct < 8  # A mirror image from the other side is a repeat too.
    assert total(["bully", "random"], 10).distinct > 70  # Though most of them end at the turn limit.
    assert np.ptp(total(["bully", "random"], 10).interval) < np.ptp(total(["bully", "random"], 1).interval)


def test_every_map_and_seed_is_played_from_both_sides():
    starts = ArenaSpec.build(on_maps("planetwars", 3), ["dual", "rage"], seeds=2, seed=9).starts()
    first, second = (starts[starts["side"] == side][["seed", "map"]].tolist() for side in (1, 2))
    assert first == second
    assert len({seed for seed, _ in first}) == 6
    assert sorted(map_index for _, map_index in first) == [0, 0, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("game", "players"), [("planetwars", ["random", "hand", "dual"]), ("rts", ["rush", "turtle", "t_b"])]
)
def test_each_game_replays_as_it_was_played_in_any_number_of_sittings(game, players):
    spec = ArenaSpec.build(on_maps(game, 2), players, seeds=1, seed=5)
    results = np.concatenate(list(batches(spec)))
    assert np.array_equal(np.concatenate(list(batches(spec, 7, threads=1))), results[7:])
    assert set(results["win"]) >= {1, -1}
    for index, (win, ticks) in enumerate(results[["win", "ticks"]].tolist()):
        recording = Replay(replay(spec, index)).recording
        first = spec.names[spec.pairs[index // spec.games_a_pair][0]]
        side = 1 + [each.name for each in recording.players].index(first)
        assert (win_for(side, recording.result.winner), recording.result.ticks) == (win, ticks)


def test_a_game_without_a_winner_has_no_arena():
    with pytest.raises(InputError, match="not a duel"):
        ArenaSpec.build(load_game("pacman"), ["a", "b"])
