"""The best tree of one generation of a tuning run, and what is shown about it."""

from dataclasses import dataclass
from math import isqrt
from typing import Self

from django.db.models import QuerySet

from bt_studio.kernels import warm_up
from bt_studio.mimicry.ghosts import ghost_data
from bt_studio.recordings.showing import Asked, Number, Query
from bt_studio.recordings.watching import at_most, choose_individual
from bt_studio.runs.models import Run
from evolution.draws import Draws
from evolution.learning.report import LearningReport, learning_report
from evolution.methods import TUNERS
from evolution.similarity import similarity_matrix
from evolution.spec import RunSpec
from evolution.tuning.landscape import landscape
from evolution.tuning.mimicry import Rematch, rematch
from evolution.tuning.report import TuningReport, tuned_parameters, tuning_report
from simulation.errors import InputError
from simulation.evaluation import Evaluator
from simulation.schema import Json
from simulation.trees import Tree, to_text
from simulation.trees.parameters import defaults_of

MAX_LANDSCAPE_GAMES = 2_500
_LANDSCAPE_STEPS = 21
_MATRIX_SIZE = 160


def mimic_runs() -> QuerySet[Run]:
    return Run.objects.light().filter(mimics=True)


def tuning_runs() -> QuerySet[Run]:
    """Those that tune for score or wins."""
    return Run.objects.light().filter(mimics=False, method__in=TUNERS)


class _SourceChoice(Asked):
    source: Number = 1


def source_number(run: Run, given: Query) -> int:
    if not run.spec["tuning"]:
        raise InputError("this run compares decisions, not games; see its bot for the agreement")
    return at_most(len(run.spec["tuning"]["sources"]), _SourceChoice.from_query(given).source, "source")


@dataclass(frozen=True)
class Bot:
    run: Run
    spec: RunSpec
    generation: int
    tree: Tree

    @classmethod
    def chosen(cls, run: Run, given: Query) -> Self:
        """Of `generation`, by default the latest."""
        showing = choose_individual(run, {"generation": given.get("generation")})
        return cls(run, run.read_spec(), int(str(showing.source["generation"])), showing.tree)

    def describe(self) -> Json:
        tempo = self.spec.tuning and self.spec.tuning.tempo
        return {
            "generation": self.generation,
            "tree": to_text(self.tree),
            "tempo": tempo and tempo.model_dump(),
            "ghost": ghost_data(self.run),
            **self._report().model_dump(),
        }

    def rematch(self, source: int) -> Rematch:
        warm_up(self.run.game)
        return rematch(self.spec, self.tree, source - 1)

    def comparison(self, source: int) -> Json:
        played = self.rematch(source)
        matrix = similarity_matrix(played.context, played.evaluated, _MATRIX_SIZE)
        return {
            "generation": self.generation,
            "similarity": played.similarity.value,
            "penalty": played.penalty,
            "failed": played.failed,
            "source": played.context.tolist(),
            "bot": played.evaluated.tolist(),
            "trends": [trend._asdict() for trend in played.similarity.trends],
            "matrix": matrix.round(3).tolist(),
        }

    def landscape(self, x: str | None, y: str | None) -> Json:
        """As fine as the limit of games allows. The axes default to the first two parameters."""
        problem = self.spec.load_problem()
        space = problem.space
        x, y = x or space.names[0], y or space.names[min(1, len(space.names) - 1)]
        games = sum(len(trial.scenarios) for trial in problem.training(Draws(self.spec.seed, 0)))
        steps = _steps(games, [len(space.declared[space.position(name)].choices) for name in (x, y)])
        warm_up(self.run.game)
        found = landscape(self.spec, self.tree, x, y, steps)
        return {"generation": self.generation, "x": x, "y": y, **found._asdict()}

    def _report(self) -> TuningReport | LearningReport:
        if self.spec.learning:
            warm_up(self.run.game)
            return learning_report(self.spec.load_game(), self.spec.learning, self.tree)
        if self.run.tuning and self.generation == self.run.generations_done:
            return TuningReport.checked(self.run.tuning)
        problem = self.spec.load_problem()
        if self.run.mimics:
            warm_up(self.run.game)
            return tuning_report(problem, self.tree, self.spec.seed, Evaluator(problem.game, 1))
        # Unseen games number thousands, so only the worker plays them, at the end.
        parameters = tuned_parameters(problem, tuple(defaults_of(self.tree).values()))
        return TuningReport(
            goal=problem.goal, training=None, held_out=None, sources=[], parameters=parameters
        )


def _steps(games_a_point: int, choices: list[int]) -> int:
    """`choices` counts those of each axis, which are all shown. A numeric axis has none."""
    points = MAX_LANDSCAPE_GAMES // games_a_point
    for steps in range(min(_LANDSCAPE_STEPS, max(isqrt(points), 2)), 1, -1):
        if (choices[0] or steps) * (choices[1] or steps) <= points:
            return steps
    raise InputError(
        f"at {games_a_point:,} games a point, this landscape is over the limit of {MAX_LANDSCAPE_GAMES:,}"
    )
