"""What each node of the language means, in terms of the core."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from simulation.trees.arguments import Values, argument_values, substituted
from simulation.trees.expansion_check import pool_limits
from simulation.trees.expressions import Expression, Operation, parse_expression
from simulation.trees.kernel import FAILURE, RUNNING, SUCCESS
from simulation.trees.language import BEHAVIOUR, KEY, KINDS_BY_NAME, MASK
from simulation.trees.model import Node, Reference, Tree, Value
from simulation.trees.parameters import complete_values
from simulation.trees.plan import Definition, Plan, TreePlan
from simulation.trees.scope import Scope
from simulation.trees.text import value_text
from simulation.trees.vocabulary import Vocabulary

_Args = dict[str, Any]
_STATUSES = {"success": SUCCESS, "failure": FAILURE}
_RESTARTS = {
    "never": (SUCCESS, FAILURE),
    "always": (RUNNING, RUNNING),
    "when_succeeds": (RUNNING, FAILURE),
    "when_fails": (SUCCESS, RUNNING),
}
_CONDITIONS = (("context", SUCCESS, False), ("success", FAILURE, False), ("precondition", SUCCESS, True))
"""Innermost first. Each is tested ahead of the body, in a chain with this `goes_on` and memory."""


def plan_tree(
    tree: Tree, vocabulary: Vocabulary, values: Values | None = None, *, uncalled: bool = False
) -> TreePlan:
    """Plan a checked tree, with `values` for its parameters and defaults for the rest.

    With `uncalled`, the subtrees and goals that nothing calls are planned too.
    """
    scope = Scope(tree, vocabulary.keys)
    planner = _Planner(vocabulary, scope, complete_values(tuple(scope.parameters.values()), values))
    if uncalled:
        for name in scope.subtrees:
            planner.call(("subtree", name))
        for name in scope.behaviours:
            planner.call(("goal", name))
    limits = pool_limits(tree, scope) if scope.behaviours else {}
    pool = [(goal, planner.call(("goal", goal))) for goal, limit in limits.items() for _ in range(limit)]
    declared = [
        argument_values(node, KEY, planner.values) for node in tree.definitions if node.name == KEY.name
    ]
    own_keys = [replace(scope.own_keys[args["name"]], default=args["default"] or 0) for args in declared]
    return TreePlan(
        tree, planner.node(tree.root, 0), pool, [*vocabulary.keys, *own_keys], planner.definitions
    )


class _Planner:
    def __init__(self, vocabulary: Vocabulary, scope: Scope, values: Values) -> None:
        self.vocabulary, self.scope, self.values = vocabulary, scope, values
        self.definitions: dict[Definition, Plan] = {}

    def node(self, node: Node, number: int) -> Plan:
        kind = self.vocabulary.kind(node)
        args = argument_values(node, kind, self.values) if kind.arguments else {}
        if kind.name not in KINDS_BY_NAME:
            return Plan("leaf", [], {"kind": kind, "args": args}, (number,))
        children, next_number = [], number + 1
        for child in node.children:
            children.append(self.node(child, next_number))
            next_number += child.size
        if kind.name in _CONTEXT_FREE:
            plan = _CONTEXT_FREE[kind.name](children, args)
        else:
            plan = getattr(self, f"_{kind.name}")(node, children, args)
        plan.numbers += (number,)
        return plan

    def call(self, definition: Definition) -> Plan:
        if definition not in self.definitions:
            what, name = definition
            self.definitions[definition] = self._goal(name) if what == "goal" else self._body(name)
        return Plan("call", [self.definitions[definition]], {"definition": definition})

    def _body(self, subtree: str) -> Plan:
        number, node = self.scope.subtrees[subtree]
        return self.node(node, number)

    def _goal(self, name: str) -> Plan:
        def specificity(numbered: tuple[int, Node]) -> int:
            return int(argument_values(numbered[1], BEHAVIOUR, self.values)["specificity"])

        ranked = sorted(self.scope.behaviours[name], key=specificity, reverse=True)
        return _chain([self.node(node, number) for number, node in ranked], FAILURE, True, f"goal {name}")

    def _expression(self, source: Value) -> Expression:
        return self._bound(parse_expression(source))

    def _bound(self, expression: Expression) -> Expression:
        if isinstance(expression, Operation):
            return Operation(expression.operator, tuple(map(self._bound, expression.operands)))
        return self.values[expression.name] if isinstance(expression, Reference) else expression

    def _tested(self, source: Value, part: str = "") -> Plan:
        return Plan("test", [], {"expression": self._expression(source)}, (), part)

    def _guarded(self, body: Plan, args: _Args) -> Plan:
        for condition, goes_on, memory in _CONDITIONS:
            if args.get(condition) is not None:
                test = self._tested(args[condition], condition)
                body = _chain([test, body], goes_on, memory, f"with {condition}")
        return body

    def _concurrent(
        self, node: Node, children: list[Plan], successes: int | str, failures: int | str
    ) -> Plan:
        steps = sorted(
            zip(self._modifiers(node), children, strict=True), key=lambda step: -step[0]["priority"]
        )
        optional = [modifiers["effect_only"] for modifiers, _ in steps]
        # In a parallel, a step that is only for effect keeps running, in place of being cut short.
        plans = [_uncut(plan) if modifiers["effect_only"] else plan for modifiers, plan in steps]
        counted = optional.count(False)
        args = {"successes": _threshold(successes, counted), "failures": _threshold(failures, counted)}
        return Plan("parallel", plans, {**args, "optional": optional}, (), "steps")

    def _modifiers(self, node: Node) -> list[_Args]:
        steps = (child if child.name == "step" else Node("step") for child in node.children)
        return [argument_values(step, KINDS_BY_NAME["step"], self.values) for step in steps]

    # One method for each node that needs the tree's scope.

    def _parallel(self, node: Node, children: list[Plan], args: _Args) -> Plan:
        return self._concurrent(node, children, args["successes"], args["failures"])

    def _switch(self, node: Node, children: list[Plan], args: _Args) -> Plan:
        if args["cases"] is None:
            return Plan("switch", children, {"expression": self._expression(args["on"])})
        number = 1 + [value_text(case) for case in args["cases"]].index(value_text(args["on"]))
        return Plan("switch", children, {"expression": number})

    def _guard(self, node: Node, children: list[Plan], args: _Args) -> Plan:
        return self._guarded(children[0], args)

    def _tag(self, node: Node, children: list[Plan], args: _Args) -> Plan:
        masks = [
            mask
            for mask in self.scope.masks
            if substituted(dict(mask.args)["tag"], self.values) == args["name"]
        ]
        tests = [self._tested(argument_values(mask, MASK, self.values)["when"], "mask") for mask in masks]
        return _chain([*(_mapped(test, FAILURE, SUCCESS, "unmasked") for test in tests), *children], SUCCESS)

    def _test(self, node: Node, children: list[Plan], args: _Args) -> Plan:
        return self._tested(args["that"])

    def _set(self, node: Node, children: list[Plan], args: _Args) -> Plan:
        return Plan("set", [], {"key": args["key"], "expression": self._expression(args["to"])})

    def _wait(self, node: Node, children: list[Plan], args: _Args) -> Plan:
        return (
            _constant(RUNNING)
            if args["until"] is None
            else _mapped(self._tested(args["until"], "until"), SUCCESS, RUNNING)
        )

    def _call(self, node: Node, children: list[Plan], args: _Args) -> Plan:
        return self.call(("subtree", args["subtree"]))

    def _impulse(self, node: Node, children: list[Plan], args: _Args) -> Plan:
        return self._guarded(self._call(node, children, args), {"precondition": args["when"]})

    def _subgoal(self, node: Node, children: list[Plan], args: _Args) -> Plan:
        return self.call(("goal", args["name"]))

    def _behaviour(self, node: Node, children: list[Plan], args: _Args) -> Plan:
        if args["steps"] == "parallel":
            return self._guarded(self._concurrent(node, children, args["needed"], "all"), args)
        counted = [n for n, step in enumerate(self._modifiers(node), start=1) if not step["effect_only"]]
        needed = _threshold(args["needed"], len(counted))
        steps = children if needed == len(counted) else children[: counted[needed - 1]]
        return self._guarded(_chain(steps, SUCCESS, True, "steps"), args)


def _threshold(written: int | str, counted: int) -> int:
    return counted if written == "all" else min(counted, 1 if written == "any" else int(written))


def _chain(children: list[Plan], goes_on: int, memory: bool = False, part: str = "") -> Plan:
    return Plan("chain", children, {"goes_on": goes_on, "memory": memory}, (), part)


def _shuffle(children: list[Plan], goes_on: int, weights: tuple[float, ...] | None) -> Plan:
    return Plan("shuffle", children, {"goes_on": goes_on, "weights": weights or (1,) * len(children)})


def _constant(status: int) -> Plan:
    return Plan("constant", [], {"status": status})


def _mapped(child: Plan, success: int, failure: int, part: str = "") -> Plan:
    return Plan("map", [child], {"statuses": (success, failure, RUNNING)}, (), part)


def _step(children: list[Plan], args: _Args) -> Plan:
    success, failure = _RESTARTS[args["persistent"]]
    forgiven = failure == FAILURE and (args["ignore_failure"] or args["effect_only"])
    plan = _mapped(children[0], success, SUCCESS if forgiven else failure, "step")
    if args["effect_only"]:  # It gets one tick, and is then halted.
        return Plan("parallel", [plan], {"successes": 0, "failures": 0, "optional": [True]})
    return plan


def _uncut(effect_only_step: Plan) -> Plan:
    return replace(effect_only_step.children[0], numbers=effect_only_step.numbers)


_CONTEXT_FREE: dict[str, Callable[[list[Plan], _Args], Plan]] = {
    "selector": lambda children, args: _chain(children, FAILURE, memory=args["memory"]),
    "sequence": lambda children, args: _chain(children, SUCCESS, memory=args["memory"]),
    "random_selector": lambda children, args: _shuffle(children, FAILURE, args["weights"]),
    "random_sequence": lambda children, args: _shuffle(children, SUCCESS, args["weights"]),
    "time_selector": lambda children, args: Plan("phases", children, args),
    "not": lambda children, args: _mapped(children[0], FAILURE, SUCCESS),
    "force": lambda children, args: _mapped(
        children[0], _STATUSES[args["status"]], _STATUSES[args["status"]]
    ),
    "repeat": lambda children, args: Plan("loop", children, {**args, "goes_on": SUCCESS}),
    "retry": lambda children, args: Plan("loop", children, {**args, "goes_on": FAILURE}),
    "until": lambda children, args: _mapped(
        children[0], *_RESTARTS["when_fails" if args["status"] == "success" else "when_succeeds"]
    ),
    "counter": lambda children, args: Plan("counter", children, args),
    "timeout": lambda children, args: Plan("timeout", children, args),
    "delay": lambda children, args: Plan("delay", children, args),
    "cooldown": lambda children, args: Plan(
        "cooldown",
        children,
        {**args, "after": (SUCCESS,) if args["after"] == "success" else (SUCCESS, FAILURE)},
    ),
    "once": lambda children, args: Plan("once", children),
    "log": lambda children, args: Plan("log", children, args),
    "subtree": lambda children, args: children[0],
    "step": _step,
    "succeed": lambda children, args: _constant(SUCCESS),
    "fail": lambda children, args: _constant(FAILURE),
    "spawngoal": lambda children, args: Plan("spawn", [], {"goal": args["name"], "limit": args["limit"]}),
}
