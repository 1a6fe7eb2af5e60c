"""The paper's four methods (Figure 2): evaluate, mine, breed."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any, ClassVar

from evolution.draws import Draws
from evolution.generation import Generation, Individual, ranked
from evolution.objective import Objective, Played, by_tree, diversity, jobs
from evolution.packing import pack_trees, unpack_trees
from evolution.search import Search, SearchSettings, Start
from evolution.searches.ebt.breeding import Breeder, Offspring
from evolution.searches.ebt.seeds import check_seeds
from evolution.searches.ebt.settings import EbtDcSettings, EbtHcSettings, EbtScSettings, EbtSettings
from evolution.variation.mining.forest import Forest
from evolution.variation.mining.maximal import maximal_subtrees
from evolution.variation.mining.protection import Protection
from evolution.variation.operators import PointChooser, adjusted_point, uniform_point
from evolution.variation.points import Point
from evolution.variation.shapes import FreeShape, Shape, StaticShape
from simulation.evaluation import Job
from simulation.game import Outcomes
from simulation.schema import Json
from simulation.trees import Tree


class Ebt(Search[EbtSettings]):
    title = "Standard GP"
    help = "Genetic programming with no constraints, which is the paper's baseline."
    Settings: ClassVar[type[SearchSettings]] = EbtSettings
    shape: ClassVar[type[Shape]] = FreeShape

    def __init__(self, objective: Objective[Any], settings: EbtSettings, start: Start) -> None:
        super().__init__(objective, settings, start)
        self._breeder = Breeder(self.shape(self.game.vocabulary), settings)
        check_seeds(self.seed_trees, self._breeder.shape, settings)
        self._population: list[Offspring] = []

    def ask(self, draws: Draws) -> list[Job]:
        self._population = self._population or self._breeder.first_generation(draws, self.seed_trees)
        trials = self.objective.trials(draws, self.settings.games)
        return jobs([each.tree for each in self._population], trials)

    def tell(self, draws: Draws, outcomes: Sequence[Outcomes]) -> Generation:
        played = by_tree(outcomes, len(outcomes) // len(self._population))
        individuals = tuple(self._scored(*each) for each in zip(self._population, played, strict=True))
        return self._concluded(draws, individuals, diversity(played))

    def _concluded(self, draws: Draws, individuals: tuple[Individual, ...], diversity: float) -> Generation:
        """Mine the fittest, and breed the next generation."""
        mined_from = max(round(self.settings.superior_share * len(individuals)), 1)
        forest = Forest([individuals[position].tree for position in ranked(individuals)[:mined_from]])
        subtrees, cut = maximal_subtrees(forest, self.settings)
        parents = self._parents(individuals)
        next_draws = replace(draws, generation=draws.generation + 1)
        self._population = self._breeder.breed(next_draws, parents, self._point_chooser(forest))
        return Generation(draws.generation, individuals, diversity, mined_from, subtrees, cut)

    def state(self) -> Json:
        return {
            "trees": pack_trees(each.tree for each in self._population),
            "births": [[list(each.parents), each.origin] for each in self._population],
        }

    def restore(self, state: Json) -> None:
        births = zip(unpack_trees(state["trees"]), state["births"], strict=True)
        self._population = [Offspring(tree, tuple(parents), origin) for tree, (parents, origin) in births]

    def _scored(self, offspring: Offspring, played: Played) -> Individual:
        fitness, score, *_ = self.objective.measure(played, self.settings.parsimony * offspring.tree.size)
        return Individual(offspring.tree, fitness, score, offspring.parents, offspring.origin)

    def _parents(self, individuals: Sequence[Individual]) -> Sequence[Individual]:
        """Those that breed, each at its own position."""
        return individuals

    def _point_chooser(self, forest: Forest) -> PointChooser:
        return uniform_point


class EbtSc(Ebt):
    title = "Static constraint"
    help = "Keeps every tree in the standard design: selectors over sequences of conditions, then actions."
    Settings = EbtScSettings
    shape = StaticShape


class EbtDc(Ebt):
    title = "Dynamic constraint"
    help = "Makes crossover less likely to break the subtrees that the fittest trees share."
    Settings: ClassVar[type[SearchSettings]] = EbtDcSettings
    settings: EbtDcSettings

    def _point_chooser(self, forest: Forest) -> PointChooser:
        protections: dict[int, Protection] = {}  # By identity: the parents outlive the breeding.

        def choose(random: Random, tree: Tree, points: Sequence[Point]) -> Point:
            def is_protected(point: Point) -> bool:
                if id(tree) not in protections:
                    protections[id(tree)] = Protection(tree, forest, self.settings)
                return protections[id(tree)].holds(point.numbers)

            return adjusted_point(random, points, is_protected, self.settings.discount)

        return choose


class EbtHc(EbtDc):
    title = "Hybrid constraints"
    help = "The paper's best method: the standard design, with shared subtrees protected in crossover."
    Settings = EbtHcSettings
    shape = StaticShape
