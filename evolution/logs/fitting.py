"""Choosing a log's rules, and how many, on its training rows alone."""

from collections.abc import Callable
from itertools import count

import numpy as np

from evolution.logs.actions import Actions, Chosen, Measured, is_amount
from evolution.logs.episodes import Places
from evolution.logs.reading import Choices, Log
from evolution.logs.sample import Rules, Sample, cost_of
from evolution.logs.search import RuleSearch

MOST_ROWS = 60_000
"""Of a longer log, the search sees so many, drawn at random."""
_ROWS_A_PRICE = 5_000
"""A condition must mend one row in so many."""
_PRICE_STEP = 1.6
_PATIENCE = 4
"""The rounds without a gain on unseen rows, after which growing stops."""


def fit_rules(log: Log, training: Places, choices: Choices, on_progress: Callable[[float], None]) -> Rules:
    """Rules are found on the earlier episodes, and the later ones choose the price that prunes them best.

    Then the search goes on at that price, on both.
    """
    random = np.random.default_rng(choices.seed)
    kind: type[Actions] = Measured if is_amount(log.action, training) else Chosen

    earlier, later = log.episodes.split(training)
    rounds = count(1)

    def goes_on(_: Rules) -> bool:
        on_progress((done := next(rounds)) / (done + choices.rules / 2))
        return True

    rules, dearness = None, 1.0
    if len(earlier):
        actions = kind(drawn(log, earlier, random))
        validation = _Validation(
            RuleSearch(actions, _price(actions), random), actions, drawn(log, later, random)
        )
        rules, dearness = validation.best(choices.rules, goes_on)
        dearness *= (min(len(training), MOST_ROWS) / actions.sample.size) ** (dearness > 1)
    actions = kind(drawn(log, training, random))
    search = RuleSearch(actions, dearness * _price(actions), random)
    return search.grown(rules or search.start(), choices.rules, goes_on)


def drawn(log: Log, rows: Places, random: np.random.Generator) -> Sample:
    return Sample(
        log, np.sort(random.choice(rows, MOST_ROWS, replace=False)) if len(rows) > MOST_ROWS else rows
    )


def _price(actions: Actions) -> float:
    return max(actions.least_price, actions.sample.size / _ROWS_A_PRICE)


class _Validation:
    """A search, watched on rows that it does not see."""

    def __init__(self, search: RuleSearch, actions: Actions, unseen: Sample) -> None:
        self._search, self._actions, self._unseen = search, actions, unseen

    def best(self, most: int, goes_on: Callable[[Rules], bool]) -> tuple[Rules, float]:
        """The rules as pruned for the unseen rows, and by how many times the price had to rise."""
        search, merits = self._search, []

        def still_gains(rules: Rules) -> bool:
            merits.append(self._merit(rules))
            return goes_on(rules) and len(merits) - 1 - int(np.argmax(merits)) < _PATIENCE

        rules = search.grown(search.start(), most, still_gains)
        path = {rules: (dearness := 1.0)}
        while len(rules) > 1:
            dearness *= _PRICE_STEP
            path.setdefault(rules := search.pruned(rules, dearness * search.price), dearness)
        best = max(path, key=self._merit)
        return best, path[best]

    def _merit(self, rules: Rules) -> float:
        gains = self._actions.gains(rules[-1].action, self._unseen)
        for rule in rules[-2::-1]:
            covered = np.all([each.holds(self._unseen) for each in rule.conditions], axis=0)
            gains = np.where(covered, self._actions.gains(rule.action, self._unseen), gains)
        return float(gains.mean() - self._search.price * cost_of(rules) / self._actions.sample.size / 2)
