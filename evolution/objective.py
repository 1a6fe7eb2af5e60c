"""The interface of an objective: which games a tree plays, and what their outcomes are worth."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from evolution.draws import Draws
from evolution.fixtures import Fixtures
from evolution.held_out import Scored, against_built_in, score_trees
from evolution.intervals import mean_interval
from evolution.results import Gains, HeldOut
from evolution.rivals import Rival
from simulation.evaluation import Evaluator, Job, Judge
from simulation.game import Outcomes, Scenarios
from simulation.schema import Json, Schema
from simulation.trees import Program, Tree

Played = Sequence[Outcomes]
"""One tree's outcomes in each of some trials."""


class JudgedGames(NamedTuple):
    """Some games, and what scores them in place of the game."""

    scenarios: Scenarios
    judge: Judge | None = None


class Measure(NamedTuple):
    fitness: float
    score: float
    """What is shown beside the fitness, such as the mean of the game's own scores."""
    guide: float
    """What a local search climbs. It may reward more than the fitness, such as an exact opening."""
    residuals: NDArray[np.float64] | None = None
    """By how much the tree is above its target in each of many respects, if there is a target."""


class Scope(NamedTuple):
    """What a tree may be made of."""

    leaves: tuple[str, ...] = ()
    """Without any, those that searches usually draw from."""
    most_nodes: int | None = None


class Task(Schema):
    """What an objective is given, as plain data. It is stored with the run."""

    objective: str

    @property
    def target(self) -> object:
        """Two runs' fitnesses can be compared only if these are equal."""
        return self

    def title(self, who: str) -> str | None:
        """Words for a run's name, where "`who` against the opponent" would not do."""
        return None


class NoSettings(Schema):
    pass


TaskType = TypeVar("TaskType", bound=Task)
AnyTask = Task
"""For use inside Objective, where `Task` is an attribute."""


class Objective(ABC, Generic[TaskType]):
    """It holds no state but its task and settings, so every worker can build its own."""

    Task: ClassVar[type[Task]]
    Settings: ClassVar[type[Schema]] = NoSettings
    purpose: ClassVar[str]
    """As in "does not apply to mimicking"."""
    idle_settings: ClassVar[tuple[str, ...]] = ()
    """The searches' settings that mean nothing here."""
    mimics: ClassVar[bool] = False
    repeats: ClassVar[bool] = False
    """Whether every generation has the same trials, so that a tree's fitness never changes."""
    has_residuals: ClassVar[bool] = False
    takes_expressions: bool = True
    """Whether it can judge a tree that has `test` nodes."""
    perfect: ClassVar[float | None] = None
    """A fitness that no tree can beat."""
    meets_every_rival: ClassVar[bool] = True
    """In every generation."""
    least_games: ClassVar[int] = 1
    """A search's default for `games` is raised to this."""
    Report: ClassVar[type[Schema] | None] = None
    """That of a finished run, unless it mimics."""
    scope = Scope()

    def __init__(self, fixtures: Fixtures, task: TaskType, settings: Mapping[str, Json]) -> None:
        """Raises InputError for a task that cannot be played, since kernels check nothing."""
        self.fixtures, self.game, self.task = fixtures, fixtures.game, task
        self.settings = self.Settings.checked(settings)
        self.judged: Sequence[JudgedGames] = ()
        """A trial of each judge, at that judge's `number`. Other workers find them here."""
        self.watched: Sequence[JudgedGames] = ()
        """Any in which a tree only watches a player. Details are its errors, which add up to at most 1."""

    @classmethod
    def asked_for(cls, rivals: Sequence[Rival], settings: Mapping[str, Json]) -> AnyTask | None:
        """Its task, if a run that has these opponents and settings is meant to have it."""
        return None

    @property
    def fitness_is_score(self) -> bool:
        """Whether a fitness is on the scale of the game's scores."""
        return False

    @abstractmethod
    def trials(self, draws: Draws, games: int, sides: int = 2) -> list[JudgedGames]:
        """What each tree plays in this generation."""

    @abstractmethod
    def measure(self, played: Played, node_cost: float = 0) -> Measure:
        """`node_cost` is a search's parsimony times the tree's size. Each objective says what 1 is worth."""

    @abstractmethod
    def gains(self, tree: Tree, start: Tree | None, seed: int, evaluator: Evaluator) -> Gains | None:
        """`tree` beside the tree whose parameters were tuned, if there is anything to compare."""

    @classmethod
    def warm_up(cls) -> None:
        """Compile the kernels that it needs beside the game's."""
        return

    def each_game(self, played: Played) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The scores and fitnesses of the smallest parts that can be judged alone, for searches that race."""
        measure = self.measure(played)
        return np.array([measure.score]), np.array([measure.fitness])

    def described(self, trial: JudgedGames) -> JudgedGames:
        """The same games, played so that `descriptors` can say more of them."""
        return trial

    def descriptors(self, played: Played) -> NDArray[np.float64]:
        """A few numbers that tell one way of playing from another."""
        games = np.concatenate([each[["score", "ticks"]] for each in played])
        return np.array([games["score"].mean(), games["ticks"].mean()])

    def test(self, tree: Tree, seed: int, evaluator: Evaluator) -> HeldOut | None:
        """Its scores and the baseline's on seeds that no search sees."""
        trees = (tree, self.game.built_in_trees()[self.game.baseline])
        best, baseline = self.scored(trees, self.fixtures.unseen(seed), evaluator)
        built_in = against_built_in(best, seed, evaluator) if self.game.is_duel else []
        return self.held_out(best, baseline).model_copy(update={"built_in": built_in})

    def scored(
        self, trees: Sequence[Tree], series: Sequence[Scenarios], evaluator: Evaluator
    ) -> list[Scored]:
        return score_trees(self.fixtures, trees, series, evaluator)

    def held_out(self, best: Scored, baseline: Scored) -> HeldOut:
        fixtures = self.fixtures
        against = zip(fixtures.names, best.by_opponent(), strict=True) if len(fixtures.names) > 1 else ()
        return HeldOut(
            best=best.summary(),
            baseline=baseline.summary(),
            by_opponent=[(name, games.summary()) for name, games in against],
            coverage=best.coverage(),
            interval=mean_interval(best.outcomes["score"], best.count.weights),
            unseen_maps=fixtures.on_unseen_maps,
            is_fitness=self.fitness_is_score,
        )

    def report(self, tree: Tree, seed: int, evaluator: Evaluator) -> Schema | None:
        """Whatever else a finished run should say of its tree."""
        return None

    def measures(
        self, trees: Sequence[Tree | Program], trials: Sequence[JudgedGames], evaluator: Evaluator
    ) -> list[Measure]:
        return [self.measure(played) for played in by_tree(evaluator.run(jobs(trees, trials)), len(trials))]


def jobs(trees: Sequence[Tree | Program], trials: Sequence[JudgedGames]) -> list[Job]:
    """For each tree in turn, a job for each trial."""
    return [Job(tree, *trial) for tree in trees for trial in trials]


def by_tree(outcomes: Sequence[Outcomes], trials: int) -> list[Played]:
    """From the outcomes of `jobs`."""
    return [outcomes[start : start + trials] for start in range(0, len(outcomes), trials)]


def diversity(played: Sequence[Played]) -> float:
    """The number of distinct ways in which these trees played, as a share of the trees."""
    return len({b"".join(map(_as_bytes, each)) for each in played}) / len(played)


def _as_bytes(outcomes: Outcomes) -> bytes:
    return b"".join(map(bytes, outcomes["details"])) if outcomes.dtype.hasobject else outcomes.tobytes()
