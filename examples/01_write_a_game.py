"""Write a game as one class, score a tree that you wrote, and evolve a better one."""

import random
from enum import IntEnum

import bt_studio as bt


class Move(IntEnum):
    WAIT = 0
    HOP = 1


class Crossing(bt.Solo):
    """Hop over as many lanes as you can. A car ends the game."""

    moves, tick_limit, held_out_games = Move, 60, 200
    trees = {"reckless": "hop"}  # The first is the baseline.

    def start(self, seed):
        self.car = 9  # Ticks until one passes in the next lane.

    def step(self, move):
        if move == Move.HOP:
            self.over = self.car <= 2
            self.score += not self.over
        self.car = random.randint(1, 9) if move == Move.HOP or self.car == 1 else self.car - 1

    @bt.condition(within=(1, 9))
    def car_coming(self, within=5):
        return self.car <= within


timid = """
    sequence
      not
        car_coming(within=6)
      hop
"""
print("Written:", bt.evaluate(timid, Crossing, games=200))

result = bt.evolve(Crossing, max_games=3_000, seed=1)
print(result)
result.tree.save("crossing.bt")
