"""The interface of a kind of study, with what most kinds do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from pydantic import Field

from evolution.generation import Generation
from evolution.map_split import split_maps
from evolution.rivals import Rival, rival
from evolution.spec import RunSpec
from evolution.studies.design import MAX_RUNS, Cell, Design, check_count, check_work
from evolution.studies.measures import Results
from evolution.studies.report import Report
from evolution.tuning.mimicry import Gameplay
from simulation.errors import InputError, known_name, reading
from simulation.files import MapFile
from simulation.games import game_class, load_game
from simulation.recording import Seed
from simulation.schema import Json, Schema


class Order(Schema):
    """A study as a user asks for it."""

    settings: dict[str, Json] = {}
    """`trials`, a preset's `size` and other options, and any setting of the runs."""
    rivals: tuple[Rival, ...] = ()
    seed: Seed = 0
    maps: tuple[MapFile, ...] = ()
    game: str = ""
    methods: tuple[str, ...] = ()
    vary: dict[str, list[Json]] = {}
    map_range: str | None = None
    test_map_range: str | None = None


class Trials(Schema):
    trials: int = Field(ge=1, le=MAX_RUNS)


class Experiment(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    help: ClassVar[str]

    @abstractmethod
    def design(self, order: Order) -> Design:
        """Check everything, and fill in every default."""

    @abstractmethod
    def report(self, design: Design, results: Sequence[Results]) -> Report:
        """From each cell's finished trials, however few."""

    def caveats(self, design: Design) -> str:
        return ""

    def game_for(self, asked: str) -> str:
        if not asked:
            raise InputError("a grid needs a game", field="game")
        return asked

    def trial(self, design: Design, cell: Cell, number: int) -> tuple[RunSpec, Sequence[Gameplay]]:
        """One run, with the gameplays that it mimics."""
        spec = RunSpec.build(
            game=design.game,
            method=cell.method,
            opponent=design.rivals,
            seed=design.trial_seed(number),
            settings=cell.settings,
            maps=design.maps,
            map_range=design.map_range,
            test_map_range=design.test_map_range,
            test_maps=design.test_maps,
        )
        return spec, ()

    def measure(
        self, design: Design, spec: RunSpec, generations: Iterable[Generation], threads: int | None
    ) -> Json:
        """Whatever else the report needs from a finished trial."""
        return None

    def settled(self, design: Design, cell: Cell) -> dict[str, Json]:
        """Every setting of a cell, checked."""
        spec, _ = self.trial(design, cell, 1)
        return spec.settings

    def usual_test_maps(self, design: Design) -> tuple[MapFile, ...]:
        return split_maps(game_class(design.game), design.maps, design.map_range).testing

    def completed(self, design: Design) -> Design:
        check_count(len(design.cells), design.trials)
        if not design.test_map_range:
            design = design.model_copy(update={"test_maps": self.usual_test_maps(design)})
        cells = []
        for cell in design.cells:
            with reading(cell.label if len(design.cells) > 1 else ""):
                cells.append(cell.model_copy(update={"settings": self.settled(design, cell)}))
        check_work(cells, design.trials)
        return design.model_copy(update={"cells": tuple(cells)})


class Size(NamedTuple):
    help: str
    settings: Mapping[str, Json]
    seconds: float
    """Roughly what one run takes on one core, for an estimate where no run has yet been timed."""


class Preset(Experiment):
    """A paper's experiment."""

    caveat: ClassVar[str]
    """How far our figures can be compared with the published ones."""
    game: ClassVar[str]
    opponent: ClassVar[str]
    sizes: ClassVar[Mapping[str, Size]]
    """The first is the default."""
    choices: ClassVar[Mapping[str, Mapping[str, str]]] = {}
    """Options of its own, each with its values and their help. The first value is the default."""

    @abstractmethod
    def cells(self, settings: Mapping[str, Json], chosen: Mapping[str, str]) -> list[Cell]: ...

    def game_for(self, asked: str) -> str:
        return self.game

    def caveats(self, design: Design) -> str:
        small = " This is the quick size, far smaller than the paper’s, so it settles little."
        return self.caveat + small * (design.size == "quick")

    def usual_test_maps(self, design: Design) -> tuple[MapFile, ...]:
        """The paper decides the maps."""
        return ()

    def training_range(self, maps: Sequence[MapFile]) -> str | None:
        return None

    def design(self, order: Order) -> Design:
        if order.game.casefold() not in ("", self.game):
            raise InputError(f"{self.name} is played in {self.game}", field="game")
        for name in ("methods", "vary", "map_range", "test_map_range"):
            if getattr(order, name):
                raise InputError(f"is for a grid of your own; {self.name} decides it", field=name)
        given = {name.casefold(): value for name, value in order.settings.items()}
        size = _take(given, "size", self.sizes)
        chosen = {name: _take(given, name, values) for name, values in self.choices.items()}
        settings = {**self.sizes[size].settings, **given}
        maps = order.maps or game_class(self.game).built_in_maps()
        design = Design(
            kind=self.name,
            size=size,
            game=self.game,
            rivals=order.rivals or (rival(load_game(self.game, maps=maps), self.opponent),),
            seed=order.seed,
            trials=Trials.checked({"trials": settings.pop("trials")}).trials,
            cells=tuple(self.cells(settings, chosen)),
            maps=maps,
            map_range=self.training_range(maps),
        )
        return self.completed(design)


def _take(settings: dict[str, Json], name: str, values: Iterable[str]) -> str:
    return known_name(name, str(settings.pop(name, next(iter(values)))), values, field=name)
