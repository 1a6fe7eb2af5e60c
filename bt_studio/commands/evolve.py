"""`bt-studio evolve`."""

from pathlib import Path

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.running import run_here
from bt_studio.commands.wording import (
    counted,
    gain_text,
    held_out_lines,
    ladder_lines,
    stopping_lines,
    tuned_lines,
)
from evolution.methods import DEFAULT_TUNER
from evolution.objectives.difficulty.records import Ladder
from evolution.repeats import repeats_text
from evolution.results import HeldOut, TuningReport
from evolution.spec import RunSpec, usual_rival
from simulation.errors import InputError, known_name
from simulation.game import Game
from simulation.games import load_game
from simulation.presets import Preset
from simulation.trees import to_text


def evolve(options: chosen.Options) -> Report:
    out = chosen.output(options)
    spec = _spec(options)
    run, best, seconds = run_here(spec, options, out)
    held_out = HeldOut.checked(run.held_out)
    data = {
        "run": run.pk,
        "generations": run.generations_done,
        "games": run.games,
        "ticks": run.ticks,
        "seconds": seconds,
        "test_mean": held_out.best.mean,
        "baseline_mean": held_out.baseline.mean,
        "tree_size": best.size,
        "tree": to_text(best),
        "stopping": run.stopping,
    }
    if held_out.best.wins is not None:
        data |= {"test_games": held_out.best.games, "test_wins": held_out.best.wins}
    coverage = held_out.coverage
    assert coverage
    data |= {f"test_{name}": value for name, value in coverage}
    data |= held_out.model_dump(include={"formula", "constraints", "idle", "built_in"})
    tuned = TuningReport.checked(run.tuning) if run.tuning else None
    lines = [
        *(tuned_lines(tuned) if tuned else [to_text(best)]),
        f"Run {run.pk}: {counted(run.generations_done, 'generation')} and {run.games:,} games"
        f" in {seconds:.1f} s.",
        *stopping_lines(run.stopping),
        *held_out_lines(held_out, best.size, spec.tested_against),
    ]
    if tuned and tuned.held_out:
        data["tuning"] = run.tuning
        lines.append(f"  its {tuned.goal}: {gain_text(tuned.held_out)}")
    if coverage.repeats:
        lines.append(repeats_text(coverage.distinct, coverage.repeats))
    if spec.objective.Report is Ladder:
        ladder = Ladder.checked(run.report.data)
        data["ladder"] = ladder.model_dump(mode="json")
        lines += ladder_lines(ladder)
    return Report(data, "\n".join(lines))


def _spec(options: chosen.Options) -> RunSpec:
    maps = chosen.maps(options)
    game = load_game(options["game"], maps=maps)
    preset = _preset(options["preset"], game)
    tuned, limits = options["tree"], chosen.limits(options)
    if limits and not tuned:
        raise InputError("--fix and --narrow are for the parameters of a tree to tune; name it with --tree")
    trees = [*([tuned] if tuned else []), *options["seed_tree"]]
    method = options["method"] or (preset and preset.method) or (tuned and DEFAULT_TUNER)
    settings = {**(preset.settings if preset else {}), **chosen.settings(options)}
    return RunSpec.build(
        game=game.name,
        method=method,
        opponent=chosen.run_rivals(options, game) or [usual_rival(game, method, settings, preset)],
        seed=chosen.numbers(options).seed,
        settings=settings,
        maps=maps,
        map_range=options["map_range"],
        test_map_range=options["test_map_range"],
        seed_trees=[to_text(game.load_tree(each)) for each in trees],
        tree_name=", ".join(Path(each).stem for each in trees),
        limits=limits,
    )


def _preset(name: str | None, game: Game) -> Preset | None:
    return game.presets[known_name("preset", name, game.presets, field="--preset")] if name else None
