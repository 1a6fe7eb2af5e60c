"""When a run that has stalled sets its best tree aside and starts afresh, and when it takes it up again."""

from typing import NamedTuple

_PATIENCE = 8
"""Generations without a gain. A line of trees gets as many more as it took to make its last one."""


class Progress(NamedTuple):
    age: int = 0
    """Of the present line of trees, in generations."""
    stalled: int = 0
    is_aside: bool = False
    """Whether the best tree so far only races, and has no offspring."""
    is_flat: bool = False
    """Whether the last race gave no hint of where to go."""

    @property
    def is_stuck(self) -> bool:
        return self.is_flat and self.stalled > 0

    def after(self, *, gained: bool, overtaken: bool, busy: bool, flat: bool) -> "Progress":
        """An age of 0 starts a new line, or goes back to the old one. `overtaken` is of the best tree."""
        age, stalled = self.age + 1, 0 if gained else self.stalled + 1
        is_aside = self.is_aside and not overtaken
        if not (busy or flat) and stalled >= max(_PATIENCE, age - stalled):
            return Progress(is_aside=not is_aside)
        return Progress(age, stalled, is_aside, flat)
