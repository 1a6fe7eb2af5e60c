"""Logs of scripted players, each with its own random columns and rules, and some random actions."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_EPISODES = 40
_WEAPONS = np.array(["bow", "knife", "rifle", "sword"])
_ACTIONS = np.array(["attack", "flee", "heal", "hide", "patrol", "reload"])

Mask = NDArray[np.bool_]


class PlayerLog(NamedTuple):
    columns: dict[str, NDArray[Any]]
    actions: NDArray[np.str_]
    meant: NDArray[np.str_]
    """The actions without the noise."""

    @property
    def episodes(self) -> NDArray[np.int64]:
        return np.arange(len(self.actions)) * _EPISODES // len(self.actions)

    def csv(self) -> bytes:
        columns = {"episode": self.episodes, **self.columns, "action": self.actions}
        cells = zip(*(map(str, each.tolist()) for each in columns.values()), strict=True)
        return "\n".join([",".join(columns), *map(",".join, cells), ""]).encode()


def player_log(seed: int, rows: int) -> PlayerLog:
    """Three to six rules of one to three conditions. From 3% to 20% of the actions are random."""
    random = np.random.default_rng(seed)
    columns = dict(_columns(random, rows))
    actions = random.permutation(_ACTIONS)[: random.integers(3, len(_ACTIONS) + 1)]
    meant, left = np.full(rows, actions[0], _ACTIONS.dtype), np.ones(rows, bool)
    for number in range(random.integers(3, 7)):
        for _ in range(100):
            covered = left & np.all([_condition(random, columns) for _ in range(random.integers(1, 4))], 0)
            if 0.1 < covered.sum() / left.sum() < 0.5:
                break
        meant[covered], left = actions[(number + 1) % len(actions)], left & ~covered
    is_noise = random.random(rows) < random.uniform(0.03, 0.2)
    return PlayerLog(columns, np.where(is_noise, random.choice(actions, rows), meant), meant)


def _columns(random: np.random.Generator, rows: int) -> Iterator[tuple[str, NDArray[Any]]]:
    for name in ("x", "y", "health", "ammo", "speed"):
        size, shape = int(10 ** random.integers(0, 3)), random.integers(3)
        for owner in ("my", "their"):
            if shape == 0:
                yield f"{owner}_{name}", random.integers(0, 10 * size, rows)
            else:
                values = random.normal(0, size, rows) if shape == 1 else random.gamma(2, size, rows)
                yield f"{owner}_{name}", values.round(3)
    for owner in ("my", "their"):
        yield f"{owner}_weapon", random.choice(_WEAPONS, rows)
    yield "seen", random.random(rows) < 0.4


def _condition(random: np.random.Generator, columns: dict[str, NDArray[Any]]) -> Mask:
    numbers = [each for each in columns.values() if each.dtype.kind in "if"]
    pair = 2 * random.integers(len(numbers) // 2)
    mine, theirs = numbers[pair : pair + 2]
    kind = random.choice(
        ["threshold", "comparison", "margin", "sum", "category"], p=[0.25, 0.3, 0.15, 0.15, 0.15]
    )
    if kind == "category":
        weapon = columns["my_weapon"]
        holds = [columns["seen"], weapon == random.choice(_WEAPONS), weapon == columns["their_weapon"]][
            pair % 3
        ]
    elif kind == "comparison":
        holds = mine < theirs
    else:
        value = mine if kind == "threshold" else mine - theirs
        if kind == "sum":
            terms = random.choice(len(numbers), random.integers(2, 4), replace=False)
            value = sum(
                random.choice([-1, 1]) * random.uniform(0.5, 2) / numbers[n].std() * numbers[n] for n in terms
            )
        holds = value < np.quantile(value, random.uniform(0.2, 0.8))
    return np.asarray(holds ^ (random.random() < 0.5))
