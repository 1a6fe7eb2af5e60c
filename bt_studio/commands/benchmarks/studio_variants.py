"""`studio` without each of its parts, and with each of the ideas that it leaves out."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from evolution.draws import Draws
from evolution.generation import Generation
from evolution.searches.studio.contender import Contender
from evolution.searches.studio.rules import Mutator, Rule, Rules, rules_of, with_rules
from evolution.searches.studio.search import Studio
from evolution.variation.operators import tournament
from simulation.trees import Tree

_TUNING_EVERY = 4
_SHARE_MINED = 0.2
_PLAY_OFF_FROM = 0.9


class Variant(Studio):
    spent = 0.0
    """The share of its budget that has been played."""


class NoRacing(Variant):
    most_heats = 1


class OneSurvivor(Variant):
    most_survivors = 1


class NoCaution(Variant):
    caution = 0


class NoSkipping(Variant):
    def _is_new(self, key: bytes, taken: set[bytes | None]) -> bool:
        return True


class NoPruning(Variant):
    def _pruned(self, tree: Tree) -> Tree:
        return tree


class _FixedThresholds(Mutator):
    def _tunable(self, rules: Rules) -> Sequence[tuple[Rule, int]]:
        return []


class NoNudging(Variant):
    mutator = _FixedThresholds


class _Unsociable(Mutator):
    def _changes(self, rules: Rules, lent: Rules) -> list[Callable[[Rules], None]]:
        return super()._changes(rules, [])


class NoBorrowing(Variant):
    mutator = _Unsociable


class _Tuning(Mutator):
    def _changes(self, rules: Rules, lent: Rules) -> list[Callable[[Rules], None]]:
        return [self._nudge] if self._tunable(rules) else super()._changes(rules, lent)


class TuningTheBest(Variant):
    """Every fourth generation changes nothing but the leader's thresholds."""

    _is_tuning = False

    def _entrants(self, draws: Draws) -> list[Contender]:
        self._is_tuning = draws.generation % _TUNING_EVERY == _TUNING_EVERY - 1
        return super()._entrants(draws)

    def _newcomer(self, mutator: Mutator) -> Contender:
        if not self._is_tuning:
            return super()._newcomer(mutator)
        leader = self._survivors[0]
        tree = _Tuning(mutator.vocabulary, mutator.random).mutated(leader.tree, leader.tree)
        return Contender(tree, leader.parents, "mutation")


class InsertingMined(Variant):
    """A fifth of the newcomers are a survivor with a mined subtree among its rules."""

    _mined: Sequence[Tree] = ()

    def _concluded(self, draws: Draws, spread: float) -> Generation:
        generation = super()._concluded(draws, spread)
        self._mined = [each.tree for each in generation.subtrees]
        return generation

    def _newcomer(self, mutator: Mutator) -> Contender:
        random = mutator.random
        if not self._mined or random.random() > _SHARE_MINED:
            return super()._newcomer(mutator)
        parent = self._survivors[tournament(random, range(0, -len(self._survivors), -1), 2)]
        rules = rules_of(parent.tree)
        place = random.randint(0, len(rules))
        rules[place:place] = rules_of(random.choice(self._mined))
        return Contender(with_rules(parent.tree, rules), parent.parents, "mutation")


class PlayOff(Variant):
    """The last tenth of the games is played by the survivors alone, from a clean slate."""

    _is_playing_off = False

    def _entrants(self, draws: Draws) -> list[Contender]:
        if self.spent < _PLAY_OFF_FROM:
            return super()._entrants(draws)
        if self._is_playing_off:
            return self._survivors[:]
        self._is_playing_off, self._heats = True, 1
        return [replace(each, games=0, total_score=0, total_merit=0) for each in self._survivors]


VARIANTS: dict[str, type[Variant]] = {
    "studio": Variant,
    "without racing": NoRacing,
    "without skipping equivalent trees": NoSkipping,
    "without removing dead branches": NoPruning,
    "without mutating thresholds": NoNudging,
    "without borrowing rules": NoBorrowing,
    "with one survivor": OneSurvivor,
    "without caution": NoCaution,
    "with tuning of the best": TuningTheBest,
    "with mined subtrees inserted": InsertingMined,
    "with a final play-off": PlayOff,
}
