"""All that decides a run's history."""

from collections.abc import Mapping, Sequence
from typing import Self

from evolution.methods import DEFAULT_METHOD, METHODS
from evolution.search import SearchSettings
from simulation.errors import InputError, known_name
from simulation.files import MapFile
from simulation.game import Game
from simulation.games import game_class, load_game
from simulation.recording import Seed
from simulation.schema import Json, Schema


class RunSpec(Schema):
    """Made by `build`. It holds every setting, so a stored run does not change when defaults do."""

    game: str
    method: str
    opponent: str
    seed: Seed
    game_settings: dict[str, Json]
    method_settings: dict[str, Json]
    maps: tuple[MapFile, ...]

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
    ) -> Self:
        """Check everything and fill in every default. `settings` mixes the game's and the method's."""
        method = known_name("method", method or DEFAULT_METHOD, METHODS, field="method")
        for_game, for_method = split_settings(
            settings or {}, game_class(game).Settings, METHODS[method].Settings
        )
        method_settings = METHODS[method].Settings.checked(for_method)
        loaded = load_game(game, for_game, maps)
        return cls.checked(
            {
                "game": loaded.name,
                "method": method,
                "opponent": loaded.check_opponent(opponent),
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

    def extended(self, more: int) -> Self:
        """The same run with `more` further generations."""
        if more < 1:
            raise InputError(f"should be at least 1, not {more}", field="generations")
        settings = self.method_settings | {"generations": self.generations + more}
        longer = self.model_copy(update={"method_settings": settings})
        longer.search_settings()
        return longer


def split_settings(settings: Mapping[str, Json], *groups: type[Schema]) -> list[dict[str, Json]]:
    """One flat mapping as a mapping for each group. A name that is in none is refused."""
    known = [name for group in groups for name in group.model_fields]
    named = {known_name("setting", name, known, field=name): value for name, value in settings.items()}
    return [{name: named[name] for name in group.model_fields if name in named} for group in groups]
