"""`bt-studio mimic`, for a game whose trees are learnt from observation."""

import time

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.running import run_here
from bt_studio.commands.wording import counted, ghost_lines, stopping_lines
from bt_studio.mimicry.ghosts import ghost_data
from evolution.learning.observation import learning_spec
from evolution.learning.report import Agreements, learning_report
from evolution.learning.task import Learning
from evolution.tuning.mimicry import Gameplay
from simulation.games import game_class
from simulation.trees import Tree, to_text


def learn(gameplays: list[Gameplay], tree: Tree | None, options: chosen.Options) -> Report:
    out, started = chosen.output(options), time.perf_counter()
    spec = learning_spec(
        gameplays,
        tree=tree,
        method=options["method"],
        opponent=options["opponent"],
        seed=chosen.numbers(options).seed,
        settings=chosen.settings(options),
        limits=chosen.limits(options),
        tempo=bool(options["tempo"]),
    )
    observing = time.perf_counter() - started
    run, best, seconds = run_here(spec, options, out, ghost=options["ghost"])
    assert isinstance(spec.task, Learning)
    assert run.held_out
    report = learning_report(spec.load_game(), spec.task, best)
    data = {
        "run": run.pk,
        "similarity": report.held_out.tree.share,
        "decisions": report.held_out.tree.decisions,
        "baselines": {title: each.share for title, each in report.held_out.baselines.items()},
        "training_agreement": report.training.tree.share,
        "evaluations": run.generations_done * spec.search_settings().population,
        "generations": run.generations_done,
        "seconds": observing + seconds,
        "test_mean": run.held_out["best"]["mean"],
        "sources": [each.model_dump() for each in report.sources],
        "tree": to_text(best),
        "stopping": run.stopping,
        "ghost": ghost_data(run),
    }
    against = game_class(spec.game).against(spec.opponent)
    lines = [
        to_text(best),
        f"Run {run.pk}: {counted(run.generations_done, 'generation')} in {data['seconds']:.1f} s.",
        *stopping_lines(run.stopping),
        f"The tree scores {data['test_mean']:,.1f} in unseen games{against}.",
        _agreement_line("the decisions learnt from", report.training),
        _agreement_line("held-out decisions", report.held_out),
        *ghost_lines(data["ghost"]),
    ]
    return Report(data, "\n".join(lines))


def _agreement_line(what: str, agreements: Agreements) -> str:
    baselines = ", ".join(f"{title.lower()} {each.share:.1%}" for title, each in agreements.baselines.items())
    return f"Agreement on {what}: {agreements.tree.share:.1%} of {agreements.tree.decisions:,} ({baselines})"
