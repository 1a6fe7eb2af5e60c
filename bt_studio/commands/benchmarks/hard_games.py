"""Three small games in which doing nothing scores 0, and most attempts score no more."""

import random
from enum import IntEnum

from simulation.kit import Solo, action, condition, feature, parts


class Sneak(IntEnum):
    HIDE = 0
    BACK = 1
    ON = 2
    WORK = 3


class Burglar(Solo):
    """Fetch loot from the safe at the end of a corridor. A guard catches whoever is near and not hidden."""

    moves = Sneak
    tick_limit = 120
    trees = {
        "hand": """
            selector
              sequence
                guard_within(steps=4)
                hide
              sequence
                has_loot
                go_home
              crack_safe
              go_to_safe
        """
    }
    LENGTH, CRACKING = 10, 6

    def start(self, seed: int) -> None:
        self.place = self.work = 0
        self.guard, self.heading = random.randint(4, 18), random.choice((-1, 1))

    def step(self, move: Sneak) -> None:
        self.place = min(max(self.place + (move == Sneak.ON) - (move == Sneak.BACK), 0), self.LENGTH)
        self.work += move == Sneak.WORK and self.place == self.LENGTH
        if self.work >= self.CRACKING and not self.place:
            self.score, self.work = self.score + 100, 0
        if not -6 < self.guard + self.heading < 20 or random.random() < 0.04:
            self.heading = -self.heading
        self.guard += self.heading
        if move != Sneak.HIDE and -1 <= (self.place - self.guard) * self.heading <= 2:
            self.score, self.over = self.score - 100, True

    @condition(steps=(1, 12))
    def guard_within(self, steps: int = 3) -> bool:
        return abs(self.guard - self.place) <= steps

    @condition
    def guard_coming(self) -> bool:
        return (self.place - self.guard) * self.heading >= 0

    @condition
    def has_loot(self) -> bool:
        return self.work >= self.CRACKING

    @action
    def go_to_safe(self) -> Sneak | None:
        return Sneak.ON if self.place < self.LENGTH else None

    @action
    def crack_safe(self) -> Sneak | None:
        return Sneak.WORK if self.place == self.LENGTH and self.work < self.CRACKING else None

    @action
    def go_home(self) -> Sneak | None:
        return Sneak.BACK if self.place else None

    @feature
    def depth(self) -> int:
        return self.place

    @feature
    def cracked(self) -> int:
        return min(self.work, self.CRACKING)


class Chore(IntEnum):
    IDLE = 0
    CHOP = 1
    DIG = 2
    SMELT = 3
    FORGE = 4
    SLEEP = 5


class Smith(Solo):
    """Only swords score. One takes two bars, and a bar takes ore and wood. Changing chores takes a tick."""

    moves = Chore
    tick_limit = 80
    trees = {
        "hand": """
            selector
              sequence
                test(that="energy < 2")
                sleep
              make_sword
              make_bar
              sequence
                test(that="wood < 2")
                chop
              dig
        """
    }

    def start(self, seed: int) -> None:
        self.logs = self.lumps = self.ingots = 0
        self.vigour, self.chore = random.randint(8, 20), Chore.IDLE

    def step(self, move: Chore) -> None:
        is_ready, self.chore = move == self.chore, move
        if move == Chore.SLEEP:
            self.vigour = min(self.vigour + 12, 20)
        elif move != Chore.IDLE:
            self.vigour -= 1
            self.over = self.vigour < 0
        if is_ready and move == Chore.CHOP:
            self.logs += random.randint(1, 2)
        elif is_ready and move == Chore.DIG:
            self.lumps += random.randint(0, 3)
        elif is_ready and move == Chore.SMELT and min(self.logs, self.lumps) >= 2:
            self.logs, self.lumps, self.ingots = self.logs - 2, self.lumps - 2, self.ingots + 1
        elif is_ready and move == Chore.FORGE and self.ingots >= 2:
            self.ingots, self.score = self.ingots - 2, self.score + 1

    @action
    def make_bar(self) -> Chore | None:
        return Chore.SMELT if min(self.logs, self.lumps) >= 2 else None

    @action
    def make_sword(self) -> Chore | None:
        return Chore.FORGE if self.ingots >= 2 else None

    @feature
    def wood(self) -> int:
        return self.logs

    @feature
    def ore(self) -> int:
        return self.lumps

    @feature
    def bars(self) -> int:
        return self.ingots

    @feature
    def energy(self) -> int:
        return self.vigour


Burn = parts(thrust=(-1.0, 1.0))


class Docking(Solo):
    """Reach the dock slowly, for 100 less the time. Fuel costs points, and so does arriving fast."""

    moves = Burn
    tick_limit = 80
    trees = {"hand": 'set(key=thrust, to="0.15 * distance + 0.4 - 2 * speed")'}

    def start(self, seed: int) -> None:
        self.gap, self.velocity, self.ticks = random.uniform(20, 40), 0.0, 0

    def step(self, move: tuple[float]) -> None:
        (thrust,) = move
        self.velocity += 0.2 * thrust * random.uniform(0.8, 1.2)
        self.gap, self.ticks = self.gap - self.velocity, self.ticks + 1
        self.score -= abs(thrust)
        if self.gap <= 0:
            self.score += 100 - self.ticks if self.velocity < 0.4 else -50
            self.over = True

    @feature
    def distance(self) -> float:
        return self.gap

    @feature
    def speed(self) -> float:
        return self.velocity


HARD_GAMES = (Burglar, Smith, Docking)
