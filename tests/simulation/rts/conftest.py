import pytest

from simulation.rts import Rts

pytest.register_assert_rewrite("tests.simulation.rts.arena")


@pytest.fixture(scope="session")
def rts():
    return Rts()
