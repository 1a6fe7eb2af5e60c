"""The features that a map of personalities can be drawn over, and measuring them."""

import re
from collections.abc import Sequence

import numpy as np

from evolution.objectives.formula import Formula, FormulaJudge
from simulation.errors import InputError, quoted, unknown
from simulation.evaluation import Details
from simulation.game import Game, Outcomes, Scenarios
from simulation.traits import Trait, TraitStyle
from simulation.trees import Program

FIELD = "features"
_MOST_OFFERED = 12
_LARGEST = 1e15
_NUMBER = r"\s*(-?\d+(?:\.\d+)?)\s*"
_RANGE = re.compile(rf"={_NUMBER}\.\.{_NUMBER}$")
_TICKS = Trait(
    name="ticks",
    title="Ticks a game",
    comparisons=("plays shorter games", "plays longer games"),
    labels=("quick", "lasting"),
    phrase="{} ticks",
)


def offered_traits(game: Game | type[Game]) -> Sequence[Trait]:
    """A game's own. Or else the mean of each of its features, and a game's length and score."""
    if isinstance(game.style, TraitStyle):
        return game.style.traits
    means = [f"mean({name})" for name in game.features if name != "score"][:_MOST_OFFERED]
    return [*map(_of_formula, means), _TICKS, _of_formula("score")]


def _of_formula(text: str) -> Trait:
    short = mean[1] if (mean := re.fullmatch(r"mean\((\w+)\)", text)) else text
    return Trait(
        name=text,
        title=text,
        comparisons=(f"has a lower {text}", f"has a higher {text}"),
        labels=(f"low {short}", f"high {short}"),
    )


def named_trait(game: Game | type[Game], given: str) -> Trait:
    """An offered one or a formula, either of which may end in `=LOW..HIGH`."""
    limits = _RANGE.search(given)
    name = given[: limits.start() if limits else None].strip()
    if ".." in name:
        raise InputError(f"a range is written NAME=LOW..HIGH, not {quoted(given)}", field=FIELD)
    offered = {each.name.casefold(): each for each in offered_traits(game)}
    trait = offered.get(name.casefold()) or _of_formula(name)
    if not limits:
        return trait
    low, high = map(float, limits.groups())
    if not -_LARGEST < low < high < _LARGEST:
        raise InputError(f"in {quoted(given)}, the range should run from low to high", field=FIELD)
    if trait.is_share and not 0 <= low < high <= 1:
        raise InputError(f"in {quoted(given)}, the range should lie from 0 to 1, as a share", field=FIELD)
    return trait.model_copy(update={"span": (low, high)})


class TraitJudge:
    """A game's details are the values of `traits`: the chosen ones, and then the others on offer."""

    number = 0

    def __init__(self, game: Game, chosen: Sequence[Trait]) -> None:
        self._style = game.style if isinstance(game.style, TraitStyle) else None
        own = [each.name for each in self._style.traits] if self._style else []
        names = [each.name for each in chosen]
        self.traits = [*chosen, *(each for each in offered_traits(game) if each.name not in names)]
        texts = [each.name for each in self.traits if each.name not in own]
        self._formulas = FormulaJudge([_formula(text, game, own) for text in texts]) if texts else None
        self._order = [[*own, *texts].index(each.name) for each in self.traits]

    def __call__(self, game: Game, program: Program, scenarios: Scenarios) -> tuple[Outcomes, Details]:
        ways = filter(None, [self._style.play_with_traits if self._style else None, self._formulas])
        outcomes, values = zip(*(play(game, program, scenarios) for play in ways), strict=True)
        return outcomes[0], list(np.hstack(values)[:, self._order])


def _formula(text: str, game: Game, own: Sequence[str]) -> Formula:
    try:
        return Formula(text, game, FIELD)
    except InputError:
        if own and text.isidentifier():
            raise InputError(unknown("feature", text, own), field=FIELD) from None
        raise
