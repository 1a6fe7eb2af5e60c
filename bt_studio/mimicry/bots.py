"""The best tree of one generation of a tuning run, and what is shown about it."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isqrt
from typing import Annotated, Self

from django.db.models import QuerySet
from pydantic import Field

from bt_studio.core.kernels import warm_up
from bt_studio.mimicry.ghosts import ghost_data
from bt_studio.mimicry.models import SourceGame
from bt_studio.recordings.showing import Asked, Number, Query
from bt_studio.recordings.watching import at_most, choose_individual
from bt_studio.runs.models import Run
from evolution.draws import Draws
from evolution.methods import TUNERS
from evolution.objectives.decisions.report import LearningReport, learning_report
from evolution.objectives.decisions.task import Learning
from evolution.objectives.likeness import Timelines
from evolution.objectives.score import goal_of
from evolution.results import TuningReport
from evolution.runner import Runner
from evolution.similarity import similarity_matrix
from evolution.spec import RunSpec
from evolution.tuning.landscape import landscape, tuner_of
from evolution.tuning.mimicry import Rematch, rematch
from simulation.errors import InputError
from simulation.schema import Json
from simulation.trees import Tree, to_text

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


class MomentChoice(_SourceChoice):
    side: Annotated[int, Field(ge=1, le=2)] = 1
    generation: Number | None = None


def source_game(run: Run, given: Query) -> SourceGame:
    kept = run.source_games.filter(number=source_number(run, given)).first()
    if kept is None:
        raise InputError("This source is not a recording that the run keeps, so it has no game to replay.")
    return kept


def source_number(run: Run, given: Query) -> int:
    task = run.read_spec().task
    assert isinstance(task, Timelines | Learning)
    return at_most(len(task.sources), _SourceChoice.from_query(given).source, "source")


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
        tempo = self.spec.task.tempo if isinstance(self.spec.task, Timelines) else None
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

    def landscape(
        self, x: str | None, y: str | None, threads: int, on_progress: Callable[[float], None]
    ) -> Json:
        """As fine as the limit of games allows. The axes default to the first two parameters."""
        tuner = tuner_of(self.spec)
        space = tuner.space
        x, y = x or space.names[0], y or space.names[min(1, len(space.names) - 1)]
        trials = tuner.objective.trials(Draws(self.spec.seed, 0), tuner.settings.games)
        games = sum(len(trial.scenarios) for trial in trials)
        steps = _steps(games, [len(space.declared[space.position(name)].choices) for name in (x, y)])
        found = landscape(self.spec, self.tree, x, y, steps, threads, on_progress)
        return {"generation": self.generation, "x": x, "y": y, **found._asdict()}

    def _report(self) -> TuningReport | LearningReport:
        if isinstance(self.spec.task, Learning):
            warm_up(self.run.game)
            return learning_report(self.spec.load_game(), self.spec.task, self.tree)
        if self.run.tuning and self.generation == self.run.generations_done:
            return TuningReport.checked(self.run.tuning)
        if self.run.mimics:
            warm_up(self.run.game)
            report = Runner(self.spec, threads=1).tuning_report(self.tree)
            assert report
            return report
        # Unseen games number thousands, so only the worker plays them, at the end.
        goal, parameters = goal_of(self.spec.objective_settings), tuner_of(self.spec).parameters(self.tree)
        return TuningReport(goal=goal, training=None, held_out=None, sources=[], parameters=parameters)


def _steps(games_a_point: int, choices: list[int]) -> int:
    """`choices` counts those of each axis, which are all shown. A numeric axis has none."""
    points = MAX_LANDSCAPE_GAMES // games_a_point
    for steps in range(min(_LANDSCAPE_STEPS, max(isqrt(points), 2)), 1, -1):
        if (choices[0] or steps) * (choices[1] or steps) <= points:
            return steps
    raise InputError(
        f"at {games_a_point:,} games a point, this landscape is over the limit of {MAX_LANDSCAPE_GAMES:,}"
    )
