"""Trees learnt from the logs of noisy scripted players, beside scikit-learn's CART with twice the nodes."""

import io
import time
from collections.abc import Iterator
from importlib.util import find_spec
from typing import TYPE_CHECKING

import numpy as np

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.rule_players import PlayerLog, player_log
from evolution.logs.learning import learn
from evolution.logs.reading import Choices
from evolution.logs.report import LogReport

if TYPE_CHECKING:
    from bt_studio.commands.benchmarks.workbench import Workbench

_FIRST_SEED = 1_000


def measure(bench: "Workbench") -> Iterator[Figure]:
    if not bench.is_first:
        return
    if not find_spec("sklearn"):
        raise SystemExit("log_accuracy compares with scikit-learn; install it first")
    for rows, players in bench.sizes((2_000, 12), (20_000, 12), (100_000, 3), quick=(400, 1)):
        for seed in range(_FIRST_SEED + rows, _FIRST_SEED + rows + players):
            log, case = player_log(seed, rows), f"{rows:,} rows, player {seed}"
            file, started = io.BytesIO(log.csv()), time.process_time()
            report = learn(file, Choices(action="action")).report
            yield Figure(case, "library", time.process_time() - started, "CPU s")
            yield Figure(case, "library", report.tree_size, "nodes")
            shares = {
                "the tree": report.result.agreement,
                "CART": cart_agreement(log, report),
                "the player's own rules": (log.meant == log.actions)[report.training.rows :].mean(),
                "the commonest action": report.commonest.agreement,
            }
            yield from (
                Figure(f"{case}: {name}", "library", 100 * each, "%") for name, each in shares.items()
            )


def cart_agreement(log: PlayerLog, report: LogReport) -> float:
    """On the same split. With one more leaf than our tree has nodes, it has twice the nodes and one."""
    from sklearn.tree import DecisionTreeClassifier  # The `bench` extra has it.

    table = np.column_stack(
        [
            each[:, None] == np.unique(each) if each.dtype.kind == "U" else each
            for each in log.columns.values()
        ]
    )
    cart, split = (
        DecisionTreeClassifier(max_leaf_nodes=report.tree_size + 1, random_state=0),
        report.training.rows,
    )
    return float(cart.fit(table[:split], log.actions[:split]).score(table[split:], log.actions[split:]))
