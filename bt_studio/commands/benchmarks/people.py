"""Making a ghost of each person in a folder, and of the strongest built-in tree."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench
from evolution.draws import unseen_seeds
from evolution.gameplays import Gameplay
from evolution.objectives.agreement import Agreement
from evolution.objectives.decisions.evidence import Replayed
from evolution.objectives.decisions.style_gap import StyleJudge
from evolution.objectives.mimicking import MimicReport
from evolution.observation import learning_spec
from evolution.runner import Runner
from simulation.evaluation import with_details
from simulation.files import read_text
from simulation.formats.recordings import read_recording
from simulation.recording import Recording
from simulation.replay import record
from simulation.watching import ReplayingObserver

_STRONGEST = "champion"
_COMPARED_GAMES = 100


def measure(bench: Workbench) -> Iterator[Figure]:
    game = bench.game
    if not (game.Observer and issubclass(game.Observer, ReplayingObserver)):
        return
    ghosts, agreements = {}, []
    for folder in sorted(filter(Path.is_dir, Path(bench.people).iterdir())) if bench.people else ():
        games = [read_recording(read_text(each), str(each), game.maps) for each in sorted(folder.iterdir())]
        ghosts[folder.name], report, seconds = _ghost_of(games)
        agreements.append(report.standings[0].value)
        yield from _figures(folder.name, ghosts[folder.name], report, seconds)
    if ghosts:
        yield Figure("mean agreement at junctions", "library", 100 * fmean(agreements), "%")
        matched = sum(_nearest(person, list(ghosts.values())) is person for person in ghosts.values())
        yield Figure("nearest to their own ghost on held-out style", "library", matched, f"of {len(ghosts)}")
    games = [record(game, game.load_tree(_STRONGEST), game.scenarios([seed])) for seed in range(3)]
    yield from _figures(_STRONGEST, *_ghost_of(games))


def _ghost_of(games: Sequence[Recording]) -> tuple[Runner, MimicReport, float]:
    started = time.process_time()
    runner = Runner(learning_spec([Gameplay(str(number), each) for number, each in enumerate(games)]))
    while not runner.finished:
        runner.step()
    runner.test()
    report = runner.report()
    assert isinstance(report, MimicReport)
    return runner, report, time.process_time() - started


def _figures(name: str, runner: Runner, report: MimicReport, seconds: float) -> Iterator[Figure]:
    yield Figure(f"{name}: making the ghost", "library", seconds, "CPU s")
    yield Figure(f"{name}: size", "library", runner.best.size, "nodes")
    for standing in report.standings:
        yield Figure(f"{name}: {standing.title.lower()}", "library", 100 * standing.value, "%")
        for floor in standing.floors:
            yield Figure(f"{name}:   {floor.title.lower()}", "library", 100 * floor.value, "%")
    for row in report.style.rows if report.style else ():
        for who, value in (("player", row.person), ("ghost", row.ghost)):
            if value is not None:
                scale, unit = (100, "%") if row.is_share else (1, "")
                yield Figure(f"{name}: {row.title.lower()}, {who}", "library", scale * value, unit)


def _nearest(person: Runner, ghosts: Sequence[Runner]) -> Runner:
    """Each ghost plays the person's opponent, in games as long as the held-out ones."""
    game, objective = person.game, person.objective
    assert isinstance(objective, Agreement)
    assert isinstance(objective.unseen, Replayed)
    judge = StyleJudge(game, objective.unseen, 0)
    games = game.scenarios(unseen_seeds(0, _COMPARED_GAMES), objective.fixtures.opponents[0])
    games = replace(games, stop_tick=judge.stop_tick)
    return min(
        ghosts, key=lambda each: judge.gap(with_details(*judge(game, game.compiled(each.best), games)))
    )
