"""One game of one tree, wherever the tree comes from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Self
from urllib.parse import urlencode

from pydantic import Field

from bt_studio.core.kernels import warm_up
from simulation.errors import InputError, known_name
from simulation.game import Game, Opponent
from simulation.recording import Recording as Document
from simulation.recording import Seed
from simulation.replay import record
from simulation.schema import Schema
from simulation.trees import Tree

Number = Annotated[int, Field(ge=1, le=2**53)]
Query = Mapping[str, object]


class Asked(Schema):
    @classmethod
    def from_query(cls, given: Query) -> Self:
        """Its own part of a query or of a request's body. Blank values count as left out."""
        return cls.checked({key: given[key] for key in cls.model_fields if given.get(key) not in ("", None)})


class Start(Asked):
    """How a game starts. `map` is a map's name, and `side` the player that the tree plays."""

    seed: Seed = 1
    map: str | None = None
    side: Annotated[int, Field(ge=1, le=2)] = 1

    @classmethod
    def within(cls, game: Game, given: Query) -> Self:
        start = cls.from_query(given)
        if start.side != 1 and 2 not in game.sides:
            raise InputError(f"a tree can only be player 1 in {game.title}", field="side")
        name = start.map and known_name("starting map", start.map, starting_maps(game), field="map")
        return start.model_copy(update={"map": name})


def starting_maps(game: Game) -> list[str]:
    return [each.name for each in game.maps[: game.map_choices()]]


@dataclass(frozen=True)
class Showing:
    project_id: int
    game: Game
    tree: Tree
    opponent: Opponent
    start: Start
    player_name: str
    title: str
    source: Query
    """What names the tree, its rules and its opponent for good: never "the latest"."""

    @property
    def name(self) -> str:
        place = f", on {self.start.map}" if self.start.map and len(self.map_options) > 1 else ""
        side = f", as player {self.start.side}" if 2 in self.game.sides else ""
        return f"{self.title}, seed {self.start.seed}{place}{side}"

    @property
    def maps(self) -> list[str]:
        return starting_maps(self.game)

    @property
    def map_options(self) -> list[tuple[str, str]]:
        """The name and label of each map that the page offers."""
        return [(name, name) for name in self.maps]

    @property
    def query(self) -> str:
        start = {"seed": self.start.seed, **self.start.model_dump(exclude_defaults=True)}
        return urlencode({**self.source, **start})

    def play(self) -> Document:
        warm_up(self.game.name)
        scenarios = self.game.scenarios([self.start.seed], self.opponent)
        scenarios.games["map"] = self.maps.index(self.start.map) if self.start.map else 0
        scenarios.games["side"] = self.start.side
        return record(self.game, self.tree, scenarios, self.player_name)
