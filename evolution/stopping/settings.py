"""The rules and limits that a run is given."""

from typing import Literal

from pydantic import Field

from simulation.schema import Schema


class StopSettings(Schema):
    stop_generations: int | None = Field(
        default=None,
        ge=1,
        le=10_000,
        title="Number of generations",
        description="Fires when this many are done. With 'all', it is the shortest that the run can be.",
    )
    stop_age: float | None = Field(
        default=None,
        ge=0,
        le=100,
        title="Age of outliers",
        description="Fires when an age is over the third quartile by more than this many interquartile "
        "ranges. The paper tries 1 to 2.5.",
    )
    stop_replacement: float | None = Field(
        default=None,
        ge=0,
        le=0.99,
        title="Replacement rate",
        description="Fires when at most this share of the population is new. The paper recommends this "
        "rule, and tries 0.5 down to 0.0625.",
    )
    stop_fitness: float | None = Field(
        default=None, title="Fitness threshold", description="Fires when the best fitness reaches this."
    )
    stop_improvement: int | None = Field(
        default=None,
        ge=1,
        le=10_000,
        title="Fitness improvement",
        description="Fires when this many generations in a row have not beaten the record. The paper tries "
        "3 to 15.",
    )
    stop_when: Literal["any", "all", "never"] = Field(
        default="any",
        title="Stop when",
        description="Whether any of the rules that you set ends the run, or all must have fired. "
        "'never' only marks them on the curve.",
    )
    minutes: float | None = Field(
        default=None,
        gt=0,
        le=100_000,
        title="Time limit",
        description="Minutes of work after which the run ends, whatever the rules say.",
    )
    max_games: int | None = Field(
        default=None,
        ge=1,
        le=10**9,
        title="Game limit",
        description="Games played after which no generation is begun, whatever the rules say.",
    )

    @property
    def has_budget(self) -> bool:
        return self.minutes is not None or self.max_games is not None
