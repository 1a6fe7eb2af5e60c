"""From Python: `evolve`, `evaluate`, `mimic`, `roster`, `watch`, `load_tree`, and the kit for games.

docs/python.md is the guide. The subpackages are the Django project.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bt_studio.scripting.evaluating import evaluate as evaluate
    from bt_studio.scripting.evolving import evolve as evolve
    from bt_studio.scripting.evolving import weakness as weakness
    from bt_studio.scripting.mimicking import mimic as mimic
    from bt_studio.scripting.rosters import roster as roster
    from bt_studio.scripting.trees import load_tree as load_tree
    from bt_studio.scripting.watching import watch as watch
    from simulation.errors import InputError as InputError
    from simulation.kit import *  # noqa: F403

_KIT = "simulation.kit"
_HOMES = {
    "evaluate": "bt_studio.scripting.evaluating",
    "evolve": "bt_studio.scripting.evolving",
    "weakness": "bt_studio.scripting.evolving",
    "load_tree": "bt_studio.scripting.trees",
    "mimic": "bt_studio.scripting.mimicking",
    "roster": "bt_studio.scripting.rosters",
    "watch": "bt_studio.scripting.watching",
    "InputError": "simulation.errors",
}


def __dir__() -> list[str]:
    return [*_HOMES, *import_module(_KIT).__all__]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Each is imported on first use, so that commands start no slower."""
        if name == "__all__":
            return __dir__()
        if name in _HOMES or (
            not (name.startswith("_") or find_spec(f"{__name__}.{name}")) and name in __dir__()
        ):
            return getattr(import_module(_HOMES.get(name, _KIT)), name)
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
