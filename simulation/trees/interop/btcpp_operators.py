"""Each operator of the core as BehaviorTree.CPP's elements. Those called Studio are in btcpp_nodes.hpp."""

from collections.abc import Callable

from simulation.trees.interop.btcpp_scripts import SET, SWITCH, TEST, expression_text
from simulation.trees.interop.counterparts import PARTLY_COUNTED, port_text
from simulation.trees.interop.elements import Element
from simulation.trees.kernel import FAILURE, RUNNING, SUCCESS
from simulation.trees.model import Value

Elements = list[Element]
_DECORATORS: dict[tuple[int, ...], tuple[str, ...]] = {
    (SUCCESS, FAILURE): (),
    (FAILURE, SUCCESS): ("Inverter",),
    (SUCCESS, SUCCESS): ("ForceSuccess",),
    (FAILURE, FAILURE): ("ForceFailure",),
    (RUNNING, FAILURE): ("KeepRunningUntilFailure",),
    (SUCCESS, RUNNING): ("StudioUntilSuccess",),
    (RUNNING, RUNNING): ("ForceSuccess", "KeepRunningUntilFailure"),
    (RUNNING, SUCCESS): ("KeepRunningUntilFailure", "ForceSuccess"),
}
"""Innermost first, by what the child's success and failure become."""


def _node(tag: str, below: Elements, /, **ports: Value) -> Elements:
    return [Element(tag, {port: port_text(value) for port, value in ports.items() if value != ()}, below)]


def _constant(below: Elements, status: int) -> Elements:
    if status == RUNNING:
        return _map(_constant(below, SUCCESS), (RUNNING, FAILURE))
    return _node("AlwaysSuccess" if status == SUCCESS else "AlwaysFailure", below)


def _chain(below: Elements, goes_on: int, memory: bool) -> Elements:
    return _node(("" if memory else "Reactive") + ("Sequence" if goes_on == SUCCESS else "Fallback"), below)


def _shuffle(below: Elements, goes_on: int, weights: tuple[float, ...]) -> Elements:
    return _node("StudioRandom" + ("Sequence" if goes_on == SUCCESS else "Selector"), below, weights=weights)


def _parallel(below: Elements, successes: int, failures: int, optional: list[bool]) -> Elements:
    if uncounted := tuple(position for position, each in enumerate(optional) if each):
        return _node(PARTLY_COUNTED, below, successes=successes, failures=failures, uncounted=uncounted)
    return _node("Parallel", below, success_count=successes, failure_count=failures)


def _map(below: Elements, statuses: tuple[int, ...]) -> Elements:
    for tag in _DECORATORS[statuses[:2]]:
        below = _node(tag, below)
    return below


OPERATORS: dict[str, Callable[..., Elements]] = {
    "constant": _constant,
    "test": lambda below, expression: _node(TEST, below, that=expression_text(expression)),
    "set": lambda below, key, expression: _node(SET, below, key=key, to=expression_text(expression)),
    "spawn": lambda below, goal, limit: _node("StudioSpawn", below, goal=goal, limit=limit),
    "chain": _chain,
    "shuffle": _shuffle,
    "parallel": _parallel,
    "switch": lambda below, expression: _node(SWITCH, below, on=expression_text(expression)),
    "phases": lambda below, lengths: _node("StudioTimeSelector", below, lengths=lengths),
    "map": _map,
    "loop": lambda below, goes_on, times: _node(
        "StudioRepeat" if goes_on == SUCCESS else "StudioRetry", below, times=times
    ),
    "counter": lambda below, times: _node("StudioCounter", below, times=times),
    "timeout": lambda below, ticks: _node("StudioTimeout", below, ticks=ticks),
    "delay": lambda below, ticks: _node("StudioDelay", below, ticks=ticks),
    "cooldown": lambda below, ticks, after: _node(
        "StudioCooldown", below, ticks=ticks, after="any" if FAILURE in after else "success"
    ),
    "once": lambda below: _node("RunOnce", below, then_skip=False),
    "log": lambda below, message: _node("StudioLog", below, message=message),
}
"""Each is given its children's elements, comments among them, and ends its answer with its own element."""
