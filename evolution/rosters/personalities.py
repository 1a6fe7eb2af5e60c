"""A generation's map for people to read: each bot with a name, and words for how it differs."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import median
from string import ascii_uppercase
from typing import NamedTuple
from zlib import crc32

from evolution.generation import Packed
from evolution.objectives.bot_map import Axis, BotMap, Cell, Figures, MapTest, cell_of
from simulation.errors import InputError
from simulation.traits import Trait, value_text
from simulation.trees import Tree, to_text

_NOTABLE_ON_AXIS, _NOTABLE = 1 / 8, 1 / 4
"""Shares of a trait's range, by which a bot must differ from the median for that to be said."""
_MOST_OTHERS = 2


class Bot(NamedTuple):
    individual: int
    """Its number in the generation, from 1."""
    cell: Cell
    name: str
    description: str
    strength: float
    features: dict[str, float]
    games: int
    """That these figures come from: unseen ones, once the run has ended."""
    stays: bool | None
    """Whether unseen games put it in or beside its cell."""
    size: int
    key: str
    """A checksum of its tree, by which it is known in other generations."""


class Personalities:
    def __init__(self, generation: Packed, test: MapTest | None = None) -> None:
        """A `test` of another generation is left aside."""
        self._generation, self.number = generation, generation.facts["index"] + 1
        self.map = BotMap.checked(generation.facts.get("details"), "its map")
        self.is_tested = test is not None and test.generation == self.number
        self._figures = test.unseen_bots if test and self.is_tested else self.map.bots
        if not len(generation) == len(self.map.bots) == len(self._figures) or any(
            len(each.values) != len(self.map.traits) for each in self._figures
        ):
            raise InputError("its map does not agree with its trees")

    def tree(self, bot: Bot) -> Tree:
        return self._generation.tree(bot.individual - 1)

    @cached_property
    def bots(self) -> list[Bot]:
        """Fittest first."""
        bots, names = [], [each.name for each in self.map.traits]
        rows = zip(self.map.bots, self._figures, self._generation.sizes(), strict=True)
        for number, (trained, shown, size) in enumerate(rows, start=1):
            cell, unseen = (cell_of(self.map.axes, each.values) for each in (trained, shown))
            stays = max(abs(cell[0] - unseen[0]), abs(cell[1] - unseen[1])) <= 1 if self.is_tested else None
            features, words = dict(zip(names, shown.values, strict=True)), self._description(shown)
            key = f"{crc32(to_text(self._generation.tree(number - 1)).encode()):08x}"
            bots.append(
                Bot(
                    number,
                    cell,
                    self._name(cell),
                    words,
                    shown.strength,
                    features,
                    shown.games,
                    stays,
                    size,
                    key,
                )
            )
        return bots

    def strength_text(self, strength: float) -> str:
        return value_text(strength, self.map.is_win_rate)

    def summary(self) -> str:
        filled = f"{len(self.bots)} of {self.map.axes[0].cells * self.map.axes[1].cells} cells are filled."
        if not self.is_tested:
            return filled
        staying, games = sum(bool(each.stays) for each in self.bots), self.bots[0].games
        return f"{filled} In {games:,} unseen games each, {staying} stay in or beside their cell."

    def notices(self) -> list[str]:
        return [
            notice for pair in zip(self.map.traits, self.map.axes, strict=False) for notice in _flaws(*pair)
        ]

    def _name(self, cell: Cell) -> str:
        """Its square, as in chess, and a word for each axis on which it is in an outer third."""
        labels = [
            trait.labels[2 * place >= axis.cells]
            for trait, axis, place in zip(self.map.traits, self.map.axes, cell, strict=False)
            if axis.varies and not 1 / 3 < (place + 0.5) / axis.cells < 2 / 3
        ]
        return f"{ascii_uppercase[cell[0]]}{cell[1] + 1} {', '.join(labels) or 'balanced'}"

    def _description(self, figures: Figures) -> str:
        gaps = [
            (value - middle) / width if width else 0
            for value, (middle, width) in zip(figures.values, self._norms, strict=True)
        ]
        unsaid = (n for n in range(2, len(gaps)) if self.map.traits[n].name != "score")
        others = sorted(unsaid, key=lambda n: -abs(gaps[n]))[:_MOST_OTHERS]
        notable = [n for n in (0, 1, *others) if abs(gaps[n]) >= (_NOTABLE_ON_AXIS if n < 2 else _NOTABLE)]
        sentences = [_difference(self.map.traits[n], figures.values[n], self._norms[n][0]) for n in notable]
        strength = self.strength_text(figures.strength)
        result = (
            f"It wins {strength} of its games." if self.map.is_win_rate else f"It scores {strength} a game."
        )
        return " ".join([*(sentences or ["It plays much like the middle of this map."]), result])

    @cached_property
    def _norms(self) -> list[tuple[float, float]]:
        """Each trait's median over the map, and its range."""
        columns: list[Sequence[float]] = list(zip(*(each.values for each in self._figures), strict=True))
        return [(median(each), max(each) - min(each)) for each in columns]


def _difference(trait: Trait, value: float, middle: float) -> str:
    if trait.never and value >= trait.never[0]:
        return trait.never[1]
    own = trait.phrase.replace("{}", trait.text(value))
    return f"It {trait.comparisons[value > middle]} than most ({own}, against {trait.text(middle)})."


def _flaws(trait: Trait, axis: Axis) -> Iterator[str]:
    least, most = trait.text(axis.least), trait.text(axis.most)
    if not axis.varies:
        yield (
            f"{trait.name} never varied: it was {least} for every tree. So the map is one line of cells. "
            "Choose another feature."
        )
    elif axis.place(axis.least) == axis.place(axis.most):
        yield (
            f"{trait.name} stayed from {least} to {most}, so the map is one line of cells. "
            f"Give it a range that fits, as in {trait.name}={axis.least:.3g}..{axis.most:.3g}."
        )
