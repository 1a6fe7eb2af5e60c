from collections import Counter
from functools import partial
from random import Random

import pytest

from evolution.draws import Draws
from evolution.searches.tuners import operators
from evolution.searches.tuners.graph import Graph, Step
from evolution.searches.tuners.tuner import Solution
from evolution.variation.space import Space, bound_reached
from simulation.errors import InputError
from simulation.trees import parse_text

TREE = parse_text("""
parameter(name=size, type=int, min=0, max=100, default=10)
parameter(name=share, type=real, min=0, max=1, default=0.5)
parameter(name=style, type=choice, choices=[rush, turtle, boom], default=rush)
succeed
""")
SPACE = Space(TREE, {})


def population(*sizes):
    return [Solution((size, size / 100, "rush"), "elite", (n,)) for n, size in enumerate(sizes)]


def sizes(solutions):
    return [each.vector[0] for each in solutions]


def driven(process, seen=None):
    """The result of an evaluating computation in which a vector's fitness is its size."""
    fitnesses = None
    try:
        while True:
            fitnesses = [vector[0] for vector in process.send(fitnesses)]
            if seen is not None:
                seen.append(fitnesses)
    except StopIteration as ended:
        return ended.value


def test_roulette_draws_in_proportion_to_fitness_above_the_lowest():
    drawn = Counter(sizes(driven(operators.roulette(population(50, 60, 80), SPACE, Random(0), count=4_000))))
    assert drawn[50] == 0
    assert drawn[80] / drawn[60] == pytest.approx(3, rel=0.1)
    assert len(driven(operators.roulette(population(7, 7), SPACE, Random(0), count=3))) == 3


def test_crossover_shares_out_each_pairs_values_between_two_children():
    parents = population(*range(41))
    children = operators.crossover(parents, SPACE, Random(0))
    assert children[40] == parents[40]
    for n in range(0, 40, 2):
        assert children[n].parents == children[n + 1].parents == (n, n + 1)
        for gene in range(2):
            assert {each.vector[gene] for each in children[n : n + 2]} == {
                each.vector[gene] for each in parents[n : n + 2]
            }
    assert 5 < sum(size != round(100 * share) for (size, share, _), *_ in children) < 35


def test_each_parameter_mutates_with_the_given_probability():
    mutants = operators.mutate(population(*[10] * 4_000), SPACE, Random(0), probability=0.05)
    assert sum(each.vector[1] != 0.1 for each in mutants) == pytest.approx(200, rel=0.2)


def test_a_neighbour_differs_in_one_free_parameter():
    space, random = Space(TREE, {"share": "0.5"}), Random(0)
    neighbours = [operators.neighbour((50, 0.5, "rush"), space, random) for _ in range(1_000)]
    assert all((size != 50) != (style != "rush") and share == 0.5 for size, share, style in neighbours)
    steps = [size - 50 for size, _, _ in neighbours if size != 50]
    assert (sum(step**2 for step in steps) / len(steps)) ** 0.5 == pytest.approx(10, rel=0.1)


def test_annealing_wanders_when_hot_climbs_when_cold_and_returns_the_best_visited():
    def mean_of_last_tries(temperature):
        seen = []
        options = {"steps": 30, "temperature": temperature, "cooling": 0.998}
        improved = driven(operators.anneal(population(*[50] * 40), SPACE, Random(0), **options), seen)
        assert sizes(improved) == [max(chain) for chain in zip(*seen, strict=True)]
        return sum(seen[-1]) / 40

    assert mean_of_last_tries(1e6) < 60 < 80 < mean_of_last_tries(0)


def test_a_graph_runs_in_topological_order_and_merges_its_inputs():
    graph = Graph(
        {
            "last": Step(partial(operators.best, count=4), ["all", "two"]),
            "two": Step(partial(operators.best, count=2), ["all"]),
            "all": Step(operators.unchanged),
        }
    )
    assert sizes(driven(graph.run(population(1, 9, 5), SPACE, Draws(0, 0)))) == [9, 9, 5, 5]


@pytest.mark.parametrize(
    ("inputs", "message"),
    [({"a": ["b"], "b": ["a"]}, "cycle"), ({"a": ["c"]}, "no step is named c"), ({"a": [], "b": []}, "a, b")],
)
def test_a_graph_that_cannot_run_is_refused(inputs, message):
    with pytest.raises(ValueError, match=message):
        Graph({name: Step(operators.unchanged, each) for name, each in inputs.items()})


def test_limits_fix_and_narrow_and_decide_what_is_at_a_bound():
    space = Space(TREE, {"Size": "20..22", "share": "0.25", "style": "boom, Turtle"})
    drawn = {space.random(Random(seed)) for seed in range(100)}
    assert drawn == {(size, 0.25, style) for size in (20, 21, 22) for style in ("turtle", "boom")}
    size, share, _ = space.parameters
    assert [bound_reached(size, value) for value in (20, 21, 22)] == ["low", None, "high"]
    assert bound_reached(share, 0.25) is None


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        ({"sise": "1"}, "did you mean 'size'"),
        ({"size": "5..200"}, "size: should be a whole number from 0 to 100, not 200"),
        ({"size": "1.5"}, "should be a whole number"),
        ({"share": "nan"}, "should be a number from"),
        ({"size": "9..2"}, "is empty"),
        ({"size": "2-9"}, "LOW..HIGH"),
        ({"style": "rush,bom"}, "did you mean 'boom'"),
        ({"size": "1", "share": "1", "style": "rush"}, "nothing to tune"),
    ],
)
def test_a_bad_limit_is_explained(limits, message):
    with pytest.raises(InputError, match=message):
        Space(TREE, limits)
