"""Whether a weak bot still looks like a player: how close its games are, and how much it does."""

import numpy as np

from evolution.objectives.stages import Values
from simulation.game import Game, Outcomes, Scenarios
from simulation.hosting.blame import blamed
from simulation.match import Seat
from simulation.trees import Tree

_TICKS_AT_ONCE = 1_000


def closeness(game: Game, games: Outcomes, usual: Outcomes) -> Values:
    """From 0 to 1. A close game ends near level, or where the score does not tell who leads, it lasts."""
    if game.level_score is None:
        lasting = np.minimum(games["ticks"] / max(2 * np.median(usual["ticks"]), 1), 1)
        return np.asarray(lasting * (games["win"] != 0))  # A bot that does nothing may last to a draw.
    return np.asarray(np.maximum(1 - np.abs(games["score"] / game.level_score - 1), 0))


def actions_a_tick(game: Game, tree: Tree, scenarios: Scenarios) -> float:
    seats, actions, ticks = [Seat(program=game.compiled(tree)), game.seat(scenarios.opponent)], 0, 0
    with blamed(game):
        for seed, map_index, side in scenarios.games.tolist():
            match = game.start(seed, map_index, seats if side == 1 else seats[::-1])
            while not match.over:
                actions += len(match.advance(_TICKS_AT_ONCE).actions(side))
            ticks += match.result().ticks
    return actions / max(ticks, 1)
