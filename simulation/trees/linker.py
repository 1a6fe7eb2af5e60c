"""The rows of each operator of a plan.

Rows are made back to front: each method is given the exits for its plan's three statuses, and returns its
first row. A plan's short-lived slots lie together with its descendants', so that one row can clear them all.
"""

from collections.abc import Mapping
from itertools import accumulate, count

from simulation.trees.expression_rows import ExpressionRows
from simulation.trees.expressions import MAX_EXPRESSION_DEPTH, Expression
from simulation.trees.kernel import (
    CLEAR,
    COUNT,
    DRAW,
    FAILURE,
    FIRST_KEY,
    MARK,
    NOW,
    RESUME,
    RUNNING,
    SCRATCH,
    SUCCESS,
    SUSPEND,
    ZERO,
)
from simulation.trees.kinds import Argument, NodeKind
from simulation.trees.model import Scalar
from simulation.trees.plan import Plan, TreePlan
from simulation.trees.program import LOG_ENTRY, Program
from simulation.trees.rows import (
    Exits,
    Row,
    Target,
    assignment,
    branch,
    by_index,
    by_range,
    constant,
    if_less,
    table,
    then,
)

_LASTING = ("counter", "cooldown", "once")
"""The operators with a slot that lasts for the whole game."""
_CALCULATING = ("test", "set", "switch")


class Linker:
    def __init__(self, plan: TreePlan, traced: bool) -> None:
        self.traced = traced
        self.keys = dict(enumerate(plan.keys, start=FIRST_KEY))
        self._size = FIRST_KEY + len(self.keys)
        operators = [each.operator for each in plan.walk()]
        calculates = any(operator in _CALCULATING for operator in operators)
        self.expressions = ExpressionRows(self.keys, self.allocate((MAX_EXPRESSION_DEPTH + 2) * calculates))
        self._lasting_slots = count(self.allocate(sum(operator in _LASTING for operator in operators)))
        self.pool_slots = [self.allocate(1) for _ in plan.pool]
        self._pool_goals = [goal for goal, _ in plan.pool]
        self._marks: list[Row] = []

    def allocate(self, slots: int) -> int:
        self._size += slots
        return self._size - slots

    def program(self, entry: Target) -> Program:
        log_start = self.allocate(LOG_ENTRY * len(self._marks) // 3)
        for mark in self._marks:
            mark.slot = log_start
        return Program(table(entry), self._size, self.keys, log_start)

    def link(self, plan: Plan, exits: Exits) -> Target:
        if self.traced:
            exits = self._marked(plan, exits)
        entry: Target = getattr(self, f"_{plan.operator}")(plan, exits, **plan.args)
        return entry

    def _marked(self, plan: Plan, exits: Exits) -> Exits:
        for number in reversed(plan.numbers):
            wrote = plan.operator == "set" and number == plan.numbers[0]
            slot = self.expressions.slots[plan.args["key"]] if wrote else ZERO
            success, failure, running = (
                Row(MARK, then(target), operands=(number * 3 + status, slot))
                for status, target in enumerate(exits)
            )
            exits = (success, failure, running)
            self._marks += exits
        return exits

    def _leaf(self, plan: Plan, exits: Exits, kind: NodeKind, args: Mapping[str, Scalar]) -> Target:
        assert kind.opcode is not None
        numbers = tuple(_as_number(argument, args[argument.name]) for argument in kind.arguments)
        failure = exits[SUCCESS if kind.never_fails else FAILURE]
        if not kind.memory:
            return Row(
                kind.opcode, (exits[SUCCESS], failure, exits[RUNNING]), SCRATCH, kind.operands, numbers
            )
        stamp = self.allocate(1 + kind.memory)
        exits = (exits[SUCCESS], failure, _suspend(stamp, exits))
        leaf = Row(kind.opcode, exits, stamp + 1, kind.operands, numbers)
        return _resume(stamp, leaf, self._clear_from(stamp, leaf))

    def _constant(self, plan: Plan, exits: Exits, status: int) -> Target:
        return exits[status]

    def _test(self, plan: Plan, exits: Exits, expression: Expression) -> Target:
        if isinstance(expression, bool):
            return exits[SUCCESS if expression else FAILURE]
        return self.expressions.evaluate(expression, SCRATCH, branch(exits[SUCCESS], exits[FAILURE]))

    def _set(self, plan: Plan, exits: Exits, key: str, expression: Expression) -> Target:
        return self.expressions.evaluate(expression, self.expressions.slots[key], then(exits[SUCCESS]))

    def _spawn(self, plan: Plan, exits: Exits, goal: str, limit: int) -> Target:
        places = [
            slot for slot, owner in zip(self.pool_slots, self._pool_goals, strict=True) if owner == goal
        ]
        entry = exits[FAILURE]
        for taken in reversed(places[:limit]):
            entry = if_less((taken, 0), constant(1), assignment(taken, constant(1), exits[SUCCESS]), entry)
        return entry

    def _chain(self, plan: Plan, exits: Exits, goes_on: int, memory: bool) -> Target:
        memory = memory and len(plan.children) > 1
        stamp = self.allocate(2) if memory else 0
        entries = [exits[goes_on]]
        for index, child in reversed(list(enumerate(plan.children))):
            running = _suspend(stamp, exits, stamp + 1, index) if memory else exits[RUNNING]
            entries.append(self.link(child, _going_on(exits, goes_on, entries[-1], running)))
        return _resume(stamp, by_index(stamp + 1, entries[:0:-1]), entries[-1]) if memory else entries[-1]

    def _shuffle(self, plan: Plan, exits: Exits, goes_on: int, weights: tuple[float, ...]) -> Target:
        stamp = self.allocate(2 + len(weights))
        draw = Row(DRAW, then(exits[goes_on]), stamp + 1, (len(weights),))
        child_exits = _going_on(exits, goes_on, draw, _suspend(stamp, exits))
        chosen = by_index(stamp + 1, [self.link(child, child_exits) for child in plan.children])
        draw.next = branch(chosen, exits[goes_on])
        start = draw
        for slot, weight in enumerate(weights, start=stamp + 2):
            start = assignment(slot, constant(weight), start)
        return _resume(stamp, chosen, start)

    def _parallel(
        self, plan: Plan, exits: Exits, successes: int, failures: int, optional: list[bool]
    ) -> Target:
        stamp = self.allocate(3 + len(optional))
        failures = min(failures, optional.count(False) - successes + 1)
        entry: Target = _suspend(stamp, exits) if successes else exits[SUCCESS]
        for index, child in reversed(list(enumerate(plan.children))):
            succeeded: Target = Row(COUNT, branch(exits[SUCCESS], entry), stamp + 1, args=(successes,))
            failed: Target = Row(COUNT, branch(exits[FAILURE], entry), stamp + 2, args=(failures,))
            if optional[index]:
                succeeded = failed = entry
            done = stamp + 3 + index
            ended = (assignment(done, constant(1), succeeded), assignment(done, constant(1), failed))
            entry = if_less((done, 0), constant(1), self.link(child, (*ended, entry)), entry)
        # It can end while a child is running, which must then not resume: so it clears its descendants too.
        return _resume(stamp, entry, self._clear_from(stamp, entry))

    def _switch(self, plan: Plan, exits: Exits, expression: Expression) -> Target:
        if isinstance(expression, int):
            picks_one = 1 <= expression <= len(plan.children)
            return self.link(plan.children[expression - 1], exits) if picks_one else exits[FAILURE]
        slot = self.allocate(1)
        targets = [exits[FAILURE], *(self.link(child, exits) for child in plan.children), exits[FAILURE]]
        return self.expressions.evaluate(expression, slot, then(by_index(slot, targets)))

    def _phases(self, plan: Plan, exits: Exits, lengths: tuple[int, ...]) -> Target:
        return by_range(
            (NOW, 0), list(accumulate(lengths)), [self.link(child, exits) for child in plan.children]
        )

    def _map(self, plan: Plan, exits: Exits, statuses: tuple[int, int, int]) -> Target:
        success, failure, running = (exits[status] for status in statuses)
        return self.link(plan.children[0], (success, failure, running))

    def _loop(self, plan: Plan, exits: Exits, goes_on: int, times: int) -> Target:
        stamp = self.allocate(2)
        running = _suspend(stamp, exits)
        counted = Row(COUNT, branch(exits[goes_on], running), stamp + 1, args=(times,))
        child = self.link(plan.children[0], _going_on(exits, goes_on, counted, running))
        return _resume(stamp, child, assignment(stamp + 1, constant(0), child))

    def _counter(self, plan: Plan, exits: Exits, times: int) -> Target:
        ended = next(self._lasting_slots)
        success, failure = (Row(COUNT, then(exits[status]), ended) for status in (SUCCESS, FAILURE))
        child = self.link(plan.children[0], (success, failure, exits[RUNNING]))
        return if_less((ended, 0), constant(times), child, exits[FAILURE])

    def _timeout(self, plan: Plan, exits: Exits, ticks: int) -> Target:
        stamp = self.allocate(2)
        child = self.link(plan.children[0], (exits[SUCCESS], exits[FAILURE], _suspend(stamp, exits)))
        return _timed(stamp, ticks, before=child, after=exits[FAILURE])

    def _delay(self, plan: Plan, exits: Exits, ticks: int) -> Target:
        stamp = self.allocate(2)
        running = _suspend(stamp, exits)
        child = self.link(plan.children[0], (exits[SUCCESS], exits[FAILURE], running))
        return _timed(stamp, ticks, before=running, after=child)

    def _cooldown(self, plan: Plan, exits: Exits, ticks: int, after: tuple[int, ...]) -> Target:
        ready = next(self._lasting_slots)
        success, failure, running = (
            assignment(ready, (NOW, ticks + 1), target) if status in after else target
            for status, target in enumerate(exits)
        )
        return if_less(
            (NOW, 0), (ready, 0), exits[FAILURE], self.link(plan.children[0], (success, failure, running))
        )

    def _once(self, plan: Plan, exits: Exits) -> Target:
        result = next(self._lasting_slots)
        success, failure = (
            assignment(result, constant(1 + status), exits[status]) for status in (SUCCESS, FAILURE)
        )
        child = self.link(plan.children[0], (success, failure, exits[RUNNING]))
        return by_index(result, [child, exits[SUCCESS], exits[FAILURE]])

    def _call(self, plan: Plan, exits: Exits, **_: object) -> Target:
        return self.link(plan.children[0], exits)

    _log = _call

    def _clear_from(self, slot: int, after: Target) -> Row:
        return Row(CLEAR, then(after), slot, (self._size,))


def _going_on(exits: Exits, goes_on: int, onward: Target, running: Target) -> Exits:
    return (onward, exits[FAILURE], running) if goes_on == SUCCESS else (exits[SUCCESS], onward, running)


def _resume(stamp: int, resumed: Target, fresh: Target) -> Row:
    return Row(RESUME, branch(resumed, fresh), stamp)


def _suspend(stamp: int, exits: Exits, slot: int = SCRATCH, value: int = 0) -> Row:
    return Row(SUSPEND, then(exits[RUNNING]), stamp, (slot,), (value,))


def _timed(stamp: int, ticks: int, *, before: Target, after: Target) -> Row:
    deadline = stamp + 1
    check = if_less((NOW, 0), (deadline, 0), before, after)
    return _resume(stamp, check, assignment(deadline, (NOW, ticks), check))


def _as_number(argument: Argument, value: Scalar) -> float:
    return argument.words.index(value) if isinstance(value, str) else float(value)
