import pytest

from simulation.files import MapFile
from simulation.match import Seat
from simulation.planetwars import PlanetWars
from simulation.recording import Action
from simulation.trees import compile_tree


@pytest.fixture(scope="session")
def game():
    return PlanetWars()


@pytest.fixture(scope="session")
def start():
    """A match on planets given as (x, y, owner, ships, growth). A player is a tree, or a list of orders."""

    def seat(game, player):
        if isinstance(player, str):
            return Seat(program=compile_tree(game.read_tree(player), game.vocabulary))
        return Seat(
            actions=[Action(tick, "send" if args else "forfeit", tuple(args)) for tick, *args in player]
        )

    def start(planets, first=(), second=(), **settings):
        text = "".join(f"P {' '.join(map(str, planet))}\n" for planet in planets)
        game = PlanetWars(settings, [MapFile(name="map.txt", text=text)])
        return game.start(0, 0, [seat(game, first), seat(game, second)])

    return start
