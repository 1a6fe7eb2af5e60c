"""Compiling expressions."""

from collections.abc import Mapping

from simulation.trees import kernel
from simulation.trees.expressions import TIME, Expression, Operation, terms
from simulation.trees.kinds import Key
from simulation.trees.model import Reference
from simulation.trees.rows import Exits, Operand, Row, Target, calculation, constant, then

_OPCODES = {
    "<": kernel.LESS,
    "<=": kernel.AT_MOST,
    "==": kernel.EQUAL,
    "!=": kernel.UNEQUAL,
    "+": kernel.ADD,
    "-": kernel.SUBTRACT,
    "*": kernel.MULTIPLY,
    "/": kernel.DIVIDE,
    "%": kernel.REMAINDER,
    "min": kernel.LEAST,
    "max": kernel.MOST,
    "and": kernel.LEAST,  # Truth is 1 and 0, and no expression has an effect to skip.
    "or": kernel.MOST,
    "not": kernel.EQUAL,  # To the missing operand, 0.
    "floor": kernel.FLOOR,
    "abs": kernel.SIZE,
}
_MIRRORED = {">": "<", ">=": "<="}


class ExpressionRows:
    def __init__(self, keys: Mapping[int, Key], first_temporary: int) -> None:
        self.slots = {TIME: kernel.NOW} | {key.name: slot for slot, key in keys.items()}
        self._keys = keys
        self._first_temporary = first_temporary

    def evaluate(self, expression: Expression, slot: int, exits: Exits) -> Target:
        """Rows that write the value to `slot`, and then take the exit for failure if it is 0."""
        operation = expression if isinstance(expression, Operation) else Operation("+", (expression, 0))
        entry = self._operation(operation, slot, self._first_temporary, exits)
        for name in dict.fromkeys(term for term in terms(expression) if isinstance(term, str)):
            entry = self.sensed(self.slots[name], entry)
        return entry

    def sensed(self, slot: int, after: Target) -> Target:
        """Ask the game for a key's present value first, if it is one that must be asked for."""
        key = self._keys.get(slot)
        return (
            after if key is None or key.opcode is None else Row(key.opcode, then(after), slot, key.operands)
        )

    def _operation(self, operation: Operation, slot: int, free: int, exits: Exits) -> Target:
        """Each operand that is itself an operation is worked out first, in a temporary from `free` on."""
        operator, operands = operation.operator, (*operation.operands, 0)[:2]
        if operator in _MIRRORED:
            operator, operands = _MIRRORED[operator], operands[::-1]
        left, right = (self._operand(operand, free + n) for n, operand in enumerate(operands))
        entry: Target = calculation(_OPCODES[operator], left, right, exits, slot)
        for n, operand in reversed(list(enumerate(operands))):
            if isinstance(operand, Operation):
                entry = self._operation(operand, free + n, free + n, then(entry))
        return entry

    def _operand(self, expression: Expression, temporary: int) -> Operand:
        assert not isinstance(expression, Reference)
        if isinstance(expression, Operation):
            return temporary, 0
        return (self.slots[expression], 0) if isinstance(expression, str) else constant(expression)
