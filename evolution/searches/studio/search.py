"""A generation of `studio`: tune one structure, vary the best few trees, and race them all."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any

import numpy as np

from evolution.draws import Draws
from evolution.generation import Generation, Individual
from evolution.insights import simplify
from evolution.objective import JudgedGames, Objective, Played, by_tree, diversity, jobs
from evolution.packing import pack_trees, unpack_trees
from evolution.search import Search, Start
from evolution.searches.studio.contender import Contender
from evolution.searches.studio.growth import next_tuning
from evolution.searches.studio.race import Race
from evolution.searches.studio.restarts import Progress
from evolution.searches.studio.rules import Mutator
from evolution.searches.studio.settings import StudioSettings
from evolution.searches.studio.survivors import explorers, fittest, remembered
from evolution.searches.studio.tuning import Playing, Tuning
from evolution.searches.studio.weights import MAX_CONSTANTS
from evolution.variation.complexity import constants
from evolution.variation.mining.forest import Forest
from evolution.variation.mining.maximal import maximal_subtrees
from evolution.variation.operators import tournament
from evolution.variation.states import States
from simulation.errors import InputError
from simulation.evaluation import Job
from simulation.game import Game, Outcomes
from simulation.schema import Json
from simulation.trees import Program, Tree

_MOST_HEATS = 5
_MOST_SURVIVORS = 6
_MOST_EXPLORERS = 5
_TUNING_EFFORT = 0.5
"""The games of a generation's tuning, as a share of population × games."""
_RANDOM_SHARE, _TUNING_EVERY = 0.4, 12
"""While no race gives a hint: the share of wholly new trees, and the generations between tunings."""
_FRESH_STARTS, _START_LENGTH = 3, 2
"""A line's first tunings are fresh and short, since the first optimum that one finds may be a poor one."""
_PRUNED_SHARE = 0.08
_TRIES_PER_TREE = 10
_FIRST_LOOKS, _EARLY_GENERATIONS, _LATER_LOOKS_EVERY = 6, 8, 4
_EXPLORER = "explorer"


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
        halvings = (settings.games // len(objective.fixtures.opponents)).bit_length() - 1
        self._heats = 1 if objective.repeats else max(min(_MOST_HEATS, halvings), 1)
        self._keys = self.game.vocabulary.searched_keys if objective.takes_expressions else ()
        self._survivors: list[Contender] = []
        """The fittest, in order, and then the explorers."""
        self._states = States(self._keys)
        self._met: Json = []
        """The descriptors of the latest trees."""
        self._progress = Progress()
        self._tuning: Tuning | None = None
        self._programs: dict[Tree, Program] = {}
        """The field's. The game remembers too few for a large one, which would be compiled in every heat."""
        self._playing: Playing[Generation] | None = None
        self._jobs: list[Job] = []

    @classmethod
    def defaults_for(cls, game: type[Game]) -> Mapping[str, Json]:
        return game.studio_defaults

    def ask(self, draws: Draws) -> list[Job]:
        if self._playing is None:
            self._playing = self._generation(draws)
            self._jobs = next(self._playing)
        return self._jobs

    def tell(self, draws: Draws, outcomes: Sequence[Outcomes]) -> Generation | None:
        assert self._playing
        try:
            self._jobs = self._playing.send(outcomes)
        except StopIteration as finished:
            generation: Generation = finished.value
            self._playing = None
            return generation
        return None

    def state(self) -> Json:
        return {
            "trees": pack_trees(each.tree for each in self._survivors),
            "records": [
                [e.parents[0], e.age, e.games, e.total_score, e.total_merit] for e in self._survivors
            ],
            "explorers": [n for n, each in enumerate(self._survivors) if each.origin == _EXPLORER],
            "states": self._states.rows.tolist(),
            "met": self._met,
            "progress": list(self._progress),
            "tuning": self._tuning and self._tuning.state(),
        }

    def restore(self, state: Json) -> None:
        """Version 0.1.0 stored only the trees and their records."""
        rows = enumerate(zip(unpack_trees(state["trees"]), state["records"], strict=True))
        self._survivors = [
            Contender(tree, (place,), _EXPLORER if n in state.get("explorers", ()) else "survivor", *rest)
            for n, (tree, (place, *rest)) in rows
        ]
        self._states = States(self._keys, state.get("states", ()))
        self._met = state.get("met", [])
        self._progress = Progress(*state.get("progress", ()))
        if state.get("tuning"):
            self._tuning = Tuning.restored(state["tuning"], self._mutator(Random(0)).writer)

    @property
    def _parents(self) -> list[Contender]:
        return self._survivors[self._progress.is_aside :]

    def _generation(self, draws: Draws) -> Playing[Generation]:
        self._programs = {}
        trials = self.objective.trials(draws, self.settings.games)
        self._look(draws, trials[0])
        tuned = yield from self._tuned(draws)
        field = self._entrants(draws, tuned)
        mean = next((n for n, each in enumerate(field) if tuned and each.tree == tuned[0].tree), None)
        race = Race(
            self.objective, field, [n for n in (0 if self._survivors else None, mean) if n is not None]
        )
        heats, programs = [], [self._program(each.tree) for each in field]
        for heat in range(self._heats):
            if heat and race.is_settled:
                break
            if heat:
                race.narrow()
            part = self._heat_trials(trials, heat)
            outcomes = yield jobs([programs[n] for n in race.racing], part)
            heats.append(by_tree(outcomes, len(part)))
            race.add(heats[-1])
        return self._concluded(draws, race, heats[0], mean)

    def _look(self, draws: Draws, trial: JudgedGames) -> None:
        """Watch a few trees play, to keep the sample of states like those that the best now meet."""
        random, age = draws.random("states"), self._progress.age
        is_early = age < _EARLY_GENERATIONS and not self._starters
        is_due = is_early or self._progress.is_stuck or not age % _LATER_LOOKS_EVERY
        if not (self._keys and is_due):
            return
        if self._parents and len(self._states.rows):
            trees = [self._parents[0].tree, random.choice(self._parents).tree]
        else:
            trees = [*self._starters[:2], *[self._mutator(random).wanderer()] * _FIRST_LOOKS]
            trees = trees[: 3 if self._starters else _FIRST_LOOKS]
        for tree in trees:
            game = trial.scenarios[random.randrange(len(trial.scenarios)) :]
            self._states = self._states.after(self.game, tree, game, random)

    def _tuned(self, draws: Draws) -> Playing[list[Contender]]:
        budget = int(_TUNING_EFFORT * self.settings.population * self.settings.games)
        rests = self._progress.is_stuck and self._progress.stalled % _TUNING_EVERY
        age = self._progress.age
        is_opening = age < _FRESH_STARTS * _START_LENGTH and not self._starters
        if is_opening and not age % _START_LENGTH:
            self._tuning = None
        if not self._tuning and budget and not rests:
            seeds = [Contender(tree, (), "seed") for tree in self.seed_trees]
            fit = [each for each in self._parents if each.origin != _EXPLORER]
            start = None if is_opening else next(iter(fit if self._survivors else seeds), None)
            self._tuning = next_tuning(start, self._mutator(draws.random("growth")), self.settings)
        return (yield from self._tuning.advance(self.objective, draws, budget)) if self._tuning else []

    def _heat_trials(self, trials: Sequence[JudgedGames], heat: int) -> list[JudgedGames]:
        """Each heat doubles the games that those still racing have played."""
        parts = []
        for scenarios, judge in trials:
            ends = [0, *(-(-len(scenarios) >> later) for later in reversed(range(self._heats)))]
            parts.append(JudgedGames(scenarios[ends[heat] : ends[heat + 1]], judge))
        return parts if heat else list(map(self.objective.described, parts))

    def _concluded(
        self, draws: Draws, race: Race, first_heat: Sequence[Played], tuned: int | None
    ) -> Generation:
        field, fitnesses, error = race.result()
        ranking = sorted(range(len(field)), key=lambda n: -fitnesses[n])
        kept = fittest(
            race, ranking, min(2 if race.is_flat else _MOST_SURVIVORS, self.settings.population // 2)
        )
        descriptors = np.array(list(map(self.objective.descriptors, first_heat)))
        self._met = (met := remembered(self._met, descriptors)).tolist()
        odd = explorers(race, descriptors, met, kept, min(_MOST_EXPLORERS, self.settings.population // 6))
        for position in (*kept, *odd):
            each = field[position]
            tree = each.tree if each.age else simplify(self.game, each.tree)
            field[position] = replace(each, tree=tree, age=each.age + 1)
        self._take_stock(field, ranking, error, tuned, flat=race.is_flat)
        self._survivors = [
            replace(field[n], parents=(n,), origin="survivor" if n in kept else _EXPLORER)
            for n in (kept[:1] if self._progress == Progress(is_aside=True) else (*kept, *odd))
        ]
        individuals = tuple(
            Individual(each.tree, fitness, each.score, each.parents, each.origin, each.age)
            for each, fitness in zip(field, fitnesses, strict=True)
        )
        mined = [field[n].tree for n in ranking[: max(len(ranking) // 2, 1)]]
        subtrees = maximal_subtrees(Forest(mined), self.settings)
        return Generation(draws.generation, individuals, diversity(first_heat), len(mined), *subtrees)

    def _take_stock(
        self, field: Sequence[Contender], ranking: list[int], error: float, tuned: int | None, *, flat: bool
    ) -> None:
        """Whether the line of trees that is being bred has gained, and whether its tuning has."""
        former = int(self._progress.is_aside)
        best = field[next((n for n in ranking if n >= former), 0)].mean
        gained = not self._parents or best > field[former].mean + error
        most_games = self.settings.games // 4
        if self._tuning and (tuned is None or not self._tuning.judge(field[tuned], best, error, most_games)):
            self._tuning = None
        self._progress = self._progress.after(
            gained=gained, overtaken=ranking[0] != 0, busy=bool(self._tuning), flat=flat
        )
        self._tuning = None if self._progress.is_stuck else self._tuning

    def _entrants(self, draws: Draws, tuned: Sequence[Contender]) -> list[Contender]:
        """The survivors, and then new trees of which none plays like another."""
        field = self._survivors[:] or [Contender(tree, (), "seed") for tree in self._starters]
        keys = {self._key(each.tree) for each in field}
        most_constants = max([MAX_CONSTANTS, *(constants(each.tree) for each in field)])
        for index in range(_TRIES_PER_TREE * self.settings.population):
            if len(field) >= self.settings.population:
                break
            new = tuned[index] if index < len(tuned) else self._newcomer(draws.random(index))
            if new.tree.size > self.settings.max_nodes or constants(new.tree) > most_constants:
                continue
            if (key := self._key(new.tree)) and key not in keys:
                keys.add(key)
                field.append(new)
        return field

    @cached_property
    def _starters(self) -> list[Tree]:
        built_in = self.game.built_in_trees().values() if self.settings.start_from == "built_in" else ()
        fitting = [
            self.game.vocabulary.check(each) for each in built_in if each.size <= self.settings.max_nodes
        ]
        return [*self.seed_trees, *fitting][: self.settings.population]

    def _newcomer(self, random: Random) -> Contender:
        """The longer the fittest have gained nothing, the more of the offspring are the explorers'."""
        mutator, parents = self._mutator(random), self._parents
        stuck = self._progress.is_stuck
        if not parents or (stuck and random.random() < _RANDOM_SHARE):
            return Contender(mutator.random_tree(), (), "random")
        if random.random() < _PRUNED_SHARE * (1 + stuck) and not parents[0].tree.definitions:
            return Contender(mutator.pruned(parents[0].tree), parents[0].parents, "mutation")
        fit = [each for each in parents if each.origin != _EXPLORER]
        odd = parents[len(fit) :]
        if odd and (stuck or not fit or random.random() < min(0.1 + 0.15 * self._progress.stalled, 0.5)):
            parent = random.choice(odd)
        else:
            parent = fit[tournament(random, range(0, -len(fit), -1), 2)]
        return Contender(
            mutator.mutated(parent.tree, random.choice(parents).tree), parent.parents, "mutation"
        )

    def _mutator(self, random: Random) -> Mutator:
        return Mutator(self.game.vocabulary, self._states, random)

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
