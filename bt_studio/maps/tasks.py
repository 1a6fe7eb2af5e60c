"""Checking an uploaded map set."""

from collections.abc import Sequence

from bt_studio.cluster.computations import Computing, computing_task
from bt_studio.core.kernels import warm_up
from simulation.files import MapFile
from simulation.games import check_new_maps, load_game
from simulation.schema import Json


def check_maps(game: str, maps: Sequence[MapFile]) -> None:
    check_new_maps(game, maps)
    warm_up(game)
    load_game(game, maps=maps)


@computing_task
def check_map_set(computing: Computing, files: list[Json]) -> None:
    check_maps(computing.row.game, list(map(MapFile.checked, files)))
    computing.answer(None)
