"""What a run keeps of one generation."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from statistics import fmean
from typing import NamedTuple, Self

from evolution.mining.forest import Forest, pattern_of
from evolution.mining.maximal import Subtree
from evolution.packing import pack_trees, unpack_trees
from simulation.trees import Tree, parse_text, to_text
from simulation.trees.model import Scalar
from simulation.trees.parameters import defaults_of, with_checked_defaults

__all__ = ["Generation", "Individual", "Subtree", "ranked"]

_FORMAT_VERSION = 1


class Individual(NamedTuple):
    tree: Tree
    fitness: float
    score: float
    """The mean over this generation's games."""
    parents: tuple[int, ...]
    """Positions in the generation before."""
    origin: str
    """How it was made: such as random, elite, copy, crossover, mutation or crossover+mutation."""
    age: int = 0
    """The generations that it has survived, this one included, in a method that has survivors."""


def ranked(individuals: Sequence[Individual]) -> list[int]:
    """Positions from the fittest down. Of equals, the earlier comes first."""
    return sorted(range(len(individuals)), key=lambda position: -individuals[position].fitness)


@dataclass(frozen=True)
class Generation:
    index: int
    """From 0."""
    individuals: tuple[Individual, ...]
    diversity: float
    """The number of distinct ways in which the trees played, as a share of the population."""
    mined_from: int
    """How many of the fittest trees were mined. Supports are shares of these."""
    subtrees: tuple[Subtree, ...]
    """Their `nodes` are numbers in the best tree."""
    subtrees_cut: bool
    games: int = 0
    """Really played: equivalent trees play once."""
    ticks: int = 0
    template: Tree | None = None
    """In tuning, the tree from which the individuals differ only in their parameters' defaults."""

    @property
    def best_index(self) -> int:
        return ranked(self.individuals)[0]

    @property
    def best(self) -> Individual:
        return self.individuals[self.best_index]

    @property
    def mean_fitness(self) -> float:
        return fmean(each.fitness for each in self.individuals)

    @property
    def mean_size(self) -> float:
        return fmean(each.tree.size for each in self.individuals)

    def supports(self, patterns: Iterable[Tree]) -> list[float]:
        """The support here of any patterns, whether or not they are frequent or shown."""
        if not self.mined_from:
            return [0.0 for _ in patterns]
        fittest = ranked(self.individuals)[: self.mined_from]
        forest = Forest([self.individuals[position].tree for position in fittest])
        return [forest.count(pattern_of(pattern.root)) / self.mined_from for pattern in patterns]

    def to_bytes(self) -> bytes:
        trees = [each.tree for each in self.individuals] + [each.tree for each in self.subtrees]
        document = {field.name: getattr(self, field.name) for field in fields(self)} | {
            "version": _FORMAT_VERSION,
            "template": self.template and to_text(self.template),
            "trees": [list(defaults_of(tree).values()) for tree in trees]
            if self.template
            else pack_trees(trees),
            "individuals": [each[1:] for each in self.individuals],
            "subtrees": [each[1:] for each in self.subtrees],
        }
        return zlib.compress(json.dumps(document, separators=(",", ":")).encode())

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        document = json.loads(zlib.decompress(data))
        del document["version"]
        template = document["template"] = document["template"] and parse_text(document["template"])
        packed = document.pop("trees")
        trees = _bound(template, packed) if template else iter(unpack_trees(packed))
        individuals = tuple(
            Individual(next(trees), fitness, score, tuple(parents), origin, age)
            for fitness, score, parents, origin, age in document.pop("individuals")
        )
        subtrees = tuple(
            Subtree(next(trees), support, tuple(nodes)) for support, nodes in document.pop("subtrees")
        )
        return cls(individuals=individuals, subtrees=subtrees, **document)


def _bound(template: Tree, vectors: list[list[Scalar]]) -> Iterator[Tree]:
    names = list(defaults_of(template))
    return (with_checked_defaults(template, dict(zip(names, vector, strict=True))) for vector in vectors)
