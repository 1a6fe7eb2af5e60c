"""A user's own study: a grid of settings, methods and trials."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, groupby, product
from math import prod

from evolution.methods import DEFAULT_METHOD, METHODS
from evolution.rivals import rival
from evolution.studies.design import Cell, Design, check_count
from evolution.studies.experiment import Experiment, Order, Trials
from evolution.studies.figures import box, curves, mean_entry, report_of
from evolution.studies.measures import Results, are_unseen, games_text
from evolution.studies.report import Boxes, Curves, Entry, Figure, Report, TableBlock
from evolution.studies.statistics import Contrast, compare
from simulation.errors import InputError, known_name, quoted
from simulation.games import game_class, load_game
from simulation.schema import Json

MAX_AXES = 10
USUAL_TRIALS = 5
USUAL_SIZE = {"population": 30, "generations": 15, "games": 10}
_MOST_CURVES = 6
_LEAVES = "vocabulary"


class Grid(Experiment):
    name = "grid"
    title = "Your own grid"
    help = "Every combination of the methods and values that you choose, several times each."

    def design(self, order: Order) -> Design:
        game = load_game(self.game_for(order.game), maps=order.maps)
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

    def report(self, design: Design, results: Sequence[Results]) -> Report:
        rows = [list(row) for _, row in groupby(results, lambda each: each.cell.row)]
        by_method = _has_a_chart_a_row(rows)
        boxes = [
            box(each.cell.label, each.cell.column if by_method else each.cell.label, each.scores)
            for each in results
            if each.scores
        ]
        measure = "score on unseen games" if are_unseen(results) else "score in the test"
        figures: tuple[Figure, ...] = (
            _table(rows, design),
            *_curves(rows),
            Boxes(title=measure.capitalize(), boxes=boxes),
        )
        return report_of(results, figures, compare(list(_contrasts(rows, measure))))


def leaves_of(cell: Cell) -> str:
    """Empty in a game that has only one vocabulary."""
    return f"{cell.settings[_LEAVES]} leaves" if _LEAVES in cell.settings else ""


def leaves_note(design: Design) -> str:
    """Names each method that the grid never lets have the leaves that it has in a run of its own."""
    notes = []
    for name in dict.fromkeys(cell.method for cell in design.cells if cell.method in METHODS):
        own = METHODS[name].defaults_for(game_class(design.game)).get(_LEAVES)
        given = {str(cell.settings.get(_LEAVES)) for cell in design.cells if cell.method == name}
        if own and own not in given:
            here = " and ".join(sorted(given))
            notes.append(f"Here {name} has the {here} leaves; in a run of its own it has the {own} ones.")
    return " ".join([*notes, "The setting Vocabulary chooses them for every method."]) if notes else ""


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
    if len(vary) > MAX_AXES:
        raise InputError(f"can vary {MAX_AXES} settings at once, not {len(vary):,}", field="vary")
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


def _table(rows: Sequence[Sequence[Results]], design: Design) -> TableBlock:
    def baseline(row: Sequence[Results]) -> Entry:
        by_trial = {number: trial.baseline for each in row for number, trial in each.trials.items()}
        return mean_entry(list(by_trial.values()))

    baselines = {
        (number, trial.baseline) for row in rows for each in row for number, trial in each.trials.items()
    }
    changes_game = len(baselines) > len(dict(baselines))
    warning = " The rows change the baseline’s score too, so they may not be comparable." * changes_game
    games = games_text(each for row in rows for each in row)
    measure = f"The best tree’s score in {games}: mean ± sd over the trials."
    return TableBlock(
        title="Results",
        note=f"{measure}{warning} {leaves_note(design)}".strip(),
        head=["Setting", *(each.cell.column for each in rows[0]), "The baseline"],
        rows=[
            [
                Entry(text=row[0].cell.row or "all"),
                *(mean_entry(each.scores, design.trials, leaves_of(each.cell)) for each in row),
                baseline(row),
            ]
            for row in rows
        ],
    )


def _has_a_chart_a_row(rows: Sequence[Sequence[Results]]) -> bool:
    """If so, a colour stands for a method, and otherwise for a cell, in curves and boxes alike."""
    return len(rows[0]) > 1 and sum(map(len, rows)) > _MOST_CURVES


def _curves(rows: Sequence[Sequence[Results]]) -> Iterator[Curves]:
    """As few charts as the colours allow."""
    cells = [each for row in rows for each in row]
    if _has_a_chart_a_row(rows):
        yield from (
            curves(f"Learning: {row[0].cell.row}", {each.cell.column: each for each in row}) for row in rows
        )
    else:
        for start in range(0, len(cells), _MOST_CURVES):
            yield curves("Learning", {each.cell.label: each for each in cells[start : start + _MOST_CURVES]})


def _contrasts(rows: Sequence[Sequence[Results]], measure: str) -> Iterator[Contrast]:
    """Methods against each other within a row, and each method against itself in the first row."""
    pairs = [pair for row in rows for pair in combinations(row, 2)]
    pairs += [pair for row in rows[1:] for pair in zip(rows[0], row, strict=True)]
    for earlier, later in pairs:
        yield Contrast(measure, later.sample(), earlier.sample())
