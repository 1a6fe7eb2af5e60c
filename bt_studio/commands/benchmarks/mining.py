"""The miner, on unrelated trees and on a converged population."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from django.conf import settings

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench, timed
from evolution.ebt.operators import mutate
from evolution.ebt.points import node_points
from evolution.ebt.shapes import StaticShape
from evolution.mining.forest import Forest
from evolution.mining.maximal import maximal_subtrees
from evolution.mining.protection import Protection
from evolution.mining.settings import MiningSettings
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
        yield from bench.command(f"mine {case}", "mine", *_files(converged), "--game", bench.game.name)


def _mine(trees: list[Tree]) -> None:
    maximal_subtrees(Forest(trees), MiningSettings())


def _classify(trees: list[Tree]) -> None:
    protection = Protection(trees[0], Forest(trees), MiningSettings())
    for point in node_points(trees[0]):
        protection.holds(point.numbers)


def _files(trees: list[Tree]) -> Iterator[Path]:
    for number, tree in enumerate(trees):
        path = settings.HOME / f"{number}.bt"
        path.write_text(to_text(tree), "utf-8")
        yield path
