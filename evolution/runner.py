"""Advancing any search, a generation at a time."""

from dataclasses import replace

from evolution.draws import HELD_OUT_GAMES, Draws, unseen_seeds
from evolution.generation import Generation
from evolution.spec import RunSpec
from evolution.tuning.report import TuningReport, tuning_report
from evolution.tuning.tuner import Tuner
from simulation.evaluation import Evaluator, Job, Summary, summarise
from simulation.schema import Json, Schema
from simulation.trees import Tree, parse_text, to_text


class HeldOut(Schema):
    """The best tree and the game's baseline on the same games, which selection never saw."""

    best: Summary
    baseline: Summary


class Runner:
    def __init__(self, spec: RunSpec, state: Json = None, threads: int | None = None) -> None:
        """A new run, or with `state` one that carries on from where `state()` was called."""
        self.spec = spec
        self.game = spec.load_game()
        self.generations_done = 0
        self._best: Tree | None = None
        self._evaluator = Evaluator(self.game, threads)
        self._search = spec.new_search(self.game)
        if state:
            self.generations_done = state["generations_done"]
            self._best = parse_text(state["best"]) if state["best"] else None
            self._search.restore(state["search"])

    @property
    def finished(self) -> bool:
        return self.generations_done >= self.spec.generations

    @property
    def best(self) -> Tree:
        """The fittest tree of the latest generation. Earlier records were set on other games."""
        if self._best is None:
            raise RuntimeError("no generation has been played yet")
        return self._best

    def step(self) -> Generation:
        """Play the next generation."""
        draws = Draws(self.spec.seed, self.generations_done)
        evaluator = self._evaluator
        games, ticks = evaluator.games_played, evaluator.ticks_played
        generation = None
        while generation is None:
            generation = self._search.tell(draws, evaluator.run(self._search.ask(draws)))
        self.generations_done += 1
        self._best = generation.best.tree
        return replace(generation, games=evaluator.games_played - games, ticks=evaluator.ticks_played - ticks)

    def state(self) -> Json:
        return {
            "generations_done": self.generations_done,
            "best": self._best and to_text(self._best),
            "search": self._search.state(),
        }

    def tuning_report(self) -> TuningReport | None:
        if not isinstance(self._search, Tuner):
            return None
        return tuning_report(self._search.problem, self.best, self.spec.seed, self._evaluator)

    def test(self) -> HeldOut | None:
        """None when mimicking, where scores do not matter."""
        if self.spec.mimics:
            return None
        scenarios = self.game.scenarios(unseen_seeds(self.spec.seed, HELD_OUT_GAMES), self._search.opponent)
        trees = (self.best, self.game.built_in_trees()[self.game.baseline])
        best, baseline = self._evaluator.run([Job(tree, scenarios) for tree in trees])
        return HeldOut(best=summarise(self.game, best), baseline=summarise(self.game, baseline))
