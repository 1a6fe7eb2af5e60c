"""What tuning achieved: a tree beside its untuned self."""

from statistics import fmean

from evolution.tuning.problem import Problem, Trial
from evolution.tuning.space import Vector, bound_reached, is_fixed
from simulation.evaluation import Evaluator
from simulation.schema import Schema
from simulation.trees import Tree
from simulation.trees.model import Scalar
from simulation.trees.parameters import defaults_of


class Gain(Schema):
    """Of the goal. A similarity is after the length penalty."""

    tuned: float
    untuned: float


class SourceGain(Gain):
    name: str
    held_out: bool


class TunedParameter(Schema):
    name: str
    type: str
    value: Scalar
    untuned: Scalar
    low: int | float
    high: int | float
    choices: tuple[Scalar, ...]
    """With `low` and `high`, the domain that was searched."""
    fixed: bool
    at_bound: str | None
    """Either "low" or "high"."""
    help: str


class TuningReport(Schema):
    goal: str
    """One of similarity, score and wins."""
    training: Gain | None
    """The mean over the sources that the search saw."""
    held_out: Gain | None
    """The mean over the other sources if there are any; for score or wins, over unseen games."""
    sources: list[SourceGain]
    parameters: list[TunedParameter]


def tuning_report(problem: Problem, tree: Tree, seed: int, evaluator: Evaluator) -> TuningReport:
    """For any individual of the run. When mimicking, it takes only two games for each source."""
    vector = tuple(defaults_of(tree).values())

    def gain(*trials: Trial) -> dict[str, float]:
        tuned, untuned = problem.evaluate([vector, problem.space.untuned], trials, evaluator)
        return {"tuned": tuned, "untuned": untuned}

    sources = [
        SourceGain(name=source.name, held_out=source.held_out, **gain(trial))
        for source, trial in zip(problem.sources, problem.source_trials, strict=True)
    ]
    if sources:
        held_out = _mean([each for each in sources if each.held_out])
    else:
        held_out = Gain(**gain(*map(Trial, problem.fixtures.unseen(seed))))
    return TuningReport(
        goal=problem.goal,
        training=_mean([each for each in sources if not each.held_out]),
        held_out=held_out,
        sources=sources,
        parameters=tuned_parameters(problem, vector),
    )


def _mean(gains: list[SourceGain]) -> Gain | None:
    if not gains:
        return None
    return Gain(tuned=fmean(each.tuned for each in gains), untuned=fmean(each.untuned for each in gains))


def tuned_parameters(problem: Problem, vector: Vector) -> list[TunedParameter]:
    return [
        TunedParameter(
            **{name: getattr(each, name) for name in ("name", "type", "low", "high", "choices", "help")},
            value=value,
            untuned=untuned,
            fixed=is_fixed(each),
            at_bound=bound_reached(each, value),
        )
        for each, value, untuned in zip(problem.space.parameters, vector, problem.space.untuned, strict=True)
    ]
