"""Advancing any search, a generation at a time."""

import time
from collections.abc import Callable
from dataclasses import replace

from evolution.draws import Draws
from evolution.generation import Generation
from evolution.spec import RunSpec
from evolution.stopping.referee import Referee, Stopping
from evolution.tuning.report import TuningReport, tuning_report
from simulation.evaluation import Evaluator, Summary, summarise
from simulation.game import Game
from simulation.schema import Json, Schema
from simulation.trees import Tree, parse_text, to_text


class HeldOut(Schema):
    """The best tree and the game's baseline on the same games, which selection never saw."""

    best: Summary
    baseline: Summary
    by_opponent: list[tuple[str, Summary]]
    """The best tree's games, for each opponent of a mix."""
    unseen_maps: bool
    """If not, only the games' seeds are new."""
    is_fitness: bool
    """Whether these scores are on the scale of the run's fitness."""


class Runner:
    def __init__(
        self,
        spec: RunSpec,
        state: Json = None,
        threads: int | None = None,
        evaluator: Callable[[Game], Evaluator] | None = None,
    ) -> None:
        """A new run, or with `state` one that carries on from where `state()` was called.

        `evaluator` makes what plays the games, in place of a pool of `threads`.
        """
        self.spec = spec
        self.game = spec.load_game()
        self.generations_done = 0
        self._best: Tree | None = None
        self._evaluator = evaluator(self.game) if evaluator else Evaluator(self.game, threads)
        self._search = spec.new_search(self.game)
        self._referee = Referee(spec.stop, self._search.has_survivors, state and state["referee"])
        if state:
            self.generations_done = state["generations_done"]
            self._best = parse_text(state["best"]) if state["best"] else None
            self._search.restore(state["search"])

    @property
    def finished(self) -> bool:
        return self.stopping.reason is not None

    @property
    def stopping(self) -> Stopping:
        return self._referee.verdict(self.spec.generations, self.spec.finish_at)

    @property
    def best(self) -> Tree:
        """The fittest tree of the latest generation. Earlier records were set on other games."""
        if self._best is None:
            raise RuntimeError("no generation has been played yet")
        return self._best

    def step(self) -> Generation:
        """Play the next generation."""
        started = time.perf_counter()
        draws = Draws(self.spec.seed, self.generations_done)
        evaluator = self._evaluator
        games, ticks = evaluator.games_played, evaluator.ticks_played
        generation = None
        while generation is None:
            generation = self._search.tell(draws, evaluator.run(self._search.ask(draws)))
        self.generations_done += 1
        self._best = generation.best.tree
        games, ticks = evaluator.games_played - games, evaluator.ticks_played - ticks
        ages = [each.age for each in generation.individuals]
        self._referee.observe(generation.best.fitness, ages, games, time.perf_counter() - started)
        return replace(generation, games=games, ticks=ticks)

    def state(self) -> Json:
        return {
            "generations_done": self.generations_done,
            "best": self._best and to_text(self._best),
            "search": self._search.state(),
            "referee": self._referee.state(),
        }

    def tuning_report(self) -> TuningReport | None:
        if not self.spec.tuning:
            return None
        tester = self._tester()
        return tuning_report(self.spec.load_problem(tester.game), self.best, self.spec.seed, tester)

    def test(self) -> HeldOut | None:
        """None when tuning to mimic, where scores do not matter."""
        if self.spec.tuning and self.spec.mimics:
            return None
        tester = self._tester()
        game, rivals = tester.game, self.spec.rivals
        fixtures = self.spec.fixtures(game)
        trees = (self.best, game.built_in_trees()[game.baseline])
        outcomes = tester.run(fixtures.jobs(trees, fixtures.unseen(self.spec.seed)))
        best, baseline = fixtures.by_tree(outcomes)
        against = zip(rivals, outcomes, strict=False) if len(rivals) > 1 else ()
        aims_at_score = not self.spec.mimics and self.spec.method_settings.get("goal", "score") == "score"
        return HeldOut(
            best=summarise(game, best),
            baseline=summarise(game, baseline),
            by_opponent=[(each.name, summarise(game, games)) for each, games in against],
            unseen_maps=bool(self.spec.test_maps),
            is_fitness=aims_at_score and game.fitness_is_score,
        )

    def _tester(self) -> Evaluator:
        if not self.spec.test_maps:
            return self._evaluator
        return Evaluator(self.spec.load_test_game(), self._evaluator.threads)
