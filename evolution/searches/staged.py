"""Any search, for an objective in stages. It starts afresh in each, so no old score is carried over."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from evolution.draws import Draws
from evolution.generation import Generation, Individual, ranked
from evolution.objective import Objective
from evolution.objectives.stages import InStages, Playing, apart
from evolution.packing import pack_trees, unpack_trees
from evolution.results import TunedParameter
from evolution.search import Search, SearchSettings, Start
from simulation.evaluation import Evaluator, Job
from simulation.game import Outcomes
from simulation.schema import Json, Schema
from simulation.trees import Tree

NewSearch = Callable[[Objective[Any], SearchSettings, Start], Search[Any]]


class Staged(Search[SearchSettings]):
    objective: InStages[Any]

    def __init__(
        self, new_search: NewSearch, objective: InStages[Any], settings: SearchSettings, start: Start
    ) -> None:
        self._new_search, self._start = new_search, start
        self._first = new_search(objective, settings, start)
        super().__init__(objective, settings, Start(start.trees))
        self._course = objective.course(None, settings.games, keeps_structure=self._first.tunes)
        self._fittest: list[list[Tree]] = []
        """Each search's, at the last review."""
        self._age = 0
        self._searches: list[Search[Any]] = []
        self._playing: Playing[Generation] | None = None
        self._jobs: list[Job] = []

    @property
    def untuned(self) -> Tree | None:
        return self._first.untuned

    def parameters(self, tree: Tree) -> list[TunedParameter]:
        return self._first.parameters(tree)

    def report(self, objective: Objective[Any], tree: Tree, seed: int, evaluator: Evaluator) -> Schema | None:
        return self._course.report(objective, seed, evaluator)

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
            self._playing = None
            generation: Generation = finished.value
            return generation
        return None

    def state(self) -> Json:
        return {
            "course": self._course.state.model_dump(mode="json"),
            "fittest": list(map(pack_trees, self._fittest)),
            "age": self._age,
            "searches": [each.state() for each in self._searches],
        }

    def restore(self, state: Json) -> None:
        games, tunes = self.settings.games, self._first.tunes
        self._course = self.objective.course(state["course"], games, keeps_structure=tunes)
        self._fittest, self._age = list(map(unpack_trees, state["fittest"])), state["age"]
        self._searches = self._new_searches() if self._age else []
        for search, saved in zip(self._searches, state["searches"], strict=True):
            search.restore(saved)

    @property
    def _most_starters(self) -> int:
        return 1 if self._first.tunes else self.settings.population // 2

    def _new_searches(self) -> list[Search[Any]]:
        searches = []
        for objective, trees in self._course.stages(self._fittest):
            start = self._start if objective.game is self.game else Start()
            starters = list(dict.fromkeys(trees))[: self._most_starters] or start.trees
            searches.append(self._new_search(objective, self.settings, start._replace(trees=starters)))
        return searches

    def _generation(self, draws: Draws) -> Playing[Generation]:
        self._searches = self._searches or self._new_searches()
        generations = []
        for number, search in enumerate(self._searches):
            own, generation = apart(draws, number), None
            while generation is None:
                generation = search.tell(own, (yield list(search.ask(own))))
            generations.append(generation)
        self._age += 1
        if self._age >= self._course.generations:
            self._fittest = list(map(self._fittest_of, generations))
            yield from self._course.review([trees[0] for trees in self._fittest], apart(draws, -1))
            self._age, self._searches = 0, []
        return self._with_result(generations[0])

    def _fittest_of(self, generation: Generation) -> list[Tree]:
        """Without their comments, as a run that was restored has them."""
        positions = ranked(generation.individuals)[: self._most_starters]
        return unpack_trees(pack_trees(generation.individuals[n].tree for n in positions))

    def _with_result(self, generation: Generation) -> Generation:
        if (result := self._course.result()) is None:
            return generation
        return replace(
            generation,
            individuals=(*generation.individuals, Individual(*result, (), "result", 1)),
            subtrees=tuple(each._replace(nodes=()) for each in generation.subtrees),
            template=None,
            chosen=len(generation.individuals),
        )
