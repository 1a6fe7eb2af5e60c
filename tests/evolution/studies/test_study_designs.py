import pytest

from evolution.runner import Runner
from evolution.studies.catalogue import EXPERIMENTS, experiment
from evolution.studies.experiment import Order
from evolution.studies.grid import parse_axes
from evolution.studies.measures import Measures, Results
from simulation.errors import InputError


def design_of(kind, **order):
    return experiment(kind).design(Order(**order))


def results_of(design, score):
    """Made-up trials, with a little noise that differs from cell to cell."""

    def trial(place, cell, number):
        value = score(cell) + (number * (place + 3)) % 7
        return Measures(score=value, baseline=0, curve=[0, value], size=1, games=1, seconds=1)

    numbers = range(1, design.trials + 1)
    return [
        Results(cell, {n: trial(place, cell, n) for n in numbers}) for place, cell in enumerate(design.cells)
    ]


@pytest.fixture(scope="module")
def table_2():
    return design_of("hybrid-constraints", settings={"size": "paper"})


def test_a_grid_has_every_combination_and_pairs_its_trials():
    vary = parse_axes(["Population = 6; 9", "games=2,4"])
    design = design_of("grid", game="pacman", methods=("ebt", "studio"), vary=vary, settings={"trials": "3"})
    assert design.runs == 24
    last = design.cells[-1]
    assert (last.label, last.settings["population"]) == ("studio, population 9, games 4", 9)
    assert {cell.settings["vocabulary"] for cell in design.cells} == {"paper"}
    assert len({design.trial_seed(number) for number in (1, 2, 3)}) == 3
    assert experiment("grid").trial(design, last, 2)[0].seed == design.trial_seed(2)


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"vary": {"games": list(range(1, 102))}}, "101 cells, over the limit of 100"),
        ({"vary": {"games": [1, 2]}, "settings": {"trials": 501}}, "1,002 runs, over the limit of 1,000"),
        ({"settings": {"trials": 99, "population": 999, "generations": 999, "games": 99}}, "games, over the"),
        ({"vary": {"crossover": [0.5, 7]}}, "ebt, crossover 7, crossover: should be less than"),
        ({"vary": {"crosover": [0.5, 1]}}, "did you mean 'crossover'"),
        ({"vary": {"crossover": ["0.5", "0.50"]}}, "in the grid twice"),
        ({"vary": {"games": [1, 2]}, "settings": {"Games": 3}}, "games: is given twice"),
        ({"vary": {"games": []}}, "games: has no value"),
        ({"settings": {"trials": 0}}, "trials: should be greater"),
    ],
)
def test_a_bad_grid_is_refused(order, message):
    with pytest.raises(InputError, match=message):
        design_of("grid", game="planetwars", methods=("ebt",), **order)


@pytest.mark.parametrize(
    ("kind", "order", "message"),
    [
        ("mimicry", {"settings": {"size": "huge"}}, "choose from quick, paper"),
        ("mimicry", {"settings": {"games": 3}}, "does not apply to mimicking"),
        ("stop-rules", {"methods": ("ebt",)}, "is for a grid of your own"),
        ("stop-rules", {"game": "pacman"}, "is played in planetwars"),
        ("hybrid-constraints", {"settings": {"mutation": 0.5}}, "is set by the rows of Table 2"),
        ("hybrid", {}, "unknown preset"),
    ],
)
def test_a_preset_refuses_what_would_make_it_another_experiment(kind, order, message):
    with pytest.raises(InputError, match=message):
        design_of(kind, **order)


def test_table_2_runs_each_distinct_cell_once(table_2):
    varied = {
        (cell.method, *map(cell.settings.get, ("crossover", "new_chromosomes", "mutation")))
        for cell in table_2.cells
    }
    assert (len(varied), table_2.runs) == (28, 280)
    assert {cell.settings["vocabulary"] for cell in table_2.cells} == {"paper"}


def test_table_2_puts_each_result_beside_its_published_figure(table_2):
    results = results_of(table_2, lambda cell: 10_000 * cell.settings["mutation"])
    figures = {each.title: each for each in experiment(table_2.kind).report(table_2, results).figures}
    rows = {label.text: [entry.values for entry in entries] for label, *entries in figures["Table 2"].rows}
    assert len(rows) == 9
    assert [round(each["mean"], -2) for each in rows["mutation 0.01"]] == [100] * 4
    assert [each["paper mean"] for each in rows["mutation 0.01"]] == [5978.8, 6168.4, 6720.7, 6737.2]
    assert rows["crossover 0.9"] == rows["new_chromosomes 0.3"]
    assert {title.split(":")[0] for title in figures} >= {f"Figure {number}" for number in range(6, 12)}


@pytest.mark.parametrize(
    ("gains", "verdict"),
    [((500, 500), "holds"), ((500, 0), "in part"), ((0, 0), "not shown"), ((-500, 0), "contradicted")],
)
def test_a_verdict_follows_the_results(table_2, gains, verdict):
    gain = dict(zip(("ebt-sc", "ebt-hc"), gains, strict=True))
    results = results_of(table_2, lambda cell: gain.get(cell.method, 0))[:4]
    claim = experiment(table_2.kind).report(table_2, results).claims[0]
    assert (claim.text, claim.verdict) == ("The static constraint gives better trees.", verdict)


@pytest.mark.parametrize("kind", EXPERIMENTS)
def test_a_study_with_no_finished_trial_claims_nothing(kind):
    design = design_of(kind, game=experiment(kind).game_for("planetwars"))
    report = experiment(kind).report(design, [Results(cell, {}) for cell in design.cells])
    assert report.figures == []
    assert {each.verdict for each in report.claims} <= {"not shown"}


def test_the_stop_rule_study_finds_the_stops_that_a_run_marks():
    settings = {"generations": 12, "population": 8, "games": 2, "turn_limit": 40, "stop_when": "never"}
    design = design_of("stop-rules", settings=settings | {"stop_improvement": 3, "stop_replacement": 0.25})
    kind, (cell,) = experiment("stop-rules"), design.cells
    spec, _ = kind.trial(design, cell, 1)
    runner = Runner(spec)
    generations = [runner.step() for _ in range(12)]
    stops = kind.measure(design, spec, generations, 1)
    marks = {mark.code: mark.generation for mark in runner.stopping.marks}
    assert len(spec.maps) == 30
    assert [stops[each]["generations"] for each in ("FI 3", "RT n/4")] == [marks["FI"], marks["RT"]]
    assert stops["FI 3"]["score"] == generations[marks["FI"] - 1].best.fitness

    trial = Measures(score=0, baseline=0, curve=[0] * 12, size=1, games=1, seconds=1, extra=stops)
    rows = kind.report(design, [Results(cell, {1: trial})]).figures[0].rows
    met = {rule.text: (ours.text, papers.text) for rule, ours, papers, *_ in rows}
    assert (met["FI 3"], met["FT 26"]) == (("100%", "100%"), ("0%", "22%"))


def test_rows_that_change_the_game_are_marked():
    design = design_of("grid", game="planetwars", methods=("gp",), vary={"turn_limit": [5, 50]})
    first, second = results_of(design, lambda cell: 0)
    harder = {number: each.model_copy(update={"baseline": -1}) for number, each in second.trials.items()}
    same, changed = (
        experiment("grid").report(design, [first, each]).figures[0].note
        for each in (second, second._replace(trials=harder))
    )
    assert "not be comparable" in changed
    assert "not be comparable" not in same


@pytest.mark.parametrize("values", [[0.1, 0.2], [0.1, 0.2, 0.3, 0.4]])
def test_a_grids_boxes_have_the_colours_of_its_curves(values):
    design = design_of("grid", game="pacman", methods=("ebt", "ebt-sc"), vary={"crossover": values})
    figures = experiment("grid").report(design, results_of(design, lambda cell: 0)).figures
    curves = [curve.label for each in figures if each.kind == "curves" for curve in each.curves]
    assert [box.series for each in figures if each.kind == "boxes" for box in each.boxes] == curves
