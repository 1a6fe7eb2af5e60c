"""The paper's Heuristics Composition Engine: an algorithm as a directed acyclic graph of operators."""

from collections.abc import Callable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from random import Random
from typing import NamedTuple

from evolution.draws import Draws
from evolution.searches.tuners.tuner import Evaluating, Solution
from evolution.variation.space import Space

Population = list[Solution]
Operator = Callable[[Population, Space, Random], Population | Evaluating[Population]]
"""From a population to another. One that needs fitnesses is a generator, and yields vectors to get them."""


class Step(NamedTuple):
    operator: Operator
    inputs: Sequence[str] = ()
    """The steps whose outputs, merged, it works on. With none, it gets the graph's input."""


class Graph:
    def __init__(self, steps: Mapping[str, Step]) -> None:
        """The one step that feeds no other gives the graph's output."""
        feeding = {name for step in steps.values() for name in step.inputs}
        if missing := feeding - set(steps):
            raise ValueError(f"no step is named {', '.join(sorted(missing))}")
        try:
            order = TopologicalSorter({name: step.inputs for name, step in steps.items()}).static_order()
            self.steps = {name: steps[name] for name in order}
        except CycleError as error:
            raise ValueError(f"these steps form a cycle: {', '.join(error.args[1])}") from None
        if len(ends := [name for name in steps if name not in feeding]) != 1:
            raise ValueError(f"exactly one step should feed no other, but these do: {', '.join(ends)}")

    def run(self, population: Population, space: Space, draws: Draws) -> Evaluating[Population]:
        outputs: dict[str, Population] = {}
        for name, (operator, inputs) in self.steps.items():
            merged = [each for source in inputs for each in outputs[source]] if inputs else list(population)
            made = operator(merged, space, draws.random(name))
            outputs[name] = made if isinstance(made, list) else (yield from made)
        return outputs.popitem()[1]
