"""Playing well against fixed opponents: for score, wins or a formula, and under constraints."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, ValidationInfo, field_validator

from evolution.draws import Draws
from evolution.fixtures import Fixtures
from evolution.held_out import Scored, score_trees, shared_weights
from evolution.objective import JudgedGames, Measure, Objective, Played, Scope, Task
from evolution.objectives.formula import Constraint, Formula, FormulaJudge, node_limit
from evolution.results import Asked, Gain, Gains, HeldOut
from simulation.errors import InputError, known_name
from simulation.evaluation import Details, Evaluator, Summary
from simulation.game import Game, Outcomes, Scenarios
from simulation.schema import Json, Schema
from simulation.trees import Node, Program, Tree

MAX_CONSTRAINTS = 20
_PENALTY_TIMES = 20
_GAMES_FOR_SCALE = 16
_IDLE = Tree(Node("succeed"))
_CLEAR_LEAD = 3
"""In standard errors."""


class Scoring(Task):
    objective: Literal["score"] = "score"


class ScopeSettings(Schema):
    require: str | None = Field(
        default=None,
        title="Constraints",
        description="Tests for every game, or a size, with semicolons between: ticks >= 100; nodes <= 15.",
    )
    leaves: str | None = Field(
        default=None,
        title="Leaves to use",
        description="The only conditions, actions and keys to build trees from, with commas between.",
    )

    @field_validator("maximise", "require", "leaves", mode="before", check_fields=False)
    @classmethod
    def _as_text(cls, value: object, info: ValidationInfo) -> object:
        """A program may give a list."""
        if info.field_name != "maximise" and isinstance(value, list | tuple):
            value = ("; " if info.field_name == "require" else ", ").join(map(str, value))
        return value.strip() or None if isinstance(value, str) else value


class ScoreSettings(ScopeSettings):
    goal: Literal["score", "wins"] = Field(
        default="score",
        title="Goal",
        description="What to maximise: the mean score, or the share of games won, with a draw as half.",
    )
    maximise: str | None = Field(
        default=None,
        title="Formula to maximise",
        description="Such as score - ticks / 10. A feature stands for its final value; mean(), min(), max() "
        "and sum() take it over the game.",
    )
    penalty: float | None = Field(
        default=None,
        gt=0,
        le=10**12,
        title="Penalty",
        description="What a game loses for each constraint that it breaks. Left empty, it is "
        f"{_PENALTY_TIMES} times the most that a game of the baseline is worth.",
    )


class _FinalFeatures:
    number = 0

    def __call__(self, game: Game, program: Program, scenarios: Scenarios) -> tuple[Outcomes, Details]:
        outcomes, timelines = game.play_with_features(program, scenarios, last_only=True)
        return outcomes, [each[-1] if len(each) else np.zeros(len(game.features)) for each in timelines]


class Score(Objective[Scoring]):
    Task = Scoring
    Settings = ScoreSettings
    purpose = "playing for score or wins"
    idle_settings = ("tree_rules",)
    settings: ScoreSettings

    def __init__(self, fixtures: Fixtures, task: Scoring, settings: Mapping[str, Json]) -> None:
        super().__init__(fixtures, task, settings)
        game, asked = self.game, self.settings
        if asked.goal == "wins" and not game.has_winner:
            raise InputError(f"{game.title} has no winner; maximise the score", field="goal")
        if asked.goal == "wins" and asked.maximise:
            raise InputError("takes the place of the goal; use 'won' in the formula", field="maximise")
        required = constraints_in(asked.require)
        if len(required) > MAX_CONSTRAINTS:
            raise InputError(f"at most {MAX_CONSTRAINTS} are allowed, not {len(required):,}", field="require")
        self._sizes = {text: most for text in required if (most := node_limit(text, game)) is not None}
        self._formula = Formula(asked.maximise, game, "maximise") if asked.maximise else None
        self._constraints = [
            Constraint(text, game, "require") for text in required if text not in self._sizes
        ]
        if asked.penalty and not self._constraints:
            raise InputError("applies only with a constraint on games", field="penalty")
        if any(most < 1 for most in self._sizes.values()):
            raise InputError("a tree has at least one node", field="require")
        self.scope = Scope(self._leaves(), min(self._sizes.values(), default=None))
        formulas = [*self._constraints, *filter(None, [self._formula])]
        self._judge = FormulaJudge(formulas) if formulas else None
        self.judged = [
            JudgedGames(game.scenarios([], fixtures.opponents[0]), self._judge or _FinalFeatures())
        ]

    @property
    def has_formulas(self) -> bool:
        return self._judge is not None

    @property
    def fitness_is_score(self) -> bool:
        return self.settings.goal == "score" and self.game.fitness_is_score and not self._judge

    def trials(self, draws: Draws, games: int, sides: int = 2) -> list[JudgedGames]:
        return [JudgedGames(each, self._judge) for each in self.fixtures.training(draws, games, sides)]

    def measure(self, played: Played, node_cost: float = 0) -> Measure:
        """A node cost of 1 is a point, or a tenth of a percent of wins."""
        games = np.concatenate(played)
        fitness = self._fitness(games) - node_cost / (1_000 if self.settings.goal == "wins" else 1)
        return Measure(fitness, float(games["score"].mean()), fitness)

    def each_game(self, played: Played) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        games = np.concatenate(played)
        return games["score"], self._worths(games) - self._losses(games)

    def described(self, trial: JudgedGames) -> JudgedGames:
        """Only in a game with a quick way of its own to give its features."""
        is_quick = type(self.game).play_with_features is not Game.play_with_features
        return JudgedGames(trial.scenarios, self.judged[0].judge) if is_quick else trial

    def descriptors(self, played: Played) -> NDArray[np.float64]:
        games = np.concatenate(played)
        details = _details(games).mean(axis=0) if games.dtype.hasobject else []
        return np.concatenate([super().descriptors(played), details])

    def scored(
        self, trees: Sequence[Tree], series: Sequence[Scenarios], evaluator: Evaluator
    ) -> list[Scored]:
        return score_trees(self.fixtures, trees, series, evaluator, self._judge)

    def test(self, tree: Tree, seed: int, evaluator: Evaluator) -> HeldOut | None:
        held_out = super().test(tree, seed, evaluator)
        return held_out and held_out.model_copy(
            update={"idle": self._idle_unless_beaten(tree, seed, evaluator)}
        )

    def held_out(self, best: Scored, baseline: Scored) -> HeldOut:
        ours, theirs = self.shares_held(best), self.shares_held(baseline)
        constraints = [Asked(text=text, best=ours[text], baseline=theirs[text]) for text in ours]
        formula = self._formula and Asked(
            text=self._formula.text, best=self.mean_worth(best), baseline=self.mean_worth(baseline)
        )
        return (
            super()
            .held_out(best, baseline)
            .model_copy(update={"formula": formula, "constraints": constraints})
        )

    def mean_worth(self, scored: Scored) -> float:
        """Of what is maximised, with no penalty."""
        return float(self._worths(scored.counted()).mean())

    def shares_held(self, scored: Scored) -> dict[str, float]:
        """By constraint, the share of the games in which it held."""
        held = (_details(scored.counted()) == 0).mean(axis=0).tolist() if self._constraints else ()
        sizes = {text: float(scored.tree.size <= most) for text, most in self._sizes.items()}
        return {each.text: share for each, share in zip(self._constraints, held, strict=False)} | sizes

    def gains(self, tree: Tree, start: Tree | None, seed: int, evaluator: Evaluator) -> Gains | None:
        if start is None:
            return None
        scored = self.scored([tree, start], self.fixtures.unseen(seed), evaluator)
        tuned, untuned = (self._fitness(each.outcomes.repeat(shared_weights(*scored))) for each in scored)
        goal = goal_of(dict(self.settings))
        return Gains(goal=goal, training=None, held_out=Gain(tuned=tuned, untuned=untuned), sources=[])

    def _idle_unless_beaten(self, tree: Tree, seed: int, evaluator: Evaluator) -> Summary | None:
        """Doing nothing can make for long games, and a few usually settle it."""
        unseen = self.fixtures.unseen(seed)
        for games, errors in ((_GAMES_FOR_SCALE, _CLEAR_LEAD), (None, 1)):
            best, idle = self.scored([tree, _IDLE], [each[:games] for each in unseen], evaluator)
            leads = self.each_game(best.parts)[1] - self.each_game(idle.parts)[1]
            if leads.mean() > errors * leads.std() / len(leads) ** 0.5:
                return None
        return idle.summary()

    def _leaves(self) -> tuple[str, ...]:
        vocabulary = self.game.vocabulary
        known = [*(kind.name for kind in vocabulary.leaves), *(key.name for key in vocabulary.searched_keys)]
        names = tuple(
            known_name("leaf", each, known, field="leaves")
            for each in _items(self.settings.leaves, r"[,;\s]")
        )
        if names and vocabulary.actions and not vocabulary.narrowed(names).actions:
            raise InputError("should name at least one action", field="leaves")
        return names

    def _fitness(self, games: Outcomes) -> float:
        worth = float(self._worths(games).mean()) if self._formula else self._goal(games)
        return worth - float(self._losses(games).mean())

    def _goal(self, games: Outcomes) -> float:
        return (
            float(games["win"].mean() + 1) / 2 if self.settings.goal == "wins" else self.game.fitness(games)
        )

    def _worths(self, games: Outcomes) -> NDArray[np.float64]:
        if self._formula:
            return _details(games)[:, -1]
        if self.settings.goal == "score" and self.game.fitness_is_score:
            return games["score"]
        return np.array([self._goal(game) for game in games.reshape(-1, 1)])

    def _losses(self, games: Outcomes) -> NDArray[np.float64]:
        if not self._constraints:
            return np.zeros(len(games))
        return np.asarray(self._penalty * _details(games)[:, : len(self._constraints)].sum(axis=1))

    @cached_property
    def _penalty(self) -> float:
        """The same games in every run, so that fitnesses compare."""
        if self.settings.penalty:
            return self.settings.penalty
        series = self.fixtures.training(Draws(0, 0), _GAMES_FOR_SCALE)
        game = self.fixtures.game  # A search within a scope is given a narrower one.
        (baseline,) = self.scored([game.built_in_trees()[game.baseline]], series, Evaluator(game, 1))
        return _PENALTY_TIMES * (float(np.abs(self._worths(baseline.outcomes)).max()) or 1)


def goal_of(settings: Mapping[str, Json]) -> str:
    """In a word, what a run with these settings maximises."""
    return "formula" if settings.get("maximise") or settings.get("require") else str(settings["goal"])


def constraints_in(require: str | None) -> list[str]:
    return _items(require, r"[;\n]")


def _details(games: Outcomes) -> NDArray[np.float64]:
    return np.array(games["details"].tolist())


def _items(text: str | None, between: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, re.split(between, text or "")))))
