"""Playing the games of a heat map."""

from dataclasses import asdict

from bt_studio.cluster.computations import Computing, computing_task
from simulation.files import MapFile
from simulation.game import Game, Opponent
from simulation.games import load_game
from simulation.heat import heat_map
from simulation.schema import Json
from simulation.trees import Tree, parse_text


def heat_of(game: Game, tree: Tree, opponent: Opponent, games: int, seconds: float) -> Json:
    heat = heat_map(game, tree, game.scenarios(range(1, games + 1), opponent), seconds)
    return asdict(heat) | {"counts": heat.counts.tolist()}


@computing_task
def draw_heat_map(
    computing: Computing,
    settings: Json,
    maps: list[Json],
    trees: list[str],
    bot: str,
    games: int,
    seconds: float,
) -> None:
    """The opponent is the second of the trees, or else the bot."""
    game = load_game(computing.row.game, settings, list(map(MapFile.checked, maps)))
    tree, *rival = map(parse_text, trees)
    with computing.lasting(seconds):
        computing.answer(heat_of(game, tree, rival[0] if rival else bot, games, seconds))
