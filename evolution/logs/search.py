"""A local search for the list of rules that gains most, less a price for all that a reader must take in.

A rule is grown where the list goes most wrong. Then each condition in turn is fitted again to the rows on
which it alone decides, as in tree alternating optimisation (Carreira-Perpiñán and Tavallali, 2018).
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial, reduce
from itertools import accumulate, islice
from operator import and_

import numpy as np

from evolution.logs.actions import Actions
from evolution.logs.conditions import ConditionFinder
from evolution.logs.episodes import Places
from evolution.logs.reordering import reordered
from evolution.logs.sample import Action, Condition, Mask, Rule, Rules, Values, cost_of

MOST_CONDITIONS = 5
_TRIED_AT_ONCE, _MOST_TRIED = 3, 18
_CHANGE_TO_REFIT = 0.03
_MOST_PASSES, _ROUNDS_A_REORDERING = 3, 4
_LEAST_GAIN = 1e-6
_LUCK_OF_A_TERM = 2
"""Of the least price. Some further column, with a fitted weight, always wins a few rows at a boundary."""


class RuleSearch:
    def __init__(self, actions: Actions, price: float, random: np.random.Generator) -> None:
        self._actions, self._sample, self.price = actions, actions.sample, price
        self._finder = ConditionFinder(self._sample, random)
        self._holds = lru_cache(256)(partial(Condition.holds, sample=self._sample))
        self._gains = lru_cache(48)(actions.gains)
        self._everywhere = np.ones(self._sample.size, bool)
        self._settled: dict[Rule, float] = {}
        """The rules that refitting left alone, each with how much was at stake then."""
        self._failed: dict[tuple[Rule, Action], float] = {}
        """The rivals for which no rule was found, each with what it could have won."""

    def start(self) -> Rules:
        return (Rule((), self._actions.best(np.arange(self._sample.size), self.price)),)

    def grown(self, rules: Rules, most: int, goes_on: Callable[[Rules], bool]) -> Rules:
        """Adds rules while that pays, and while there are fewer than `most` before the last."""
        rules = self._refitted(rules)
        for number in range(2 * most):
            if not goes_on(rules):
                return rules
            longer = self._with_another(rules) if len(rules) <= most else None
            if longer is None or number % _ROUNDS_A_REORDERING == _ROUNDS_A_REORDERING - 1:
                other = self._reordered(longer or rules, most)
                if longer is None and self._merit(other) <= self._merit(rules) + _LEAST_GAIN:
                    break
                longer = other
            rules = longer
        self._settled.clear()
        return self._reordered(self._refitted(rules), most)

    def pruned(self, rules: Rules, price: float) -> Rules:
        """Without the rules and conditions that do not earn `price`, the worst first."""
        while len(rules) > 1:
            options: list[tuple[float, int, Rules]] = []
            for place, (rule, reaching, after) in enumerate(self._places(rules)[:-1]):
                stakes = (self._gains(rule.action) - after) * reaching
                worth = self._worth(rule, stakes, price)
                options.append((-worth, place, ()))
                for shorter in filter(lambda each: each.conditions, _without_each(rule)):
                    options.append((self._worth(shorter, stakes, price) - worth, place, (shorter,)))
            gain, place, kept = max(options, key=lambda option: option[0])
            if gain < 0:
                break
            rules = self._with_best_last((*rules[:place], *kept, *rules[place + 1 :]))
        return rules

    def _merit(self, rules: Rules) -> float:
        return float(self._outcomes(rules)[0].sum() - self.price * cost_of(rules))

    def _outcomes(self, rules: Rules) -> list[Values]:
        """What each row gains under the rules from each place on."""
        outcomes = [self._gains(rules[-1].action)]
        for rule in rules[-2::-1]:
            covered = self._covered(rule)
            outcomes.append(self._gains(rule.action) * covered + outcomes[-1] * ~covered)
        return outcomes[::-1]

    def _places(self, rules: Rules) -> list[tuple[Rule, Mask, Values]]:
        """Each rule, the rows that reach it, and what they gain if they pass it."""
        outcomes = self._outcomes(rules)
        return list(zip(rules, self._reaching(rules), [*outcomes[1:], outcomes[-1]], strict=True))

    def _covered(self, rule: Rule) -> Mask:
        return reduce(and_, map(self._holds, rule.conditions), self._everywhere)

    def _reaching(self, rules: Rules) -> list[Mask]:
        return list(accumulate((~self._covered(rule) for rule in rules[:-1]), and_, initial=self._everywhere))

    def _worth(self, rule: Rule, stakes: Values, price: float | None = None) -> float:
        """`stakes` has what each row gains if the rule covers it."""
        return float(np.einsum("i,i", stakes, self._covered(rule)) - (price or self.price) * rule.cost)

    def _with_another(self, rules: Rules) -> Rules | None:
        openings, reaching = islice(self._openings(rules), _MOST_TRIED), self._reaching(rules)
        outcomes = self._outcomes(rules)
        while some := list(islice(openings, _TRIED_AT_ONCE)):
            found = []
            for room, place, action in some:
                stakes = (self._gains(action) - outcomes[place]) * reaching[place]
                starts = dict.fromkeys([(), rules[place].conditions[: MOST_CONDITIONS - 1]])
                grown = [self._narrowed(Rule(start, action), stakes) for start in starts]
                rule = self._improved(max(grown, key=partial(self._worth, stakes=stakes)), stakes)
                if rule.conditions and (worth := self._worth(rule, stakes)) > 0:
                    found.append((worth, (*rules[:place], rule, *rules[place:])))
                else:
                    self._failed[rules[place], action] = room
            if found:
                return self._refitted(max(found, key=lambda each: each[0])[1])
        return None

    def _openings(self, rules: Rules) -> Iterator[tuple[float, int, Action]]:
        """Another action for some of one rule's rows, with what it could win at most. The largest first."""
        openings = []
        for place, (rule, reaching) in enumerate(zip(rules, self._reaching(rules), strict=True)):
            if len(rows := np.flatnonzero(reaching & self._covered(rule))):
                for action in dict.fromkeys(self._actions.rivals(rule.action, rows, self.price)):
                    better = self._gains(action)[rows] - self._gains(rule.action)[rows]
                    room = float(better[better > 0].sum())
                    if room > 2 * self.price and _has_changed(self._failed.get((rule, action)), room):
                        openings.append((room**2 / np.abs(better).sum() ** 0.5, room, place, action))
        return (each[1:] for each in sorted(openings, key=lambda each: -each[0]))

    def _narrowed(self, rule: Rule, stakes: Values) -> Rule:
        """The best of the rules that it becomes, one condition after another."""
        steps = [rule]
        while len(rule.conditions) < MOST_CONDITIONS:
            rows = np.flatnonzero(self._covered(rule) & (stakes != 0))
            gains = stakes[rows]
            if min(gains[gains > 0].sum(), -gains[gains < 0].sum()) <= self.price:
                break
            if (condition := self._finder.narrowing(rows, gains)) is None:
                break
            steps.append(rule := replace(rule, conditions=(*rule.conditions, condition)))
        return max(steps[1:] or steps, key=partial(self._worth, stakes=stakes))

    def _improved(self, rule: Rule, stakes: Values, *, tilts: bool = False) -> Rule:
        """Each condition is dropped or replaced if that pays, and one may be added."""
        done: tuple[Condition, ...] = ()
        for place in range(min(len(rule.conditions) + 1, MOST_CONDITIONS)):
            own, later = rule.conditions[place : place + 1], rule.conditions[place + 1 :]
            rows = np.flatnonzero(self._covered(Rule((*done, *later), rule.action)) & (stakes != 0))
            done += self._best_of(own, rows, stakes[rows], tilts)
        return replace(rule, conditions=done)

    def _best_of(
        self, own: tuple[Condition, ...], rows: Places, gains: Values, tilts: bool
    ) -> tuple[Condition, ...]:
        """One condition or none, for the rows on which it alone decides."""
        if -gains[gains < 0].sum() <= self.price:
            return ()

        def merit(condition: Condition) -> float:
            return float(gains @ condition.holds(self._sample, rows) - self.price * condition.cost)

        asked = rows, gains, self.price
        options = [*(self._finder.tightened(each, *asked) for each in own), *self._finder.best(*asked)]
        best = max(options, key=merit, default=None)
        if best and tilts and own:
            tilted = self._finder.tilted(best, *asked)
            luck = _LUCK_OF_A_TERM * self._actions.least_price * (len(tilted.terms) - len(best.terms))
            best = tilted if merit(tilted) > merit(best) + max(luck, 0) else best
        return (best,) if best and merit(best) > gains.sum() else ()

    def _refitted(self, rules: Rules) -> Rules:
        for _ in range(_MOST_PASSES):
            reaching, refitted = self._everywhere, []
            for rule, after in zip(rules[:-1], self._outcomes(rules)[1:], strict=True):
                refitted.append(self._refitted_rule(rule, reaching, after))
                reaching = reaching & ~self._covered(refitted[-1])
            last = next((n for n, rule in enumerate(refitted) if not rule.conditions), len(refitted))
            before = rules
            rules = self.pruned(self._with_best_last((*refitted, rules[-1])[: last + 1]), self.price)
            if rules == before:
                break
        return rules

    def _refitted_rule(self, rule: Rule, reaching: Mask, after: Values) -> Rule:
        stakes = (self._gains(rule.action) - after) * reaching
        if not _has_changed(self._settled.get(rule), at_stake := float(np.abs(stakes).sum())):
            return rule
        better = self._improved(rule, stakes, tilts=True)
        if len(rows := np.flatnonzero(reaching & self._covered(better))):
            better = replace(better, action=self._better_action(better.action, rows))
        gain = self._worth(better, stakes) - self._worth(rule, stakes)
        if better.action == rule.action and gain < self.price:
            self._settled[better] = at_stake
        return better

    def _with_best_last(self, rules: Rules) -> Rules:
        rows = np.flatnonzero(self._reaching(rules)[-1])
        return (*rules[:-1], Rule((), self._better_action(rules[-1].action, rows))) if len(rows) else rules

    def _better_action(self, action: Action, rows: Places) -> Action:
        options = (action, self._actions.best(rows, self.price))
        return max(options, key=lambda each: self._gains(each)[rows].sum() - self.price * each.cost)

    def _reordered(self, rules: Rules, most: int) -> Rules:
        outcome = self._outcomes(rules)[0]
        regrets = {rule.action: outcome - self._gains(rule.action) for rule in rules}
        other = self.pruned(reordered(rules, self._holds, regrets, self.price), self.price)
        if other != rules and cost_of(other) <= cost_of(rules) and len(other) <= most + 1:
            return max([self._refitted(other), rules], key=lambda each: round(self._merit(each), 6))
        return rules


def _without_each(rule: Rule) -> Iterator[Rule]:
    for place in range(len(rule.conditions)):
        yield replace(rule, conditions=rule.conditions[:place] + rule.conditions[place + 1 :])


def _has_changed(then: float | None, now: float) -> bool:
    return then is None or abs(now - then) > _CHANGE_TO_REFIT * then
