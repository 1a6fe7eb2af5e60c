import os
from pathlib import Path

import pytest
from hypothesis import settings

# Tests of Gymnasium allow the environments that they use. The rest see only the built-in games.
os.environ["BT_STUDIO_GYM_ENVIRONMENTS"] = ""

pytest.register_assert_rewrite("tests.simulation.trees.scripted")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's mazes, maps and replays, which lies beside the project."""
    folder = Path(os.environ.get("BT_STUDIO_SHARED", Path(__file__).parents[2] / "shared"))
    if not folder.is_dir():
        pytest.skip(f"the reference material is not at {folder}")
    return folder


@pytest.fixture(scope="module")
def sample_games():
    """Installs the games of tests/plugins for one module's tests."""
    from simulation.games.plugins import installed

    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parent / "plugins")
        installed.cache_clear()
        yield
    installed.cache_clear()
