"""Each node of the language as a call that builds a py_trees behaviour."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from simulation.trees.arguments import argument_values
from simulation.trees.interop.python_expressions import python_expression
from simulation.trees.language import KINDS_BY_NAME
from simulation.trees.model import Node, Value
from simulation.trees.scope import Scope
from simulation.trees.text import node_label, value_text
from simulation.trees.vocabulary import Vocabulary

_Args = dict[str, Any]
_AGENT = "agent"
_PERSISTENCE = {
    "never": (),
    "always": ("SuccessIsRunning", "FailureIsRunning"),
    "when_succeeds": ("SuccessIsRunning",),
    "when_fails": ("FailureIsRunning",),
}


@dataclass
class Call:
    function: str
    arguments: list[str]
    """Python source."""
    child: "Call | None" = None
    children: "list[Call] | None" = None
    comments: list[str] = field(default_factory=list)


class Calls:
    """For a checked tree without parameters. `builder` names the function that builds a subtree or a goal."""

    def __init__(self, vocabulary: Vocabulary, scope: Scope, builder: Callable[[str, str], str]) -> None:
        self.vocabulary, self.scope, self.builder = vocabulary, scope, builder

    def node(self, node: Node, *, in_parallel: bool = False) -> Call:
        kind = self.vocabulary.kind(node)
        args = argument_values(node, kind, {})
        if kind.name not in KINDS_BY_NAME:
            given = {key: value for key, value in args.items() if value is not None}
            call = Call("Leaf", [repr(kind.name), _AGENT, *([repr(given)] if given else [])])
        elif kind.name == "step":
            call = self._step(node, args, in_parallel)
        elif kind.name in _SIMPLE:
            call = _SIMPLE[kind.name](repr(node_label(node)), args, list(map(self.node, node.children)))
        else:
            call = getattr(self, f"_{kind.name}")(node, repr(node_label(node)), args)
        call.comments[:0] = [*node.comments, *filter(None, [node.remark])]
        return call

    def goal(self, name: str) -> Call:
        behaviours = [node for _, node in self.scope.behaviours[name]]
        behaviours.sort(key=lambda node: -_values(node)["specificity"])
        return _chain("Selector", repr(f"goal {name}"), True, list(map(self.node, behaviours)))

    def _step(self, node: Node, args: _Args, in_parallel: bool) -> Call:
        wrappers = [*_PERSISTENCE[args["persistent"]], *["FailureIsSuccess"] * args["ignore_failure"]]
        name, call = repr(node_label(node)), self.node(node.children[0])
        for wrapper in wrappers:
            call = _decorator(wrapper, name, call)
        if args["effect_only"] and not in_parallel:
            return Call("Parallel", [name, "successes=0", "failures=0", "uncounted=[0]"], children=[call])
        return call

    def _concurrent(self, node: Node, name: str, successes: int | str, failures: int | str) -> Call:
        steps = sorted(node.children, key=lambda child: -_modifiers(child)["priority"])
        uncounted = [position for position, step in enumerate(steps) if _modifiers(step)["effect_only"]]
        counted = len(steps) - len(uncounted)
        arguments = [name, f"successes={_count(successes, counted)}", f"failures={_count(failures, counted)}"]
        arguments += [f"uncounted={uncounted}"] if uncounted else []
        return Call("Parallel", arguments, children=[self.node(step, in_parallel=True) for step in steps])

    def _parallel(self, node: Node, name: str, args: _Args) -> Call:
        return self._concurrent(node, name, args["successes"], args["failures"])

    def _behaviour(self, node: Node, name: str, args: _Args) -> Call:
        if args["steps"] == "parallel":
            return _guarded(name, args, self._concurrent(node, "'steps'", args["needed"], "all"))
        steps = list(node.children)
        ends = [end for end, step in enumerate(steps, start=1) if not _modifiers(step)["effect_only"]]
        if (needed := _count(args["needed"], len(ends))) < len(ends):
            del steps[ends[needed - 1] :]
        return _guarded(name, args, _chain("Sequence", "'steps'", True, list(map(self.node, steps))))

    def _tag(self, node: Node, name: str, args: _Args) -> Call:
        masks = [each for each in map(_values, self.scope.masks) if each["tag"] == args["name"]]
        masked = " or ".join(python_expression(mask["when"]) for mask in masks)
        context = [f"context=lambda: not ({masked})"] if masks else []
        return Call("Guard", [name, *context], self.node(node.children[0]))

    def _call(self, node: Node, name: str, args: _Args) -> Call:
        return Call(self.builder("subtree", args["subtree"]), [_AGENT])

    def _impulse(self, node: Node, name: str, args: _Args) -> Call:
        return _guarded(name, {"precondition": args["when"]}, self._call(node, name, args))

    def _subgoal(self, node: Node, name: str, args: _Args) -> Call:
        return Call(self.builder("goal", args["name"]), [_AGENT])


def _values(node: Node) -> _Args:
    return argument_values(node, KINDS_BY_NAME[node.name], {})


def _modifiers(node: Node) -> _Args:
    return _values(node if node.name == "step" else Node("step"))


def _count(written: int | str, most: int) -> int:
    return min(most, {"all": most, "any": 1}[written] if isinstance(written, str) else written)


def _function(source: Value) -> str:
    return f"lambda: {python_expression(source)}"


def _chain(kind: str, name: str, memory: bool, children: list[Call]) -> Call:
    return Call(f"py_trees.composites.{kind}", [name, f"memory={memory}"], children=children)


def _decorator(kind: str, name: str, child: Call, *arguments: str) -> Call:
    return Call(f"py_trees.decorators.{kind}", [name, *arguments], child)


def _guarded(name: str, args: _Args, child: Call) -> Call:
    given = [key for key in ("precondition", "success", "context") if args.get(key) is not None]
    return Call("Guard", [name, *(f"{key}={_function(args[key])}" for key in given)], child)


def _shuffled(name: str, goes_on: str, args: _Args, children: list[Call]) -> Call:
    weights = list(args["weights"] or [1] * len(children))
    return Call("Shuffled", [name, _AGENT, f"goes_on=Status.{goes_on}", f"{weights=}"], children=children)


def _switch(name: str, args: _Args, children: list[Call]) -> Call:
    on = args["on"]
    if args["cases"] is not None:
        on = 1 + list(map(value_text, args["cases"])).index(value_text(on))
    return Call("Switch", [name, f"on={_function(on)}"], children=children)


def _cooldown(name: str, args: _Args, children: list[Call]) -> Call:
    after = "[Status.SUCCESS]" if args["after"] == "success" else "[Status.SUCCESS, Status.FAILURE]"
    return Call("Cooldown", [name, _AGENT, f"ticks={args['ticks']}", f"after={after}"], children[0])


def _wait(name: str, args: _Args, children: list[Call]) -> Call:
    if args["until"] is None:
        return Call("py_trees.behaviours.Running", [name])
    return Call("Check", [name, _function(args["until"]), "otherwise=Status.RUNNING"])


_SIMPLE: dict[str, Callable[[str, _Args, list[Call]], Call]] = {
    "selector": lambda name, args, below: _chain("Selector", name, args["memory"], below),
    "sequence": lambda name, args, below: _chain("Sequence", name, args["memory"], below),
    "random_selector": lambda name, args, below: _shuffled(name, "FAILURE", args, below),
    "random_sequence": lambda name, args, below: _shuffled(name, "SUCCESS", args, below),
    "time_selector": lambda name, args, below: Call(
        "TimeSelector", [name, _AGENT, f"lengths={list(args['lengths'])}"], children=below
    ),
    "switch": _switch,
    "not": lambda name, args, below: _decorator("Inverter", name, below[0]),
    "force": lambda name, args, below: _decorator(
        "FailureIsSuccess" if args["status"] == "success" else "SuccessIsFailure", name, below[0]
    ),
    "repeat": lambda name, args, below: _decorator("Repeat", name, below[0], f"num_success={args['times']}"),
    "retry": lambda name, args, below: _decorator("Retry", name, below[0], f"num_failures={args['times']}"),
    "until": lambda name, args, below: _decorator(
        "FailureIsRunning" if args["status"] == "success" else "SuccessIsRunning", name, below[0]
    ),
    "once": lambda name, args, below: _decorator(
        "OneShot", name, below[0], "policy=py_trees.common.OneShotPolicy.ON_COMPLETION"
    ),
    "counter": lambda name, args, below: Call("Counter", [name, f"times={args['times']}"], below[0]),
    "timeout": lambda name, args, below: Call("Timeout", [name, _AGENT, f"ticks={args['ticks']}"], below[0]),
    "delay": lambda name, args, below: Call("Delay", [name, _AGENT, f"ticks={args['ticks']}"], below[0]),
    "cooldown": _cooldown,
    "log": lambda name, args, below: Call("Log", ["'log'", _AGENT, repr(args["message"])], below[0]),
    "guard": lambda name, args, below: _guarded(name, args, below[0]),
    "test": lambda name, args, below: Call("Check", [name, _function(args["that"])]),
    "set": lambda name, args, below: Call("Assign", [name, _AGENT, repr(args["key"]), _function(args["to"])]),
    "succeed": lambda name, args, below: Call("py_trees.behaviours.Success", [name]),
    "fail": lambda name, args, below: Call("py_trees.behaviours.Failure", [name]),
    "wait": _wait,
    "spawngoal": lambda name, args, below: Call(
        "Spawn", [name, _AGENT, repr(args["name"]), f"limit={args['limit']}"]
    ),
    "subtree": lambda name, args, below: below[0],
}
