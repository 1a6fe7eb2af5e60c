"""Compiling one tree with thousands of parameter vectors, far faster than the compiler would.

Most numbers only end up as constants in rows. So the tree is compiled once for each combination of the other
parameters, with a marker in place of each such number, and a vector is bound by overwriting the markers.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evolution.variation.space import PHASES, Vector
from simulation.trees import Node, Program, Tree, Vocabulary
from simulation.trees.arguments import substituted
from simulation.trees.compiler import compile_checked
from simulation.trees.expressions import IDENTIFIER
from simulation.trees.language import PARAMETER
from simulation.trees.model import Reference, Scalar, Value
from simulation.trees.parameters import parameters_of

_FORMS_KEPT = 256
_MARKERS = (2**44, 2**45)  # Far above any constant that a tree holds, and low enough to add up exactly.


class _Form(NamedTuple):
    """A compiled tree with holes, each to be filled with a constant plus the sum of some parameters."""

    program: Program
    holes: tuple[NDArray[np.intp], ...]
    constants: NDArray[np.float64]
    counts: NDArray[np.float64]


class Binder:
    def __init__(self, tree: Tree, vocabulary: Vocabulary) -> None:
        """`tree` is a checked one."""
        parameters = parameters_of(tree)
        shaping = {name for node in tree.walk() for name in _shaping_parameters(node, vocabulary)}
        shaping |= {each.name for each in parameters if each.choices}
        self._vocabulary = vocabulary
        self._shaping = {n: each.name for n, each in enumerate(parameters) if each.name in shaping}
        self._plain = {n: each.name for n, each in enumerate(parameters) if each.name not in shaping}
        markers = np.random.default_rng(0).integers(*_MARKERS, len(self._plain)).tolist()
        self._markers = dict(zip(self._plain.values(), markers, strict=True))
        self._marked = replace(tree, definitions=tuple(map(self._with_marker, tree.definitions)))
        self._form = lru_cache(_FORMS_KEPT)(self._compile_form)

    def program(self, vector: Vector) -> Program:
        """What the compiler gives for a vector whose values are each in their declared domain."""
        program, holes, constants, counts = self._form(*(vector[position] for position in self._shaping))
        code = program.code.copy()
        code["args"][holes] = constants + (counts * [vector[position] for position in self._plain]).sum(
            axis=1
        )
        return replace(program, code=code)

    def _with_marker(self, node: Node) -> Node:
        name = dict(node.args).get("name")
        if node.name != PARAMETER.name or not isinstance(name, str) or name not in self._markers:
            return node
        ends = (("min", _MARKERS[0]), ("max", _MARKERS[1]), ("default", self._markers[name]))
        return replace(node, args=(("name", name), ("type", "int"), *ends))

    def _compile_form(self, *shape: Scalar) -> _Form:
        values = dict(zip(self._shaping.values(), shape, strict=True))
        program = compile_checked(self._marked, self._vocabulary, values=values)
        markers = np.array([*self._markers.values(), 1.0])
        sums = {float((terms * markers).sum()): terms for terms in self._sums(values) if terms[:-1].any()}
        holes = np.isin(program.code["args"], list(sums)).nonzero()
        terms = np.array([sums[each] for each in program.code["args"][holes]]).reshape(-1, len(markers))
        return _Form(program, holes, terms[:, -1], terms[:, :-1])

    def _sums(self, values: dict[str, Scalar]) -> Iterator[NDArray[np.float64]]:
        """All that a hole can hold, as how often it counts each plain parameter, and then a constant."""
        *units, one = np.eye(len(self._markers) + 1)
        terms = dict(zip(self._markers, units, strict=True))
        yield from units

        def term(length: Value) -> NDArray[np.float64]:
            if isinstance(length, Reference) and length.name in terms:
                return np.asarray(terms[length.name])
            return np.asarray(one * substituted(length, values))

        for node in self._marked.walk():
            if node.name == PHASES and isinstance(lengths := dict(node.args).get("lengths"), tuple):
                yield from accumulate(map(term, lengths))


def _shaping_parameters(node: Node, vocabulary: Vocabulary) -> Iterator[str]:
    """Those that this node uses in a way that may do more than put their values into rows."""
    kind = vocabulary.kind(node)
    if kind.opcode is not None or kind.name in (PHASES, "set"):
        return
    tests = {argument.name for argument in kind.arguments if argument.type == "test"}
    for name, value in node.args:
        if name not in tests:
            items = value if isinstance(value, tuple) else (value,)
            yield from re.findall(rf"\$({IDENTIFIER})", " ".join(map(str, items)))
