"""The paper's five rules. Each is a test of how a run stands after a generation."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Standing(NamedTuple):
    generations: int = 0
    best: float = 0
    """The latest generation's top fitness."""
    ages: Sequence[int] = ()
    record: float | None = None
    since_record: int = 0
    """Generations in a row that have not beaten the record."""

    def after(self, best: float, ages: Sequence[int]) -> "Standing":
        if self.record is None or best > self.record:
            return Standing(self.generations + 1, best, ages, best, 0)
        return Standing(self.generations + 1, best, ages, self.record, self.since_record + 1)


class Rule(NamedTuple):
    setting: str
    code: str
    """The paper's abbreviation."""
    fires: Callable[[Standing, float], bool]
    condition: str
    """In words, with a gap for the value."""
    watched_at: float | None
    """Its value when a run does not set it, to mark where it would have fired."""
    needs_survivors: bool = False


def enough_generations(standing: Standing, count: float) -> bool:
    return standing.generations >= count


def has_age_outlier(standing: Standing, ranges: float) -> bool:
    ages, count = sorted(standing.ages), len(standing.ages)
    # The quartiles stand at n/4 and 3n/4, from 0, with halves rounded up.
    first, third = (ages[min((quarters * count + 2) // 4, count - 1)] for quarters in (1, 3))
    return ages[-1] > third + ranges * (third - first)


def replaces_few(standing: Standing, share: float) -> bool:
    return standing.ages.count(1) / len(standing.ages) <= share


def reaches_fitness(standing: Standing, threshold: float) -> bool:
    return standing.best >= threshold


def has_stalled(standing: Standing, generations: float) -> bool:
    return standing.since_record >= generations


RULES = (
    Rule("stop_generations", "NG", enough_generations, "generation {:,.0f} is done", 30),
    Rule("stop_age", "AO", has_age_outlier, "an age is an outlier by {:g} × IQR", 2.5, needs_survivors=True),
    Rule(
        "stop_replacement",
        "RT",
        replaces_few,
        "the share that is new falls to {:g}",
        0.125,
        needs_survivors=True,
    ),
    Rule("stop_fitness", "FT", reaches_fitness, "the best fitness reaches {:,.10g}", None),
    Rule("stop_improvement", "FI", has_stalled, "generations without a record reach {:,.0f}", 10),
)
