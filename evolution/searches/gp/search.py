"""The paper's generation: breed, play everyone again, drop the worst."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from evolution.draws import Draws
from evolution.generation import Generation, Individual, ranked
from evolution.objective import Objective, by_tree, diversity, jobs
from evolution.packing import pack_trees, unpack_trees
from evolution.search import Search, Start
from evolution.searches.gp.decisions import breach, levels
from evolution.searches.gp.operators import crossover, full_tree, mutate
from evolution.searches.gp.settings import GpSettings
from evolution.variation.mining.forest import Forest
from evolution.variation.mining.maximal import maximal_subtrees
from evolution.variation.operators import tournament
from simulation.errors import InputError
from simulation.evaluation import Job
from simulation.game import Outcomes
from simulation.schema import Json
from simulation.trees import Tree


class Gp(Search[GpSettings]):
    title = "Decision-tree GP"
    help = "Evolves if-else trees. Survivors play again in every generation, so that luck does not last."
    Settings = GpSettings
    has_survivors = True

    def __init__(self, objective: Objective[Any], settings: GpSettings, start: Start) -> None:
        super().__init__(objective, settings, start)
        self._vocabulary = self.game.vocabulary
        self._check_start()
        self._survivors: list[Individual] = []
        self._entrants: list[Individual] = []

    def ask(self, draws: Draws) -> list[Job]:
        if self._survivors:
            self._entrants = self._survivors + self._children(draws)
            games = draws
        else:  # The first tournaments need fitnesses, from games of their own.
            self._entrants = self._founders(draws)
            games = Draws(draws.seed, -1)
        trials = self.objective.trials(games, self.settings.games, self.settings.sides)
        return jobs([each.tree for each in self._entrants], trials)

    def tell(self, draws: Draws, outcomes: Sequence[Outcomes]) -> Generation | None:
        played = by_tree(outcomes, len(outcomes) // len(self._entrants))
        scored = [
            each._replace(fitness=measure.fitness, score=measure.score)
            for each, measure in zip(self._entrants, map(self.objective.measure, played), strict=True)
        ]
        if not self._survivors:
            self._survivors = scored
            return None
        kept = ranked(scored)[: self.settings.population]
        individuals = tuple(scored[position]._replace(age=scored[position].age + 1) for position in kept)
        self._survivors = [
            _survivor(n, each.tree, each.fitness, each.age) for n, each in enumerate(individuals)
        ]
        fitter_half = [each.tree for each in individuals[: len(individuals) // 2]]
        subtrees, cut = maximal_subtrees(Forest(fitter_half), self.settings)
        ways = diversity([played[position] for position in kept])
        return Generation(draws.generation, individuals, ways, len(fitter_half), subtrees, cut)

    def state(self) -> Json:
        return {
            "trees": pack_trees(each.tree for each in self._survivors),
            "standings": [[each.fitness, each.age] for each in self._survivors],
        }

    def restore(self, state: Json) -> None:
        rows = zip(unpack_trees(state["trees"]), state["standings"], strict=True)
        self._survivors = [_survivor(n, tree, *standing) for n, (tree, standing) in enumerate(rows)]

    def _founders(self, draws: Draws) -> list[Individual]:
        seeds = [_unplayed(tree, (), "seed") for tree in self.seed_trees]
        roots = (
            full_tree(draws.random(f"founder {index}"), self._vocabulary, self.settings.initial_levels)
            for index in range(len(seeds), self.settings.population)
        )
        return seeds + [_unplayed(Tree(root), (), "random") for root in roots]

    def _children(self, draws: Draws) -> list[Individual]:
        count = max(round(self.settings.children * self.settings.population), 1)
        return [child for index in range(0, count, 2) for child in self._twins(draws.random(index))][:count]

    def _twins(self, random: Random) -> Iterator[Individual]:
        settings, fitnesses = self.settings, [each.fitness for each in self._survivors]
        first, second = (
            self._survivors[tournament(random, fitnesses, settings.tournament_size)] for _ in range(2)
        )
        roots = first.tree.root, second.tree.root
        if random.random() < settings.crossover:
            roots = crossover(random, *roots, settings.max_levels)
        for root, own, other in zip(roots, (first, second), (second, first), strict=True):
            steps = [] if root is own.tree.root else ["crossover"]
            # A survivor's one parent is its own place in the last generation.
            parents = own.parents + other.parents if steps else own.parents
            if random.random() < settings.mutation:
                root = mutate(random, root, self._vocabulary)
                steps.append("mutation")
            yield _unplayed(Tree(root), parents, "+".join(steps) or "copy")

    def _check_start(self) -> None:
        if not self._vocabulary.conditions:
            raise InputError(f"gp needs conditions, and {self.game.title} has none", field="method")
        for number, seed in enumerate(self.seed_trees, start=1):
            if cause := breach(seed, self._vocabulary):
                cause = f"gp breeds only if-else trees: {cause}; choose the method ebt, which takes any"
            elif (count := levels(seed.root)) > self.settings.max_levels:
                cause = f"it has {count} levels, over the cap of {self.settings.max_levels}; raise max_levels"
            if cause:
                raise InputError(cause, source=f"starting tree {number}", field="seed_trees")


def _unplayed(tree: Tree, parents: tuple[int, ...], origin: str) -> Individual:
    return Individual(tree, 0, 0, parents, origin)


def _survivor(position: int, tree: Tree, fitness: float, age: int) -> Individual:
    return Individual(tree, fitness, 0, (position,), "survivor", age)
