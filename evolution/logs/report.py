"""What is said of a learnt tree, as plain data."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from evolution.logs.episodes import Marking
from evolution.logs.reading import UNREAD
from evolution.rounding import percent, score_text
from simulation.schema import Json, Schema

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0)]
Cell = bool | int | float | str


class Figure(Schema):
    """Of the tree or a baseline, on the held-out rows."""

    agreement: Share
    mean_error: float | None = None
    """For an action that is an amount."""


class Baseline(Figure):
    lead: tuple[float, float]
    """The 95% interval of the tree's agreement less this one's."""


class Confusion(Schema):
    labels: list[str]
    counts: list[list[Count]]
    """A row for each action in the log, and a column for each of the tree's."""


class GiveAway(Schema):
    column: str
    agreement: Share

    def warning(self) -> str:
        return (
            f"{self.column} alone gives the action on {percent(self.agreement)}% of rows. "
            "If it is written after the choice, or is the choice under another name, ignore it."
        )


class Part(Schema):
    rows: Count
    episodes: Count


class LogReport(Schema):
    tree: str
    tree_size: Count
    rules: Count
    action: str
    episode: str
    marking: Marking
    training: Part
    held_out: Part
    splits_episodes: bool
    """Whether there were episodes to hold out. Otherwise it was the last quarter of the rows."""
    tolerance: float | None
    """How near an amount must be, to agree."""
    result: Figure
    training_agreement: Share
    commonest_action: str
    commonest: Baseline
    repeating: Baseline
    changes: Count
    """The held-out rows on which repeating the last action is wrong."""
    agreement_on_changes: Share | None
    confusion: Confusion
    give_aways: list[GiveAway]
    unread: list[str]

    @property
    def beats_baselines(self) -> bool:
        return min(self.commonest.lead[0], self.repeating.lead[0]) > 0

    @property
    def baselines(self) -> dict[str, Baseline]:
        return {
            "always taking the commonest action": self.commonest,
            "repeating the last action": self.repeating,
        }

    def summary(self) -> dict[str, Json]:
        """For programs."""
        return {
            "similarity": self.result.agreement,
            "baselines": {"commonest": self.commonest.agreement, "repeating": self.repeating.agreement},
            "beats_baselines": self.beats_baselines,
            "verdict": self.verdict(),
            "mean_error": self.result.mean_error,
            **self.model_dump(mode="json", exclude={"result"}),
        }

    def verdict(self) -> str:
        if self.beats_baselines:
            return "The tree beats both baselines."
        if self.commonest.agreement == 1:
            return f"The action is {self.commonest_action} on every held-out row, so they cannot test a tree."
        unbeaten = (each for each in self.baselines.items() if each[1].lead[0] <= 0)
        words, hardest = max(unbeaten, key=lambda each: each[1].agreement)
        how = "does worse than" if hardest.lead[1] < 0 else "is not clearly better than"
        figures = f"{percent(self.result.agreement)}% against {percent(hardest.agreement)}%"
        verdict = f"The tree {how} {words}: {figures}."
        if self.commonest.lead[0] > 0:
            return f"{verdict} It does beat the commonest action, without knowing the last one."
        return f"{verdict} These columns may not hold what the player went by."

    def split_text(self) -> str:
        held = f"{self.held_out.rows:,} of {self.held_out.rows + self.training.rows:,} rows"
        if not self.splits_episodes:
            why = f"{self.episode} shows only one episode" if self.episode else "No column marks episodes"
            return f"{why}, so the last {held} were held out."
        how = {"clock": "starts where {} falls", "end": "ends where {} is true"}.get(self.marking, "")
        episodes = (
            f"{self.held_out.episodes:,} of {self.held_out.episodes + self.training.episodes:,} episodes"
        )
        return f"Held out: the last {episodes}, with {held}." + (
            how and f" An episode {how.format(self.episode)}."
        )

    def notes(self) -> list[str]:
        notes = [self.split_text()]
        if self.tolerance is not None:
            notes.append(
                f"The action is an amount, and agrees when within {score_text(self.tolerance)} of the log's."
            )
        if self.agreement_on_changes is not None:
            notes.append(
                f"On the {self.changes:,} held-out rows where the action changes, "
                f"the tree agrees on {percent(self.agreement_on_changes)}%."
            )
        if self.unread:
            notes.append(f"Left out: {', '.join(self.unread)}. {UNREAD}")
        return notes


class ShownRow(Schema):
    line: Count
    cells: list[Cell]
    action: Cell
    chosen: Cell
    agrees: bool
    route: Count


class ShownRows(Schema):
    """The first held-out rows, with what the tree did on each."""

    columns: list[str]
    """Those that the tree reads."""
    routes: list[list[tuple[Count, Annotated[int, Field(ge=0, le=2)]]]]
    """The nodes that ran, each with its status."""
    rows: list[ShownRow]

    @model_validator(mode="after")
    def _check_rows(self) -> Self:
        if any(row.route >= len(self.routes) or len(row.cells) != len(self.columns) for row in self.rows):
            raise ValueError("a row does not fit the columns and routes")
        return self
