"""Games of the kit. With this folder on the path, they are installed."""

import os
import random
import signal
from enum import IntEnum

import numpy as np

from simulation.kit import Circle, Duel, Image, Line, Settings, Solo, Text, action, condition, feature


class Way(IntEnum):
    WAIT = 0
    LEFT = -1
    RIGHT = 1


class Walk(Solo):
    """Keep near a goal that wanders."""

    moves = Way
    tick_limit = 300
    held_out_games = 6
    size = (40, 20)
    trees = {
        "follower": """
            parameter(name=slack, type=real, min=0, max=9, default=1.5)
            sequence
              not
                near(within=$slack)
              follow
        """
    }

    def start(self, seed):
        self.x = self.goal = 0

    def step(self, move):
        self.goal = min(max(self.goal + random.randint(-1, 1), -19), 19)
        self.x += move
        self.score += 1 / (1 + abs(self.goal - self.x))

    @condition(within=(0.0, 9.0))
    def near(self, within=1.0):
        return abs(self.goal - self.x) <= within

    @action
    def follow(self):
        if self.goal == self.x:
            return None
        return Way.RIGHT if self.goal > self.x else Way.LEFT

    @feature
    def gap(self):
        return self.goal - self.x

    def draw(self):
        yield Image(19 + self.goal, 4, 2, 2, np.array([[[255, 0, 0], [0, 0, 255]]], np.uint8))
        yield Circle(20 + self.x, 10, 1, "gold")


class Grip(IntEnum):
    REST = 0
    PULL = 4


class TugSettings(Settings):
    rope_length: float = 45


class Tug(Duel):
    title = "Tug of war"
    moves = Grip
    settings = TugSettings
    fields = [("breath", int, 2), ("rope", float)]
    tick_limit = 280
    held_out_games = 6
    trees = {
        "steady": "# Pulls while it has breath.\npull_if_fresh(breath=2)",
        "greedy": "pull",
    }

    def start(self, seed):
        self.breath[:] = 5

    def step(self, first, second):
        for me, move in enumerate((first, second)):
            pulls = move == Grip.PULL
            self.scores[me] += pulls * self.breath[me] * np.random.random()
            self.breath[me] = max(self.breath[me] - 1, 0) if pulls else min(self.breath[me] + 2, 9)
        self.rope = self.scores[1] - self.scores[0]
        self.over = abs(self.rope) > self.rope_length

    @condition(by=(-9.0, 9.0), grip=Grip, theirs=bool)
    def ahead(self, me, by=0.0, grip=Grip.REST, theirs=False):
        who = 1 - me if theirs else me
        return self.scores[who] - self.scores[1 - who] > by + grip

    @action(breath=(0, 9))
    def pull_if_fresh(self, me, breath):
        return Grip.PULL if self.breath[me] > breath else None

    @feature
    def breath_left(self, me):
        return self.breath[me]

    def draw(self):
        yield Line(0, 50, 100, 50, 1, "tan")
        yield Circle(50 + self.rope, 50, 3, "tomato")
        yield Text(50, 20, f"<b>{self.breath[0]}</b> : {self.breath[1]}", 8, "white")


class PlainTug(Tug):
    fields = None

    def start(self, seed):
        self.breath, self.rope = [5, 5], 0


class FaultSettings(Settings):
    fault: str = ""


class Faulty(Solo):
    moves = Way
    settings = FaultSettings
    tick_limit = 20
    held_out_games = 2
    trees = {"plain": "act"}

    def start(self, seed):
        print("A game may print.")

    def step(self, move):
        self.score += float("nan") if self.fault == "nan" else random.random()
        if self.fault == "rules":
            raise KeyError("no such square")
        if self.fault == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        while self.fault == "loop":
            pass

    @action
    def act(self):
        if self.fault == "meddling":
            random.random()
        return 7 if self.fault == "move" else 1 // (self.fault != "leaf")

    def draw(self):
        return [Circle(1, 1, 1 / (self.fault != "draw"), "red")]
