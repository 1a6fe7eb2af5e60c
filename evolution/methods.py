"""The searches that a run can name."""

from typing import Any

from evolution.ebt.search import Ebt, EbtDc, EbtHc, EbtSc
from evolution.gp.search import Gp
from evolution.learning.search import Learner
from evolution.search import Search
from evolution.studio.search import Studio
from evolution.tuning.cma import Cma
from evolution.tuning.memetic import Memetic
from evolution.tuning.tuner import Tuner

METHODS: dict[str, type[Search[Any]]] = {
    "studio": Studio,
    "ebt-hc": EbtHc,
    "ebt-sc": EbtSc,
    "ebt-dc": EbtDc,
    "ebt": Ebt,
    "gp": Gp,
}
"""These evolve a tree's structure."""
DEFAULT_METHOD = "studio"

TUNERS: dict[str, type[Tuner[Any]]] = {"cma": Cma, "memetic": Memetic}
"""These tune the parameters of a given tree."""
DEFAULT_TUNER = "cma"

LEARNER = "observe"
"""This evolves a tree's structure to agree with a player."""


def all_methods() -> dict[str, type[Search[Any]]]:
    return {**METHODS, **TUNERS, LEARNER: Learner}
