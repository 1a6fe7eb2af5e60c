"""How much of a tree there is to read."""

import re
from functools import lru_cache

from evolution.variation.linear import EXPRESSION_ARGUMENTS
from simulation.trees import Tree
from simulation.trees.model import Value

_NUMERAL = re.compile(r"(?<![\w.])\d[\d.]*")
_OPERATOR = re.compile(r" (?:[-+]|or|and) ")
_COST_OF_A_TERM, _COST_OF_A_DIGIT = 0.3, 0.05


def complexity(tree: Tree) -> float:
    """Its nodes, the further terms of its expressions, and a little for each digit in those."""
    return tree.size + sum(_cost(source) for source in _expressions(tree))


def constants(tree: Tree) -> int:
    """The numbers written below its root."""
    values = (value for node in tree.root.walk() for _, value in node.args)
    return sum(len(_NUMERAL.findall(str(value))) for value in values)


def _expressions(tree: Tree) -> list[Value]:
    nodes = (node for node in tree.walk() if node.name in EXPRESSION_ARGUMENTS)
    return [dict(node.args)[EXPRESSION_ARGUMENTS[node.name]] for node in nodes]


@lru_cache(maxsize=4096)
def _cost(source: Value) -> float:
    digits = sum(len(each.replace(".", "").strip("0")) for each in _NUMERAL.findall(str(source)))
    return _COST_OF_A_TERM * len(_OPERATOR.findall(str(source))) + _COST_OF_A_DIGIT * digits
