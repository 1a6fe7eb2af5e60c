"""MAP-Elites (Mouret and Clune, 2015): the fittest tree in each cell of a map of two features.

Games are noisy, so a new tree must earn its cell twice, in a few games and then in all. Those that hold
cells keep playing, and move if their means do.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from evolution.draws import Draws
from evolution.generation import Generation, Individual
from evolution.insights.simplifying import tidied
from evolution.objective import JudgedGames, Objective, by_tree, diversity, jobs
from evolution.objectives.bot_map import MAX_CELLS_A_SIDE, Axis, BotMap, Cell, Figures, MapTest, cell_of
from evolution.objectives.personality import FIRST_TRAIT, SCORE, STRENGTH, Personality
from evolution.packing import pack_trees, unpack_trees
from evolution.search import Search, SearchSettings, Start
from evolution.searches.studio.rules import Mutator
from evolution.variation.mining.forest import Forest
from evolution.variation.mining.maximal import maximal_subtrees
from evolution.variation.mining.settings import MiningSettings
from evolution.variation.states import States
from simulation.errors import InputError
from simulation.evaluation import Evaluator, Job
from simulation.game import Game, Outcomes, Scenarios
from simulation.schema import Json
from simulation.trees import Tree

_FIRST_ROUND = 1 / 4
"""Of a generation's games."""
_SHARE_RETESTED = 1 / 12
"""As many trees as this share of the population play again, of those that hold cells."""
_SHARE_RANDOM = 0.1
_NODES_A_CHANGE = 40
"""One change to a large tree seldom moves it to another cell."""
_FEWEST_GAMES = 12
_TRIES_PER_TREE = 10
_LOOKS, _LOOKS_EVERY = 3, 3
_MINED = 8
_TEST_TIMES = 2


class _MapSettings(SearchSettings):
    population: int = Field(
        default=48, ge=2, le=2_000, title="Population", description="New trees in a generation."
    )
    games: int = Field(
        default=32,
        ge=2,
        le=1_000,
        title="Games per tree",
        description="Games that a tree plays before it takes a cell. Most drop out after a quarter.",
    )
    cells_a_side: int = Field(
        default=8, ge=2, le=MAX_CELLS_A_SIDE, title="Cells a side", description="The size of the map."
    )
    max_nodes: int = Field(
        default=40, ge=8, le=1_000, title="Size cap", description="No tree ever has more nodes."
    )


class MapElitesSettings(MiningSettings, _MapSettings):
    pass


@dataclass(frozen=True, eq=False)
class _Bot:
    tree: Tree
    parents: tuple[int, ...]
    origin: str
    age: int = 0
    games: int = 0
    totals: NDArray[np.float64] = field(default_factory=lambda: np.zeros(1))
    """Of the objective's figures."""

    @property
    def means(self) -> NDArray[np.float64]:
        return self.totals / self.games

    @property
    def values(self) -> list[float]:
        return list(self.means[FIRST_TRAIT:].tolist())

    def after(self, figures: NDArray[np.float64]) -> "_Bot":
        return replace(self, games=self.games + len(figures), totals=self.totals + figures.sum(axis=0))

    def figures(self) -> Figures:
        return Figures(games=self.games, strength=self.means[STRENGTH], values=tuple(self.values))


class MapElites(Search[MapElitesSettings]):
    title = "MAP-Elites"
    help = "Keeps the best tree for each cell of a map of two features, such as when it first attacks."
    Settings = MapElitesSettings
    needs = Personality
    needs_because = "fills a map of two features, so it is for making a roster"
    runs_on_a_budget = True
    objective: Personality

    def __init__(self, objective: Objective[Any], settings: MapElitesSettings, start: Start) -> None:
        super().__init__(objective, settings, start)
        for number, seed in enumerate(self.seed_trees, start=1):
            if seed.size > settings.max_nodes:
                cause = f"it has {seed.size} nodes, over the cap of {settings.max_nodes}; raise max_nodes"
                raise InputError(cause, source=f"starting tree {number}", field="seed_trees")
        if settings.games < (fewest := 2 * len(objective.fixtures.opponents)):
            raise InputError(
                f"should be at least {fewest}, so that each opponent is played twice", field="games"
            )
        self._elites: list[_Bot] = []
        self._axes: list[Axis] = []
        self._states = States(self.game.vocabulary.searched_keys)
        self._generations = 0
        self._newcomers: list[_Bot] = []
        self._retested: list[int] = []
        self._diversity: float | None = None
        """Known once a generation's first round is over."""

    @classmethod
    def defaults_for(cls, game: type[Game]) -> Mapping[str, Json]:
        own = game.studio_defaults
        games = (
            {"games": max(own["games"] // 2, min(own["games"], _FEWEST_GAMES), 2)} if "games" in own else {}
        )
        return {**own, **games, "generations": 30}

    def ask(self, draws: Draws) -> list[Job]:
        trials = self.objective.trials(draws, self.settings.games)
        first, rest = zip(*map(_halves, trials), strict=True)
        if self._diversity is None:
            self._look(draws.random("states"), trials[0].scenarios)
            self._newcomers = self._bred(draws)
            return jobs([each.tree for each in self._newcomers], first)
        least_tested = sorted(range(len(self._elites)), key=lambda n: self._elites[n].games)
        self._retested = least_tested[: max(round(_SHARE_RETESTED * self.settings.population), 1)]
        retests = jobs([self._elites[n].tree for n in self._retested], trials)
        return jobs([each.tree for each in self._newcomers], rest) + retests

    def tell(self, draws: Draws, outcomes: Sequence[Outcomes]) -> Generation | None:
        played = by_tree(outcomes, len(self.objective.fixtures.opponents))
        figures = map(self.objective.figures, played)
        newcomers = [each.after(next(figures)) for each in self._newcomers]
        if self._diversity is None:
            self._diversity = diversity(played) if played else 0
            axes = self._fitted(newcomers)
            self._newcomers = [each for each in self._fittest(newcomers, axes) if not each.age]
            return None
        for position in self._retested:
            self._elites[position] = self._elites[position].after(next(figures))
        self._axes = self._fitted(newcomers)
        return self._concluded(draws, self._fittest(newcomers, self._axes))

    def state(self) -> Json:
        return {
            "generations": self._generations,
            "axes": [each.model_dump() for each in self._axes],
            "states": self._states.rows.tolist(),
            "trees": pack_trees(each.tree for each in self._elites),
            "records": [[each.age, each.games, each.totals.tolist()] for each in self._elites],
        }

    def restore(self, state: Json) -> None:
        self._generations, self._axes = state["generations"], list(map(Axis.checked, state["axes"]))
        self._states = States(self.game.vocabulary.searched_keys, state["states"])
        rows = enumerate(zip(unpack_trees(state["trees"]), state["records"], strict=True))
        self._elites = [
            _Bot(tree, (position,), "elite", age, games, np.array(totals, float))
            for position, (tree, (age, games, totals)) in rows
        ]

    def report(self, objective: Objective[Any], tree: Tree, seed: int, evaluator: Evaluator) -> MapTest:
        assert isinstance(objective, Personality)
        trials = objective.unseen_trials(seed, _TEST_TIMES * self.settings.games)
        played = by_tree(evaluator.run(jobs([each.tree for each in self._elites], trials)), len(trials))
        bots = (
            _Bot(each.tree, (), "").after(objective.figures(games)).figures()
            for each, games in zip(self._elites, played, strict=True)
        )
        return MapTest(generation=self._generations, unseen_bots=tuple(bots))

    def _fitted(self, newcomers: Sequence[_Bot]) -> list[Axis]:
        """The axes, stretched to these trees' values and the elites'."""
        axes = []
        for number, trait in enumerate(self.objective.traits[:2]):
            values = [each.values[number] for each in (*self._elites, *newcomers)]
            values += [self._axes[number].least, self._axes[number].most] if self._axes else []
            axes.append(Axis.fitted(trait, self.settings.cells_a_side, min(values), max(values)))
        return axes

    def _fittest(self, newcomers: Iterable[_Bot], axes: Sequence[Axis]) -> list[_Bot]:
        """Of these and the elites, one for each cell. Of equals the smaller wins, and then the elite."""
        holders: dict[Cell, _Bot] = {}
        for bot in sorted([*self._elites, *newcomers], key=lambda b: (-self._fitness(b), b.tree.size)):
            holders.setdefault(cell_of(axes, bot.values), bot)
        return list(holders.values())

    def _fitness(self, bot: _Bot) -> float:
        return self.objective.fitness(bot.means)

    def _concluded(self, draws: Draws, holders: Sequence[_Bot]) -> Generation:
        """Its individuals are the map's, fittest first."""
        bots = [
            replace(each, tree=each.tree if each.age else tidied(self.game, each.tree), age=each.age + 1)
            for each in holders
        ]
        self._elites = [replace(each, parents=(n,), origin="elite") for n, each in enumerate(bots)]
        self._generations += 1
        spread, self._diversity = self._diversity or 0, None
        individuals = tuple(
            Individual(b.tree, self._fitness(b), float(b.means[SCORE]), b.parents, b.origin, b.age)
            for b in bots
        )
        bot_map = BotMap(
            traits=tuple(self.objective.traits),
            axes=(self._axes[0], self._axes[1]),
            is_win_rate=self.game.has_winner,
            aim=self.objective.settings.strength,
            bots=tuple(each.figures() for each in bots),
        )
        mined = [each.tree for each in bots[:_MINED]]
        subtrees = maximal_subtrees(Forest(mined), self.settings)
        details = bot_map.model_dump(mode="json")
        return Generation(draws.generation, individuals, spread, len(mined), *subtrees, details=details)

    def _look(self, random: Random, scenarios: Scenarios) -> None:
        """Watch a few games, so that new conditions fit the states that the map's bots meet."""
        if not self._states.keys or self._generations % _LOOKS_EVERY:
            return
        wanderer = Mutator(self.game.vocabulary, self._states, random).wanderer()
        trees = [each.tree for each in self._elites] or [*self.seed_trees, wanderer]
        for tree in random.choices(trees, k=_LOOKS):
            game = scenarios[random.randrange(len(scenarios)) :]
            self._states = self._states.after(self.game, tree, game, random)

    def _bred(self, draws: Draws) -> list[_Bot]:
        """New trees, of which none plays like another or like an elite."""
        bots = [] if self._elites else [_Bot(tree, (), "seed") for tree in self._starters()]
        keys = {self._key(each.tree) for each in (*self._elites, *bots)} | {None}
        weights = self._parents_weights()
        for index in range(_TRIES_PER_TREE * self.settings.population):
            if len(bots) >= self.settings.population:
                break
            bot = self._offspring(draws.random(index), weights)
            if bot.tree.size <= self.settings.max_nodes and (key := self._key(bot.tree)) not in keys:
                keys.add(key)
                bots.append(bot)
        return bots

    def _starters(self) -> list[Tree]:
        built_in = self.game.built_in_trees().values()
        fitting = (self.game.vocabulary.check(t) for t in built_in if t.size <= self.settings.max_nodes)
        return [*self.seed_trees, *fitting][: self.settings.population]

    def _parents_weights(self) -> list[int]:
        """An elite counts once more for each empty cell beside it, which its offspring may reach."""
        cells, side = [cell_of(self._axes, each.values) for each in self._elites], self.settings.cells_a_side
        empty = {(x, y) for x in range(side) for y in range(side)} - {*cells}
        return [1 + sum((x + n % 3 - 1, y + n // 3 - 1) in empty for n in range(9)) for x, y in cells]

    def _offspring(self, random: Random, weights: Sequence[int]) -> _Bot:
        mutator = Mutator(self.game.vocabulary, self._states, random)
        if not self._elites or random.random() < _SHARE_RANDOM:
            return _Bot(mutator.random_tree(), (), "random")
        (parent,) = random.choices(self._elites, weights)
        tree = parent.tree
        for _ in range(1 + random.randrange(1 + tree.size // _NODES_A_CHANGE)):
            tree = mutator.mutated(tree, random.choice(self._elites).tree)
        return _Bot(tree, parent.parents, "mutation")

    def _key(self, tree: Tree) -> bytes | None:
        """None if a change broke the tree."""
        try:
            return self.game.play_key(self.game.compiled(tree))
        except InputError:
            return None


def _halves(trial: JudgedGames) -> tuple[JudgedGames, JudgedGames]:
    """The first round's games, and the rest."""
    first = max(round(_FIRST_ROUND * len(trial.scenarios)), 1)
    return trial._replace(scenarios=trial.scenarios[:first]), trial._replace(
        scenarios=trial.scenarios[first:]
    )
