"""Who plays whom, on which maps and seeds. Plain data that holds its own copy of every tree and map."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import ceil
from typing import Annotated, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from evolution.draws import unseen_seeds
from evolution.rivals import Rival
from simulation.errors import InputError, known_name, quoted, reading
from simulation.files import MapFile
from simulation.game import SCENARIO, Game
from simulation.games import load_game
from simulation.recording import Seed
from simulation.schema import Json, Schema
from simulation.trees import Tree, to_text

MAX_PLAYERS = 16
MAX_GAMES = 100_000
SIDES = 2
USUAL_STARTS = 60
"""By default, each map gets as many seeds as make at least this many starts on all maps together."""

RESULT = np.dtype([("win", np.int8), ("ticks", np.int32), ("digest", np.uint32)])
"""A game, for the first of its pair. `win` is as in an OUTCOME; `digest` tells repeats from other games."""
Results = NDArray[np.void]


def entrant(game: Game, name: str, tree: Tree | None = None) -> Rival:
    """`name` is that of a built-in tree or opponent; or else it is any name to show for `tree`."""
    if tree is None:
        trees = game.built_in_trees()
        name = known_name("player", name, [*trees, *game.opponents], field="players")
        tree = trees.get(name)
    with reading(name):
        return Rival(name=name, tree=to_text(game.vocabulary.check(tree)) if tree else None)


def check_duel(game: Game | type[Game]) -> None:
    if not game.is_duel:
        raise InputError(f"{game.title} is not a duel, so its trees cannot play each other", field="game")


def check_player_count(count: int) -> None:
    if not SIDES <= count <= MAX_PLAYERS:
        raise InputError(f"an arena takes {SIDES} to {MAX_PLAYERS} players, not {count:,}", field="players")


class ArenaSpec(Schema):
    """Games count from 0: pair after pair, each pair playing the same `starts`."""

    game: str
    settings: dict[str, Json]
    maps: tuple[MapFile, ...]
    players: tuple[Rival, ...]
    seeds: Annotated[int, Field(ge=1)]
    """For each map."""
    seed: Seed

    @classmethod
    def build(
        cls, game: Game, players: Sequence[Rival | str], *, seeds: int | str | None = None, seed: int = 0
    ) -> Self:
        """A str is the name of a built-in tree or opponent."""
        check_duel(game)
        check_player_count(len(players))
        spec = cls.checked(
            {
                "game": game.name,
                "settings": game.settings.model_dump(mode="json"),
                "maps": game.maps,
                "players": [entrant(game, each) if isinstance(each, str) else each for each in players],
                "seeds": ceil(USUAL_STARTS / len(game.maps)) if seeds is None else seeds,
                "seed": seed,
            }
        )
        name, count = Counter(spec.names).most_common(1)[0]
        if count > 1:
            raise InputError(f"{quoted(name)} is entered more than once", field="players")
        if spec.games > MAX_GAMES:
            raise InputError(
                f"these choices make {spec.games:,} games, and an arena can have {MAX_GAMES:,};"
                " choose fewer players, maps or seeds"
            )
        return spec

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.players]

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """Where only one of a pair is a tree it comes first, as `Game.play` needs."""
        trees_first = sorted(range(len(self.players)), key=lambda index: self.players[index].tree is None)
        return list(combinations(trees_first, 2))

    @property
    def games_a_pair(self) -> int:
        return len(self.maps) * self.seeds * SIDES

    @property
    def games(self) -> int:
        return len(self.pairs) * self.games_a_pair

    def starts(self) -> NDArray[np.void]:
        """A SCENARIO for each of a pair's games: every map and seed, from both sides."""
        starts, turns = np.zeros(self.games_a_pair, SCENARIO), np.arange(self.games_a_pair)
        starts["seed"] = unseen_seeds(self.seed, self.games_a_pair // SIDES).repeat(SIDES)
        starts["map"] = turns // SIDES % len(self.maps)
        starts["side"] = 1 + turns % SIDES
        return starts

    def seated(self, index: int) -> list[Rival]:
        """Player 1 and player 2 of a game."""
        pair, start = divmod(index, self.games_a_pair)
        players = [self.players[each] for each in self.pairs[pair]]
        return players if self.starts()["side"][start] == 1 else players[::-1]

    def load_game(self) -> Game:
        return load_game(self.game, self.settings, self.maps)
