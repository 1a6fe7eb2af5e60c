import pytest

from simulation.files import read_maps


@pytest.fixture(scope="session")
def competition_mazes(shared):
    return read_maps(shared / "pacman" / "mazes")
