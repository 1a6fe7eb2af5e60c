"""The default tuner's stages that follow a player's decisions and revise a tree's rules."""

import json
from random import Random

import pytest

from evolution.generation import Generation
from evolution.runner import Runner
from evolution.searches.tuners.revisions import Reviser
from evolution.spec import RunSpec
from evolution.tuning.landscape import landscape
from evolution.tuning.mimicry import Gameplay, game_of, mimic_spec
from simulation.errors import InputError
from simulation.replay import record
from simulation.trees import to_text
from simulation.trees.parameters import defaults_of, parameters_of, with_defaults

BUILDER = """\
parameter(name=farms, type=int, min=1, max=3, default=2)
parameter(name=level, type=int, min=1, max=2, default=1)

sequence
  DelayManager(settle={delay}, upgrade={delay})
  StrategyInfo(castles=1, farms=$farms, barracks=0, towers=1, units=0)
  selector
    call(subtree=upgrade)
    sequence
      SettleBuildingService(type=farm)
      SettleBuilding
{more}
subtree(name=upgrade)
  sequence
    UpgradeService(type=farm, level=$level)
    Upgrade
"""
TOWER = "    sequence\n      SettleBuildingService(type=tower)\n      SettleBuilding\n"


def history(spec, restoring=False):
    runner, generations = Runner(spec, threads=1), []
    while not runner.finished:
        generations.append(runner.step())
        if restoring:
            runner = Runner(spec, json.loads(json.dumps(runner.state())), threads=1)
    return runner, generations


@pytest.fixture(scope="module")
def building(rts):
    """Makes a run whose player has a farm more than the tree allows, and a tower that it has no rule for."""
    player = BUILDER.format(delay=40, more=TOWER).replace("max=3, default=2", "max=4, default=4")
    gameplays = [Gameplay("builder", record(rts, rts.read_tree(player), rts.scenarios([1], "turtle")))]
    tree = rts.read_tree(BUILDER.format(delay=12, more=""))

    def build(limits=None, **settings):
        settings = {"population": 48, "generations": 25} | settings
        return mimic_spec(game_of(gameplays), gameplays, tree=tree, limits=limits, settings=settings)

    return build


def test_a_range_is_widened_and_a_rule_added_where_that_pays(building):
    spec = building()
    runner, generations = history(spec)
    kept, _ = history(building(tree_rules="keep"))
    assert kept.best.root == kept.game.read_tree(spec.seed_trees[0]).root != runner.best.root
    report = runner.tuning_report()
    assert report.training.tuned > kept.tuning_report().training.tuned + 0.05
    assert report.training.untuned == kept.tuning_report().training.untuned
    farms = report.parameters[0]
    assert (farms.untuned, farms.value >= 4, farms.high >= 4) == (2, True, True)
    assert "# Mimicking widened farms to 1..4." in to_text(runner.best)
    assert 4 in landscape(spec, runner.best, "farms", "level").xs
    fitnesses = [each.best.fitness for each in generations]
    assert fitnesses == sorted(fitnesses)
    assert [Generation.from_bytes(each.to_bytes()) for each in generations] == generations
    assert history(spec, restoring=True)[1] == generations


def test_a_narrowed_range_is_never_widened(building):
    runner, _ = history(building({"farms": "2..3"}))
    assert (defaults_of(runner.best)["farms"], parameters_of(runner.best)[0].high) == (3, 3)


def test_the_rules_of_a_limited_parameter_stay(rts):
    tree = rts.read_tree(BUILDER.format(delay=12, more=TOWER))
    tree = with_defaults(tree, {"farms": 3})

    def upgrades(limited):
        reviser = Reviser(tree, rts.vocabulary, limited, Random(1))
        texts = [to_text(each).partition("#")[0] for _ in range(300) if (each := reviser.revised())]
        return {(text.count("call(subtree=upgrade)"), "level, type=int, min=1" in text) for text in texts}

    assert upgrades(["level"]) == {(1, True)} != upgrades([])


@pytest.mark.parametrize("name", ["generalist", "t_a", "t_b"])
def test_every_revision_is_a_valid_tree_with_the_same_parameters(rts, name):
    tree = rts.load_tree(name)
    tree = with_defaults(tree, {each.name: each.low for each in parameters_of(tree)[::2] if not each.choices})
    reviser = Reviser(tree, rts.vocabulary, [], Random(2))
    revised = [each for _ in range(80) if (each := reviser.revised())]
    for each in revised:
        assert rts.read_tree(to_text(each)) == each
        assert list(defaults_of(each)) == list(defaults_of(tree))
    assert {each.closing_comments[-1].split()[1] for each in revised} >= {
        "widened",
        "dropped",
        "moved",
        "added",
    }


def test_rules_are_no_setting_of_tuning_for_score(rts):
    with pytest.raises(InputError, match="rules: does not apply"):
        RunSpec.build(
            game="rts",
            method="cma",
            seed_trees=[to_text(rts.load_tree("t_a"))],
            settings={"tree_rules": "keep"},
        )


def test_following_decisions_leads_to_the_players_very_games(rts, played, hidden):
    searched = (
        "length_1",
        "delay",
        "farms_1",
        "spend_first",
        "spawn_minimum",
        "units_1",
        "archers",
        "reserve",
    )
    limits = {name: str(value) for name, value in defaults_of(hidden).items() if name not in searched}
    elsewhere = with_defaults(rts.load_tree("t_a"), {"delay": 20, "spawn_minimum": 3, "archers": 0.9})
    gameplays = [played(1), played(2)]
    settings = {"population": 32, "generations": 16}
    spec = mimic_spec(game_of(gameplays), gameplays, tree=elsewhere, limits=limits, settings=settings)
    runner, generations = history(spec)
    assert generations[6].best.score < 0.99 < 0.999 < generations[-1].best.score
    assert defaults_of(runner.best)["delay"] == pytest.approx(defaults_of(hidden)["delay"], abs=0.05)
    assert next(each.best.origin for each in generations if each.best.score > 0.999) == "imitation"
    assert history(spec, restoring=True)[1] == generations
