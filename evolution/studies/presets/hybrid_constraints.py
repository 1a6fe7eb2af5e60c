"""Zhang et al. (2018): Table 2, and Figures 6 to 11."""

from collections.abc import Mapping

from evolution.studies.design import Cell
from evolution.studies.experiment import Preset, Size
from simulation.errors import InputError
from simulation.schema import Json

_METHODS = ("ebt", "ebt-dc", "ebt-sc", "ebt-hc")
_STATIC = ("ebt-sc", "ebt-hc")
_BASE = "base"
_VARIED = {"crossover": (0.6, 0.7, 0.8, 0.9), "new_chromosomes": (0.1, 0.2, 0.3), "mutation": (0.01, 0.1)}


class HybridConstraints(Preset):
    name = "hybrid-constraints"
    title = "Hybrid constraints"
    help = "Do a static and a dynamic constraint evolve better Pac-Man trees? Zhang et al. (2018)."
    game = "pacman"
    opponent = "communicating"
    sizes = {
        "quick": Size(
            "3 trials of 10 small generations", {"trials": 3, "population": 24, "generations": 10, "games": 5}
        ),
        "paper": Size(
            "10 trials of 100 generations",
            {"trials": 10, "population": 100, "generations": 100, "games": 100},
        ),
    }
    choices = {
        "rows": {
            "all": "All of Table 2",
            _BASE: "The base row alone",
            "crossover": "Crossover (Figures 6 and 9)",
            "new_chromosomes": "New chromosomes (Figures 7 and 10)",
            "mutation": "Mutation (Figures 8 and 11)",
        }
    }

    def cells(self, settings: Mapping[str, Json], chosen: Mapping[str, str]) -> list[Cell]:
        """The base row is in each third of the table, and is run once."""
        for name in settings.keys() & _VARIED.keys():
            raise InputError("is set by the rows of Table 2; a grid of your own can change it", field=name)
        shared = {"vocabulary": "paper", **settings}
        cells = [_cell(_BASE, method, shared) for method in _METHODS]
        for name, values in _VARIED.items():
            if chosen["rows"] in ("all", name):
                cells += [
                    _cell(f"{name} {value}", method, shared | {name: value})
                    for value in values
                    for method in _METHODS
                    if value != _base_values(method)[name]
                ]
        return cells


def _base_values(method: str) -> dict[str, float]:
    return {"crossover": 0.9, "new_chromosomes": 0.3, "mutation": 0.1 if method in _STATIC else 0.01}


def _cell(row: str, method: str, settings: dict[str, Json]) -> Cell:
    return Cell(row=row, column=method, method=method, settings=_base_values(method) | settings)
