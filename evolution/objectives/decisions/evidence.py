"""A player's decisions in some sources, which trees are held against."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from math import ceil

import numpy as np
from numpy.typing import NDArray

from evolution.objectives.decisions.task import Observed, Span, counts_of
from simulation.errors import InputError
from simulation.game import Game
from simulation.observing import Intents, Observer, Ticks
from simulation.schema import Json
from simulation.trees import Node, Program, Tree
from simulation.watching import ReplayingObserver, Watched

MOST_DECISIONS, MOST_OTHER_TICKS = 3_000, 2_500
"""A search sees an even sample of longer play."""


def observer_of(game: Game, seen: Json = None) -> Observer:
    if game.Observer is None:
        raise InputError(f"a tree cannot be learnt from observation in {game.title}", field="method")
    observer = game.Observer(game.settings)
    if seen is not None:
        observer.recall(seen)
    return observer


def evidence_of(observer: Observer, sources: Sequence[Observed], *, sampled: bool = False) -> "Evidence":
    if spans := [each.span for each in sources if each.span]:
        assert isinstance(observer, ReplayingObserver)
        return Replayed(observer, spans, sampled)
    return Counted(observer, sources)


class Evidence(ABC):
    @property
    @abstractmethod
    def counts(self) -> NDArray[np.int64]:
        """By situation and intent: the decisions, those agreed on, and the slips."""

    @property
    @abstractmethod
    def idle(self) -> int:
        """The intent of a tree that reaches no action."""

    @abstractmethod
    def intents(self, program: Program) -> Intents:
        """In every situation that the observer tells apart."""

    @abstractmethod
    def baselines(self, game: Game) -> Mapping[str, Intents | int]:
        """The intents of players who have learnt nothing, by title."""

    def met(self, intents: Intents) -> Intents:
        """Of those, or of rows of them, the ones in the situations of `counts`."""
        return intents

    def tally(self, intents: Intents | int) -> list[int]:
        """The three counts of a tree with these intents, or of a player who always has the one."""
        chosen = intents if isinstance(intents, int) else self.met(intents)
        totals: list[int] = self.counts[np.arange(len(self.counts)), chosen].sum(axis=0).tolist()
        return totals


class Counted(Evidence):
    """Counts by situation, added up."""

    def __init__(self, observer: Observer, sources: Sequence[Observed]) -> None:
        self._observer = observer
        self._situations, rows = np.unique(np.concatenate([each.situations for each in sources]), False, True)
        counts = np.concatenate([np.stack([each.decisions, each.agreed, each.slips], 2) for each in sources])
        self._counts = np.zeros((len(self._situations), *counts.shape[1:]), np.int64)
        np.add.at(self._counts, rows, counts)

    @property
    def counts(self) -> NDArray[np.int64]:
        return self._counts

    @property
    def idle(self) -> int:
        return self._observer.idle

    def intents(self, program: Program) -> Intents:
        return self._observer.intents(program)

    def baselines(self, game: Game) -> Mapping[str, Intents | int]:
        return self._observer.baselines

    def met(self, intents: Intents) -> Intents:
        return intents[..., self._situations]


class Replayed(Evidence):
    """Each tick is a situation of its own. In a sample, it counts for those that were passed over."""

    def __init__(self, observer: ReplayingObserver, spans: Sequence[Span], sampled: bool) -> None:
        self.observer, self.spans, self._sampled = observer, spans, sampled

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        return np.concatenate([counts_of(part.choices) * n[:, None, None] for _, n, part in self._parts])

    @property
    def idle(self) -> int:
        return int(self.counts.shape[1]) - 1

    def intents(self, program: Program) -> Intents:
        if (program.code["opcode"] >= 0).all():
            return np.concatenate([part.intents(program) for *_, part in self._parts])
        # It may remember earlier ticks, so it is shown them all.
        wholes = (self.observer.watch(span.number).intents(program) for span in self.spans)
        return np.concatenate([whole[ticks] for whole, (ticks, *_) in zip(wholes, self._parts, strict=True)])

    def baselines(self, game: Game) -> Mapping[str, Intents | int]:
        return self.intents_of(game, self.observer.baseline_trees)

    def intents_of(self, game: Game, roots: Mapping[str, Node]) -> dict[str, Intents]:
        return {title: self.intents(game.compiled(Tree(root))) for title, root in roots.items()}

    @cached_property
    def junctions(self) -> list[Watched]:
        """The decisions at junctions in each span."""
        return [part.part(np.flatnonzero(part.junctions)) for *_, part in self._parts]

    def junction_agreement(self, intents: Intents) -> float:
        at_junctions = np.concatenate([part.junctions for *_, part in self._parts])
        decisions, agreed, _ = self.counts[at_junctions, intents[at_junctions]].sum(axis=0).tolist()
        return float(agreed / max(decisions, 1))

    @cached_property
    def _parts(self) -> list[tuple[Ticks, NDArray[np.int64], Watched]]:
        """For each span: the ticks that are looked at, how many each counts for, and those ticks to show."""
        real = [
            np.asarray(self.observer.watch(s.number).choices.counts[s.ticks].all(axis=1)) for s in self.spans
        ]
        decisions, ticks = sum(int(each.sum()) for each in real), sum(map(len, real))
        strides = (ceil(decisions / MOST_DECISIONS), ceil((ticks - decisions) / MOST_OTHER_TICKS))
        parts = []
        for span, is_real in zip(self.spans, real, strict=True):
            worth = np.zeros(len(is_real), np.int64)
            for kind, wanted in zip((is_real, ~is_real), strides, strict=True):
                stride = max(wanted, 1) if self._sampled else 1
                worth[_spread(np.flatnonzero(kind), stride)] = stride
            chosen = span.start + np.flatnonzero(worth)
            parts.append((chosen, worth[worth > 0], self.observer.watch(span.number).part(chosen)))
        return parts


def _spread(ticks: Ticks, stride: int) -> Ticks:
    """One of each `stride`, at a place that shifts, since play has rhythms that a fixed one would follow."""
    firsts = np.arange(0, len(ticks), stride)
    places = firsts + np.random.default_rng(0).integers(stride, size=len(firsts))
    return ticks.take(places[places < len(ticks)])
