"""Each operator of the core as a call that builds a py_trees behaviour."""

from collections.abc import Callable
from dataclasses import dataclass, field

from simulation.trees.expressions import Expression
from simulation.trees.interop.python_expressions import python_expression
from simulation.trees.kernel import FAILURE, RUNNING, STATUS_NAMES, SUCCESS
from simulation.trees.kinds import NodeKind
from simulation.trees.plan import Definition, Plan, TreePlan

_AGENT = "agent"
_DECORATORS = {
    (SUCCESS, FAILURE): (),
    (FAILURE, SUCCESS): ("Inverter",),
    (SUCCESS, SUCCESS): ("FailureIsSuccess",),
    (FAILURE, FAILURE): ("SuccessIsFailure",),
    (RUNNING, FAILURE): ("SuccessIsRunning",),
    (SUCCESS, RUNNING): ("FailureIsRunning",),
    (RUNNING, RUNNING): ("SuccessIsRunning", "FailureIsRunning"),
    (RUNNING, SUCCESS): ("SuccessIsRunning", "FailureIsSuccess"),
}
"""Innermost first, by what the child's success and failure become."""


@dataclass
class Call:
    function: str
    arguments: list[str]
    """Python source."""
    child: "Call | None" = None
    children: "list[Call] | None" = None
    comments: list[str] = field(default_factory=list)


def call_for(plan: Plan, whole: TreePlan, builder: Callable[[Definition], str]) -> Call:
    """`builder` names the function that builds a subtree or a goal."""
    if plan.operator == "call":
        call = Call(builder(plan.args["definition"]), [_AGENT])
    else:
        below = [call_for(child, whole, builder) for child in plan.children]
        call = _OPERATORS[plan.operator](repr(whole.name(plan)), below, **plan.args)
    call.comments[:0] = whole.comments(plan)
    return call


def _leaf(name: str, below: list[Call], kind: NodeKind, args: dict[str, object]) -> Call:
    given = {key: value for key, value in args.items() if value is not None}
    return Call("Leaf", [repr(kind.name), _AGENT, *([repr(given)] if given else [])])


def _chain(name: str, below: list[Call], goes_on: int, memory: bool) -> Call:
    kind = "Sequence" if goes_on == SUCCESS else "Selector"
    return Call(f"py_trees.composites.{kind}", [name, f"{memory=}"], children=below)


def _parallel(name: str, below: list[Call], successes: int, failures: int, optional: list[bool]) -> Call:
    uncounted = [position for position, each in enumerate(optional) if each]
    arguments = [name, f"{successes=}", f"{failures=}", *([f"{uncounted=}"] if uncounted else [])]
    return Call("Parallel", arguments, children=below)


def _map(name: str, below: list[Call], statuses: tuple[int, int, int]) -> Call:
    call = below[0]
    for kind in _DECORATORS[statuses[:2]]:
        call = Call(f"py_trees.decorators.{kind}", [name], call)
    return call


def _loop(name: str, below: list[Call], goes_on: int, times: int) -> Call:
    kind, count = ("Repeat", "num_success") if goes_on == SUCCESS else ("Retry", "num_failures")
    return Call(f"py_trees.decorators.{kind}", [name, f"{count}={times}"], below[0])


def _function(expression: Expression) -> str:
    return f"lambda: {python_expression(expression)}"


def _status(status: int) -> str:
    return f"Status.{STATUS_NAMES[status].upper()}"


_OPERATORS: dict[str, Callable[..., Call]] = {
    "leaf": _leaf,
    "constant": lambda name, _, status: Call(f"py_trees.behaviours.{STATUS_NAMES[status].title()}", [name]),
    "test": lambda name, _, expression: Call("Check", [name, _function(expression)]),
    "set": lambda name, _, key, expression: Call("Assign", [name, _AGENT, repr(key), _function(expression)]),
    "spawn": lambda name, _, goal, limit: Call("Spawn", [name, _AGENT, repr(goal), f"{limit=}"]),
    "chain": _chain,
    "shuffle": lambda name, below, goes_on, weights: Call(
        "Shuffled", [name, _AGENT, f"goes_on={_status(goes_on)}", f"weights={list(weights)}"], children=below
    ),
    "parallel": _parallel,
    "switch": lambda name, below, expression: Call(
        "Switch", [name, f"on={_function(expression)}"], children=below
    ),
    "phases": lambda name, below, lengths: Call(
        "TimeSelector", [name, _AGENT, f"lengths={list(lengths)}"], children=below
    ),
    "map": _map,
    "loop": _loop,
    "counter": lambda name, below, times: Call("Counter", [name, f"{times=}"], *below),
    "timeout": lambda name, below, ticks: Call("Timeout", [name, _AGENT, f"{ticks=}"], *below),
    "delay": lambda name, below, ticks: Call("Delay", [name, _AGENT, f"{ticks=}"], *below),
    "cooldown": lambda name, below, ticks, after: Call(
        "Cooldown", [name, _AGENT, f"{ticks=}", f"after=[{', '.join(map(_status, after))}]"], *below
    ),
    "once": lambda name, below: Call(
        "py_trees.decorators.OneShot", [name, "policy=py_trees.common.OneShotPolicy.ON_COMPLETION"], *below
    ),
    "log": lambda name, below, message: Call("Log", ["'log'", _AGENT, repr(message)], *below),
}
