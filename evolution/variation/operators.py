"""Selection, crossover and mutation (sections 3.1 to 3.3)."""

from collections.abc import Callable, Sequence
from random import Random

from evolution.variation.points import Point, depth, replaced
from evolution.variation.shapes import Shape
from simulation.trees import Tree

PointChooser = Callable[[Random, Tree, Sequence[Point]], Point]


def tournament(random: Random, fitnesses: Sequence[float], size: int) -> int:
    """The position of the fittest of `size` random entrants."""
    return max(random.choices(range(len(fitnesses)), k=size), key=fitnesses.__getitem__)


def uniform_point(random: Random, tree: Tree, points: Sequence[Point]) -> Point:
    return random.choice(points)


def adjusted_point(
    random: Random, points: Sequence[Point], is_protected: Callable[[Point], bool], discount: float
) -> Point:
    """Equations 1 and 2, drawn so that few points need to be classified.

    Of N points, a protected one keeps `discount` of its chance 1/N. The rest, (1 - discount)/N for each
    protected point, is spread evenly over the unprotected ones, if there are any.
    """
    point = random.choice(points)
    if random.random() < discount or not is_protected(point):
        return point
    return next((other for other in random.sample(points, len(points)) if not is_protected(other)), point)


def crossover(
    random: Random, first: Tree, second: Tree, shape: Shape, choose: PointChooser
) -> tuple[Tree, Tree]:
    """Swap a point of `first` with one of its kind in `second`. Without such a point, nothing changes."""
    points = shape.points(first)
    if not points:
        return first, second
    given = choose(random, first, points)
    alike = [point for point in shape.points(second) if point.kind == given.kind]
    if not alike:
        return first, second
    taken = choose(random, second, alike)
    return replaced(first, given, taken.nodes), replaced(second, taken, given.nodes)


def mutate(random: Random, tree: Tree, shape: Shape) -> Tree:
    """Single-point mutation: one node becomes another, so size and depth stay as they are."""
    nodes = list(tree.root.walk())
    for number in random.sample(range(len(nodes)), len(nodes)):
        if mutant := shape.mutant(random, nodes[number]):
            return replaced(tree, Point(number, (nodes[number],)), [mutant])
    return tree


def capped(child: Tree, parent: Tree, max_nodes: int, max_depth: int) -> Tree:
    """A child over either cap gives way to its parent."""
    return child if child.size <= max_nodes and depth(child.root) <= max_depth else parent
