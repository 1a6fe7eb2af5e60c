"""Refining among so many leaves and arguments that not every rule can be listed.

A rule is then a test put before a short core. What each pair would gain is one product of two matrices.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, product

import numpy as np
from numpy.typing import NDArray

from evolution.objectives.decisions.judge import Judge
from evolution.searches.observe.refining import RULES_TRIED, Refiner, distinct_rules, with_variants
from simulation.observing import Intents
from simulation.trees import Node, Tree
from simulation.trees.language import SEQUENCE

_GRAIN = 16  # Gains are whole numbers of sixteenths, which add up alike in any order.


class WideRefiner(Refiner):
    def __init__(self, judge: Judge, allows: Callable[[Tree], bool]) -> None:
        super().__init__(judge, allows)
        vocabulary = judge.game.vocabulary
        anyhow = Node(next(each.name for each in vocabulary.actions if each.never_fails))
        tests = [(), *((each,) for each in with_variants(vocabulary.conditions))]
        holds = {self._fires_in((*test, anyhow)).tobytes(): test for test in reversed(tests)}
        self._tests = list(holds.values())
        self._holds = np.array([np.frombuffer(each, bool) for each in holds], np.float32)
        self._sizes = np.add.outer(list(map(len, self._tests)), self._rule_sizes)

    def _listed_rules(self) -> tuple[list[Node], Intents]:
        """Each action alone and, for leaves that do nothing without a target, with what gives them one."""
        vocabulary = self._judge.game.vocabulary
        conditions = [Node(each.name) for each in vocabulary.conditions]
        plain = [Node(each.name) for each in vocabulary.actions if not each.arguments]
        anyhow = Node(next(each.name for each in vocabulary.actions if each.never_fails))
        aimed = [each for each in plain if not self._fires_in((each,)).any()]
        further = [each for each in conditions if not self._fires_in((each, anyhow)).any()]
        cores: Iterable[Sequence[Node]] = chain(
            product(with_variants(vocabulary.actions)),
            product(conditions, aimed),
            product(conditions, further, plain),
        )
        return distinct_rules(self._judge, cores)

    def _edits(self, tree: Tree) -> Iterator[Iterator[Tree]]:
        """All at once: in turn, the edits of a wrong rule's numbers would use up every step."""
        yield chain(*super()._edits(tree))

    def _promising(
        self, fired: NDArray[np.float64], without: NDArray[np.float64], reached: NDArray[np.bool_]
    ) -> Iterator[Node]:
        changes = np.rint(_GRAIN * (fired[:, reached] - self._fires[:, reached] * without[reached]))
        gains = self._holds[:, reached] @ changes.astype(np.float32).T / _GRAIN
        gains -= self._judge.parsimony * self._sizes
        for best in np.argsort(-gains, axis=None, kind="stable")[:RULES_TRIED].tolist():
            test, core = divmod(best, len(self._rules))
            yield Node(SEQUENCE.name, (*self._tests[test], *self._rules[core].children))

    def _fires_in(self, steps: Sequence[Node]) -> NDArray[np.bool_]:
        return np.asarray(self._intents([Node(SEQUENCE.name, tuple(steps))]) != self._judge.evidence.idle)
