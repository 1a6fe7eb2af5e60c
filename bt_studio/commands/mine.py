"""`bt-studio mine`."""

import os
import time
from pathlib import Path

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from evolution.settings import split_settings
from evolution.variation.mining.forest import Forest
from evolution.variation.mining.freqt import frequent_subtrees
from evolution.variation.mining.maximal import maximal_subtrees
from evolution.variation.mining.settings import MiningSettings
from simulation.errors import InputError
from simulation.files import natural_order
from simulation.games import game_class
from simulation.trees import to_text

_TREE_SUFFIXES = (".bt", ".json", ".xml", ".txt")


def mine(options: chosen.Options) -> Report:
    kind = game_class(options["game"])
    for_game, for_mining = split_settings(chosen.settings(options), kind.Settings, MiningSettings)
    game, settings = kind(for_game), MiningSettings.checked(for_mining)
    trees = [game.load_tree(name) for given in options["trees"] for name in _tree_names(given)]
    started = time.perf_counter()
    subtrees, cut = (frequent_subtrees if options["all"] else maximal_subtrees)(Forest(trees), settings)
    seconds = time.perf_counter() - started
    patterns = [
        {"tree": to_text(each.tree), "support": each.support, "trees": round(each.support * len(trees))}
        for each in subtrees
    ]
    # A comment heads each pattern, so that it can be saved as a tree as it stands.
    parts = [f"# In {each['trees']} of {len(trees)} trees\n{each['tree']}" for each in patterns]
    if not patterns:
        parts.append(
            f"No subtree was found in {settings.least_count(len(trees))} or more of the {len(trees)} trees."
        )
    if cut:
        parts.append("# The list was cut: there are more.")
    return Report({"patterns": patterns, "cut": cut, "seconds": seconds}, "\n".join(parts))


def _tree_names(given: str) -> list[str]:
    if not os.path.isdir(given):  # noqa: PTH112  (Path.is_dir raises on a name that is too long.)
        return [given]
    paths = [each for each in Path(given).iterdir() if each.suffix.casefold() in _TREE_SUFFIXES]
    visible = sorted((each for each in paths if not each.name.startswith(".")), key=natural_order)
    if not visible:
        raise InputError(f"holds no tree file ({', '.join(_TREE_SUFFIXES)})", source=given)
    return list(map(str, visible))
