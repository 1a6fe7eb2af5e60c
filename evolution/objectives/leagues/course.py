"""Growing a league. In each stage a champion trains against it, and a counter-bot against its result."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import inf
from statistics import fmean
from typing import Any, Literal

import numpy as np

from evolution.draws import Draws
from evolution.objective import Objective, jobs
from evolution.objectives.leagues.mixing import mixed
from evolution.objectives.leagues.records import MAX_MEMBERS, League, Member, Review, Table
from evolution.objectives.leagues.solving import places, safest_mix
from evolution.objectives.stages import (
    Course,
    InStages,
    Playing,
    Result,
    Scattered,
    Stage,
    Values,
    apart,
    shares_won,
)
from simulation.errors import InputError
from simulation.evaluation import Job
from simulation.game import Opponent
from simulation.trees import Tree, parse_text, to_text

_EVOLVED: tuple[Literal["champion", "counter"], ...] = ("champion", "counter")
_FIRST_STAGE, _LONGEST_STAGE = 3, 8
_OPPONENTS_A_STAGE = 8
_MOST_OPENING_STAGES, _ENDS_OPENING = 5, 0.75
_STAGES_A_COUNTER = 3
"""Then counter-bots start from nothing again, to find another kind of weakness."""
_ENOUGH_AGAINST_FIXED, _FIXED_COUNTS = 0.9, 3
"""This share against a fixed opponent is like holding an evolved one level; a point counts so often."""


class LeagueCourse(Course[League]):
    def __init__(
        self, objective: InStages[Any], state: League, games: int, strategies: int, *, keeps_structure: bool
    ) -> None:
        super().__init__(state, games, keeps_structure=keeps_structure)
        self._objective, self._game = objective, objective.game
        self._strategies = 1 if keeps_structure else strategies
        self._tree = cache(parse_text)
        self._result: Result | None = None

    @property
    def generations(self) -> int:
        return min(_FIRST_STAGE + len(self.state.reviews), _LONGEST_STAGE)

    def stages(self, fittest: Sequence[Sequence[Tree]]) -> list[Stage]:
        objective, reviews, result = self._objective, self.state.reviews, self.result()
        if result is None:
            return [Stage(self._against([each.name for each in self.state.members][-self.games :]))]
        champions, counters = [*fittest, []][:2]
        strategies = [self._own_tree(name) for name in reviews[-1].shares]
        champion = Stage(self._against(reviews[-1].opponents), [*strategies, *counters[:2], *champions])
        if _is_opening(len(reviews), reviews[-1].payoffs.values()):
            return [champion]
        afresh = not counters or len(reviews) % _STAGES_A_COUNTER == 1
        return [
            champion,
            Stage(
                objective.stage(Scattered(self._game, (result.tree,)), objective.merits),
                () if afresh else [*counters[:4], *strategies],
            ),
        ]

    def review(self, leaders: Sequence[Tree], draws: Draws) -> Playing[None]:
        league, number, generation = self.state, len(self.state.reviews) + 1, draws.generation + 1
        known = {each.tree: each.name for each in league.members if each.kind != "fixed"}
        members = list(league.members)
        for kind, tree in zip(_EVOLVED, leaders, strict=False):
            if (text := to_text(tree)) not in known:
                known[text] = f"{kind} {number}"
                members.append(Member(name=known[text], tree=text, kind=kind, joined=generation))
        table = yield from self._filled(members, draws)
        countered = None
        if len(leaders) > 1:
            countered = _held(table, league.reviews[-1].shares, known[to_text(leaders[1])])
        review = self._solved(members, table, countered, draws)
        self.state = _within_limit(League.model_construct(members=members, table=table), review)
        objective = self._against(review.opponents)
        played = yield jobs([self._mixed(review.shares)], objective.trials(draws, self.games))
        fitness, score, *_ = objective.measure(played)
        reviews = [*league.reviews, review.model_copy(update={"fitness": fitness, "score": score})]
        self.state, self._result = self.state.model_copy(update={"reviews": reviews}), None

    def result(self) -> Result | None:
        if self._result is None and self.state.reviews:
            review = self.state.reviews[-1]
            self._result = Result(self._mixed(review.shares), review.fitness, review.score)
        return self._result

    def _mixed(self, shares: dict[str, float]) -> Tree:
        return mixed(self._game.vocabulary, list(map(self._own_tree, shares)), list(shares.values()))

    def _own_tree(self, name: str) -> Tree:
        return self._tree(next(each.tree or "" for each in self.state.members if each.name == name))

    def _opponent(self, member: Member) -> Opponent:
        return self._tree(member.tree) if member.tree else member.name

    def _against(self, names: Sequence[str]) -> Objective[Any]:
        members = {each.name: each for each in self.state.members}
        opponents = tuple(self._opponent(members[name]) for name in names)
        return self._objective.stage(Scattered(self._game, opponents), self._objective.merits)

    def _filled(self, members: Sequence[Member], draws: Draws) -> Playing[Table]:
        """The table with the newcomers' payoffs, from games that no search has chosen them by."""
        rows = [each for each in members if each.kind != "fixed"]
        table = {row.name: self.state.table.get(row.name, {}) | {row.name: 0.5} for row in rows}
        pairs = [
            (row, other)
            for row in rows
            for other in members[: members.index(row)]
            if other.name not in table[row.name]
        ]
        series = (
            Scattered(self._game, (self._opponent(other),)).training(apart(draws, -number), self.games)
            for number, (_, other) in enumerate(pairs, start=1)
        )
        outcomes = yield [
            Job(self._tree(row.tree or ""), each) for (row, _), [each] in zip(pairs, series, strict=True)
        ]
        for (row, other), games in zip(pairs, outcomes, strict=True):
            table[row.name][other.name] = payoff = float(shares_won(games).mean())
            if other.name in table:
                table[other.name][row.name] = 1 - payoff
        return table

    def _solved(
        self,
        members: Sequence[Member],
        table: Table,
        countered: float | None,
        draws: Draws,
    ) -> Review:
        names, fixed = [each.name for each in members], np.array([each.kind == "fixed" for each in members])
        payoffs = np.array([[row[name] for name in names] for row in table.values()])
        standing = np.where(fixed, 0.5 + _FIXED_COUNTS * (payoffs - _ENOUGH_AGAINST_FIXED), payoffs)
        trees = {each.name: self._tree(each.tree or "") for each in members if each.name in table}
        for most in range(self._strategies, 0, -1):
            solution = safest_mix(standing, most)
            shares = {
                name: round(share, 2)
                for name, share in zip(table, solution.shares.tolist(), strict=True)
                if share > 1e-9
            }
            if self._fits([trees[name] for name in shares], list(shares.values())):
                break
        held = solution.shares @ payoffs
        weights = fixed * (1.15 - payoffs[solution.shares > 1e-9].min(axis=0))
        if not _is_opening(len(self.state.reviews) + 1, held[fixed]):
            weights = _weights(held, solution.pressure, weights)
        chosen = places(weights, min(_OPPONENTS_A_STAGE, self.games), draws.random("opponents"))
        return Review(
            generation=draws.generation + 1,
            shares=shares,
            payoffs={names[n]: held[n] for n in np.flatnonzero(fixed)},
            worst=held.min(),
            countered=countered,
            opponents=[names[n] for n in chosen],
        )

    def _fits(self, trees: Sequence[Tree], shares: Sequence[float]) -> bool:
        try:
            return mixed(self._game.vocabulary, trees, shares).size <= (
                self._objective.scope.most_nodes or inf
            )
        except InputError:
            return False


def _held(table: Table, shares: dict[str, float], opponent: str) -> float:
    return fmean([table[name][opponent] for name in shares], list(shares.values()))


def _is_opening(reviews: int, against_fixed: Iterable[float]) -> bool:
    """While fixed opponents still beat it, they are its counter-bots, and get all of the games."""
    return reviews <= _MOST_OPENING_STAGES and min(against_fixed) < _ENDS_OPENING


def _weights(held: Values, pressure: Values, of_fixed: Values) -> Values:
    """Those that bind the result (as in PSRO), those that still win (as in PFSP), and the fixed."""
    losses = (1 - held) ** 2 + 1e-6
    return np.asarray(0.25 * pressure + 0.4 * losses / losses.sum() + 0.35 * of_fixed / of_fixed.sum())


def _within_limit(league: League, review: Review) -> League:
    """Those that the result beats most easily make room."""
    needed = {*review.shares, *review.opponents}
    spare = [each.name for each in league.members if each.kind != "fixed" and each.name not in needed]
    spare.sort(key=lambda name: -_held(league.table, review.shares, name))
    leaving = spare[: max(len(league.members) - MAX_MEMBERS, 0)]
    table = {
        row: {name: payoff for name, payoff in payoffs.items() if name not in leaving}
        for row, payoffs in league.table.items()
        if row not in leaving
    }
    return League(members=[each for each in league.members if each.name not in leaving], table=table)
