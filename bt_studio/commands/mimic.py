"""`bt-studio mimic`."""

import time
from pathlib import Path

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.gameplays import read_gameplay, side
from bt_studio.commands.mimic_log import mimic_log
from bt_studio.commands.mimic_wording import agreement_lines, report_lines, similarity_lines, style_data
from bt_studio.commands.running import run_here
from bt_studio.commands.wording import counted, ghost_lines, stopping_lines, tempo_lines, tuned_lines
from bt_studio.mimicry.ghosts import ghost_data
from bt_studio.runs.models import Run
from evolution.gameplays import Gameplay
from evolution.mimicking import mimicked_game, mimicking_spec
from evolution.objectives.decisions.report import learning_report
from evolution.objectives.decisions.task import Learning
from evolution.objectives.likeness import Timelines
from evolution.objectives.mimicking import MimicReport
from evolution.results import TuningReport
from evolution.rivals import against
from evolution.spec import RunSpec
from simulation.errors import InputError
from simulation.games import game_class, load_game
from simulation.identity import person_side
from simulation.recording import Recording
from simulation.schema import Json
from simulation.trees import Tree, to_text

_Findings = tuple[dict[str, Json], list[str]]
"""Keys for `--json`, and lines of text."""


def mimic(options: chosen.Options) -> Report:
    if options["action"] is not None or options["episode"] or options["ignore"] or options["rename"]:
        return mimic_log(options)
    out, gameplays = chosen.output(options), _gameplays(options)
    started = time.perf_counter()
    spec = _spec(gameplays, options)
    reading = time.perf_counter() - started
    run, best, seconds = run_here(spec, options, out, gameplays, options["ghost"])
    report = MimicReport.checked(run.report.data)
    tuned = TuningReport.checked(run.tuning) if run.tuning else None
    keys, findings = _findings(run, spec, best, tuned)
    data = {
        "run": run.pk,
        "objective": spec.task.objective,
        "opponent": spec.opponent,
        "generations": run.generations_done,
        "seconds": reading + seconds,
        "junction_agreement": None,
        **keys,
        **({"parameters": {each.name: each.value for each in tuned.parameters}} if tuned else {}),
        **({"at_bound": [each.name for each in tuned.parameters if each.at_bound]} if tuned else {}),
        "standings": [each.model_dump() | {"beats_floor": each.beats_floor} for each in report.standings],
        "style": report.style and style_data(report.style),
        "moments": [each.model_dump() for each in report.moments],
        "left_out": report.left_out,
        "tree_size": best.size,
        "tree": to_text(best),
        "stopping": run.stopping,
        "ghost": ghost_data(run),
    }
    lines = [
        *(tuned_lines(tuned) if tuned and tuned.parameters else [to_text(best)]),
        f"Run {run.pk}: {counted(run.generations_done, 'generation')} in {data['seconds']:.1f} s.",
        *stopping_lines(run.stopping),
        *findings,
        *report_lines(report),
        *ghost_lines(data["ghost"]),
    ]
    return Report(data, "\n".join(lines))


def _findings(run: Run, spec: RunSpec, best: Tree, tuned: TuningReport | None) -> _Findings:
    if isinstance(spec.task, Learning):
        return _agreement(run, spec, spec.task, best)
    assert isinstance(spec.task, Timelines)
    assert tuned
    return _similarity(run, spec.task, tuned)


def _similarity(run: Run, task: Timelines, tuned: TuningReport) -> _Findings:
    assert tuned.training
    keys = {
        "similarity": tuned.training.tuned,
        "untuned_similarity": tuned.training.untuned,
        "held_out_similarity": tuned.held_out and tuned.held_out.tuned,
        "evaluations": run.games,
        "sources": [each.model_dump() for each in tuned.sources],
        "tempo": task.tempo and task.tempo.model_dump(),
    }
    tempo = tempo_lines(task.tempo, game_class(run.game).ticks_per_second) if task.tempo else []
    return keys, [*tempo, *similarity_lines(tuned)]


def _agreement(run: Run, spec: RunSpec, task: Learning, best: Tree) -> _Findings:
    assert run.held_out
    report, mean = learning_report(spec.load_game(), task, best), run.held_out["best"]["mean"]
    keys = {
        "similarity": report.held_out.tree.share,
        "decisions": report.held_out.tree.decisions,
        "baselines": {title: each.share for title, each in report.held_out.baselines.items()},
        "training_agreement": report.training.tree.share,
        "evaluations": run.generations_done * spec.search_settings().population,
        "test_mean": mean,
        "sources": [each.model_dump() for each in report.sources],
    }
    standings = {each["name"]: each["value"] for each in run.report.data["standings"]}
    keys["junction_agreement"] = standings.get("junction_agreement")
    return keys, agreement_lines(report, mean, against(game_class(run.game), spec.opponent))


def _spec(gameplays: list[Gameplay], options: chosen.Options) -> RunSpec:
    if not (options["game"] or any(isinstance(each.content, Recording) for each in gameplays)):
        raise InputError(
            "a timeline does not say which game it is from; add --game and --opponent, "
            "or --action COLUMN if this is a log of observations and actions"
        )
    game, tree = load_game(mimicked_game(gameplays, options["game"]).name), options["tree"]
    opponent, opponent_tree = chosen.opponent(options, game) if options["opponent"] else (None, None)
    return mimicking_spec(
        gameplays,
        game=game.name,
        maps=chosen.maps(options),
        objective=options["objective"],
        method=options["method"],
        tree=game.load_tree(tree) if tree else None,
        tree_name=Path(tree or "").stem,
        opponent=opponent,
        opponent_tree=opponent_tree,
        seed=chosen.numbers(options).seed,
        settings=chosen.settings(options),
        limits=chosen.limits(options),
        tempo=options["tempo"],
        is_ghost=options["ghost"] is not None,
    )


def _gameplays(options: chosen.Options) -> list[Gameplay]:
    """A file that is both listed and held out, as after `*.json`, is held out."""
    if options["learn_from_all"] and options["hold_out"]:
        raise InputError("give --hold-out or --learn-from-all, but not both")
    player = options["side"] and side(options["side"])
    held_out = {Path(path).resolve() for path in options["hold_out"]}
    is_marked = bool(held_out) or options["learn_from_all"]
    paths = {Path(path).resolve(): path for path in options["files"] + options["hold_out"]}
    gameplays = []
    for key, path in paths.items():
        content = read_gameplay(path, options)
        usual = person_side(content) if isinstance(content, Recording) else 1
        gameplays.append(Gameplay(path, content, player or usual, key in held_out if is_marked else None))
    return gameplays
