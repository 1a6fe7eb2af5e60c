"""The fitness over two parameters, with the others held: the paper's Figure 3."""

from collections.abc import Callable
from typing import Any, NamedTuple

from evolution.draws import Draws
from evolution.searches.tuners.tuner import Tuner
from evolution.spec import RunSpec
from evolution.variation.space import count_values, nearest
from simulation.errors import InputError
from simulation.evaluation import Evaluator
from simulation.trees import Tree
from simulation.trees.model import Scalar
from simulation.trees.parameters import Parameter, defaults_of

MAX_STEPS = 51


class Landscape(NamedTuple):
    xs: list[Scalar]
    ys: list[Scalar]
    fitness: list[list[float]]
    """A row for each of `ys`."""


def landscape(
    spec: RunSpec,
    tree: Tree,
    x: str,
    y: str,
    steps: int = 21,
    threads: int | None = None,
    on_progress: Callable[[float], None] = lambda _: None,
) -> Landscape:
    """Around `tree`, an individual of the run. Each axis spans the declared range, and holds its value."""
    if not 2 <= steps <= MAX_STEPS:
        raise InputError(f"should be between 2 and {MAX_STEPS}, not {steps}", field="steps")
    tuner = tuner_of(spec)
    tuner.adopt(tuner.game.vocabulary.check(tree))
    objective, space, centre = tuner.objective, tuner.space, tuple(defaults_of(tree).values())
    across, down = space.position(x), space.position(y)
    if across == down:
        raise InputError("choose two different parameters", field="y")
    xs, ys = (_axis(space.declared[position], centre[position], steps) for position in (across, down))
    trials = objective.trials(Draws(spec.seed, 0), tuner.settings.games)
    evaluator = Evaluator(tuner.game, threads)

    def row(height: Scalar) -> list[float]:
        on_progress(ys.index(height) / len(ys))
        changes = [{across: value, down: height} for value in xs]
        vectors = [tuple(each.get(n, value) for n, value in enumerate(centre)) for each in changes]
        programs = list(map(tuner.binder.program, vectors))
        return list(map(tuner.shown, objective.measures(programs, trials, evaluator)))

    return Landscape(xs, ys, [row(height) for height in ys])


def tuner_of(spec: RunSpec) -> Tuner[Any]:
    search = spec.new_search(spec.load_objective())
    if not isinstance(search, Tuner):
        raise InputError("this run does not tune parameters", field="method")
    return search


def _axis(parameter: Parameter, centre: Scalar, steps: int) -> list[Scalar]:
    if parameter.choices:
        return list(parameter.choices)
    steps = max(min(steps, count_values(parameter) or steps), 2)
    spacing = (parameter.high - parameter.low) / (steps - 1)
    values: list[Scalar] = [nearest(parameter, parameter.low + step * spacing) for step in range(steps)]
    values[min(range(steps), key=lambda step: abs(float(values[step]) - float(centre)))] = centre
    return list(dict.fromkeys(values))
