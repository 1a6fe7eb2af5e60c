from dataclasses import replace
from random import Random

import pytest

from evolution.draws import unseen_seeds
from evolution.packing import pack_trees, unpack_trees
from evolution.runner import Runner
from evolution.searches.studio.rules import Mutator, rules_of, with_rules
from evolution.spec import RunSpec
from evolution.variation.states import States
from simulation.errors import InputError
from simulation.evaluation import Evaluator
from simulation.games import load_game
from simulation.trees import to_text

SMALL = {"population": 12, "games": 16, "generations": 4, "vocabulary": "paper"}


def history(spec, threads=1, restart_after=None):
    runner, generations = Runner(spec, threads=threads), []
    while not runner.finished:
        generations.append(runner.step())
        if len(generations) == restart_after:
            runner = Runner(spec, runner.state(), threads)
    return generations


def pacman(seed_trees=(), **settings):
    return RunSpec.build(
        game="pacman",
        method="studio",
        opponent="starter",
        seed=5,
        settings=SMALL | settings,
        seed_trees=seed_trees,
    )


def test_every_built_in_tree_can_start_a_run():
    seeds = [to_text(tree) for tree in load_game("pacman").built_in_trees().values()]
    generations = history(pacman(seeds, population=30, games=2, max_nodes=200, tick_limit=300))
    assert any(each.origin == "mutation" and each.tree.definitions for each in generations[1].individuals)


def test_a_tree_is_its_rules():
    hand = load_game("pacman").load_tree("hand")
    assert with_rules(hand, rules_of(hand)) == hand


def test_history_is_the_same_for_any_threads_and_across_a_restart():
    assert history(pacman()) == history(pacman(), threads=2, restart_after=2)


def test_a_tree_with_twin_branches_mutates_alike_after_a_restart():
    game = load_game("pacman")
    branch = " sequence\n  selector\n   isGhostScoreMax\n   moveTowardsGhost\n  moveToEatAnyPill\n"
    tree = game.read_tree(f"selector\n{branch * 2}")
    (restored,) = unpack_trees(pack_trees([tree]))
    for seed in range(20):
        before, after = (
            Mutator(game.vocabulary, States(()), Random(seed)).mutated(each, each)
            for each in (tree, restored)
        )
        assert before == after


def test_a_race_plays_far_fewer_games_than_a_full_field_would():
    assert all(each.games < 12 * 16 / 2 for each in history(pacman()))


def test_no_tree_passes_the_size_cap():
    generations = history(pacman(max_nodes=8, generations=8))
    assert max(each.tree.size for generation in generations for each in generation.individuals) == 8


def test_a_survivor_loses_the_parts_that_change_nothing():
    hand = load_game("pacman").load_tree("hand")
    padded = to_text(hand) + "  moveToEatPowerPill\n"
    (generation,) = history(pacman([padded], generations=1, population=4, games=32))
    assert generation.individuals[0].tree == hand


def test_a_starting_tree_over_the_cap_is_refused():
    with pytest.raises(InputError, match="raise max_nodes"):
        Runner(pacman(["sequence" + "\n  moveToEatAnyPill" * 50]))


def test_it_beats_the_baseline_on_a_small_budget():
    runner = Runner(pacman(population=48, games=64, generations=20))
    while not runner.finished:
        runner.step()
    held_out = runner.test()
    assert held_out.best.mean > 1.1 * held_out.baseline.mean


@pytest.mark.parametrize("game", ["pacman", "planetwars"])
def test_it_is_the_default_and_brings_the_extended_leaves(game):
    spec = RunSpec.build(game=game)
    assert (spec.method, spec.game_settings["vocabulary"]) == ("studio", "extended")
    assert RunSpec.build(game=game, method="ebt-hc").game_settings["vocabulary"] == "paper"


def test_a_budget_replaces_the_default_number_of_generations_but_not_a_given_one():
    def planned(method=None, **settings):
        return RunSpec.build(game="pacman", method=method, settings=settings).generations

    assert planned(minutes=5) == planned(max_games=10**6) == 10_000
    assert planned(minutes=5, population=2_000) == 1_000
    assert planned(minutes=5, Generations=7) == 7
    assert planned() == planned("ebt-hc", minutes=5) == 100


def test_it_improves_on_the_strategies_of_a_game_that_starts_from_them():
    runner = Runner(
        RunSpec.build(game="rts", seed=2, settings={"population": 16, "games": 4, "generations": 6})
    )
    while not runner.finished:
        runner.step()
    unseen, evaluator = runner.game.scenarios(unseen_seeds(1, 12)), Evaluator(runner.game)
    strategies = [evaluator.evaluate(each, unseen).mean for each in runner.game.built_in_trees().values()]
    assert evaluator.evaluate(runner.best, unseen).mean > 1.05 * max(strategies)


def test_both_the_rules_and_the_parameters_of_a_built_in_strategy_are_varied():
    settings = {"population": 16, "games": 2, "generations": 3, "tick_limit": 300}
    first, *later = history(RunSpec.build(game="rts", settings=settings))
    starters = {each.tree for each in first.individuals if each.origin == "seed"}
    assert len(starters) == len(load_game("rts").built_in_trees())
    mutants = {each.tree for generation in later for each in generation.individuals} - starters
    assert any(mutant.root == starter.root for mutant in mutants for starter in starters)
    assert any(m.definitions == starter.definitions for m in mutants for starter in starters)


def test_it_maximises_the_fitness_that_the_game_was_given():
    settings = {"fitness": "paper", "population": 8, "games": 4, "generations": 1}
    (generation,) = history(RunSpec.build(game="planetwars", settings=settings))
    assert generation.best.fitness < 3 < generation.best.score


def test_a_tree_is_compiled_once_for_all_its_heats():
    runner, asked = Runner(pacman(tick_limit=100)), []
    compiled = runner.game.compiled
    runner.game.compiled = lambda tree: asked.append(tree) or compiled(tree)
    runner.step()
    assert len(asked) == len(set(asked)) >= SMALL["population"]


def test_definitions_that_passed_once_are_still_held_to_the_rest_of_the_tree():
    game = load_game("pacman")
    tree = game.read_tree(
        "tag(name=t)\n call(subtree=s)\nmask(tag=t)\nparameter(name=p, min=0, max=9, default=1)\n"
        "subtree(name=s)\n delay(ticks=$p)\n  moveToEatAnyPill"
    )
    mask, parameter, subtree = tree.definitions
    wider = replace(parameter, args=tuple((dict(parameter.args) | {"min": -1}).items()))
    with pytest.raises(InputError, match="unknown tag"):
        game.vocabulary.check(replace(tree, root=tree.root.children[0]))
    with pytest.raises(InputError, match="can be -1"):
        game.vocabulary.check(replace(tree, definitions=(mask, wider, subtree)))
