"""Expressions as Python, over the helpers in py_trees_parts.py."""

from simulation.trees.expressions import TIME, Expression, Operation

_FUNCTIONS = {
    "/": "divide",
    "%": "remainder",
    "min": "min",
    "max": "max",
    "abs": "abs",
    "floor": "math.floor",
}


def python_expression(expression: Expression, *, nested: bool = False) -> str:
    if not isinstance(expression, Operation):
        if isinstance(expression, str):
            return "agent.time" if expression == TIME else f"agent[{expression!r}]"
        return repr(expression)
    operator = expression.operator
    operands = [python_expression(each, nested=operator not in _FUNCTIONS) for each in expression.operands]
    if operator in _FUNCTIONS:
        return f"{_FUNCTIONS[operator]}({', '.join(operands)})"
    text = f"not {operands[0]}" if operator == "not" else f" {operator} ".join(operands)
    if operator in ("+", "-", "*"):
        return f"capped({text})"
    return f"({text})" if nested else text
