"""What each part of `studio` is worth, on small budgets in games that mislead it."""

from collections.abc import Iterator
from contextlib import ExitStack
from unittest.mock import patch

import numpy as np

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.hard_games import HARD_GAMES
from bt_studio.commands.benchmarks.searching import FIRST_SEED, HARD_BUDGET, found
from bt_studio.commands.benchmarks.workbench import Workbench
from simulation.games.given import give_game

_VARIANTS: dict[str, dict[str, object]] = {
    "studio": {},
    "without racing": {"search._MOST_HEATS": 1},
    "without written conditions": {"search.Objective.takes_expressions": False},
    "without tuning": {"search._TUNING_EFFORT": 0},
    "without fresh starts": {"search._FRESH_STARTS": 0},
    "without explorers": {"search._MOST_EXPLORERS": 0},
    "without restarts": {"restarts._PATIENCE": 10**6},
    "without pressure for small trees": {"race._PARSIMONY": 0, "search._PRUNED_SHARE": 0},
    "without caution": {"race._CAUTION": 0, "race._MARGIN": 0},
    "with one survivor": {"search._MOST_SURVIVORS": 1},
}
"""What each replaces in the search's package."""


def measure(bench: Workbench) -> Iterator[Figure]:
    seeds = range(FIRST_SEED, FIRST_SEED + bench.sizes(2, 10)[-1])
    for world in HARD_GAMES if bench.is_first else ():
        game = give_game(world)
        for name, parts in _VARIANTS.items():
            with ExitStack() as stack:
                for part, value in parts.items():
                    stack.enter_context(patch(f"evolution.searches.studio.{part}", value))
                runs = [found(game, seed, HARD_BUDGET) for seed in seeds]
            scores, sizes = np.transpose([(each.score, each.tree.size) for each in runs])
            case = f"{world.__name__}, {name}"
            yield Figure(f"{case}: mean of {len(runs)}", "library", scores.mean(), "score")
            yield Figure(f"{case}: its error", "library", scores.std(ddof=1) / len(runs) ** 0.5, "score")
            yield Figure(f"{case}: size", "library", sizes.mean(), "nodes")
