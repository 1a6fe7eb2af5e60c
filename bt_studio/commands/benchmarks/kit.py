"""What the kit adds to a plain Python game's own code, and what a second core gives a run of it."""

import time
from collections.abc import Callable, Generator, Iterator
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

import psutil

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench
from evolution.draws import unseen_seeds
from evolution.runner import Runner
from evolution.spec import RunSpec
from simulation.evaluation import Evaluator, Job
from simulation.kit.engine import blank_moves, controller_of
from simulation.kit.game import KitGame
from simulation.kit.plain import PlainEngine
from simulation.trees import Tree

_GAMES = 16
_ROUNDS = 7
_ROUND_SECONDS = 0.4
_WARMING_CALLS = 10  # After which Python has specialised a function.
_SEED = 101


def measure(bench: Workbench) -> Iterator[Figure]:
    game = bench.game
    if not isinstance(game, KitGame) or game.rules.world.fields is not None or game.is_duel:
        return
    generations = bench.sizes(2, 16)[-1]
    seconds: list[float] = []
    for threads in (2, 1, 2):  # The first starts the hosts.
        settings = {"generations": generations if seconds else 1}
        runner = Runner(RunSpec.build(game=game.name, seed=_SEED, settings=settings), threads=threads)
        started = time.perf_counter()
        while not runner.finished:
            runner.step()
        seconds.append(time.perf_counter() - started)
    yield Figure(f"{generations} generations on one core", "library", seconds[1], "s")
    yield Figure(
        f"{generations} generations: two cores against one", "library", seconds[1] / seconds[2], "times"
    )
    yield from _costs(game, game.baseline, bench.baseline)
    yield from _costs(game, f"an evolved tree of {runner.best.size} nodes", runner.best)


def _costs(game: KitGame, name: str, tree: Tree) -> Iterator[Figure]:
    """The least processor time of several rounds, which is what other programs disturb least."""
    scenarios, evaluator = game.scenarios(unseen_seeds(_SEED, _GAMES)), Evaluator(game, 1)
    scripts = [_Script(game, tree, seed, level) for seed, level, _ in scenarios.games.tolist()]
    job = Job(tree, replace(scenarios, games=scenarios.games.repeat(4)))
    ticks, own, whole = evaluator.evaluate(tree, scenarios).ticks, [], []
    for _ in range(_WARMING_CALLS):
        repeats = max(round(_ROUND_SECONDS / 4 / sum(each.seconds() for each in scripts)), 1)
    for _ in range(_ROUNDS):
        own.append(sum(each.seconds() for each in scripts for _ in range(4 * repeats)))
        started = _processor_seconds()
        for _ in range(repeats):
            evaluator.run([job])
        whole.append(_processor_seconds() - started)
    tick = 1e6 * min(own) / (4 * repeats * ticks)
    yield Figure(f"{name}: the game's own code, a tick", "library", tick, "µs")
    yield Figure(f"{name}: with the kit and its hosts", "library", min(whole) / min(own), "times")


def _processor_seconds() -> float:
    hosts = (each.cpu_times() for each in psutil.Process().children())
    return time.process_time() + sum(each.user + each.system for each in hosts)


class _Script:
    """The calls that one game makes to the world's own code, as a function that makes only those."""

    def __init__(self, game: KitGame, tree: Tree, seed: int, level: int) -> None:
        self._started = 0.0
        self._lines: list[str] = []
        self._names: dict[str, Any] = {}
        rules = copy(game.rules)
        rules.leaves, rules.features = (
            {
                name: replace(leaf, function=self._noted(leaf.function, leaf.lasts))
                for name, leaf in each.items()
            }
            for each in (rules.leaves, rules.features)
        )
        rules.world = self._timed(rules.world)
        rules.active = rules.active and self._noted(rules.active)
        engine, settings = PlainEngine(rules), dict(game.settings)
        text = game.maps[level].text if game.takes_maps else None
        self._new_state = partial(engine.new_state, settings, seed, text)
        state = self._new_state()
        state.step = partial(self._noted(rules.world.step), state)
        trees = [engine.load(controller_of(game.compiled(tree)))]
        engine.play(state, trees, seed, blank_moves(rules, settings["tick_limit"], (1, 0)), 0, 0)
        self._score = state.score
        exec("\n ".join(["def play(s):", *self._lines, "pass"]), self._names)

    def seconds(self) -> float:
        self._names["play"](state := self._new_state())
        seconds = time.process_time() - self._started
        if state.score != self._score:
            raise RuntimeError("the same calls gave another score")
        return seconds

    def _timed(self, world: Any) -> type:
        """The clock starts after the kit has seeded the generators."""

        def start(state: Any, *given: Any) -> None:
            self._started = time.process_time()
            world.start(state, *given)

        return type(world.__name__, (world,), {"start": start})

    def _noted(self, function: Callable[..., Any], lasts: bool = False) -> Callable[..., Any]:
        def source(given: tuple[Any, ...]) -> str:
            return f"{self._name(function)}({', '.join(['s', *map(self._name, given)])})"

        def call(state: Any, *given: Any) -> Any:
            self._lines.append(source(given))
            return function(state, *given)

        def lasting(state: Any, *given: Any) -> Generator[Any, None, Any]:
            name, action = f"action_{len(self._lines)}", function(state, *given)
            self._lines.append(f"{name} = {source(given)}")
            try:
                while True:
                    self._lines.append(f"next({name}, None)")
                    yield next(action)
            except StopIteration as end:
                return end.value
            except GeneratorExit:
                self._lines.append(f"{name}.close()")
                action.close()
                raise

        return lasting if lasts else call

    def _name(self, value: object) -> str:
        self._names[name := f"value_{id(value)}"] = value
        return name
