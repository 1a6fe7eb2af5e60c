"""A user's own study: settings × methods × trials."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product
from math import prod

from evolution.methods import DEFAULT_METHOD, METHODS
from evolution.rivals import rival
from evolution.studies.design import Cell, Design, check_count
from evolution.studies.experiment import Experiment, Order, Trials
from simulation.errors import InputError, known_name, quoted
from simulation.games import load_game
from simulation.schema import Json

USUAL_TRIALS = 5
USUAL_SIZE = {"population": 30, "generations": 15, "games": 10}


class Grid(Experiment):
    name = "grid"
    title = "Your own grid"
    help = "Every combination of the methods and values that you choose, several times each."

    def design(self, order: Order) -> Design:
        if not order.game:
            raise InputError("a grid needs a game", field="game")
        game = load_game(order.game, maps=order.maps)
        settings = {name.casefold(): value for name, value in order.settings.items()}
        trials = Trials.checked({"trials": settings.pop("trials", USUAL_TRIALS)}).trials
        methods = [known_name("method", each, METHODS, field="methods") for each in order.methods]
        methods = methods or [DEFAULT_METHOD]
        vary = _checked_axes(order.vary, settings)
        check_count(len(methods) * prod(map(len, vary.values())), trials)
        # Methods that are compared play by the same rules and leaves, whatever each would choose alone.
        rules = {} if methods == [DEFAULT_METHOD] else game.settings.model_dump(mode="json")
        design = Design(
            kind=self.name,
            game=game.name,
            rivals=order.rivals or (rival(game, None),),
            seed=order.seed,
            trials=trials,
            cells=tuple(_cells(methods, vary, {**rules, **USUAL_SIZE, **settings})),
            maps=game.maps,
            map_range=order.map_range,
            test_map_range=order.test_map_range,
        )
        design = self.completed(design)
        _check_distinct(design.cells)
        return design


def parse_axes(texts: Iterable[str]) -> dict[str, list[Json]]:
    """From texts such as `crossover=0.6,0.9`. Commas, semicolons or spaces separate the values."""
    axes: dict[str, list[Json]] = {}
    for text in texts:
        name, equals, values = (part.strip() for part in text.partition("="))
        if not (name and equals):
            raise InputError(f"should be KEY=A,B, not {quoted(text)}", field="vary")
        axes.setdefault(name, []).extend(re.findall(r"[^,;\s]+", values))
    return axes


def _checked_axes(vary: Mapping[str, list[Json]], settings: Mapping[str, Json]) -> dict[str, list[Json]]:
    axes: dict[str, list[Json]] = {}
    for given, values in vary.items():
        name = given.casefold()
        if name in settings or name in axes:
            raise InputError("is given twice; set it or vary it, once", field=name)
        if not values:
            raise InputError("has no value to try", field=name)
        axes[name] = values
    return axes


def _cells(
    methods: Sequence[str], vary: Mapping[str, list[Json]], settings: Mapping[str, Json]
) -> Iterator[Cell]:
    for values in product(*vary.values()):
        varied = dict(zip(vary, values, strict=True))
        row = ", ".join(f"{name} {value}" for name, value in varied.items())
        for method in methods:
            yield Cell(row=row, column=method, method=method, settings={**settings, **varied})


def _check_distinct(cells: Sequence[Cell]) -> None:
    for first, second in combinations(cells, 2):
        if (first.method, first.settings) == (second.method, second.settings):
            field = "methods" if first.row == second.row else "vary"
            raise InputError(f"'{second.label}' is in the grid twice", field=field)
