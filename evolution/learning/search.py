"""The hybrid method, with agreement in place of games."""

from collections.abc import Sequence

from pydantic import Field

from evolution.draws import Draws
from evolution.ebt.breeding import Offspring
from evolution.ebt.points import depth
from evolution.ebt.search import EbtHc
from evolution.ebt.settings import EbtHcSettings
from evolution.generation import Generation, Individual
from evolution.learning.judge import Judge
from evolution.learning.refining import Refiner
from evolution.learning.task import Evidence
from evolution.objectives.agreement import Agreement
from evolution.search import Start
from simulation.errors import reading
from simulation.evaluation import Job
from simulation.game import Outcomes
from simulation.trees import Tree


class LearnerSettings(EbtHcSettings):
    generations: int = Field(
        default=30, ge=1, le=10_000, title="Generations", description="A finished run can be extended."
    )
    games: int = 1  # None is played. This keeps them out of the limits on a run's size.
    parsimony: float = Field(
        default=0.5,
        ge=0,
        le=10_000,
        title="Parsimony",
        description="The mistakes that a node must put right to earn its place.",
    )
    refinements: int = Field(
        default=12,
        ge=0,
        le=100,
        title="Refinements",
        description="The most edits that one tree of each generation gets, each the best that can be found.",
    )


class Learner(EbtHc):
    title = "Learning from observation"
    help = "Evolves a tree under the hybrid constraints to make the same decisions as the player."
    Settings = LearnerSettings
    needs = Agreement
    settings: LearnerSettings

    def __init__(self, objective: Agreement, settings: LearnerSettings, start: Start) -> None:
        super().__init__(objective, settings, start)
        evidence = Evidence(objective.task.part(held_out=False))
        self._judge = Judge(self.game, evidence, settings.parsimony, objective.task.seen)
        self._refiner = Refiner(self._judge, self._allows)
        for number, tree in enumerate(start.trees, start=1):
            with reading(f"starting tree {number}"):
                self._judge.intents(tree)

    def ask(self, draws: Draws) -> list[Job]:
        self._population = self._population or self._breeder.first_generation(draws, self.seed_trees)
        return []

    def tell(self, draws: Draws, outcomes: Sequence[Outcomes]) -> Generation:
        self._refine_one(draws)
        individuals = tuple(map(self._judged, self._population))
        ways = {self._judge.intents(each.tree).tobytes() for each in individuals}
        return self._concluded(draws, individuals, len(ways) / len(individuals))

    def _refine_one(self, draws: Draws) -> None:
        """In turn the fittest tree, and a random one, which may climb another hill."""
        fitnesses = [self._judge.fitness(each.tree) for each in self._population]
        position = fitnesses.index(max(fitnesses))
        if draws.generation % 2:
            position = draws.random("refined").randrange(len(fitnesses))
        tree, parents, origin = self._population[position]
        refined = self._refiner.refined(tree, self.settings.refinements)
        if refined is not tree:
            self._population[position] = Offspring(refined, parents, f"{origin}+refinement")

    def _allows(self, tree: Tree) -> bool:
        within_caps = tree.size <= self.settings.max_nodes and depth(tree.root) <= self.settings.max_depth
        return within_caps and self._breeder.shape.breach(tree) is None

    def _judged(self, offspring: Offspring) -> Individual:
        tree, parents, origin = offspring
        return Individual(tree, self._judge.fitness(tree), self._judge.agreement(tree), parents, origin)
