"""`bt-studio evolve`."""

from pathlib import Path

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.running import run_here
from bt_studio.commands.wording import gain_text, summary_text, tuned_lines
from evolution.runner import HeldOut
from evolution.spec import RunSpec
from evolution.tuning.report import TuningReport
from evolution.tuning.task import Tuning
from simulation.errors import InputError
from simulation.game import Game
from simulation.games import load_game
from simulation.trees import to_text


def evolve(options: chosen.Options) -> Report:
    out = chosen.output(options)
    run, best, seconds = run_here(_spec(options), options, out)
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
    }
    tuned = TuningReport.checked(run.tuning) if run.tuning else None
    lines = [
        *(tuned_lines(tuned) if tuned else [to_text(best)]),
        f"Run {run.pk}: {run.generations_done:,} generations and {run.games:,} games in {seconds:.1f} s.",
        f"On {held_out.best.games:,} unseen games against {run.opponent}:",
        f"  this tree ({best.size} nodes): {summary_text(held_out.best)}",
        f"  the baseline: {summary_text(held_out.baseline)}",
    ]
    if tuned and tuned.held_out:
        data["tuning"] = run.tuning
        lines.append(f"  its {tuned.goal}: {gain_text(tuned.held_out)}")
    return Report(data, "\n".join(lines))


def _spec(options: chosen.Options) -> RunSpec:
    maps = chosen.maps(options)
    game = load_game(options["game"], maps=maps)
    opponent, opponent_tree = chosen.opponent(options, game)
    return RunSpec.build(
        game=game.name,
        method=options["method"],
        opponent=opponent,
        opponent_tree=opponent_tree,
        seed=chosen.numbers(options).seed,
        settings=chosen.settings(options),
        maps=maps,
        seed_trees=[to_text(game.load_tree(each)) for each in options["seed_tree"]],
        tuning=_tuning(options, game),
    )


def _tuning(options: chosen.Options, game: Game) -> Tuning | None:
    tree, limits = options["tree"], chosen.limits(options)
    if tree:
        return Tuning(tree=to_text(game.load_tree(tree)), tree_name=Path(tree).stem, limits=limits)
    if limits:
        raise InputError("--fix and --narrow are for the parameters of a tree to tune; name it with --tree")
    return None
