import json
from dataclasses import replace

import numpy as np
import pytest

from evolution.draws import Draws, unseen_seeds
from evolution.generation import Generation, Packed
from evolution.methods import METHODS
from evolution.packing import pack_trees
from evolution.runner import Runner
from evolution.searches.ebt.search import Ebt
from evolution.spec import RunSpec
from simulation.chance import MAX_SEED


def history(runner):
    generations = []
    while not runner.finished:
        generations.append(runner.step())
    return generations


@pytest.mark.parametrize("method", METHODS)
def test_history_is_the_same_on_any_threads_and_across_save_and_restore(small_spec, method):
    spec = small_spec(method)
    expected = history(Runner(spec, threads=1))
    state = Runner(spec).state()
    for generation in expected:
        runner = Runner(
            RunSpec.checked_json(spec.model_dump_json()), json.loads(json.dumps(state)), threads=2
        )
        assert runner.step() == generation
        state = runner.state()
    assert Runner(spec, state).finished
    assert Runner(spec, state).best == expected[-1].best.tree
    assert history(Runner(small_spec(method, seed=6))) != expected


def test_an_extended_run_is_a_longer_run(small_spec):
    short = Runner(small_spec(generations=2))
    start = history(short)
    rest = history(Runner(short.spec.extended(2), short.state()))
    assert start + rest == history(Runner(small_spec(generations=4)))


def test_the_dynamic_constraint_acts_only_through_its_discount(small_spec):
    def cut_blocks(discount):
        """How many children of a converged population differ from their parent inside its first block."""
        runner = Runner(
            small_spec(population=60, discount=discount, mutation=0, new_chromosomes=0, crossover=1)
        )
        fallbacks = [kind.name for kind in runner.game.vocabulary.conditions]
        trees = [
            runner.game.read_tree(
                "selector\n sequence\n  isGhostScoreMax\n  moveTowardsGhost\n"
                f" {fallbacks[position % 15]}\n moveToEatAnyPill"
            )
            for position in range(60)
        ]
        search = {"trees": pack_trees(trees), "births": [[[], "random"]] * 60}
        runner = Runner(runner.spec, runner.state() | {"search": search})
        runner.step()
        return sum(
            each.tree.root.children[0] != trees[0].root.children[0] for each in runner.step().individuals
        )

    assert cut_blocks(discount=0) == 0 < cut_blocks(discount=1)


def test_a_search_may_take_several_rounds_a_generation(small_spec, monkeypatch):
    class PlaysTwice(Ebt):
        rounds = 0

        def tell(self, draws, outcomes):
            self.rounds += 1
            return None if self.rounds % 2 else super().tell(draws, outcomes)

    once = Runner(small_spec("ebt")).step()
    monkeypatch.setitem(METHODS, "ebt", PlaysTwice)
    assert Runner(small_spec("ebt")).step() == replace(once, games=2 * once.games, ticks=2 * once.ticks)


def test_a_generation_is_scored_packed_and_can_give_any_support(small_spec):
    generation = history(Runner(small_spec(population=30, parsimony=2)))[-1]
    assert Generation.from_bytes(generation.to_bytes()) == generation
    assert all(each.fitness == each.score - 2 * each.tree.size for each in generation.individuals)
    assert generation.best.fitness == max(each.fitness for each in generation.individuals)
    assert generation.mined_from == 15
    assert 0 < generation.diversity * 30 <= generation.games / 4 <= 30
    assert generation.subtrees
    best_nodes = list(generation.best.tree.walk())
    for tree, support, numbers in generation.subtrees:
        assert Packed(generation.to_bytes()).supports([tree]) == [support]
        assert [best_nodes[n].name for n in numbers] in ([], [node.name for node in tree.walk()])
    assert Packed(generation.to_bytes()).supports([generation.best.tree])[0] >= 1 / 15


def test_evolution_improves_and_is_tested_beside_the_baseline(small_spec):
    runner = Runner(small_spec(population=30, generations=6))
    generations = history(runner)
    assert generations[-1].mean_fitness > generations[0].mean_fitness
    held_out = runner.test()
    assert held_out.best.games == held_out.baseline.games == 1_000
    assert held_out.best != held_out.baseline


@pytest.mark.parametrize("seed", [0, 1, MAX_SEED])
def test_training_seeds_are_new_each_generation_and_never_unseen_ones(seed):
    training = np.concatenate([Draws(seed, generation).training_seeds(100) for generation in range(100)])
    assert len(set(training)) == len(training)
    assert 0 <= unseen_seeds(seed, 10_000).min() <= unseen_seeds(seed, 10_000).max() < 2**52
    assert 2**52 <= training.min() <= training.max() <= MAX_SEED
