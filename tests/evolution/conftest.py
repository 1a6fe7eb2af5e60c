import pytest

from evolution.spec import RunSpec
from simulation.games import load_game


@pytest.fixture(scope="session")
def vocabulary():
    return load_game("pacman").vocabulary


@pytest.fixture
def small_spec():
    """Makes the spec of a run that takes a moment."""

    def build(method="ebt-hc", seed=5, **settings):
        small = {"population": 16, "generations": 4, "games": 4, "tick_limit": 400}
        return RunSpec.build(game="pacman", method=method, seed=seed, settings=small | settings)

    return build
