"""What a run keeps of one generation."""

import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from statistics import fmean
from typing import NamedTuple, Self

from evolution.packing import PackedTrees, pack_trees
from evolution.variation.mining.forest import Forest, pattern_of
from evolution.variation.mining.maximal import Subtree
from simulation.schema import Json
from simulation.trees import Tree, parse_text, to_text
from simulation.trees.model import Scalar
from simulation.trees.parameters import defaults_of, with_checked_defaults

__all__ = ["Generation", "Individual", "Packed", "Subtree", "ranked"]

_FORMAT_VERSION = 1
_REMEMBERED_TEMPLATES = 16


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
    return _ranking([each.fitness for each in individuals])


def _ranking(fitnesses: Sequence[float]) -> list[int]:
    return sorted(range(len(fitnesses)), key=lambda position: -fitnesses[position])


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
    chosen: int | None = None
    """The position of the run's result so far, if that was not chosen by this generation's fitness."""
    details: Json = None
    """Whatever else its search shows of it, as plain data."""

    @property
    def best_index(self) -> int:
        return ranked(self.individuals)[0] if self.chosen is None else self.chosen

    @property
    def best(self) -> Individual:
        return self.individuals[self.best_index]

    @property
    def mean_fitness(self) -> float:
        return fmean(each.fitness for each in self.individuals)

    @property
    def mean_size(self) -> float:
        return fmean(each.tree.size for each in self.individuals)

    def summary(self) -> dict[str, float]:
        return {
            "best_fitness": self.best.fitness,
            "best_score": self.best.score,
            "best_size": self.best.tree.size,
            "mean_fitness": self.mean_fitness,
            "mean_size": self.mean_size,
            "diversity": self.diversity,
            "subtree_count": len(self.subtrees),
            "games": self.games,
            "ticks": self.ticks,
        }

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
        packed = Packed(data)
        individuals = tuple(map(packed.individual, range(len(packed))))
        return cls(
            individuals=individuals, subtrees=packed.subtrees, template=packed.template, **packed.facts
        )


class Packed:
    """A stored generation. Building trees is most of the work of reading one, so it is done on demand."""

    def __init__(self, data: bytes) -> None:
        document = json.loads(zlib.decompress(data))
        del document["version"]
        self.records: list[list[Json]] = document.pop("individuals")
        """Each individual's fields after its tree."""
        template = document.pop("template")
        self.template = _parsed_template(template) if template else None
        trees = document.pop("trees")
        self._trees = _BoundTrees(self.template, trees) if self.template else PackedTrees(trees)
        self._subtrees = document.pop("subtrees")
        self.facts: dict[str, Json] = document
        """The Generation's other fields."""

    def __len__(self) -> int:
        return len(self.records)

    def tree(self, position: int) -> Tree:
        return self._trees.tree(position)

    def sizes(self) -> list[int]:
        return self._trees.sizes()[: len(self)]

    def individual(self, position: int) -> Individual:
        fitness, score, parents, origin, age = self.records[position]
        return Individual(self.tree(position), fitness, score, tuple(parents), origin, age)

    @cached_property
    def ranking(self) -> list[int]:
        """The run's result first."""
        chosen = self.facts.get("chosen")
        return self.bred if chosen is None else [chosen, *self.bred]

    @cached_property
    def bred(self) -> list[int]:
        """The search's own, from the fittest down."""
        ranking = _ranking([fitness for fitness, *_ in self.records])
        return [position for position in ranking if position != self.facts.get("chosen")]

    @property
    def best(self) -> Individual:
        return self.individual(self.ranking[0])

    @property
    def subtrees(self) -> tuple[Subtree, ...]:
        placed = enumerate(self._subtrees, start=len(self))
        return tuple(Subtree(self.tree(place), support, tuple(nodes)) for place, (support, nodes) in placed)

    def supports(self, patterns: Iterable[Tree]) -> list[float]:
        """The support here of any patterns, whether or not they are frequent or shown."""
        mined = self.bred[: self.facts["mined_from"]]
        if not mined:
            return [0.0 for _ in patterns]
        forest = Forest(list(map(self.tree, mined)))
        return [forest.count(pattern_of(pattern.root)) / len(mined) for pattern in patterns]


class _BoundTrees(NamedTuple):
    template: Tree
    vectors: list[list[Scalar]]

    def tree(self, position: int) -> Tree:
        values = dict(zip(defaults_of(self.template), self.vectors[position], strict=True))
        return with_checked_defaults(self.template, values)

    def sizes(self) -> list[int]:
        return [self.template.size] * len(self.vectors)


_parsed_template = lru_cache(_REMEMBERED_TEMPLATES)(parse_text)
