"""A stealth game for a squad: two thieves crack safes, while a lookout draws the guards away.

In a level, # is a wall, S a safe, H a hiding place, V the van, and G a guard's post.
"""

import random
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path

import bt_studio as bt

WIDTH, HEIGHT, DAWN = 21, 13, 90
CRACK_TICKS, SIGHT, EARSHOT, CHASE_TICKS = 6, 3, 9, 6
LOOKOUT = 2


class Move(IntEnum):
    STAY = 0
    UP = 1
    DOWN = 2
    LEFT = 3
    RIGHT = 4
    CRACK = 5
    WHISTLE = 6


STEPS = {Move.UP: -WIDTH, Move.DOWN: WIDTH, Move.LEFT: -1, Move.RIGHT: 1}


class Plan:
    """A level, with its distances worked out once. A cell is y * WIDTH + x."""

    def __init__(self, text):
        self.signs = "".join(text.split())
        self.safes, self.posts, self.floor = self.cells("S"), self.cells("G"), set(self.cells(".G"))
        (self.van,), self.shelters = self.cells("V"), self.cells("HV")
        self.open = self.floor | {*self.shelters, *self.safes}
        self.distance = {cell: self.distances_from(cell) for cell in self.open}
        self.way, self.view = cache(self.way), cache(self.view)

    def __deepcopy__(self, memo):
        return self  # It never changes, so the copies of a state that mimicking makes can share it.

    def cells(self, signs):
        return [cell for cell, sign in enumerate(self.signs) if sign in signs]

    def distances_from(self, start):
        found, queue = {start: 0}, [start]
        for cell in queue:
            for beside in (cell + step for step in STEPS.values()):
                if beside in self.open and beside not in found and (cell in self.floor or cell == start):
                    found[beside] = found[cell] + 1
                    queue.append(beside)
        return found

    def way(self, start, goal):
        """The first move of a shortest walk."""
        far = self.distance[goal]
        usable = [move for move, step in STEPS.items() if start + step in self.floor or start + step == goal]
        return next((move for move in usable if far[start + STEPS[move]] < far[start]), Move.STAY)

    def view(self, cell, ahead):
        """What a guard's torch lights."""
        aside, lit = (1 if abs(ahead) == WIDTH else WIDTH), set()
        for turn in (-aside, 0, aside):
            for depth in range(1, SIGHT + 1):
                seen = cell + depth * ahead + turn * (depth > 1)
                lit |= {seen} & self.open - {*self.shelters}
                if seen not in self.floor:
                    break
        return lit


@dataclass
class Guard:
    cell: int
    goal: int
    ahead: int = 1
    chasing: int = 0  # Ticks left.


class Heist(bt.Squad):
    """Crack safes, and bring the bags to the van before dawn. Guards walk slowly until they see you."""

    title = "Heist"
    moves = Move
    agents = ("thief", "thief", "lookout")
    levels = Path(__file__).parent / "levels" / "training"
    test_levels = Path(__file__).parent / "levels" / "test"
    read_level = staticmethod(cache(Plan))
    keyboard = {f"Arrow{move.name.title()}": move for move in STEPS} | {" ": Move.CRACK, "w": Move.WHISTLE}
    tick_limit, ticks_per_second, size = DAWN, 6, (WIDTH, HEIGHT + 0.4)
    studio_defaults = {"population": 32, "games": 64, "generations": 30, "max_nodes": 25}
    trees = {
        "written": """
            selector
              sequence
                guard_near(within=4)
                hide
              sequence
                is_lookout
                hide
              crack
              sequence
                time_short(spare=30)
                go_to_van
              go_to_safe
              go_to_van
        """
    }

    def start(self, seed, plan):
        self.plan, self.time, self.shut = plan, 0, list(plan.safes)
        self.cells, self.bags, self.cracked, self.free = [plan.van] * 3, [0] * 3, [0] * 3, [True] * 3
        self.guards = [Guard(post, post) for post in plan.posts]
        self.rounds, self.whistled = sorted(plan.floor), False

    def step(self, moves):
        self.time += 1
        self.whistled = moves[LOOKOUT] == Move.WHISTLE and self.free[LOOKOUT]
        for me, move in enumerate(moves):
            if self.free[me]:
                self.move_agent(me, move)
        for guard in self.guards:
            self.catch(guard)
            self.move_guard(guard)
            self.catch(guard)
        self.over = not any(self.free[:LOOKOUT]) or not (self.shut or any(self.bags))

    def move_agent(self, me, move):
        cell = self.cells[me]
        is_cracking = move == Move.CRACK and me != LOOKOUT and cell in self.shut
        self.cracked[me] = self.cracked[me] + 1 if is_cracking else 0
        if self.cracked[me] == CRACK_TICKS:
            self.shut.remove(cell)
            self.bags[me], self.cracked[me] = self.bags[me] + 1, 0
        if move in STEPS and cell + STEPS[move] in self.plan.open:
            self.cells[me] += STEPS[move]
        if self.cells[me] == self.plan.van:
            self.score += self.bags[me]
            self.bags[me] = 0

    def move_guard(self, guard):
        plan = self.plan
        if self.whistled and plan.distance[guard.cell][self.cells[LOOKOUT]] <= EARSHOT and not guard.chasing:
            guard.goal = self.cells[LOOKOUT]
        for cell, free in zip(self.cells, self.free, strict=True):
            if free and cell in plan.view(guard.cell, guard.ahead):
                guard.goal, guard.chasing = cell, CHASE_TICKS
        if guard.chasing or self.time % 2:
            step = STEPS.get(plan.way(guard.cell, guard.goal), 0)
            if step and guard.cell + step not in plan.shelters:
                guard.cell, guard.ahead = guard.cell + step, step
            else:
                guard.goal, guard.chasing = random.choice(self.rounds), 0
        guard.chasing = max(guard.chasing - 1, 0)

    def catch(self, guard):
        for me, cell in enumerate(self.cells):
            if cell == guard.cell:
                self.free[me], self.bags[me] = False, 0

    def active(self, me):
        return self.free[me]

    def from_guards(self, cell):
        far = self.plan.distance[cell]
        return min([far[guard.cell] for guard in self.guards])

    def my_safe(self, me):
        """The nearest, unless the other thief is nearer to it."""
        mine, theirs = (self.plan.distance[self.cells[each]] for each in (me, 1 - me))
        first, *others = sorted(self.shut, key=mine.get)
        is_theirs = self.free[1 - me] and first == min(self.shut, key=theirs.get)
        return others[0] if others and is_theirs and (theirs[first], 1 - me) < (mine[first], me) else first

    @bt.condition(within=(1, 10))
    def guard_near(self, me, within=3):
        """A guard is at most so many steps away."""
        return self.from_guards(self.cells[me]) <= within

    @bt.condition
    def alarm(self):
        """A guard is chasing someone."""
        return any(guard.chasing for guard in self.guards)

    @bt.condition
    def hidden(self, me):
        return self.cells[me] in self.plan.shelters

    @bt.condition(bags=(1, 4))
    def carrying(self, me, bags=1):
        return self.bags[me] >= bags

    @bt.condition(spare=(0, 40))
    def time_short(self, me, spare=5):
        """The walk to the van would leave at most so many ticks."""
        return DAWN - self.time - self.plan.distance[self.plan.van][self.cells[me]] <= spare

    @bt.action
    def crack(self, me):
        """Opens the safe here, which takes six ticks without a break."""
        if me == LOOKOUT or self.cells[me] not in self.shut:
            return False
        while self.cells[me] in self.shut:
            yield Move.CRACK
        return False  # So that a selector goes on to the next thing at once.

    @bt.action
    def go_to_safe(self, me):
        """Heads for a safe that is still shut."""
        return self.plan.way(self.cells[me], self.my_safe(me)) if me != LOOKOUT and self.shut else None

    @bt.action
    def go_to_van(self, me):
        return self.plan.way(self.cells[me], self.plan.van)

    @bt.action
    def hide(self, me):
        """Makes for the nearest shelter that it can reach before any guard, and stays there."""
        far = self.plan.distance[self.cells[me]]
        best = min(self.plan.shelters, key=lambda cell: (far[cell] + 1 >= self.from_guards(cell), far[cell]))
        return self.plan.way(self.cells[me], self.cells[me] if self.hidden(me) else best)

    @bt.action
    def lure(self, me):
        """The lookout whistles, and the guards that hear it come."""
        return Move.WHISTLE if me == LOOKOUT else None

    @bt.feature
    def caught(self):
        return self.free.count(False)

    @bt.feature
    def safes_left(self):
        return len(self.shut)

    def draw(self):
        for cell in self.plan.open:
            x, y = cell % WIDTH, cell // WIDTH
            ground = "#1d6347" if cell in self.plan.shelters else "#2a3650" if (x + y) % 2 else "#27324a"
            yield bt.Rect(x, y, 1.02, 1.02, ground)
        for cell in self.plan.safes:
            x, y = middle(cell)
            yield bt.Rect(x - 0.38, y - 0.38, 0.76, 0.76, "#f2c14e" if cell in self.shut else "#46506a")
            yield bt.Circle(x, y, 0.16, "#101826")
        yield bt.Text(
            *middle(self.plan.van + (WIDTH if self.plan.van > 2 * WIDTH else -WIDTH)), "VAN", 0.4, "#d5ffe6"
        )
        for guard in self.guards:
            for cell in self.plan.view(guard.cell, guard.ahead):
                yield bt.Rect(
                    cell % WIDTH, cell // WIDTH, 1, 1, "#ff4d5e66" if guard.chasing else "#ffe9a040"
                )
            (x, y), (to_x, to_y) = middle(guard.cell), middle(guard.cell + guard.ahead)
            yield bt.Line(x, y, (x + to_x) / 2, (y + to_y) / 2, 0.22, "#ffe9a0")
            yield bt.Circle(x, y, 0.38, "#ff6b6b")
            yield bt.Text(x, y, "!" if guard.chasing else "", 0.6, "#101826")
        for me in range(3):
            yield from self.draw_agent(me)
        yield bt.Rect(0, HEIGHT + 0.15, WIDTH * min(self.time / DAWN, 1), 0.25, "#f2a65a")

    def draw_agent(self, me):
        x, y = middle(self.cells[me])
        x += 0.25 * (me - 1) * (self.cells.count(self.cells[me]) > 1)
        if me == LOOKOUT and self.whistled:
            yield bt.Circle(x, y, 0.8 + 0.5 * (self.time % 3), "#c9a7ff30")
        colour = "#c9a7ff" if me == LOOKOUT else "#5cc8ff"
        yield bt.Circle(x, y, 0.27 if self.hidden(me) else 0.36, colour if self.free[me] else "#6b7387")
        yield bt.Text(x, y, str(me) if self.free[me] else "×", 0.45, "#101826")
        for bag in range(self.bags[me]):
            yield bt.Circle(x - 0.3 + 0.25 * bag, y + 0.38, 0.14, "#f2c14e")
        if self.cracked[me]:
            yield bt.Rect(x - 0.5, y - 0.68, self.cracked[me] / CRACK_TICKS, 0.16, "#8ff0b4")


def middle(cell):
    return cell % WIDTH + 0.5, cell // WIDTH + 0.5
