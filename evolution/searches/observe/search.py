"""The hybrid method on a player's decisions, beside a fit of people's habits where the game knows them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
from pydantic import Field

from evolution.draws import Draws
from evolution.generation import Generation, Individual, ranked
from evolution.objective import by_tree, jobs
from evolution.objectives.agreement import STYLE_WEIGHT, Agreement
from evolution.objectives.decisions.evidence import Replayed
from evolution.objectives.decisions.habits import Belief, HabitTree, Matrix, StyleFit
from evolution.objectives.decisions.judge import Judge
from evolution.search import Start
from evolution.searches.ebt.breeding import Offspring
from evolution.searches.ebt.search import EbtHc
from evolution.searches.ebt.settings import EbtHcSettings
from evolution.searches.observe.refining import Refiner
from evolution.searches.observe.wide_refining import WideRefiner
from evolution.variation.points import depth
from simulation.errors import reading
from simulation.evaluation import Job
from simulation.game import Game, Outcomes
from simulation.schema import Json
from simulation.trees import Tree
from simulation.watching import ReplayingObserver

_LUCK = 3
"""The mistakes that a node, picked from so many, puts right by chance alone."""
_SMALL = 8
"""The most nodes of a random tree that is worth refining among all the leaves."""
_FAIR_CHANCE = 2
"""The generations in which both kinds of tree are worked on, whichever leads."""
_OUT_OF_REACH = 0.3
_NEARLY_ALL = 0.99
_PROBE_PAIRS, _PROBE_TICKS = 16, 20_000


class LearnerSettings(EbtHcSettings):
    generations: int = Field(
        default=30, ge=1, le=10_000, title="Generations", description="A finished run can be extended."
    )
    games: int = 1  # The objective says how many are played, so the limits on a run's size ignore this.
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
    """Rules are bred on decisions alone. Only the best of them, and the tree of habits, also play games."""

    title = "Learning from observation"
    help = "Learns a tree that makes the player's decisions and, in Pac-Man, also plays in their style."
    Settings = LearnerSettings
    needs = Agreement
    needs_because = "learns from a player's recorded decisions, so it is for mimicking those"
    settings: LearnerSettings
    objective: Agreement

    def __init__(self, objective: Agreement, settings: LearnerSettings, start: Start) -> None:
        super().__init__(objective, settings, start)
        self._judge = Judge(self.game, objective.evidence, settings.parsimony)
        self._habits = self._habit_tree()
        self._fit: StyleFit | None = None
        self._lead = 0.0
        """By how much the habits were fitter than the best rules in the last generation."""
        for number, tree in enumerate(start.trees, start=1):
            with reading(f"starting tree {number}"):
                self._judge.intents(tree)

    @classmethod
    def defaults_for(cls, game: type[Game]) -> Mapping[str, Json]:
        replays = game.Observer and issubclass(game.Observer, ReplayingObserver)
        return {"max_nodes": 40, "generations": 20} if replays else {}

    def ask(self, draws: Draws) -> list[Job]:
        self._population = self._population or self._breeder.first_generation(draws, self.seed_trees)
        if self._habits:
            del self._population[self.settings.population - 1 :]
        self._refine_one(draws)
        if not self.objective.style:
            return []
        played = [self._population[self._leader()].tree]
        if self._habits:
            played.append(self._habits.at(self._style_fit().point))
        return [*jobs(played, self.objective.trials(draws, 0)), *self._probing(draws)]

    def tell(self, draws: Draws, outcomes: Sequence[Outcomes]) -> Generation:
        individuals = list(map(self._judged, self._population))
        if self.objective.style:
            individuals = self._with_style(draws, individuals, outcomes)
        ways = {self._judge.intents(each.tree).tobytes() for each in individuals}
        return self._concluded(draws, tuple(individuals), len(ways) / len(individuals))

    def state(self) -> Json:
        if not (fit := self._fit):
            return super().state()
        arrays = [each.tolist() for each in (*fit.prior, fit.point, fit.moments)]
        return super().state() | {"habits": [arrays, fit.rounds, self._lead]}

    def restore(self, state: Json) -> None:
        super().restore(state)
        if "habits" in state:
            arrays, rounds, self._lead = state["habits"]
            start, precision, point, moments = map(np.array, arrays)
            self._fit = StyleFit(Belief(start, precision), point, moments, rounds)

    @cached_property
    def _refiner(self) -> Refiner:
        return (WideRefiner if self.objective.style else Refiner)(self._judge, self._allows)

    def _parents(self, individuals: Sequence[Individual]) -> Sequence[Individual]:
        return list(map(self._judged, self._population))

    def _leader(self) -> int:
        return ranked(self._parents(()))[0]

    def _refine_one(self, draws: Draws) -> None:
        """In turn the fittest tree, and a random one, which may climb another hill."""
        position, others = self._leader(), list(range(len(self._population)))
        if self._lead > 0 and draws.generation >= _FAIR_CHANCE:
            return  # This player does not follow rules, and more of them would only fit noise.
        if self.objective.style:
            others = [n for n in others if self._population[n].tree.size <= _SMALL] or others
            if self._judge.agreement(self._population[position].tree) >= _NEARLY_ALL:
                others = [position]
        if draws.generation % 2:
            position = others[draws.random("refined").randrange(len(others))]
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

    def _habit_tree(self) -> HabitTree | None:
        """None unless the run's vocabulary and caps allow it."""
        evidence, vocabulary = self.objective.evidence, self.game.vocabulary
        if not isinstance(evidence, Replayed):
            return None
        habits = HabitTree(self.game, evidence.observer.habits)
        tree, searched = habits.at(habits.usual), (*vocabulary.conditions, *vocabulary.actions)
        is_searched = all(node.children or vocabulary.kind(node) in searched for node in tree.walk())
        fits = tree.size <= self.settings.max_nodes and depth(tree.root) <= self.settings.max_depth
        return habits if is_searched and fits else None

    def _style_fit(self) -> StyleFit:
        if self._fit is None:
            assert self._habits
            assert isinstance(self.objective.evidence, Replayed)
            self._fit = StyleFit.starting_from(self._habits.fitted(self.objective.evidence.junctions))
        return self._fit

    def _probes(self, draws: Draws) -> Matrix:
        is_worth_it = draws.generation < _FAIR_CHANCE or self._lead > -_OUT_OF_REACH
        return self._style_fit().probes(draws.random("probes").getrandbits(64), _PROBE_PAIRS * is_worth_it)

    def _probing(self, draws: Draws) -> Iterator[Job]:
        if not (self._habits and (style := self.objective.style)):
            return
        probes, games = self._probes(draws), style.games_for(_PROBE_TICKS)
        for point, seeds in zip(
            probes, draws.training_seeds(len(probes) * games).reshape(-1, games), strict=True
        ):
            yield from jobs(
                [self._habits.at(point)], [self.objective.judged[0], self.objective.style_trial(seeds)]
            )

    def _with_style(
        self, draws: Draws, rules: list[Individual], outcomes: Sequence[Outcomes]
    ) -> list[Individual]:
        """A tree that has not played is taken to be as far from the player's style as can be."""
        leader = self._leader()
        played = by_tree(outcomes, 2)
        node_cost = self.settings.parsimony + (_LUCK if self._habits else 0)
        individuals = [each._replace(fitness=each.fitness - STYLE_WEIGHT) for each in rules]
        fitness = self.objective.measure(played[0], node_cost * rules[leader].tree.size).fitness
        individuals[leader] = rules[leader]._replace(fitness=max(fitness, individuals[leader].fitness))
        if self._habits:
            # What people have in common was not picked to fit this player, so its nodes cost nothing.
            fit, (fitness, score, *_) = self._style_fit(), self.objective.measure(played[1])
            parents = (len(rules),) if draws.generation else ()
            individuals.append(Individual(self._habits.at(fit.point), fitness, score, parents, "habits"))
            if played[2:]:
                self._fit = fit.after(
                    self._probes(draws), np.array(list(map(self.objective.errors, played[2:])))
                )
            self._lead = fitness - individuals[leader].fitness
        return individuals
