"""The interface of a search."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from math import prod
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from pydantic import Field, model_validator

from evolution.draws import Draws
from evolution.generation import Generation
from evolution.objective import Objective
from evolution.results import TunedParameter
from simulation.errors import InputError
from simulation.evaluation import Evaluator, Job
from simulation.game import Game, Outcomes
from simulation.schema import Json, Schema
from simulation.trees import Tree

MAX_GENERATIONS = 10_000
MAX_INDIVIDUALS = 2_000_000
MAX_GAMES_A_GENERATION = 1_000_000
MAX_GAMES = 200_000_000


class SearchSettings(Schema):
    """The size of a run, which every search has."""

    population: int = Field(
        default=100, ge=2, le=2_000, title="Population", description="Trees in a generation."
    )
    generations: int = Field(
        default=100,
        ge=1,
        le=MAX_GENERATIONS,
        title="Generations",
        description="A finished run can be extended.",
    )
    games: int = Field(
        default=100,
        ge=1,
        le=10_000,
        title="Games per tree",
        description="Games that each tree plays in a generation. More give a steadier fitness.",
    )

    @model_validator(mode="after")
    def _check_run_size(self) -> Self:
        self._check_product(MAX_GAMES_A_GENERATION, "population", "games")
        self._check_product(MAX_INDIVIDUALS, "population", "generations")
        self._check_product(MAX_GAMES, "population", "games", "generations")
        return self

    def with_most_generations(self) -> Self:
        """For a run that its budget ends."""
        most = min(MAX_INDIVIDUALS, MAX_GAMES // self.games) // self.population
        return self.model_copy(update={"generations": min(most, MAX_GENERATIONS)})

    def _check_product(self, limit: int, *names: str) -> None:
        product = prod(getattr(self, name) for name in names)
        if product > limit:
            cause = f"{' × '.join(names)} is {product:,}, over the limit of {limit:,}"
            raise InputError(cause, field=names[-1])


class Start(NamedTuple):
    """What a search begins with."""

    trees: Sequence[Tree] = ()
    """Checked ones."""
    limits: Mapping[str, str] = {}
    """By parameter: one value to fix it at, `LOW..HIGH`, or some of its choices with commas between."""


SettingsType = TypeVar("SettingsType", bound=SearchSettings)


class Search(ABC, Generic[SettingsType]):
    """Asks for games and is told their outcomes, in as many rounds a generation as it likes.

    It draws only from the `Draws` that it is given, and never reads `settings.generations`: so a run that
    is restored or extended has the same history as one that was never stopped.
    """

    title: ClassVar[str]
    help: ClassVar[str]
    Settings: ClassVar[type[SearchSettings]]
    needs: ClassVar[type[Objective[Any]] | None] = None
    """The one kind of objective that it runs with, if it reads more of it than the fitness."""
    needs_because: ClassVar[str] = ""
    """Words to follow its name, when it is asked for with another."""
    tunes: ClassVar[bool] = False
    """Whether it searches the parameters of one given tree, within limits."""
    has_survivors: ClassVar[bool] = False
    """Whether individuals stay until fitter ones push them out, and so have ages."""
    runs_on_a_budget: ClassVar[bool] = False
    """Whether a limit on minutes or games takes the place of the default number of generations."""

    def __init__(self, objective: Objective[Any], settings: SettingsType, start: Start) -> None:
        """Raises InputError for what it cannot start from."""
        if (count := len(start.trees)) > settings.population:
            cause = f"{count} trees do not fit a population of {settings.population}; raise population"
            raise InputError(cause, field="seed_trees")
        if start.limits and not self.tunes:
            raise InputError("only a method that tunes a tree's parameters keeps to these", field="limits")
        self.objective, self.game = objective, objective.game
        self.settings = settings
        self.seed_trees = tuple(start.trees)

    @classmethod
    def defaults_for(cls, game: type[Game]) -> Mapping[str, Json]:
        """Its own defaults for any settings: where a game knows better, or its paper had others."""
        return {}

    @classmethod
    def suits(cls, objective: type[Objective[Any]]) -> bool:
        return cls.needs is None or issubclass(objective, cls.needs)

    @property
    def untuned(self) -> Tree | None:
        """The tree whose parameters it tunes."""
        return None

    def parameters(self, tree: Tree) -> list[TunedParameter]:
        """Those that it tunes, as one of its individuals has them."""
        return []

    def report(self, objective: Objective[Any], tree: Tree, seed: int, evaluator: Evaluator) -> Schema | None:
        """Of a finished run, whose result is `tree`. `objective` is on the maps to test on."""
        return objective.report(tree, seed, evaluator)

    @abstractmethod
    def ask(self, draws: Draws) -> Sequence[Job]:
        """The games of the next round."""

    @abstractmethod
    def tell(self, draws: Draws, outcomes: Sequence[Outcomes]) -> Generation | None:
        """Take the outcomes of the jobs last asked for. None asks for another round in this generation."""

    @abstractmethod
    def state(self) -> Json:
        """Between generations: plain data from which `restore` carries on."""

    @abstractmethod
    def restore(self, state: Json) -> None: ...
