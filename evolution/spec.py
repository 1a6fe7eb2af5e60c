"""All that decides a run's history."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

from evolution.methods import DEFAULT_METHOD, DEFAULT_TUNER, METHODS, TUNERS, all_methods
from evolution.search import Search, SearchSettings
from evolution.tuning.problem import Problem
from evolution.tuning.settings import ONLY_FOR_MIMICKING, ONLY_FOR_WINNING, TunerSettings
from evolution.tuning.task import Tuning
from simulation.errors import InputError, known_name, reading
from simulation.files import MapFile
from simulation.game import Game, Opponent
from simulation.games import game_class, load_game
from simulation.recording import Seed
from simulation.schema import Json, Schema
from simulation.trees import Tree, parse_text, to_text

_LONGEST_NAME = 60


class RunSpec(Schema):
    """Made by `build`. It holds every setting, so a stored run does not change when defaults do."""

    game: str
    method: str
    opponent: str
    """A name to show. Without `opponent_tree`, it is that of one of the game's bots."""
    seed: Seed
    game_settings: dict[str, Json]
    method_settings: dict[str, Json]
    maps: tuple[MapFile, ...]
    opponent_tree: str | None = None
    seed_trees: tuple[str, ...] = ()
    """The texts of trees for the search to start from."""
    tuning: Tuning | None = None
    """What a tuner is to do."""

    @classmethod
    def build(
        cls,
        *,
        game: str,
        method: str | None = None,
        opponent: str | None = None,
        seed: int | str = 0,
        settings: Mapping[str, Json] | None = None,
        maps: Sequence[MapFile] = (),
        opponent_tree: Tree | None = None,
        seed_trees: Sequence[str] = (),
        tuning: Tuning | None = None,
    ) -> Self:
        """Check everything and fill in every default. `settings` mixes the game's and the method's.

        `opponent` names a bot or a built-in tree; or else it is any name to show for `opponent_tree`.
        """
        method = _checked_method(method, tuning, seed_trees)
        settings_class = all_methods()[method].Settings
        for_game, for_method = split_settings(settings or {}, game_class(game).Settings, settings_class)
        idle = _idle_settings(tuning, for_method)
        method_settings = settings_class.checked(for_method)
        loaded = load_game(game, for_game, maps)
        rival = loaded.check_opponent(opponent_tree or opponent)
        name = (opponent or "a tree")[:_LONGEST_NAME] if opponent_tree else loaded.opponent_name(opponent)
        spec = cls.checked(
            {
                "game": loaded.name,
                "method": method,
                "opponent": name,
                "opponent_tree": to_text(rival) if isinstance(rival, Tree) else None,
                "seed_trees": list(_checked_trees(loaded, seed_trees)),
                "seed": seed,
                "game_settings": loaded.settings.model_dump(mode="json"),
                "method_settings": method_settings.model_dump(mode="json", exclude=idle),
                "tuning": tuning,
                "maps": loaded.maps,
            }
        )
        if tuning:
            spec.load_problem(loaded)
        elif seed_trees:
            spec.new_search(loaded)  # It refuses trees that it cannot start from.
        return spec

    @property
    def generations(self) -> int:
        return int(self.method_settings["generations"])

    @property
    def mimics(self) -> bool:
        return bool(self.tuning and self.tuning.sources)

    def search_settings(self) -> SearchSettings:
        return all_methods()[self.method].Settings.checked(self.method_settings)

    def load_game(self) -> Game:
        return load_game(self.game, self.game_settings, self.maps)

    def load_opponent(self) -> Opponent:
        return parse_text(self.opponent_tree) if self.opponent_tree else self.opponent

    def load_problem(self, game: Game | None = None) -> Problem:
        """For a tuning run."""
        settings = self.search_settings()
        if self.tuning is None or not isinstance(settings, TunerSettings):
            raise InputError("this run does not tune parameters", field="method")
        return Problem(game or self.load_game(), self.load_opponent(), settings, self.tuning)

    def new_search(self, game: Game) -> Search[Any]:
        if self.tuning:
            return TUNERS[self.method](self.load_problem(game), self.search_settings())
        seed_trees = [parse_text(text) for text in self.seed_trees]
        return METHODS[self.method](game, self.load_opponent(), self.search_settings(), seed_trees)

    def extended(self, more: int) -> Self:
        """The same run with `more` further generations."""
        if more < 1:
            raise InputError(f"should be at least 1, not {more}", field="generations")
        settings = self.method_settings | {"generations": self.generations + more}
        longer = self.model_copy(update={"method_settings": settings})
        longer.search_settings()
        return longer


def _checked_method(name: str | None, tuning: Tuning | None, seed_trees: Sequence[str]) -> str:
    default = DEFAULT_TUNER if tuning else DEFAULT_METHOD
    method = known_name("method", name or default, all_methods(), field="method")
    if method in TUNERS and not tuning:
        raise InputError(f"{method} tunes a tree's parameters, so it needs a tree to tune", field="method")
    if method not in TUNERS and tuning:
        raise InputError(
            f"{method} does not tune parameters; choose from {', '.join(TUNERS)}", field="method"
        )
    if tuning and seed_trees:
        raise InputError("a tuner starts from the tree that it tunes, and no other", field="seed_trees")
    return method


def _idle_settings(tuning: Tuning | None, given: Mapping[str, Json]) -> set[str]:
    """The tuner's settings that mean nothing for this task. Giving one is a mistake."""
    idle = () if tuning is None else ONLY_FOR_WINNING if tuning.sources else ONLY_FOR_MIMICKING
    for name in idle:
        if name in given:
            cause = (
                "applies only when mimicking" if name in ONLY_FOR_MIMICKING else "does not apply to mimicking"
            )
            raise InputError(cause, field=name)
    return set(idle)


def _checked_trees(game: Game, texts: Sequence[str]) -> Iterator[str]:
    for number, text in enumerate(texts, start=1):
        with reading(f"starting tree {number}"):
            yield to_text(game.read_tree(text))


def split_settings(settings: Mapping[str, Json], *groups: type[Schema]) -> list[dict[str, Json]]:
    """One flat mapping as a mapping for each group. A name that is in none is refused."""
    known = [name for group in groups for name in group.model_fields]
    named = {known_name("setting", name, known, field=name): value for name, value in settings.items()}
    return [{name: named[name] for name in group.model_fields if name in named} for group in groups]
