"""Where an individual came from."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bt_studio.runs.models import Run
from bt_studio.trees.differences import Line, compare
from evolution.generation import Individual, Packed
from simulation.trees import to_text

# One answer reads no more than this, and says where to go on.
_MOST_GENERATIONS = 60
_MOST_INDIVIDUALS = 8_000


class Place(NamedTuple):
    """Both from 1."""

    generation: int
    individual: int


class Step(NamedTuple):
    """An ancestor whose tree is not simply its first parent's."""

    place: Place
    ancestor: Individual
    parent: Individual | None
    """None for the founder of the line."""
    lines: list[Line]


class Ancestry(NamedTuple):
    steps: list[Step]
    next: Place | None


def ancestry(run: Run, start: Place) -> Ancestry:
    """The line of first parents, newest first. A first parent gives the tree that is then changed."""
    line = list(_line(run, start))
    steps = [
        Step(place, child, parent, compare(to_text(parent.tree), to_text(child.tree)))
        for (place, child), (_, parent) in pairwise(line)
        if child.tree != parent.tree
    ]
    place, oldest = line[-1]
    if oldest.parents and place.generation > 1:
        return Ancestry(steps, place)
    return Ancestry([*steps, Step(place, oldest, None, compare("", to_text(oldest.tree)))], None)


def _line(run: Run, start: Place) -> Iterator[tuple[Place, Individual]]:
    reach = min(_MOST_GENERATIONS, _MOST_INDIVIDUALS // run.settings["population"])
    rows = run.generations.filter(number__range=(start.generation - reach, start.generation))
    position = start.individual - 1
    for number, packed in rows.order_by("-number").values_list("number", "packed"):
        individual = Packed(bytes(packed)).individual(position)
        yield Place(number, position + 1), individual
        if not individual.parents:
            return
        position = individual.parents[0]
