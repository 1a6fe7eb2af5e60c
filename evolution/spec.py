"""All that decides a run's history."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

from evolution.methods import DEFAULT_METHOD, METHODS
from evolution.search import Search, SearchSettings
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
    ) -> Self:
        """Check everything and fill in every default. `settings` mixes the game's and the method's.

        `opponent` names a bot or a built-in tree; or else it is any name to show for `opponent_tree`.
        """
        method = known_name("method", method or DEFAULT_METHOD, METHODS, field="method")
        for_game, for_method = split_settings(
            settings or {}, game_class(game).Settings, METHODS[method].Settings
        )
        method_settings = METHODS[method].Settings.checked(for_method)
        loaded = load_game(game, for_game, maps)
        rival = loaded.check_opponent(opponent_tree or opponent)
        return cls.checked(
            {
                "game": loaded.name,
                "method": method,
                "opponent": (opponent or "a tree")[:_LONGEST_NAME]
                if opponent_tree
                else loaded.opponent_name(opponent),
                "opponent_tree": to_text(rival) if isinstance(rival, Tree) else None,
                "seed_trees": list(_checked_trees(loaded, seed_trees)),
                "seed": seed,
                "game_settings": loaded.settings.model_dump(mode="json"),
                "method_settings": method_settings.model_dump(mode="json"),
                "maps": loaded.maps,
            }
        )

    @property
    def generations(self) -> int:
        return int(self.method_settings["generations"])

    def search_settings(self) -> SearchSettings:
        return METHODS[self.method].Settings.checked(self.method_settings)

    def load_game(self) -> Game:
        return load_game(self.game, self.game_settings, self.maps)

    def load_opponent(self) -> Opponent:
        return parse_text(self.opponent_tree) if self.opponent_tree else self.opponent

    def new_search(self, game: Game) -> Search[Any]:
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


def _checked_trees(game: Game, texts: Sequence[str]) -> Iterator[str]:
    for number, text in enumerate(texts, start=1):
        with reading(f"starting tree {number}"):
            yield to_text(game.read_tree(text))


def split_settings(settings: Mapping[str, Json], *groups: type[Schema]) -> list[dict[str, Json]]:
    """One flat mapping as a mapping for each group. A name that is in none is refused."""
    known = [name for group in groups for name in group.model_fields]
    named = {known_name("setting", name, known, field=name): value for name, value in settings.items()}
    return [{name: named[name] for name in group.model_fields if name in named} for group in groups]
