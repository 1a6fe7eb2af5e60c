"""Squads, with levels, a team's keys and moves that last or have parts."""

import random
from enum import IntEnum

import numpy as np

from simulation.kit import Circle, Duel, Rect, Squad, Text, action, condition, feature, parts


class Job(IntEnum):
    WAIT = 0
    LEFT = -1
    RIGHT = 1
    DIG = 2


class Dig(Squad):
    """Dig up every heap. A heap gives way after three ticks of digging in a row."""

    moves = Job
    agents = ("scout", "digger", "digger")
    team = {"diggers": int}
    levels = {"near": "..x...x...x.", "far": "x..........x"}
    test_levels = {"middle": "....xx.x...."}
    keyboard = {"ArrowLeft": Job.LEFT, "ArrowRight": Job.RIGHT, " ": Job.DIG}
    tick_limit = 260
    held_out_games = 4
    size = (12, 4)
    trees = {
        "crew": {
            "scout": "random_selector\n  left\n  right",
            "digger": "selector\n  sequence\n    on_heap\n    dig_out\n  seek",
        }
    }

    def start(self, seed, level):
        if "x" not in level:
            raise ValueError("it needs a heap, x")
        self.spots = [n for n, mark in enumerate(level) if mark == "x"]
        self.heaps, self.dug = set(self.spots), [0, 0, 0]
        self.x = [random.randrange(12) for _ in self.agents]

    def step(self, moves):
        for me, move in enumerate(moves):
            self.dug[me] = self.dug[me] + 1 if move == Job.DIG and self.on_heap(me) else 0
            self.x[me] = min(max(self.x[me] + (move != Job.DIG) * move, 0), 11)
            if self.dug[me] == 3:
                self.heaps.remove(self.x[me])
                self.score += 1
        if random.random() < 0.2:
            self.heaps.add(random.choice(self.spots))

    @condition
    def on_heap(self, me):
        return self.x[me] in self.heaps

    @action
    def seek(self, me):
        if self.heaps:
            heap = min(sorted(self.heaps), key=lambda each: abs(each - self.x[me]))
            return Job.RIGHT if heap > self.x[me] else Job.LEFT
        return None

    @action
    def dig_out(self, me, team):
        if not self.on_heap(me):
            return False
        team.diggers += 1
        try:
            for _ in range(3):
                yield Job.DIG
        finally:
            team.diggers -= 1

    @feature(values=(0, 11))
    def column(self, me):
        return self.x[me]

    @feature
    def heaps_left(self):
        return len(self.heaps)

    def draw(self):
        yield from (Rect(x + 0.1, 3.2, 0.8, 0.6, "peru") for x in sorted(self.heaps))
        for me, x in enumerate(self.x):
            yield Circle(x + 0.5, me + 0.5, 0.4, "skyblue")
            yield Text(x + 0.5, me + 0.5, me, 0.5, "black")


class Sail(IntEnum):
    FURLED = 2
    FULL = 5


Helm = parts(push=(-1.0, 1.0, 0.25), trim=(-2, 2), horn=bool, sail=Sail)


class Regatta(Squad, Duel):
    """Compiled, with everything but an action that lasts."""

    moves = Helm
    agents = ("leader", "follower")
    team = {"pace": float, "calls": int}
    levels = {"short": "3 9", "long": "7 20"}
    keyboard = {"w": Helm(push=1.0), "h": Helm(horn=True)}
    fields = [("x", float, 4), ("wind", float), ("ticks", int)]
    tick_limit = 40
    trees = {
        "crew": """
            sequence
              selector
                sequence
                  is_leader
                  call_pace(by=0.3)
                set(key=push, to="pace - place / 7")
              set(key=trim, to="calls % 7 - 3")
              random_selector
                set(key=horn, to="place > 2")
                set(key=pace, to="pace / 2")
        """
    }

    @staticmethod
    def read_level(text):
        return np.array(text.split(), float)

    def start(self, seed, level):
        self.wind, self.ticks = level[0] + seed % 5, 0

    def step(self, first, second):
        self.ticks += 1
        for me, move in enumerate(first + second):
            self.x[me] += move.push * move.sail / self.wind + move.trim / 8 - move.horn / 16
            self.scores[me // 2] += self.x[me]

    def active(self, me):
        return (self.ticks + me) % 5 > 0

    @action(by=(0.0, 1.0))
    def call_pace(self, me, team, by=0.5):
        team.pace += by
        team.calls += 1
        return Helm(push=team.pace, sail=Sail.FULL) if self.x[me] < 9 else None

    @feature
    def place(self, me):
        return self.x[me]


class PlainRegatta(Regatta):
    fields = None

    def start(self, seed, level):
        self.x = [0.0] * 4
        super().start(seed, level)
