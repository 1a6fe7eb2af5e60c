"""All that decides a run's history."""

import sys
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Self

from pydantic import SerializeAsAny, field_validator, model_validator

from evolution.arena.spec import check_duel
from evolution.fixtures import Fixtures
from evolution.map_split import split_maps
from evolution.methods import DEFAULT_METHOD, SEARCHES, TUNERS
from evolution.objective import Objective, Task
from evolution.objectives.registry import OBJECTIVES
from evolution.objectives.score import Scoring
from evolution.objectives.self_play import suits_self_play
from evolution.objectives.stages import InStages
from evolution.objectives.weakness import Countering
from evolution.rivals import SELF, Rival, against, check_mix, named_rival, rival, split_names, with_founders
from evolution.scoped import within_scope
from evolution.search import Search, SearchSettings, Start
from evolution.searches.staged import Staged
from evolution.settings import Settings
from evolution.stopping.settings import StopSettings
from evolution.upgrades import upgraded_spec
from simulation.errors import InputError, known_name, reading
from simulation.files import MapFile
from simulation.game import Game
from simulation.games import game_class, load_game
from simulation.presets import Preset
from simulation.recording import Seed
from simulation.schema import Json, Schema
from simulation.trees import Tree, to_text

WEAKNESS_GAMES = 10_000
_LONGEST_NAME = 100


class RunSpec(Schema):
    """Made by `build`. It holds every setting, so a stored run does not change when defaults do."""

    game: str
    method: str
    opponent: str
    """A name to show."""
    rivals: tuple[Rival, ...]
    seed: Seed
    game_settings: dict[str, Json]
    method_settings: dict[str, Json]
    objective_settings: dict[str, Json]
    maps: tuple[MapFile, ...]
    test_maps: tuple[MapFile, ...] = ()
    """Without any, the result is tested on `maps`."""
    stop: StopSettings = StopSettings()
    finish_at: int | None = None
    """The generation after which a user asked for the result."""
    seed_trees: tuple[str, ...] = ()
    """The texts of trees for the search to start from."""
    tree_name: str = ""
    """A name to show for them."""
    limits: dict[str, str] = {}
    """On the parameters that a tuner searches."""
    task: SerializeAsAny[Task] = Scoring()

    @model_validator(mode="before")
    @classmethod
    def _upgrade(cls, data: object) -> object:
        return upgraded_spec(data) if isinstance(data, dict) else data

    @field_validator("task", mode="before")
    @classmethod
    def _read_task(cls, task: object) -> object:
        if not isinstance(task, dict):
            return task
        return OBJECTIVES[known_name("objective", str(task.get("objective")), OBJECTIVES)].Task.checked(task)

    @classmethod
    def build(
        cls,
        *,
        game: str,
        method: str | None = None,
        opponent: str | Sequence[Rival] | None = None,
        seed: int | str = 0,
        settings: Mapping[str, Json] | None = None,
        maps: Sequence[MapFile] = (),
        map_range: str | None = None,
        test_map_range: str | None = None,
        test_maps: Sequence[MapFile] | None = None,
        opponent_tree: Tree | None = None,
        seed_trees: Sequence[str] = (),
        tree_name: str = "",
        limits: Mapping[str, str] | None = None,
        task: Task | None = None,
    ) -> Self:
        """Check everything and fill in every default. Without a `task`, the opponent and settings say which.

        `settings` are the game's, the method's, the objective's and the stop rules'. `opponent` names bots or
        built-in trees or `self`, with commas between; or it is any name for `opponent_tree`.
        Without `test_map_range` or `test_maps`, it is tested on other maps than it trains on, if it can be.
        """
        kind, asked = game_class(game), _asked(opponent, opponent_tree)
        task = task or _task_for(kind, asked, settings or {})
        method = known_name("method", method or DEFAULT_METHOD, SEARCHES, field="method")
        chosen = Settings.settled(kind, method, OBJECTIVES[task.objective], settings or {})
        if OBJECTIVES[task.objective].mimics:
            test_maps = test_maps or ()  # Its gameplays decide the maps.
        training_maps, test_maps = split_maps(kind, maps, map_range, test_map_range, test_maps)
        loaded = load_game(game, chosen.game, training_maps)
        named = _rivals(loaded, opponent, opponent_tree)
        if SELF in named and OBJECTIVES[task.objective].meets_every_rival:
            raise InputError(f"self does not apply to {OBJECTIVES[task.objective].purpose}", field="opponent")
        spec = cls.checked(
            {
                "game": loaded.name,
                "method": method,
                "opponent": ", ".join(each.name for each in named)[:_LONGEST_NAME],
                "rivals": with_founders(loaded, named),
                "seed_trees": list(_checked_trees(loaded, seed_trees)),
                "seed": seed,
                "game_settings": loaded.settings.model_dump(mode="json"),
                "method_settings": chosen.method,
                "objective_settings": chosen.objective,
                "stop": chosen.stop,
                "tree_name": tree_name[:_LONGEST_NAME],
                "limits": dict(limits or {}),
                "task": task,
                "maps": training_maps,
                "test_maps": test_maps,
            }
        )
        spec.check_mix()
        if test_maps:
            spec.load_test_game()  # A bad map must not wait for the end of the run.
        spec.new_search(spec.load_objective(loaded))  # They refuse what they cannot start from.
        return spec

    @property
    def generations(self) -> int:
        return int(self.method_settings["generations"])

    @property
    def objective(self) -> type[Objective[Any]]:
        return OBJECTIVES[self.task.objective]

    @property
    def search(self) -> type[Search[Any]]:
        return SEARCHES[self.method]

    @property
    def settings(self) -> dict[str, Json]:
        """All of them, but for the stop rules that are not set."""
        return Settings(self.game_settings, self.method_settings, self.objective_settings, self.stop).flat()

    @property
    def title(self) -> str:
        """Words for what the run does."""
        tuned = self.tree_name if self.search.tunes else ""
        playing = self.method + against(game_class(self.game), self.opponent)
        return self.task.title(tuned or self.method) or (f"{tuned} tuned by {playing}" if tuned else playing)

    @property
    def tested_against(self) -> str:
        """Words that follow the number of its unseen games."""
        whom = self.opponent if self.objective.meets_every_rival else "the league’s first members"
        return against(game_class(self.game), whom)

    def check_mix(self) -> None:
        check_mix(self.rivals, self.search_settings().games if self.objective.meets_every_rival else None)

    def search_settings(self) -> SearchSettings:
        return self.search.Settings.checked(self.method_settings)

    def load_game(self) -> Game:
        return load_game(self.game, self.game_settings, self.maps)

    def load_test_game(self) -> Game:
        return load_game(self.game, self.game_settings, self.test_maps or self.maps)

    def fixtures(self, game: Game) -> Fixtures:
        opponents, names = zip(*((each.load(), each.name) for each in self.rivals), strict=True)
        return Fixtures(game, opponents, names, on_unseen_maps=game.maps == self.test_maps)

    def load_objective(self, game: Game | None = None) -> Objective[Any]:
        """In `game`, by default that of training."""
        return self.objective(self.fixtures(game or self.load_game()), self.task, self.objective_settings)

    def new_search(self, objective: Objective[Any]) -> Search[Any]:
        trees = list(map(objective.game.read_tree, self.seed_trees))
        new, start = partial(within_scope, self.search), Start(trees, self.limits)
        if isinstance(objective, InStages):
            return Staged(new, objective, self.search_settings(), start)
        return new(objective, self.search_settings(), start)

    def extended(self, more: int, stopped_at: int | None = None) -> Self:
        """The same run with `more` further generations.

        If a rule or a limit stopped it, they count from `stopped_at`, and nothing stops it early again.
        """
        if more < 1:
            raise InputError(f"should be at least 1, not {more}", field="generations")
        end = stopped_at or self.finish_at or self.generations
        if not self._allows(end + more):
            room = bisect_left(
                range(1, min(more, sys.maxsize)), True, key=lambda count: not self._allows(end + count)
            )
            cause = f"{more:,} more would pass the limit on a run's size; this one can take {room:,} more"
            raise InputError(cause, field="generations")
        lifted = {"stop_when": "never", "minutes": None, "max_games": None} if stopped_at else {}
        settings = self.method_settings | {"generations": end + more}
        return self.model_copy(
            update={
                "method_settings": settings,
                "stop": self.stop.model_copy(update=lifted),
                "finish_at": None,
            }
        )

    def _allows(self, generations: int) -> bool:
        try:
            self.search.Settings.checked(self.method_settings | {"generations": generations})
        except InputError:
            return False
        return True


def usual_rival(game: Game, method: str | None, settings: Mapping[str, Json], preset: Preset | None) -> Rival:
    """For a user who names none. Tuning, and a preset that repeats a paper, keep to a fixed opponent."""
    is_fixed = (method or "").casefold() in TUNERS or (preset and preset.method)
    return SELF if not is_fixed and suits_self_play(game, settings) else rival(game, None)


def weakness_spec(
    game: Game, tree: Tree, name: str, seed: int | str = 0, settings: Mapping[str, Json] | None = None
) -> RunSpec:
    """A run that evolves a counter-bot, under the rules and on the maps of `game`, by default on a budget."""
    given = dict(settings or {})
    budget = {} if given.keys() & {"max_games", "minutes", "generations"} else {"max_games": WEAKNESS_GAMES}
    check_duel(game)
    return RunSpec.build(
        game=game.name,
        opponent=name,
        opponent_tree=tree,
        seed=seed,
        settings=game.settings.model_dump(mode="json", exclude_unset=True) | budget | given,
        maps=game.maps,
        task=Countering(of=name[:_LONGEST_NAME]),
    )


def _rivals(game: Game, opponent: str | Sequence[Rival] | None, tree: Tree | None) -> list[Rival]:
    if not isinstance(opponent, str | None):
        return list(opponent)
    return [named_rival(game, name, tree) for name in ([opponent] if tree else split_names(opponent))]


def _task_for(game: type[Game], rivals: Sequence[Rival], settings: Mapping[str, Json]) -> Task:
    given = {name.strip().casefold(): value for name, value in settings.items() if value is not None}
    given = {name: value for name, value in given.items() if name not in game.Settings.model_fields}
    return next(filter(None, (each.asked_for(rivals, given) for each in OBJECTIVES.values())), Scoring())


def _asked(opponent: str | Sequence[Rival] | None, tree: Tree | None) -> Sequence[Rival]:
    """Unchecked, since the game cannot be loaded until its settings are told from the objective's."""
    if not isinstance(opponent, str | None):
        return opponent
    return [] if tree else [Rival(name=name.casefold()) for name in split_names(opponent) if name]


def _checked_trees(game: Game, texts: Sequence[str]) -> Iterator[str]:
    for number, text in enumerate(texts, start=1):
        with reading(f"starting tree {number}"):
            yield to_text(game.read_tree(text))
