"""A run's test: on which maps it is, and how its games count."""

import pytest

from evolution.map_split import split_maps
from evolution.results import HeldOut
from evolution.runner import Runner
from evolution.spec import RunSpec
from evolution.studies.design import Design
from evolution.studies.experiment import Order
from evolution.studies.grid import Grid
from simulation.errors import InputError
from simulation.evaluation import Evaluator
from simulation.files import MapFile
from simulation.games import game_class
from simulation.trees import to_text

PLANET_WARS, RTS = game_class("planetwars"), game_class("rts")
GALAXIES, FURTHER = PLANET_WARS.built_in_maps(), PLANET_WARS.further_maps()
MANY = tuple(MapFile(name=f"{number}.txt", text=str(number)) for number in range(10))


def score_of_hand(opponent, **options):
    spec = RunSpec.build(game="planetwars", opponent=opponent, settings={"turn_limit": 40}, **options)
    objective = spec.load_objective(spec.load_test_game())
    return objective.test(objective.game.load_tree("hand"), 0, Evaluator(objective.game, 1))


@pytest.mark.parametrize(
    ("game", "maps", "span", "training", "testing"),
    [
        (PLANET_WARS, (), None, GALAXIES, FURTHER),
        (PLANET_WARS, (), "1-2", GALAXIES[:2], FURTHER),
        (PLANET_WARS, MANY, "1-7", MANY[:7], MANY[7:]),
        (PLANET_WARS, FURTHER[:3], None, FURTHER[:3], FURTHER[3:]),
        (RTS, MANY, None, MANY[:8], MANY[8:]),
        (RTS, MANY, "1-10", MANY, ()),
        (RTS, MANY[:9], None, MANY[:9], ()),
    ],
)
def test_maps_are_made_or_spared_for_the_test(game, maps, span, training, testing):
    assert split_maps(game, maps, span) == (training, testing)


def test_a_copy_of_a_training_map_is_not_tested_on():
    maps = (*MANY[:2], MapFile(name="copy.txt", text=MANY[0].text))
    assert split_maps(RTS, maps, "1").testing == (MANY[1],)
    with pytest.raises(InputError, match="share no map"):
        split_maps(RTS, maps, "1", "3")


def test_a_repeated_game_counts_once():
    held_out = score_of_hand("rage", map_range="1-2")
    assert (held_out.best.games, held_out.coverage.repeats) == (200, 800)
    assert held_out.games_text() == (
        "200 distinct unseen games on 100 maps, galaxy101.txt to galaxy200.txt, kept out of training"
    )
    low, high = held_out.interval
    assert (high - low) / 2 == pytest.approx(1.972 * held_out.best.sd / 200**0.5, rel=0.001)


def test_training_games_are_not_called_unseen():
    held_out = score_of_hand("rage", map_range="1-2", test_maps=())
    assert (
        held_out.games_text() == "4 distinct games on the training maps, which the search may have played too"
    )
    assert held_out.interval is None


def test_training_games_are_not_called_unseen_when_each_is_played_once(monkeypatch):
    monkeypatch.setattr(PLANET_WARS, "held_out_games", 20)
    coverage = score_of_hand("rage", test_maps=()).coverage
    assert (coverage.repeats, coverage.unseen) == (0, False)


def test_chance_makes_new_games_on_the_training_maps():
    held_out = score_of_hand("random", map_range="1-2", test_maps=())
    assert held_out.games_text() == "1,000 unseen games on the training maps"


def test_an_opponent_named_twice_has_two_shares_of_the_same_games():
    held_out = score_of_hand("rage,dual,rage", test_map_range="1-2")
    rage, dual, _ = (each.mean for _, each in held_out.by_opponent)
    assert held_out.coverage.distinct == 8
    assert held_out.best.mean == pytest.approx((2 * rage + dual) / 3)


def test_tuning_is_judged_on_the_distinct_games():
    hand = to_text(PLANET_WARS.built_in_trees()["hand"])
    tree = "parameter(name=reach, type=int, min=1, max=30, default=12)\n" + hand.replace("=12", "=$reach")
    settings = {"turn_limit": 40, "population": 4, "games": 2, "vocabulary": "extended"}
    options = {"method": "cma", "opponent": "rage", "test_map_range": "1-3"}
    runner = Runner(RunSpec.build(game="planetwars", settings=settings, seed_trees=[tree], **options))
    runner.step()
    assert (runner.test().best.games, runner.tuning_report().held_out.tuned) == (6, runner.test().best.mean)


def test_a_score_stored_without_a_count_claims_none():
    stored = score_of_hand("random", test_maps=()).model_dump(exclude={"coverage", "interval"})
    assert HeldOut.checked(stored).games_text() == "1,000 games on new seeds, not checked for repeats"


def test_a_study_is_tested_on_new_maps_unless_it_was_stored_without():
    design = Grid().design(Order(game="planetwars"))
    stored = Design.checked(design.model_dump(exclude={"test_maps"}))
    assert [Grid().trial(each, each.cells[0], 1)[0].test_maps for each in (design, stored)] == [FURTHER, ()]


def test_a_tree_that_gains_nothing_over_idling_is_said_to():
    objective = RunSpec.build(game="planetwars", settings={"turn_limit": 40}).load_objective()
    game, evaluator = objective.game, Evaluator(objective.game, 1)
    idler = objective.test(game.read_tree("fail"), 0, evaluator)
    assert idler.idle == idler.best
    assert objective.test(game.load_tree("hand"), 0, evaluator).idle is None
