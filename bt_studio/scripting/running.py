"""Advancing a run in a program's own process, and what comes of it."""

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NoReturn

from tqdm import tqdm

from bt_studio.commands.mimic_wording import report_lines
from bt_studio.commands.wording import counted, fitness_text, held_out_lines, ladder_lines, tuned_lines
from bt_studio.scripting.arguments import GameLike, Origin, kind_of
from bt_studio.scripting.storing import Step, store_run
from bt_studio.scripting.trees import GameTree
from evolution.gameplays import Gameplay
from evolution.objectives.difficulty.records import Ladder
from evolution.objectives.mimicking import MimicReport
from evolution.results import HeldOut, TuningReport
from evolution.runner import Runner, spent_by
from evolution.spec import RunSpec
from simulation.gym.policy import any_environment
from simulation.hosting.blame import blamed
from simulation.schema import Json, Schema
from simulation.trees import Tree, parse_text

_BAR = "{percentage:3.0f}% |{bar:24}| {elapsed}, {remaining} left  {desc}"


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """A run so far. A callback gets it after each generation."""

    spec: RunSpec
    _origin: Origin
    _threads: int | None
    _gameplays: Sequence[Gameplay] = ()
    _steps: list[Step] = field(default_factory=list)
    _latest: tuple[Tree, Json] | None = None
    """The best tree and the runner's state, which change together."""
    interrupted: bool = False
    """Whether Ctrl-C or the callback ended it."""

    @property
    def tree(self) -> GameTree:
        """The fittest of the latest generation."""
        assert self._latest
        return GameTree.made(self._latest[0], self._origin)

    @property
    def history(self) -> list[dict[str, float]]:
        """A row for each generation, as `pandas.DataFrame` takes them."""
        return [{"generation": number, **step.row} for number, step in enumerate(self._steps, start=1)]

    @cached_property
    def held_out(self) -> HeldOut | None:
        """The tree beside the game's baseline, in games that the search never saw."""
        with any_environment():
            return self._runner().test()

    @cached_property
    def tuning(self) -> TuningReport | None:
        """If parameters were tuned, their values and the gain."""
        with any_environment():
            return self._runner().tuning_report()

    @cached_property
    def report(self) -> Schema | None:
        """After `mimic`, how like the player the tree is, beside trivial models. Or else a ladder."""
        with any_environment():
            return self._runner().report()

    @property
    def levels(self) -> list[GameTree]:
        """After a run with a target, a tree for each level, the easiest first."""
        levels = self.report.levels if isinstance(self.report, Ladder) else ()
        return [GameTree.made(parse_text(each.tree), self._origin) for each in levels]

    def to_studio(self, name: str = "", project: str | None = None) -> int:
        """Keep the run in this machine's studio, and say how to watch it there. Returns its number."""
        with any_environment():
            kind_of(self._origin.given)
            return store_run(self._ended_spec(), self._state(), self._steps, self._gameplays, name, project)

    def __repr__(self) -> str:
        games, seconds = (sum(step.row[name] for step in self._steps) for name in ("games", "seconds"))
        ended = ", when it was interrupted" * self.interrupted
        lines = [
            *(tuned_lines(self.tuning) if self.tuning and self.tuning.parameters else [f"{self.tree}\n"]),
            f"{counted(len(self._steps), 'generation')} and {games:,} games in {seconds:.1f} s{ended}.",
        ]
        if self.held_out:
            lines += held_out_lines(self.held_out, self.tree.size, self.spec.tested_against)
        if isinstance(self.report, Ladder):
            lines += ladder_lines(self.report)
        return "\n".join(lines + (report_lines(self.report) if isinstance(self.report, MimicReport) else []))

    def _state(self) -> Json:
        assert self._latest
        return self._latest[1]

    def _ended_spec(self) -> RunSpec:
        is_early = not Runner(self.spec, self._state()).finished
        return self.spec.model_copy(update={"finish_at": len(self._steps)}) if is_early else self.spec

    def _runner(self) -> Runner:
        kind_of(self._origin.given)  # Another class may have taken its name since.
        return Runner(self.spec, self._state(), self._threads)


Callback = Callable[[Result], object]
"""Returning True ends the run."""


def run(
    spec: RunSpec,
    game: GameLike,
    threads: int | None,
    callback: Callback | None,
    progress: bool | None,
    gameplays: Sequence[Gameplay] = (),
) -> Result:
    runner = Runner(spec, threads=threads)
    result = Result(spec, Origin(game, runner.game, spec.test_maps), threads, gameplays)
    with progress_bar(progress, "Loading the game") as bar:
        try:
            with blamed(runner.game):
                runner.game.warm_up()
            spec.objective.warm_up()
            while not runner.finished:
                result = _advanced(result, runner)
                best = result._steps[-1].row["best_fitness"]
                bar.set_description_str(
                    f"Generation {runner.generations_done}, best {fitness_text(best)}", False
                )
                bar.update(_share_done(spec, result._state()) - bar.n)
                if callback and callback(result) in (True,):
                    return replace(result, interrupted=not runner.finished)
            bar.set_description_str("Testing the best tree")
            _ = result.held_out, result.report
            bar.set_description_str(counted(runner.generations_done, "generation"))
        except KeyboardInterrupt:
            if not result._steps:
                raise
            return replace(result, interrupted=not runner.finished)
    return result


def progress_bar(wanted: bool | None, words: str) -> "tqdm[NoReturn]":
    """Up to 1. By default it shows on a terminal and in a notebook."""
    shown = sys.stderr.isatty() or "ipykernel" in sys.modules if wanted is None else wanted
    return tqdm(desc=words, total=1.0, bar_format=_BAR, disable=not shown, smoothing=0)


def _advanced(result: Result, runner: Runner) -> Result:
    """A new one, so that an interrupt leaves the last whole, and a callback may keep each."""
    started = time.perf_counter()
    generation = runner.step()
    step = Step(generation.summary() | {"seconds": time.perf_counter() - started}, generation.to_bytes())
    return replace(result, _steps=[*result._steps, step], _latest=(runner.best, runner.state()))


def _share_done(spec: RunSpec, state: Json) -> float:
    limits = {name: getattr(spec.stop, name) for name in spent_by(state)}
    shares = [spent / limits[name] for name, spent in spent_by(state).items() if limits[name]]
    return float(min(max([state["generations_done"] / spec.generations, *shares]), 1))
