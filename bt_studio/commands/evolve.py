"""`bt-studio evolve`."""

from pathlib import Path

from bt_studio.arena.ladders import check_ladder_arena, ladder_arena, save_levels
from bt_studio.arena.services import create_arena
from bt_studio.commands import chosen
from bt_studio.commands.arena import ranking_tables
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
from bt_studio.projects.services import local_user
from bt_studio.runs.models import Run
from evolution.arena.playing import batches
from evolution.arena.standings import Standing
from evolution.methods import DEFAULT_TUNER
from evolution.objectives.difficulty.records import Ladder
from evolution.repeats import repeats_text
from evolution.results import HeldOut, TuningReport
from evolution.spec import RunSpec, usual_rival
from simulation.errors import InputError, known_name
from simulation.game import Game
from simulation.games import load_game
from simulation.presets import Preset
from simulation.schema import Json
from simulation.trees import parse_text, to_text


def evolve(options: chosen.Options) -> Report:
    out = chosen.output(options)
    spec = _spec(options)
    is_ladder = spec.objective.Report is Ladder
    if (options["save"] or options["arena"]) and not is_ladder:
        raise InputError("--save and --arena are for the bots of a target or a ladder; set one of those")
    if options["arena"]:
        check_ladder_arena(spec)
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
    if is_ladder:
        ladder = Ladder.checked(run.report.data)
        data["ladder"] = ladder.model_dump(mode="json")
        lines += ladder_lines(ladder)
        kept = _keep_levels(run, ladder, options, out)
        data, lines = data | kept.data, [*lines, *kept.text.splitlines()]
    return Report(data, "\n".join(lines))


def _keep_levels(run: Run, ladder: Ladder, options: chosen.Options, out: Path | None) -> Report:
    data: dict[str, Json] = {}
    lines = []
    if out and out.is_file() and len(ladder.levels) > 1:
        data["files"] = [str(out.with_stem(f"{out.stem}-{each.number}")) for each in ladder.levels]
        for path, level in zip(data["files"], ladder.levels, strict=True):
            chosen.write_tree(Path(path), parse_text(level.tree))
        lines.append(f"The levels are in {data['files'][0]} to {data['files'][-1]}.")
    if options["save"] or options["arena"]:
        versions = save_levels(run, local_user())
        data["saved"] = [each.pk for each in versions]
        lines.append(f"In the library: {'; '.join(each.named_tree.name for each in versions)}.")
    if options["arena"]:
        games = ladder_arena(run, local_user())
        played = list(batches(games, threads=chosen.numbers(options).threads))
        arena = create_arena(run.project, games, local_user(), run.name, played)
        data |= {"arena": arena.pk, "ranking": arena.ranking}
        lines += ranking_tables([Standing.checked(row) for row in arena.ranking])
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
