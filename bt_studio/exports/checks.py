"""What an archive's rows must pass before any is stored. Kernels check no bounds, so this is their guard."""

import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
from django.db import models

from bt_studio.arena.models import Arena
from bt_studio.core.kernels import warm_up
from bt_studio.exports.columns import check_columns
from bt_studio.logs.models import Log, LogRows, LogStatus
from bt_studio.maps.models import MapSet
from bt_studio.maps.services import game_on
from bt_studio.mimicry.models import SourceGame
from bt_studio.recordings.models import Recording, Timeline
from bt_studio.recordings.summary import summary
from bt_studio.runs.models import Generation, Report, Run
from bt_studio.studies.models import Study, Trial
from bt_studio.trees.models import TreeVersion
from evolution.arena.spec import ArenaSpec
from evolution.arena.standings import standings
from evolution.logs.reading import Choices, Preview
from evolution.logs.report import LogReport, ShownRows
from evolution.objectives.mimicking import MimicReport
from evolution.results import HeldOut, TuningReport
from evolution.runner import Runner
from evolution.spec import RunSpec
from evolution.stopping.referee import Stopping
from evolution.studies.catalogue import experiment
from evolution.studies.design import check_count, check_work
from evolution.studies.measures import Measures
from simulation.errors import InputError
from simulation.files import MAX_FILE_BYTES, MAX_MAP_FILES, MapFile
from simulation.games import game_class
from simulation.recording import Recording as Document
from simulation.replay import Replay
from simulation.schema import Schema
from simulation.trees import parse_text

_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS
_DISAGREES = "does not agree with the rest of its data"
# What the library's readers raise on data that we did not write.
_MALFORMED = (
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError, AssertionError),
    *(RuntimeError, StopIteration, EOFError, OSError, zlib.error),
)


class Inspection:
    """Of one archive's rows, in their order. Their links cannot be followed, since none is stored yet."""

    def __init__(self) -> None:
        self._features: dict[int, list[str]] = {}
        self._reports: dict[int, type[Schema]] = {}
        self._checks: dict[type[models.Model], Callable[[Any], object]] = {
            Run: self._check_run,
            Generation: _check_generation,
            Report: lambda report: self._reports[report.run_id].checked(report.data),
            TreeVersion: _check_version,
            MapSet: _check_map_set,
            Recording: self._check_recording,
            Timeline: self._check_timeline,
            SourceGame: lambda source: _replay(source.packed),
            Log: _check_log,
            LogRows: lambda rows: ShownRows.checked(rows.data),
            Arena: _check_arena,
            Study: _check_study,
            Trial: lambda trial: trial.measures is None or Measures.checked(trial.measures),
        }

    def check(self, row: models.Model) -> None:
        check_columns(row)
        if game := getattr(row, "game", ""):
            _check_copies(row, game=game_class(game).name)
        try:
            self._checks.get(type(row), lambda _: None)(row)
        except InputError:
            raise
        except _MALFORMED as error:
            raise InputError(f"its data is out of shape ({type(error).__name__})") from None

    def _check_run(self, run: Run) -> None:
        self._reports[run.pk] = _checked_spec(run).objective.Report or MimicReport

    def _check_recording(self, recording: Recording) -> None:
        replay = _replay(recording.packed)
        columns = summary(replay.recording)
        if not recording.action_counts:  # The archive is older than these, and saving fills them in.
            del columns["action_counts"], columns["map_name"]
        _check_copies(recording, game=replay.game.name, **columns)
        self._features[recording.pk] = list(replay.game.features)

    def _check_timeline(self, timeline: Timeline) -> None:
        _unpacked(timeline.packed)
        _check_copies(timeline, features=self._features[timeline.recording_id])
        if not (np.isfinite(timeline.snapshots).all() and timeline.ticks_per_snapshot):
            raise InputError("has a snapshot that is not a number")


def _unpacked(packed: bytes | memoryview) -> bytes:
    """Later readers unpack without a limit."""
    stream = zlib.decompressobj(_GZIP_OR_ZLIB)
    data = stream.decompress(packed, MAX_FILE_BYTES)
    if not stream.eof or stream.unused_data:
        raise InputError(f"is damaged, or unpacks to over {MAX_FILE_BYTES >> 20} MB", field="packed")
    return data


def _check_copies(row: models.Model, **expected: object) -> None:
    for name, value in expected.items():
        if getattr(row, name) != value:
            raise InputError(_DISAGREES, field=name)


def _replay(packed: bytes | memoryview) -> Replay:
    document = Document.checked_json(_unpacked(packed).decode())
    warm_up(game_class(document.game).name)
    return Replay(document)


def _check_generation(generation: Generation) -> None:
    """Its trees are checked against a game whenever one of them is played."""
    _unpacked(generation.packed)
    generation.read().sizes()  # It refuses enormous trees, even ones that no individual has.
    stored = generation.unpack()
    _check_copies(generation, best_size=stored.best.tree.size, subtree_count=len(stored.subtrees))


def _check_version(version: TreeVersion) -> None:
    parse_text(version.text)
    if version.settings_game:
        game_class(version.settings_game).Settings.checked(version.game_settings)
    else:
        _check_copies(version, game_settings={})


def _check_map_set(map_set: MapSet) -> None:
    if not 0 < len(map_set.files) <= MAX_MAP_FILES:
        raise InputError(f"should be 1 to {MAX_MAP_FILES} maps", field="files")
    game_on(map_set.game, [MapFile.checked(each) for each in map_set.files])


def _check_log(log: Log) -> None:
    """Its file is checked as any new one is, when it is read."""
    Preview.checked(log.preview)
    _check_copies(log, game="")
    if log.choices is not None:
        Choices.checked(log.choices)
    if log.report is not None or log.status == LogStatus.FINISHED:
        parse_text(LogReport.checked(log.report).tree)


def _check_arena(arena: Arena) -> None:
    spec = arena.read_spec()
    _check_copies(arena, game=spec.game, games_done=len(arena.read_results()))
    warm_up(arena.game)
    game = spec.load_game()
    for player in spec.players:
        game.check_opponent(player.load())
    rebuilt = ArenaSpec.build(game, spec.players, seeds=spec.seeds, seed=spec.seed)
    _check_copies(arena, games=rebuilt.games, players=rebuilt.names)
    if arena.ranking != []:
        ours = standings(spec, arena.read_results())
        theirs = ours.checked(ours.model_dump() | {"ranking": arena.ranking})
        if [each.player for each in theirs.ranking] != [each.player for each in ours.ranking]:
            raise InputError(_DISAGREES, field="ranking")


def _check_study(study: Study) -> None:
    """Each of its runs is checked as any new one is, when it starts."""
    design = study.read_design()
    check_count(len(design.cells), design.trials)
    check_work(design.cells, design.trials)
    _check_copies(study, game=design.game, runs=design.runs, kind=experiment(design.kind).name)


def _checked_spec(run: Run) -> RunSpec:
    """The run's spec, once the rest of the run is found to agree with it."""
    check_columns(run.state)
    spec = run.read_spec()
    _check_copies(run, game=spec.game, method=spec.method, mimics=spec.objective.mimics)
    _check_copies(run, generations_planned=spec.generations, earlier_scores=list(run.earlier_scores))
    warm_up(run.game)
    game = spec.load_game()
    spec.load_test_game()
    spec.check_mix()
    for rival in spec.rivals:
        game.check_opponent(rival.load())
    _check_copies(run, generations_done=Runner(spec, run.state.checkpoint).generations_done)
    for schema, value in ((HeldOut, run.held_out), (TuningReport, run.tuning), (Stopping, run.stopping)):
        if value is not None:
            schema.checked(value)
    settings = spec.settings | spec.stop.model_dump()
    required = {"population", "generations", *run.state.spec["method_settings"]}  # Later ones have defaults.
    if not (run.settings.items() <= settings.items() and required & settings.keys() <= run.settings.keys()):
        raise InputError(_DISAGREES, field="settings")
    return spec
