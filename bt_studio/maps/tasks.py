"""Checking an uploaded map set."""

from bt_studio.cluster.computations import Computing, computing_task
from simulation.files import MapFile
from simulation.games import check_new_maps, load_game
from simulation.schema import Json


@computing_task
def check_map_set(computing: Computing, files: list[Json]) -> None:
    game, maps = computing.row.game, list(map(MapFile.checked, files))
    check_new_maps(game, maps)
    load_game(game, maps=maps)
    computing.answer(None)
