"""The parts of exported py_trees modules. This file is never imported: each export copies what it uses.

It ticks the core's operators and shares no code with the kernel, so that comparing the two checks both.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any

import py_trees
from py_trees.behaviour import Behaviour
from py_trees.common import Status


class Agent:
    """One player's leaves, blackboard, clock and random stream. Nothing is shared between agents."""

    def __init__(
        self,
        leaves: Mapping[str, Callable[..., Status | bool]],
        keys: Mapping[str, Callable[[], float]],
        seed: int,
        player: int,
    ) -> None:
        self.leaves, self.keys, self.seed, self.player = leaves, keys, seed, player
        self.blackboard: dict[str, Any] = {}
        self.goals: dict[str, list[Any]] = {}
        self.time = self.draws = 0

    def __getitem__(self, key: str) -> Any:
        return self.blackboard[key] if key in self.blackboard else self.keys[key]()


def capped(value: float) -> float:
    return max(-(2**53), min(value, 2**53))


def divide(left: float, right: float) -> float:
    return capped(left / right) if right else 0


def remainder(left: float, right: float) -> float:
    return left % right if right else 0


def draw(agent: Agent) -> float:
    """The next number in [0, 1): the same as BT Studio draws for this seed and player (SplitMix64)."""

    def mixed(bits: int) -> int:
        bits %= 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        return bits ^ bits >> 31

    step = 0x9E3779B97F4A7C15
    agent.draws += 1
    start = mixed(mixed(agent.seed + step) - agent.player - 1)
    return (mixed(start + agent.draws * step) >> 11) / 2**53


class Leaf(Behaviour):
    """Calls one of the game's functions."""

    def __init__(self, name: str, agent: Agent, arguments: Mapping[str, Any] | None = None) -> None:
        super().__init__(name)
        self.function, self.arguments = agent.leaves[name], arguments or {}

    def initialise(self) -> None:
        self.memory: dict[str, Any] = {}

    def update(self) -> Status:
        result = self.function(self.memory, **self.arguments)
        if isinstance(result, Status):
            return result
        if result not in (True, False):
            raise TypeError(f"{self.name} should return a Status, True or False, not {result!r}")
        return Status.SUCCESS if result else Status.FAILURE


class Check(Behaviour):
    """Succeeds if a test is true."""

    def __init__(self, name: str, test: Callable[[], bool]) -> None:
        super().__init__(name)
        self.test = test

    def update(self) -> Status:
        return Status.SUCCESS if self.test() else Status.FAILURE


class Assign(Behaviour):
    """Writes to the agent's blackboard."""

    def __init__(self, name: str, agent: Agent, key: str, to: Callable[[], float]) -> None:
        super().__init__(name)
        self.agent, self.key, self.to = agent, key, to

    def update(self) -> Status:
        self.agent.blackboard[self.key] = self.to()
        return Status.SUCCESS


class Place:
    """Room for one spawned goal."""

    def __init__(self, goal: Behaviour) -> None:
        self.goal, self.taken = goal, False

    def tick(self) -> None:
        if self.taken:
            self.goal.tick_once()
            self.taken = self.goal.status == Status.RUNNING


class Spawn(Behaviour):
    """Starts a goal in the first free one of its first `limit` places, and fails if there is none."""

    def __init__(self, name: str, agent: Agent, goal: str, limit: int) -> None:
        super().__init__(name)
        self.agent, self.goal, self.limit = agent, goal, limit

    def update(self) -> Status:
        for place in self.agent.goals[self.goal][: self.limit]:
            if not place.taken:
                place.taken = True
                return Status.SUCCESS
        return Status.FAILURE


class Branch(py_trees.composites.Composite):
    """A node whose `run` ticks what children it likes. Those left out of a tick, or left over, are halted."""

    def run(self) -> Status:
        raise NotImplementedError

    def ticked(self, child: Behaviour) -> Status:
        self.current_child = child
        self.visited.extend(child.tick())
        self.reached.add(child)
        return child.status

    def tick(self) -> Iterator[Behaviour]:
        if self.status != Status.RUNNING:
            self.initialise()
        self.visited: list[Behaviour] = []
        self.reached: set[Behaviour] = set()
        status = self.run()
        yield from self.visited
        for child in self.children:
            if child.status == Status.RUNNING and (status != Status.RUNNING or child not in self.reached):
                child.stop(Status.INVALID)
        if status != Status.RUNNING:
            self.stop(status)
        self.status = status
        yield self


class Shuffled(Branch):
    """Goes through its children, in an order drawn by weight, while they end with `goes_on`."""

    def __init__(
        self, name: str, agent: Agent, goes_on: Status, weights: Sequence[float], children: list[Behaviour]
    ) -> None:
        super().__init__(name, children)
        self.agent, self.goes_on, self.weights = agent, goes_on, weights

    def initialise(self) -> None:
        self.left = {
            child: weight for child, weight in zip(self.children, self.weights, strict=True) if weight
        }
        self.chosen = self.take()

    def take(self) -> Behaviour | None:
        if not self.left:
            return None
        *_, total = accumulate(self.left.values())
        point = total * draw(self.agent)
        for child in self.left:
            point -= self.left[child]
            if point < 0:
                break
        del self.left[child]
        return child

    def run(self) -> Status:
        while self.chosen:
            if self.ticked(self.chosen) != self.goes_on:
                return self.chosen.status
            self.chosen = self.take()
        return self.goes_on


class Parallel(Branch):
    """Ticks each unfinished child until its result is certain. `uncounted` are positions, from 0."""

    def __init__(
        self,
        name: str,
        successes: int,
        failures: int,
        children: list[Behaviour],
        uncounted: Sequence[int] = (),
    ) -> None:
        super().__init__(name, children)
        self.successes, self.failures = successes, failures
        self.counted = {child for position, child in enumerate(children) if position not in uncounted}

    def initialise(self) -> None:
        self.unfinished = list(self.children)
        self.succeeded = self.failed = 0

    def run(self) -> Status:
        for child in list(self.unfinished):
            if self.ticked(child) == Status.RUNNING:
                continue
            self.unfinished.remove(child)
            if child in self.counted:
                self.succeeded += child.status == Status.SUCCESS
                self.failed += child.status == Status.FAILURE
                if self.succeeded >= self.successes:
                    return Status.SUCCESS
                if self.failed >= self.failures or len(self.counted) - self.failed < self.successes:
                    return Status.FAILURE
        return Status.RUNNING if self.counted else Status.SUCCESS


class Switch(Branch):
    """Runs the child whose number, from 1, `on` gives. Fails if there is no such child."""

    def __init__(self, name: str, on: Callable[[], float], children: list[Behaviour]) -> None:
        super().__init__(name, children)
        self.on = on

    def run(self) -> Status:
        number = int(self.on())
        return self.ticked(self.children[number - 1]) if 1 <= number <= len(self.children) else Status.FAILURE


class TimeSelector(Switch):
    """Runs the child whose phase holds the game's time. The last phase has no end."""

    def __init__(self, name: str, agent: Agent, lengths: Sequence[int], children: list[Behaviour]) -> None:
        super().__init__(name, lambda: 1 + sum(end <= agent.time for end in accumulate(lengths)), children)


class Counter(Branch):
    """Fails, without its child, once the child has ended so many times."""

    def __init__(self, name: str, times: int, child: Behaviour) -> None:
        super().__init__(name, [child])
        self.left = times

    def run(self) -> Status:
        if not self.left:
            return Status.FAILURE
        status = self.ticked(self.children[0])
        self.left -= status != Status.RUNNING
        return status


class Timed(Branch):
    """A decorator that counts game ticks from its start."""

    def __init__(self, name: str, agent: Agent, ticks: int, child: Behaviour) -> None:
        super().__init__(name, [child])
        self.agent, self.ticks = agent, ticks

    def initialise(self) -> None:
        self.started = self.agent.time

    def time_is_up(self) -> bool:
        return self.agent.time - self.started >= self.ticks


class Timeout(Timed):
    """Halts its child and fails when the time is up."""

    def run(self) -> Status:
        return Status.FAILURE if self.time_is_up() else self.ticked(self.children[0])


class Delay(Timed):
    """Starts its child when the time is up."""

    def run(self) -> Status:
        return self.ticked(self.children[0]) if self.time_is_up() else Status.RUNNING


class Cooldown(Branch):
    """Fails, without its child, for so many ticks after the child has ended with a status in `after`."""

    def __init__(
        self, name: str, agent: Agent, ticks: int, after: Sequence[Status], child: Behaviour
    ) -> None:
        super().__init__(name, [child])
        self.agent, self.ticks, self.after = agent, ticks, after
        self.ended: int | None = None

    def run(self) -> Status:
        if self.ended is not None and self.agent.time - self.ended <= self.ticks:
            return Status.FAILURE
        if self.ticked(self.children[0]) in self.after:
            self.ended = self.agent.time
        return self.children[0].status


class Log(py_trees.decorators.PassThrough):
    """Gives a message, with the values of the keys in braces, as its feedback."""

    def __init__(self, name: str, agent: Agent, message: str, child: Behaviour) -> None:
        super().__init__(name, child)
        self.agent, self.message = agent, message

    def update(self) -> Status:
        self.feedback_message = re.sub(r"\{(\w+)\}", self.shown, self.message)
        return self.decorated.status

    def shown(self, found: re.Match[str]) -> str:
        if found[1] in self.agent.blackboard or found[1] in self.agent.keys:
            return str(self.agent[found[1]])
        return str(self.agent.time) if found[1] == "time" else found[0]
