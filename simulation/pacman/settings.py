"""The rule values that a user may change."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from simulation.errors import InputError
from simulation.schema import Json, Schema

_LONGEST_EDIBLE_TIME = 200


def _distance(default: int, suffix: str) -> Any:
    description = (
        f"A ghost is Close{suffix} when it is fewer than this many steps away. A tile is four steps."
    )
    return Field(default, ge=1, le=1_000, title=f"Close{suffix} distance", description=description)


def _edible_time(default: int, suffix: str) -> Any:
    description = f"The most ticks of edible time that count as {suffix}."
    return Field(
        default, ge=1, lt=_LONGEST_EDIBLE_TIME, title=f"{suffix} edible time", description=description
    )


class PacManSettings(Schema):
    tick_limit: int = Field(
        24_000,
        ge=1,
        le=100_000,
        title="Tick limit",
        description="A game ends after this many ticks, with 800 points for each life left.",
    )
    vocabulary: Literal["paper", "extended", "all"] = Field(
        "paper",
        title="Vocabulary",
        description="The leaves that evolution builds trees from. A tree that you write may mix them all.",
    )
    close_vlow: int = _distance(5, "VLow")
    close_low: int = _distance(10, "Low")
    close_med: int = _distance(20, "Med")
    close_high: int = _distance(30, "High")
    close_vhigh: int = _distance(50, "VHigh")
    close_long: int = _distance(100, "Long")
    edible_time_low: int = _edible_time(67, "Low")
    edible_time_med: int = _edible_time(134, "Med")

    def rules(self) -> dict[str, Json]:
        """Those that both sides' games have in common."""
        return self.model_dump(exclude={"vocabulary"})

    def distance_limits(self) -> dict[str, int]:
        suffixes = ("VLow", "Low", "Med", "High", "VHigh", "Long")
        return {suffix: getattr(self, f"close_{suffix.lower()}") for suffix in suffixes}

    def edible_time_spans(self) -> dict[str, tuple[int, int]]:
        low, med = self.edible_time_low, self.edible_time_med
        return {"Low": (1, low), "Med": (low + 1, med), "High": (med + 1, _LONGEST_EDIBLE_TIME)}

    @model_validator(mode="after")
    def _edible_times_rise(self) -> Self:
        if self.edible_time_med <= self.edible_time_low:
            cause = f"should be above edible_time_low, which is {self.edible_time_low}"
            raise InputError(cause, field="edible_time_med")
        return self


class GhostSettings(PacManSettings):
    vocabulary: Literal["full", "corridor"] = Field(  # type: ignore[assignment]
        "full",
        title="Sight",
        description="Whether evolution builds from leaves that always know where she is, or from those that "
        "see only along corridors. A tree that you write may mix them.",
    )
