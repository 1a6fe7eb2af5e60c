"""A generation of `studio`: vary the best few trees, and race the results against them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from evolution.draws import Draws
from evolution.generation import Generation, Individual
from evolution.insights import simplify
from evolution.objective import JudgedGames, Objective, Played, by_tree, diversity, jobs
from evolution.packing import pack_trees, unpack_trees
from evolution.search import Search, Start
from evolution.searches.studio.contender import Contender
from evolution.searches.studio.rules import Mutator
from evolution.searches.studio.settings import StudioSettings
from evolution.variation.mining.forest import Forest
from evolution.variation.mining.maximal import maximal_subtrees
from evolution.variation.operators import tournament
from simulation.errors import InputError
from simulation.evaluation import Job
from simulation.game import Game, Outcomes
from simulation.schema import Json
from simulation.trees import Program, Tree

_MOST_HEATS = 5
_MOST_SURVIVORS = 6
_CAUTION = 2
"""Standard errors taken off a mean, so that a lucky newcomer does not lead."""
_SHARE_GOING_ON = 0.4
_TRIES_PER_TREE = 10


class Studio(Search[StudioSettings]):
    title = "Studio"
    help = "Our own method. It races small changes to the best trees, and spends its games on the promising."
    Settings = StudioSettings
    runs_on_a_budget = True

    def __init__(self, objective: Objective[Any], settings: StudioSettings, start: Start) -> None:
        super().__init__(objective, settings, start)
        for number, seed in enumerate(self.seed_trees, start=1):
            if seed.size > settings.max_nodes:
                cause = f"it has {seed.size} nodes, over the cap of {settings.max_nodes}; raise max_nodes"
                raise InputError(cause, source=f"starting tree {number}", field="seed_trees")
        self._survivors: list[Contender] = []
        self._field: list[Contender] = []
        self._programs: dict[Tree, Program] = {}
        """The field's. The game remembers too few for a large one, which would be compiled in every heat."""
        self._racing: list[int] = []
        halvings = (settings.games // len(objective.fixtures.opponents)).bit_length() - 1
        self._heats = 1 if objective.repeats else max(min(_MOST_HEATS, halvings), 1)
        self._heat = 0
        self._first_heat: list[Played] = []

    @classmethod
    def defaults_for(cls, game: type[Game]) -> Mapping[str, Json]:
        return game.studio_defaults

    def ask(self, draws: Draws) -> list[Job]:
        if not self._heat:
            self._programs = {}
            self._field = self._entrants(draws)
            self._racing = list(range(len(self._field)))
        programs = [self._program(self._field[n].tree) for n in self._racing]
        return jobs(programs, self._heat_trials(draws))

    def tell(self, draws: Draws, outcomes: Sequence[Outcomes]) -> Generation | None:
        played = by_tree(outcomes, len(outcomes) // len(self._racing))
        games = list(map(self.objective.each_game, played))
        for position, (scores, merits) in zip(self._racing, games, strict=True):
            self._field[position] = self._field[position].after(scores, merits)
        self._first_heat = self._first_heat if self._heat else played
        self._heat += 1
        if self._heat < self._heats:
            self._racing = self._next_heat()
            return None
        self._heat = 0
        return self._concluded(draws, float(np.mean([merits.std() for _, merits in games])))

    def state(self) -> Json:
        trees = pack_trees(each.tree for each in self._survivors)
        records = [[e.parents[0], e.age, e.games, e.total_score, e.total_merit] for e in self._survivors]
        return {"trees": trees, "records": records}

    def restore(self, state: Json) -> None:
        rows = zip(unpack_trees(state["trees"]), state["records"], strict=True)
        self._survivors = [Contender(tree, (place,), "survivor", *rest) for tree, (place, *rest) in rows]

    def _heat_trials(self, draws: Draws) -> list[JudgedGames]:
        """Each heat doubles the games that those still racing have played."""
        trials = []
        for scenarios, judge in self.objective.trials(draws, self.settings.games):
            ends = [0, *(-(-len(scenarios) >> later) for later in reversed(range(self._heats)))]
            trials.append(JudgedGames(scenarios[ends[self._heat] : ends[self._heat + 1]], judge))
        return trials

    def _next_heat(self) -> list[int]:
        """The best go on. The leader always does, so that its mean is kept honest."""
        ranking = sorted(self._racing, key=lambda n: -self._field[n].mean)
        going_on = ranking[: max(int(len(ranking) * _SHARE_GOING_ON), 2)]
        return sorted({*going_on, *([0] if self._survivors else [])})

    def _concluded(self, draws: Draws, spread: float) -> Generation:
        fitnesses = [each.bound(spread, -_CAUTION) for each in self._field]
        ranking = sorted(range(len(self._field)), key=lambda n: -fitnesses[n])
        kept = ranking[: min(_MOST_SURVIVORS, self.settings.population // 2)]
        for position in kept:
            contender = self._field[position]
            tree = contender.tree if contender.age else simplify(self.game, contender.tree)
            self._field[position] = replace(contender, tree=tree, age=contender.age + 1)
        self._survivors = [replace(self._field[n], parents=(n,), origin="survivor") for n in kept]
        individuals = tuple(
            Individual(each.tree, fitness, each.score, each.parents, each.origin, each.age)
            for each, fitness in zip(self._field, fitnesses, strict=True)
        )
        mined = [self._field[n].tree for n in ranking[: max(len(ranking) // 2, 1)]]
        return Generation(
            draws.generation,
            individuals,
            diversity(self._first_heat),
            len(mined),
            *maximal_subtrees(Forest(mined), self.settings),
        )

    def _entrants(self, draws: Draws) -> list[Contender]:
        """The survivors, best first, and then new trees of which none plays like another."""
        field = self._survivors[:] or [Contender(tree, (), "seed") for tree in self._starters()]
        keys = {self._key(each.tree) for each in field}
        for index in range(_TRIES_PER_TREE * self.settings.population):
            if len(field) >= self.settings.population:
                break
            newcomer = self._newcomer(Mutator(self.game.vocabulary, draws.random(index)))
            if newcomer.tree.size > self.settings.max_nodes:
                continue
            if (key := self._key(newcomer.tree)) and key not in keys:
                keys.add(key)
                field.append(newcomer)
        return field

    def _starters(self) -> list[Tree]:
        built_in = self.game.built_in_trees().values() if self.settings.start_from == "built_in" else ()
        fitting = [
            self.game.vocabulary.check(each) for each in built_in if each.size <= self.settings.max_nodes
        ]
        return [*self.seed_trees, *fitting][: self.settings.population]

    def _newcomer(self, mutator: Mutator) -> Contender:
        if not self._survivors:
            return Contender(mutator.random_tree(), (), "random")
        ranks = range(0, -len(self._survivors), -1)
        parent, donor = (self._survivors[tournament(mutator.random, ranks, size)] for size in (2, 1))
        tree = mutator.mutated(parent.tree, donor.tree)
        return Contender(tree, parent.parents, "mutation")

    def _key(self, tree: Tree) -> bytes | None:
        """None if a change broke the tree, as by dropping the branch that a starting tree's mask names."""
        try:
            return self.game.play_key(self._program(tree))
        except InputError:
            return None

    def _program(self, tree: Tree) -> Program:
        if (program := self._programs.get(tree)) is None:
            program = self._programs[tree] = self.game.compiled(tree)
        return program
