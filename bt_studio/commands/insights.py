"""`bt-studio simplify` and `bt-studio analyse`."""

import time

from pydantic import Field

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.terminal import progress, warm_up
from bt_studio.commands.wording import counted
from bt_studio.core.database import ensure_database
from bt_studio.insights.subjects import Subject, of_run
from bt_studio.runs.models import Run
from evolution.draws import HELD_OUT_GAMES
from evolution.fixtures import Fixtures
from evolution.insights import simplify
from evolution.insights.front import Front, Point
from evolution.insights.scoring import Estimate
from evolution.insights.worth import Worth
from evolution.repeats import repeats_text
from simulation.errors import InputError
from simulation.recording import Seed
from simulation.schema import Schema
from simulation.trees import parse_text, to_text

_SET_BY_A_RUN = ("game", "opponent", "maps", "map_range", "set")


class _Numbers(Schema):
    run: int | None = Field(ge=1, le=2**53)
    games: int = Field(ge=1, le=HELD_OUT_GAMES)
    seconds: float | None = Field(gt=0)
    seed: Seed | None
    pick: int | None = Field(ge=1)
    threads: int | None = Field(ge=1, le=1_024)


def simplify_tree(options: chosen.Options) -> Report:
    game, out = chosen.game({"maps": None, **options}), chosen.output(options)
    tree = game.load_tree(options["tree"])
    warm_up(game.name)
    started = time.perf_counter()
    simpler = simplify(game, tree)
    seconds, text = time.perf_counter() - started, to_text(simpler)
    if out:
        chosen.write_tree(out, simpler)
    data = {"text": text, "size": simpler.size, "original_size": tree.size, "seconds": seconds}
    return Report(data, f"Wrote {out}: {counted(simpler.size, 'node')}, from {tree.size:,}" if out else text)


def analyse(options: chosen.Options) -> Report:
    numbers = _Numbers.checked({name: options[name] for name in _Numbers.model_fields})
    out = chosen.output(options)
    if bool(out) != bool(numbers.pick):
        raise InputError("--pick and --out go together")
    subject = _of_run(numbers.run, options, numbers.seed) if numbers.run else _of_tree(options, numbers.seed)
    warm_up(subject.fixtures.game.name)
    budget = (numbers.games, numbers.seconds and numbers.seconds / 2, numbers.threads)
    with progress("Analyses", 2) as show:
        started = time.perf_counter()
        show(0, "branches")
        worth = subject.worth(*budget)
        show(1, "smaller trees")
        front = subject.front(*budget)
        seconds = time.perf_counter() - started
    lines = [*_worth_lines(worth), "", *_front_lines(front)]
    if out and numbers.pick:
        picked = _picked(front, numbers.pick)
        chosen.write_tree(out, parse_text(picked.text))
        lines += ["", f"Wrote the tree of {counted(picked.size, 'node')} to {out}"]
    data = {"branches": worth.model_dump(), "front": front.model_dump(), "seconds": seconds}
    return Report(data, "\n".join(lines))


def _of_run(pk: int, options: chosen.Options, seed: int | None) -> Subject:
    if stray := next((name for name in _SET_BY_A_RUN if options[name]), None):
        raise InputError("is set by the run, so leave it out", field=f"--{stray.replace('_', '-')}")
    ensure_database()
    run = Run.objects.filter(pk=pk).first()
    if run is None:
        raise InputError(f"there is no run {pk}", field="--run")
    return of_run(run, options["tree"] and run.read_spec().load_game().load_tree(options["tree"]), seed)


def _of_tree(options: chosen.Options, seed: int | None) -> Subject:
    if not (options["tree"] and options["game"]):
        raise InputError("give a TREE and its --game, or a --run")
    game = chosen.game(options)
    opponents = tuple(each.load() for each in chosen.rivals(options, game))
    return Subject(game.load_tree(options["tree"]), Fixtures(game, opponents), seed or 0)


def _picked(front: Front, most_nodes: int) -> Point:
    fitting = [each for each in front.points if each.on_front and each.size <= most_nodes]
    if not fitting:
        raise InputError(
            f"the smallest tree found has {counted(front.points[0].size, 'node')}", field="--pick"
        )
    return fitting[-1]


def _estimate_text(estimate: Estimate) -> str:
    largest = max(map(abs, estimate.interval or [estimate.mean]))
    digits = 0 if largest >= 100 else 2 if largest >= 1 else 3
    margin = f" ± {estimate.interval[1] - estimate.mean:,.{digits}f}" if estimate.interval else ""
    return f"{estimate.mean:,.{digits}f}{margin}"


def _worth_lines(worth: Worth) -> list[str]:
    return [
        f"The tree scores {_estimate_text(worth.score)} in {worth.games:,} games. ± is a 95% interval.",
        *([repeats_text(worth.distinct, worth.repeats)] if worth.repeats else ()),
        f"{'Lost without':>18}  Branch",
        *(
            f"{'no effect' if each.moot else _estimate_text(each.loss):>18}  {'  ' * each.depth}{each.title}"
            for each in worth.branches
        ),
        *([f"Not measured: {worth.left_out:,} more."] if worth.left_out else ()),
    ]


def _front_lines(front: Front) -> list[str]:
    return [
        f"Smaller trees, in {front.games:,} games. * outscores all that are smaller.",
        *(() if front.unseen else ["These games also chose the trees, so their scores flatter them."]),
        f"{'Nodes':>7}{'Score':>20}{'Change':>20}  Origin",
        *(
            f"{'*' if each.on_front else ' '}{each.size:>6,}{_estimate_text(each.score):>20}"
            f"{_estimate_text(each.change):>20}  {_origin_text(each)}"
            for each in front.points
        ),
    ]


def _origin_text(point: Point) -> str:
    return f"generation {point.generation}" if point.generation else point.origin
