"""A short run of every method, through each interface, with a usual population and ten times as many."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import fmean
from typing import NamedTuple

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.mimicking import with_hidden_parameters
from bt_studio.commands.benchmarks.workbench import Workbench, once
from bt_studio.recordings.storage import store_recording
from evolution.methods import LEARNER, METHODS, TUNERS
from evolution.observation import learning_spec
from evolution.runner import Runner
from evolution.spec import RunSpec
from evolution.tuning.mimicry import Gameplay, game_of, mimic_spec
from simulation.evaluation import Evaluator, Work
from simulation.game import Outcomes
from simulation.schema import Json
from simulation.trees import Tree

_GAMES = 2
"""A tree. With so few, the time is mostly the method's own."""


class _Order(NamedTuple):
    """One run, as each interface is asked for it."""

    method: str
    spec: Callable[[], RunSpec]
    arguments: tuple[object, ...]
    url: str
    body: Json


class _Stopwatch(Evaluator):
    seconds = 0.0

    def _play(self, work: Work) -> list[Outcomes]:
        started = time.perf_counter()
        outcomes = super()._play(work)
        self.seconds += time.perf_counter() - started
        return outcomes


def measure(bench: Workbench) -> Iterator[Figure]:
    with bench.worker() as is_alive:
        bench.start_worker_up(is_alive)
        for trees, vectors, generations in bench.sizes((50, 12, 3), (500, 120, 3), quick=(8, 8, 2)):
            size = {"population": trees, "generations": generations}
            orders = [
                *_evolving(bench, size | {"games": _GAMES}),
                *_learning(bench, size),
                *_tuning(bench, size | {"population": vectors}),
            ]
            for order in orders:
                case = f"{order.method}, {generations} generations of {order.body['settings']['population']}"
                yield from _by_library(case, order)
                if order in bench.sizes(orders[0], *orders):
                    yield from bench.command(case, *order.arguments, "--method", order.method)
                body = order.body | {"method": order.method}
                yield once(case, "API", partial(bench.finish_run, order.url, body, is_alive))


def besides_games(spec: RunSpec) -> list[float]:
    """Plays a whole run. Returns what each generation took to breed, compile, mine and pack."""
    stopwatch = _Stopwatch(spec.load_game())
    runner, seconds = Runner(spec, evaluator=lambda _: stopwatch), []
    while not runner.finished:
        started, stopwatch.seconds = time.perf_counter(), 0
        runner.step().to_bytes()
        runner.state()
        seconds.append(time.perf_counter() - started - stopwatch.seconds)
    runner.test()
    runner.tuning_report()
    return seconds


def _by_library(case: str, order: _Order) -> Iterator[Figure]:
    seconds: list[float] = []
    yield once(case, "library", lambda: seconds.extend(besides_games(order.spec())))
    yield Figure(f"{case}: besides games", "library", 1e3 * fmean(seconds), "ms/generation")


def _evolving(bench: Workbench, size: Json) -> Iterator[_Order]:
    game, rules = bench.game, bench.game.settings.model_dump(mode="json")
    # Or `studio` would bring leaves of its own, whose games take many times as long.
    size = {name: rules[name] for name in game.studio_defaults if name in rules} | size
    arguments = ("evolve", *bench.game_options, *_set(size))
    body = {"game": game.name, "map_set": bench.map_set.pk, "settings": size}
    for method in METHODS:
        spec = partial(RunSpec.build, game=game.name, method=method, settings=size, maps=game.maps)
        yield _Order(method, spec, arguments, "/api/runs/", body)


def _learning(bench: Workbench, size: Json) -> Iterator[_Order]:
    if bench.game.Observer:
        gameplays, arguments, body = _mimicking(bench, bench.baseline, LEARNER, size)
        spec = partial(learning_spec, gameplays, settings=size)
        yield _Order(LEARNER, spec, arguments, "/api/mimic/", body)


def _tuning(bench: Workbench, size: Json) -> Iterator[_Order]:
    if not (name := bench.tunable_tree):
        return
    game, tree = bench.game, bench.game.load_tree(name)
    # If the untuned tree played like its source, a tuner would have nothing to do.
    gameplays, arguments, body = _mimicking(bench, with_hidden_parameters(tree, 0), name, size)
    rival = None if game.is_duel else game.default_opponent
    arguments += ("--tree", name, *(("--opponent", rival) if rival else ()))
    tuned = partial(mimic_spec, game_of(gameplays), gameplays, tree=tree, opponent=rival, settings=size)
    for method in TUNERS:
        spec = partial(tuned, method=method)
        yield _Order(method, spec, arguments, "/api/mimic/", body | {"tree": name, "opponent": rival})


def _mimicking(
    bench: Workbench, player: Tree, name: str, size: Json
) -> tuple[list[Gameplay], tuple[object, ...], Json]:
    """A game of `player` as the source, for the library, the command and the API."""
    document = bench.recording(player)
    arguments = ("mimic", bench.file(f"{name}.json", document.to_bytes()), *_set(size))
    stored = store_recording(bench.project, document, name)
    return [Gameplay(name, document)], arguments, {"sources": [{"recording": stored.pk}], "settings": size}


def _set(settings: Json) -> list[str]:
    return [f"--set={name}={value}" for name, value in settings.items()]
