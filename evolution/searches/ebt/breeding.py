"""Making one generation from the last."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from evolution.draws import Draws
from evolution.generation import Individual, ranked
from evolution.searches.ebt.seeds import runnable
from evolution.searches.ebt.settings import EbtSettings
from evolution.variation.operators import PointChooser, capped, crossover, mutate, tournament
from evolution.variation.shapes import Shape
from simulation.trees import Tree


class Offspring(NamedTuple):
    """An individual that has not played yet."""

    tree: Tree
    parents: tuple[int, ...]
    origin: str


@dataclass(frozen=True)
class Breeder:
    shape: Shape
    settings: EbtSettings

    def first_generation(self, draws: Draws, seeds: Sequence[Tree]) -> list[Offspring]:
        return [Offspring(seed, (), "seed") for seed in seeds] + self.newcomers(draws, len(seeds))

    def newcomers(self, draws: Draws, start: int = 0) -> list[Offspring]:
        """Random trees for the positions from `start` on."""
        return [self._newcomer(draws.random(index)) for index in range(start, self.settings.population)]

    def breed(self, draws: Draws, parents: Sequence[Individual], choose: PointChooser) -> list[Offspring]:
        """The best tree unchanged, then children in pairs, then the new chromosomes."""
        settings = self.settings
        best = ranked(parents)[0]
        offspring = [Offspring(parents[best].tree, (best,), "elite")]
        bred = max(settings.population - round(settings.new_chromosomes * settings.population), 1)
        fitnesses = [parent.fitness for parent in parents]
        while len(offspring) < bred:
            random = draws.random(len(offspring))
            couple = [tournament(random, fitnesses, settings.tournament_size) for _ in range(2)]
            offspring += self._children(random, couple, [parents[each].tree for each in couple], choose)
        return offspring[:bred] + self.newcomers(draws, bred)

    def _newcomer(self, random: Random) -> Offspring:
        depth = random.randint(self.settings.initial_min_depth, self.settings.initial_max_depth)
        return Offspring(self.shape.random_tree(random, depth, self.settings.max_nodes), (), "random")

    def _children(
        self, random: Random, couple: list[int], trees: list[Tree], choose: PointChooser
    ) -> Iterator[Offspring]:
        settings = self.settings
        children: Sequence[Tree] = trees
        if random.random() < settings.crossover:
            children = crossover(random, trees[0], trees[1], self.shape, choose)
        vocabulary = self.shape.vocabulary
        for child, parent, donor, own, other in zip(
            children, trees, reversed(trees), couple, reversed(couple), strict=True
        ):
            if child is not parent:
                child = runnable(child, donor, vocabulary) or parent
            child = capped(child, parent, settings.max_nodes, settings.max_depth)
            steps = [] if child is parent else ["crossover"]
            parents = (own, other) if steps else (own,)
            if random.random() < settings.mutation:
                child = runnable(mutate(random, child, self.shape), child, vocabulary) or child
                steps.append("mutation")
            yield Offspring(child, parents, "+".join(steps) or "copy")
