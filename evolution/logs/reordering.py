"""Saying the same with the same conditions in fewer words.

A list that grows from its commonest action must make exceptions of that action's own rules. Built again from
the top, with the widest rule that loses nothing coming first, it needs none.
"""

from collections.abc import Callable, Mapping

import numpy as np

from evolution.logs.sample import Action, Condition, Mask, Rule, Rules, Values

_FEWEST_ROWS, _MOST_ROWS = 1_500, 8_000
_MOST_PRODUCTS = 5_000_000
"""Of a row and a pair of conditions."""


def reordered(
    rules: Rules, holds: Callable[[Condition], Mask], regrets: Mapping[Action, Values], price: float
) -> Rules:
    """`regrets` has what each action would lose on each row, beside `rules`."""
    own = [condition for rule in rules for condition in rule.conditions]
    conditions = list(dict.fromkeys([*own, *(each.opposite() for each in own)]))
    if not conditions:
        return rules
    size = len(holds(conditions[0]))
    step = -(-size // min(max(_MOST_PRODUCTS // len(conditions) ** 2, _FEWEST_ROWS), _MOST_ROWS))
    table = np.array([holds(each)[::step] for each in conditions], np.float32)
    losses = {action: step * each[::step].astype(np.float32) for action, each in regrets.items()}
    costs = np.array([each.cost for each in conditions])
    costs = 1 + np.add.outer(costs, costs) - np.diag(costs)
    slack, left, waiting, found = max(price, step - 1), np.arange(table.shape[1]), list(rules), []
    while waiting[1:] and min(each[left].sum() for each in losses.values()) > slack:
        part = table[:, left]
        covered = part[[conditions.index(each) for each in waiting[0].conditions]].all(axis=0)
        if not covered.any():
            del waiting[0]
            continue
        best, widths = (covered.sum() / waiting[0].cost ** 2, waiting[0], covered), (part @ part.T) / costs**2
        for action, lost in losses.items():
            merits = np.where((part * lost[left]) @ part.T <= slack, widths, 0)
            a, b = divmod(int(merits.argmax()), len(conditions))
            if merits[a, b] > best[0]:
                rule = Rule(tuple(dict.fromkeys([conditions[a], conditions[b]])), action)
                best = merits[a, b], rule, part[[a, b]].all(axis=0)
        found.append(best[1])
        left = left[~best[2]]
    last = Rule((), min(losses, key=lambda action: losses[action][left].sum()))
    if (
        found and len(found[-1].conditions) == 1 and best[2].sum() > len(left) > 0
    ):  # The rarer is the exception.
        found[-1], last = Rule((found[-1].conditions[0].opposite(),), last.action), Rule((), found[-1].action)
    return (*found, last)
