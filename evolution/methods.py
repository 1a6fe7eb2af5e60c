"""The searches that a run can name."""

from collections.abc import Callable, Iterator, MutableMapping
from typing import Any

from evolution.objective import Objective
from evolution.search import Search
from evolution.searches.ebt.search import Ebt, EbtDc, EbtHc, EbtSc
from evolution.searches.gp.search import Gp
from evolution.searches.map_elites import MapElites
from evolution.searches.observe.search import Learner
from evolution.searches.studio.search import Studio
from evolution.searches.tuners.cma import Cma
from evolution.searches.tuners.memetic import Memetic

DEFAULT_METHOD, DEFAULT_TUNER, LEARNER = "studio", "cma", "observe"

SEARCHES: dict[str, type[Search[Any]]] = {
    "studio": Studio,
    "ebt-hc": EbtHc,
    "ebt-sc": EbtSc,
    "ebt-dc": EbtDc,
    "ebt": Ebt,
    "gp": Gp,
    "cma": Cma,
    "memetic": Memetic,
    "observe": Learner,
    "map-elites": MapElites,
}


class _Those(MutableMapping[str, type[Search[Any]]]):
    """The part of SEARCHES that passes a test."""

    def __init__(self, test: Callable[[type[Search[Any]]], bool]) -> None:
        self._test = test

    def __getitem__(self, name: str) -> type[Search[Any]]:
        if not self._test(SEARCHES[name]):
            raise KeyError(name)
        return SEARCHES[name]

    def __setitem__(self, name: str, search: type[Search[Any]]) -> None:
        SEARCHES[name] = search

    def __delitem__(self, name: str) -> None:
        del SEARCHES[name]

    def __iter__(self) -> Iterator[str]:
        return (name for name, search in SEARCHES.items() if self._test(search))

    def __len__(self) -> int:
        return sum(1 for _ in self)


TUNERS = _Those(lambda search: search.tunes)
"""These search the parameters of a given tree."""
METHODS = _Those(lambda search: not search.tunes and search.needs is None)
"""These evolve a tree's structure, for any objective."""


def searches_for(objective: type[Objective[Any]]) -> _Those:
    return _Those(lambda search: search.suits(objective))
