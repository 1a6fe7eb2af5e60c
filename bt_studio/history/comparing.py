"""Runs side by side. The first is the reference, which the others are held against."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np
from django.http import Http404

from bt_studio.projects.access import Visitor, visible
from bt_studio.runs.listing import MOST_COMPARED
from bt_studio.runs.models import Generation, Run
from bt_studio.trees.differences import Line, compare
from evolution.map_split import maps_text
from evolution.spec import RunSpec
from evolution.variation.mining.forest import Forest, pattern_of
from evolution.variation.mining.maximal import maximal_subtrees
from evolution.variation.mining.settings import MiningSettings
from simulation.errors import InputError
from simulation.schema import Json
from simulation.trees import Tree, to_text

_MOST_POINTS = 400
_MEASURES = ("best_score", "best_fitness", "mean_fitness", "best_size", "diversity")
_SPENT = ("games", "seconds")
_NOT_RULES = ("vocabulary", "fitness")  # Game settings that steer the search and leave the play alone.
_ANY_TWO = MiningSettings(min_support=0.01)


@dataclass(frozen=True)
class Side:
    run: Run

    @cached_property
    def spec(self) -> RunSpec:
        return self.run.read_spec()

    @cached_property
    def tree(self) -> Tree | None:
        """The best of its latest generation."""
        latest = self.run.generations.filter(number=self.run.generations_done).first()
        return latest.read().best.tree if latest else None

    def facts(self) -> dict[str, Json]:
        run = self.run
        named = {"game": run.game, "method": run.method, "opponent": run.opponent, "maps": run.maps}
        if self.spec.test_maps:
            named["test maps"] = maps_text(self.spec.test_maps)
        if self.spec.search.tunes:
            named["tuned tree"] = self.spec.tree_name
        elif self.spec.seed_trees:
            named["starting trees"] = f"{len(self.spec.seed_trees):,}"
        return {**named, "seed": run.seed, **run.settings}


class Difference(NamedTuple):
    name: str
    values: list[Json]
    """For each run; None where it has no such setting."""


class SharedSubtree(NamedTuple):
    tree: Tree
    runs: list[int]


def chosen_sides(user: Visitor, given: str) -> list[Side]:
    """From ids with commas between."""
    parts = [part.strip() for part in given.split(",") if part.strip()]
    if not all(re.fullmatch(r"[0-9]{1,15}", part) for part in parts):
        raise InputError("should be the ids of runs, with commas between", field="runs")
    ids = list(dict.fromkeys(map(int, parts)))
    if len(ids) > MOST_COMPARED:
        raise InputError(f"at most {MOST_COMPARED} runs can be compared, not {len(ids):,}", field="runs")
    found = visible(Run.objects.all(), user).in_bulk(ids)
    if missing := [pk for pk in ids if pk not in found]:
        raise Http404(f"There is no run {missing[0]}, or it is in the bin.")
    return [Side(found[pk]) for pk in ids]


def obstacles(side: Side, reference: Side) -> Iterator[str]:
    """Why its scores cannot be held against the reference's."""
    ours, theirs = side.spec, reference.spec
    if ours.game != theirs.game:
        yield "another game"
        return
    rules = [
        name
        for name, value in ours.game_settings.items()
        if name not in _NOT_RULES and value != theirs.game_settings.get(name)
    ]
    if rules:
        yield f"other rules ({', '.join(rules)})"
    if _opponents(ours) != _opponents(theirs):
        yield "other opponents"
    if _test_maps(ours) != _test_maps(theirs):
        yield "other maps"
    if ours.task.target != theirs.task.target:
        yield "other gameplays to mimic" if side.run.mimics and reference.run.mimics else "another goal"


def _opponents(spec: RunSpec) -> list[str]:
    return sorted(each.tree or each.name for each in spec.rivals)


def _test_maps(spec: RunSpec) -> list[str]:
    return [each.text for each in spec.test_maps or spec.maps]


def differences(sides: Sequence[Side]) -> list[Difference]:
    facts = [side.facts() for side in sides]
    names = dict.fromkeys(name for each in facts for name in each)
    rows = (Difference(name, [each.get(name) for each in facts]) for name in names)
    differing = [row for row in rows if any(value != row.values[0] for value in row.values)]
    return sorted(differing, key=lambda row: None in row.values)


def curve(run: Run) -> dict[str, list[float]]:
    """Each measure by generation, with the games and seconds spent so far. A long run is sampled."""
    names = ("number", *_SPENT, *_MEASURES)
    table = np.array(Generation.objects.filter(run=run).values_list(*names), float).reshape(-1, len(names))
    spent = slice(1, 1 + len(_SPENT))
    table[:, spent] = table[:, spent].cumsum(axis=0)
    stride = ceil(len(table) / _MOST_POINTS) or 1
    kept = [row for row in range(len(table)) if row % stride == 0 or row == len(table) - 1]
    return dict(zip(("generation", *names[1:]), table[kept].T.tolist(), strict=True))


def tree_changes(side: Side, reference: Side) -> list[Line] | None:
    if side is reference or not side.tree or not reference.tree or side.run.game != reference.run.game:
        return None
    return compare(to_text(reference.tree), to_text(side.tree))


def shared_subtrees(sides: Sequence[Side]) -> list[SharedSubtree]:
    """The largest subtrees that two or more of the best trees hold."""
    trees = {side.run.pk: side.tree for side in sides if side.tree}
    if len(trees) < 2:
        return []
    forest, ids = Forest(list(trees.values())), list(trees)
    return [
        SharedSubtree(each.tree, [ids[n] for n in np.unique(forest.tree[forest.occurrences(pattern)])])
        for each in maximal_subtrees(forest, _ANY_TWO).subtrees
        for pattern in [pattern_of(each.tree.root)]
    ]


def comparison(sides: Sequence[Side]) -> dict[str, Json]:
    """As ComparisonSerializer reads it."""
    return {
        "runs": [
            {
                "run": side.run,
                "obstacles": list(obstacles(side, sides[0])),
                "curve": curve(side.run),
                "tree": side.tree,
                "changes": tree_changes(side, sides[0]),
            }
            for side in sides
        ],
        "differences": differences(sides),
        "shared_subtrees": shared_subtrees(sides),
    }
