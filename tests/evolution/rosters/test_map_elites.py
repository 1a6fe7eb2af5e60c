import json

import numpy as np
import pytest

from evolution.generation import Packed
from evolution.objectives.bot_map import Axis, BotMap, cell_of
from evolution.objectives.traits import named_trait
from evolution.rosters.choosing import Wish, choose
from evolution.rosters.personalities import Personalities
from evolution.rosters.spec import roster_spec
from evolution.runner import Runner
from evolution.spec import RunSpec
from simulation.errors import InputError
from simulation.games import game_class, load_game
from simulation.replay import record

SMALL = {"population": 24, "games": 8, "turn_limit": 80}


def spec_with(*features, **settings):
    maps = game_class("planetwars").built_in_maps()[:4]
    return roster_spec(game="planetwars", features=features, maps=maps, settings=SMALL | settings)


@pytest.fixture(scope="module")
def history():
    runner = Runner(spec_with(), threads=1)
    return runner, [(runner.step(), json.dumps(runner.state())) for _ in range(6)]


@pytest.fixture(scope="module")
def personalities(history):
    runner, steps = history
    return Personalities(Packed(steps[-1][0].to_bytes()), runner.report())


def test_the_map_fills_with_one_tree_a_cell(history):
    maps = [BotMap.checked(generation.details) for generation, _ in history[1]]
    assert len(maps[-1].bots) > 1.5 * len(maps[0].bots)
    assert all(len({cell_of(m.axes, bot.values) for bot in m.bots}) == len(m.bots) for m in maps)
    assert min(bot.games for bot in maps[-1].bots) == SMALL["games"] < max(b.games for b in maps[-1].bots)


def test_an_elite_names_its_own_place_in_the_generation_before(history):
    (before, _), (after, _) = history[1][-2:]
    elites = [each for each in after.individuals if each.origin == "elite"]
    assert elites
    assert all(before.individuals[each.parents[0]].tree == each.tree for each in elites)


def test_a_map_resumes_exactly_on_any_number_of_threads(history):
    runner, steps = history
    spec = RunSpec.checked(json.loads(runner.spec.model_dump_json()))
    resumed = Runner(spec, json.loads(steps[2][1]), threads=2)
    assert [resumed.step().to_bytes() for _ in range(3)] == [each.to_bytes() for each, _ in steps[3:]]
    assert resumed.report() == runner.report()


def test_words_and_names_follow_the_figures(personalities):
    earliest, *_, latest = sorted(personalities.bots, key=lambda bot: bot.features["first_attack"])
    assert "It attacks earlier than most" in earliest.description
    assert "rushing" in earliest.name
    assert "It does not attack before turn 64." in latest.description
    assert f"It wins {latest.strength:.0%} of its games." in latest.description


def test_a_test_counts_only_for_its_own_generation(history, personalities):
    runner, steps = history
    assert {bot.games for bot in personalities.bots} == {2 * SMALL["games"]}
    assert {bot.stays for bot in Personalities(Packed(steps[0][0].to_bytes()), runner.report()).bots} == {
        None
    }


def test_a_roster_lies_far_apart_or_is_of_one_strength(personalities):
    def spread(bots):
        return np.ptp([bot.cell for bot in bots], axis=0).sum()

    assert spread(choose(personalities, Wish(size=3)).bots) >= spread(personalities.bots[:3])
    same = choose(personalities, Wish(size=3, strength="same"))
    assert np.ptp([bot.strength for bot in same.bots]) <= 0.2
    assert (len(same.bots), same.notices) == (3, [])
    [weakest] = choose(personalities, Wish(size=1, strength=0)).bots
    assert weakest.strength == min(bot.strength for bot in personalities.bots if bot.stays)


def test_a_strength_that_too_few_have_gives_the_nearest_and_says_so(personalities):
    roster = choose(personalities, Wish(size=16, strength=0.5))
    assert len(roster.bots) == min(16, len(personalities.bots))
    assert "these are the nearest" in roster.notices[-1]


def test_a_run_aims_at_a_strength():
    runner = Runner(spec_with(strength=0.5), threads=1)
    generation = runner.step()
    strengths = [bot.strength for bot in BotMap.checked(generation.details).bots]
    assert [each.fitness for each in generation.individuals] == [-abs(each - 0.5) for each in strengths]
    [nearest] = choose(Personalities(Packed(generation.to_bytes())), Wish(size=1)).bots
    assert nearest.strength == strengths[0]


@pytest.mark.parametrize(
    ("feature", "notice"),
    [("ticks * 0 + 0.1", "never varied: it was 0.1 for every tree"), ("ticks=500..900", "a range that fits")],
)
def test_a_feature_that_never_varies_leaves_a_line_and_says_so(feature, notice):
    personalities = Personalities(Packed(Runner(spec_with(feature), threads=1).step().to_bytes()))
    assert {bot.cell[0] for bot in personalities.bots} == {0}
    assert len(personalities.bots) > 1
    [said] = personalities.notices()
    assert notice in said


def test_an_axis_without_a_range_stretches_to_round_ends():
    axis = Axis.fitted(named_trait(game_class("rts"), "ticks"), 8, 130, 870)
    assert (axis.low, axis.high, axis.place(130), axis.place(500), axis.place(9_000)) == (100, 900, 0, 4, 7)


@pytest.mark.parametrize(
    ("features", "settings", "said"),
    [
        (["frist_attack"], {}, "did you mean 'first_attack'"),
        (["expansion", "Expansion=0..1"], {}, "two different"),
        (["ticks", "score", "won"], {}, "a map has two, not 3"),
        (["ticks=9..1"], {}, "from low to high"),
        (["expansion=0..80"], {}, "as a share"),
        (["ticks=a..b"], {}, "NAME=LOW..HIGH"),
        ([], {"cells_a_side": 13}, "cells_a_side: should be less than or equal to 12"),
        ([], {"strength": 40}, "from 0 to 1"),
        ([], {"maximise": "ticks"}, "does not apply to making a roster"),
    ],
)
def test_bad_input_is_refused(features, settings, said):
    with pytest.raises(InputError, match=said):
        spec_with(*features, **settings)


def test_a_map_takes_no_self_play():
    with pytest.raises(InputError, match="opponents that stay the same"):
        roster_spec(game="rts", opponent="self")


@pytest.mark.parametrize("name", ["rts", "pacman", "planetwars"])
def test_measuring_traits_changes_no_game(name):
    game = load_game(name)
    program, scenarios = game.compiled(game.load_tree(game.baseline)), game.scenarios([1, 2, 3])
    outcomes, values = game.style.play_with_traits(game, program, scenarios)
    assert outcomes.tolist() == game.play(program, scenarios).tolist()
    assert values.shape == (3, len(game.style.traits))
    assert np.array_equal(values[1:], game.style.play_with_traits(game, program, scenarios[1:])[1])


def test_planet_wars_traits_agree_with_the_recorded_orders():
    game = load_game("planetwars")
    tree, scenario = game.load_tree("hand"), game.scenarios([1, 2])[1:]
    [(first_attack, expansion, aggression, fleet_size)] = game.style.play_with_traits(
        game, game.compiled(tree), scenario
    )[1]
    match = game.start(2, 0, [game.seat(scenario.opponent), game.seat(tree)])
    sent = [
        (action.tick, turn.before.owners[action.args[1]], action.args[2])
        for turn in match.advance(999).turns
        for action in turn.actions[1]
    ]
    ticks, owners, ships = np.array(sent).T
    assert first_attack == min(ticks[owners == 1].min(), 64)
    assert (expansion, aggression) == tuple(ships[owners == n].sum() / ships.sum() for n in (0, 1))
    assert fleet_size == ships.mean()


def test_the_rts_traits_agree_with_a_recordings_tallies():
    game = load_game("rts")
    tree, scenario = game.load_tree("t_a"), game.scenarios([1])
    [values] = game.style.play_with_traits(game, game.compiled(tree), scenario)[1]
    tallies = game.style.tallies(game, record(game, tree, scenario), 1)
    assert values[0] == tallies["first_attack"]
    assert values[3] == pytest.approx(tallies["actions"] / tallies["minutes"])
