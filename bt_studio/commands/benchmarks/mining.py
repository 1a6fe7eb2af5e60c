"""The miner, on unrelated trees, on a converged population and on real runs."""

from collections.abc import Iterator
from functools import partial
from random import Random

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.history_data import evolved
from bt_studio.commands.benchmarks.workbench import Workbench, once, timed
from evolution.variation.mining.forest import Forest
from evolution.variation.mining.maximal import maximal_subtrees
from evolution.variation.mining.protection import Protection
from evolution.variation.mining.settings import MiningSettings
from evolution.variation.operators import mutate
from evolution.variation.points import node_points
from evolution.variation.shapes import StaticShape
from simulation.trees import Tree, to_text


def measure(bench: Workbench) -> Iterator[Figure]:
    shape, random = StaticShape(bench.game.vocabulary), Random(0)
    for count, depth, max_nodes in bench.sizes((50, 4, 50), (500, 6, 200)):
        unrelated = [shape.random_tree(random, depth, max_nodes) for _ in range(count)]
        ancestor = max(unrelated, key=lambda tree: tree.size)
        converged = [mutate(random, ancestor, shape) for _ in range(count)]
        for kind, trees in ("random", unrelated), ("converged", converged):
            case = f"{count} {kind} trees, {sum(tree.size for tree in trees):,} nodes"
            yield timed(f"{case}: maximal subtrees", "library", partial(_mine, trees))
            yield timed(f"{case}: protection of a whole tree", "library", partial(_classify, trees))
        files = [bench.file(f"{n}.bt", to_text(tree).encode()) for n, tree in enumerate(converged)]
        yield from bench.command(f"mine {case}", "mine", *files, "--game", bench.game.name)
    for size in bench.sizes((100, 20), (1_000, 20), quick=(20, 5)):
        yield from _subtrees_of_a_run(bench, *size)


def _mine(trees: list[Tree]) -> None:
    maximal_subtrees(Forest(trees), MiningSettings())


def _classify(trees: list[Tree]) -> None:
    protection = Protection(trees[0], Forest(trees), MiningSettings())
    for point in node_points(trees[0]):
        protection.holds(point.numbers)


def _subtrees_of_a_run(bench: Workbench, population: int, generations: int) -> Iterator[Figure]:
    run = evolved(bench.project, bench.game, "ebt-hc", population=population, generations=generations)
    case, api = f"a run of {generations} generations of {population:,}", f"/api/runs/{run.pk}/"
    yield bench.fetch(f"{case}: the last one's subtrees", f"{api}generations/{generations}/")
    yield once(f"{case}: their rise and fall, at first", "API", partial(bench.get, f"{api}subtrees/"))
    yield bench.fetch(f"{case}: their rise and fall, again", f"{api}subtrees/")
