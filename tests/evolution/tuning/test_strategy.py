import json

import numpy as np
import pytest

from evolution.objective import Measure
from evolution.searches.tuners.cube import Cube
from evolution.searches.tuners.strategy import Strategy
from evolution.variation.space import Space
from simulation.trees import parse_text

SIZE, TARGET = 12, 0.8


def cube_of(*types):
    lines = [f"parameter(name=p{n}, type={kind}, min=0, max=20, default=1)" for n, kind in enumerate(types)]
    return Cube(Space(parse_text("\n".join([*lines, "succeed"])), {}))


def fresh(cube):
    return Strategy(cube, SIZE, np.full(len(cube.steps), 0.2), np.full(len(cube.steps), 0.2))


def climb(strategy, seeds):
    """The guides of each step's samples."""
    told = []

    def measure(points):
        told.append((-((points - TARGET) ** 2).sum(axis=1)).tolist())
        yield []
        return [Measure(each, each, each) for each in told[-1]]

    for seed in seeds:
        list(strategy.step(measure, np.random.default_rng(seed)))
    return told


def stored(strategy):
    return json.loads(json.dumps(strategy.state(), allow_nan=False))


@pytest.mark.parametrize("types", [("real",) * 4, ("int",) * 4, ("real", "int", "real", "int")])
def test_a_restored_strategy_goes_on_exactly_as_it_would_have(types):
    cube = cube_of(*types)
    strategy = fresh(cube)
    climb(strategy, range(25))
    restored = Strategy.restored(cube, SIZE, stored(strategy))
    assert climb(restored, range(25, 35)) == climb(strategy, range(25, 35))
    assert restored.state() == strategy.state()


def test_it_keeps_what_it_learnt_on_a_processor_that_draws_other_samples(monkeypatch):
    cube = cube_of(*["real"] * 6)
    strategy = fresh(cube)
    learnt = np.mean(climb(strategy, range(20))[-1])
    state, eigh = stored(strategy), np.linalg.eigh
    # An eigenvector's sign is the linear algebra library's choice.
    monkeypatch.setattr(np.linalg, "eigh", lambda matrix: (eigh(matrix)[0], -eigh(matrix)[1]))
    assert np.mean(climb(Strategy.restored(cube, SIZE, state), [20])) > 2 * learnt > -0.05


def test_a_state_of_seeds_and_results_from_the_first_release_resumes():
    cube = cube_of("real", "int", "real")
    strategy = fresh(cube)
    seeds = [int(np.random.default_rng(seed).integers(2**32)) for seed in range(5)]
    state = {
        "start": [[0.2] * 3, [0.2] * 3],
        "told": list(zip(seeds, climb(strategy, range(5)), strict=True)),
    }
    assert climb(Strategy.restored(cube, SIZE, state), range(5, 8)) == climb(strategy, range(5, 8))
