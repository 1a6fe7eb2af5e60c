"""All that decides a study's results."""

import hashlib
from collections.abc import Mapping, Sequence
from math import prod

from pydantic import Field

from evolution.draws import Draws
from evolution.rivals import Rival
from simulation.errors import InputError
from simulation.files import MapFile
from simulation.recording import Seed
from simulation.schema import Json, Schema

MAX_CELLS = 100
MAX_RUNS = 1_000
MAX_STUDY_GAMES = 2_000_000_000


class Cell(Schema):
    """One configuration, which every trial plays once."""

    row: str
    column: str
    """With `row`, its place in the table. Columns are methods, or the players of the mimicry paper."""
    method: str
    settings: dict[str, Json]
    tree: str | None = None
    """The name of a built-in tree to tune."""
    limits: dict[str, str] = {}

    @property
    def label(self) -> str:
        return f"{self.column}, {self.row}" if self.row else self.column


class Design(Schema):
    """Its cells hold every setting, so a stored study does not change when defaults do."""

    kind: str
    """A preset's name, or "grid"."""
    size: str = ""
    game: str
    rivals: tuple[Rival, ...]
    seed: Seed
    trials: int = Field(ge=1)
    cells: tuple[Cell, ...]
    maps: tuple[MapFile, ...]
    map_range: str | None = None
    test_map_range: str | None = None
    test_maps: tuple[MapFile, ...] = ()
    """Those that its runs are tested on, where no range names them."""

    @property
    def runs(self) -> int:
        return len(self.cells) * self.trials

    @property
    def opponent(self) -> str:
        return ", ".join(each.name for each in self.rivals)

    def trial_seed(self, number: int) -> int:
        """Every cell's trial of one number has this seed, so cells are compared in pairs."""
        return Draws(self.seed, 0).random(f"trial {number}").randrange(2**31)

    def fingerprint(self) -> str:
        # A study that version 0.1.0 stored is still found, if it plays the same games.
        text = self.model_dump_json(exclude=None if self.test_maps else {"test_maps"})
        return hashlib.sha256(text.encode()).hexdigest()


def planned_games(settings: Mapping[str, Json]) -> int:
    """A measure of one run's work. Trees that play alike, and stop rules, make it less."""
    return prod(int(settings.get(name, 1)) for name in ("population", "generations", "games"))


def check_count(cells: int, trials: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"the grid has {cells:,} cells, over the limit of {MAX_CELLS}", field="vary")
    if cells * trials > MAX_RUNS:
        cause = (
            f"{cells:,} cells × {trials:,} trials is {cells * trials:,} runs, over the limit of {MAX_RUNS:,}"
        )
        raise InputError(cause, field="trials")


def check_work(cells: Sequence[Cell], trials: int) -> None:
    games = trials * sum(planned_games(cell.settings) for cell in cells)
    if games > MAX_STUDY_GAMES:
        cause = f"the study plans {games:,} games, over the limit of {MAX_STUDY_GAMES:,}"
        raise InputError(cause, field="trials")
