"""A tree as the data that every runtime reads: the kernel's rows, with leaves and keys by name.

It is words between spaces, and docs/engines.md lists them. Numbers are whole, so that every language reads
them exactly.
"""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from simulation.errors import InputError
from simulation.trees import kernel
from simulation.trees.compiler import compile_checked
from simulation.trees.foreign import BUILT_IN, PREFIX
from simulation.trees.interop.unknown_kinds import checked_for_export, unknown_kinds
from simulation.trees.kinds import Key, NodeKind
from simulation.trees.model import Tree
from simulation.trees.program import Program
from simulation.trees.vocabulary import Vocabulary

HEADING = "bt-studio-tree"
VERSION = 1
_RUN_LEAF, _SENSE = 0, 1
_OWN_ROWS = """BEGIN RESUME SUSPEND CLEAR COUNT DRAW MARK LESS AT_MOST EQUAL UNEQUAL
    ADD SUBTRACT MULTIPLY DIVIDE REMAINDER LEAST MOST FLOOR SIZE"""
_OPERATIONS = {getattr(kernel, name): number for number, name in enumerate(_OWN_ROWS.split(), start=2)}
_MODULUS = 1_000_000_007

Word = int | str


def portable(vocabulary: Vocabulary) -> Vocabulary:
    """As a runtime has them: each leaf, and then each key that is read, has its place as its opcode."""
    leaves = [replace(leaf, opcode=n, operands=()) for n, leaf in enumerate(vocabulary.leaves)]
    keys = [
        key if key.output or key.shared else replace(key, opcode=n, operands=())
        for n, key in enumerate(vocabulary.keys, start=len(leaves))
    ]
    return Vocabulary(leaves, keys)


def to_runtime(tree: Tree, vocabulary: Vocabulary) -> str:
    return program_data(*exported(tree, vocabulary))


def exported(tree: Tree, vocabulary: Vocabulary) -> tuple[Program, Vocabulary]:
    """A leaf that no game has can still be plugged in, with numbers as its arguments."""
    plugged = [
        replace(
            kind, help="", arguments=tuple(replace(each, type="real", default=0) for each in kind.arguments)
        )
        for kind in unknown_kinds(tree, vocabulary).values()
        if kind.children == "none" and kind.name.removeprefix(PREFIX) not in BUILT_IN
    ]
    distinct = {kind.name.casefold(): kind for kind in reversed(plugged)}.values()
    vocabulary = portable(Vocabulary([*vocabulary.leaves, *reversed(distinct)], vocabulary.keys))
    return compile_checked(checked_for_export(tree, vocabulary), vocabulary), vocabulary


def program_data(program: Program, vocabulary: Vocabulary) -> str:
    """For a program of a `portable` vocabulary."""
    return sealed(_lines(program, vocabulary))


def sealed(lines: Iterable[Iterable[Word]]) -> str:
    """The words, and their checksum."""
    total, texts = 0, []
    for line in lines:
        for word in line:
            for value in word.encode() if isinstance(word, str) else (word,):
                total = (total * 257 + value) % _MODULUS
        texts.append(" ".join(map(str, line)))
    return "\n".join([*texts, str(total), ""])


def needs(program: Program, vocabulary: Vocabulary) -> tuple[list[NodeKind], list[Key]]:
    """The leaves and the game's keys that a runtime must be given for this program."""
    opcodes = set(program.code["opcode"][kernel.FIRST_ROW :].tolist())
    return (
        [leaf for leaf in vocabulary.leaves if leaf.opcode in opcodes],
        [key for key in vocabulary.keys if key.output or key.opcode in opcodes],
    )


def signature(leaf: NodeKind) -> str:
    """A runtime refuses a tree whose arguments or choices are not the game's, in the same order."""
    for argument in leaf.arguments:
        if argument.type not in ("bool", "int", "real", "choice") or argument.many:
            raise InputError(f"a runtime takes only numbers and choices, unlike {leaf.name}({argument.name})")
    arguments = (
        each.name + ("=" + "|".join(map(one_word, each.words)) if each.type == "choice" else "")
        for each in leaf.arguments
    )
    return f"{leaf.name}({','.join(arguments)})"


def one_word(choice: str) -> str:
    return re.sub(r"[^\w.\-]", "_", choice)


def _lines(program: Program, vocabulary: Vocabulary) -> Iterator[list[Word]]:
    leaves, keys = needs(program, vocabulary)
    yield [HEADING, VERSION]
    yield [program.log_start or program.memory_size]
    yield [len(program.keys)]
    for key in program.keys.values():
        yield [
            "own" if key not in keys else "output" if key.output else "key",
            key.name,
            *_exactly([float(key.default)]),
        ]
    yield [len(leaves)]
    for leaf in leaves:
        yield [signature(leaf), leaf.memory, len(leaf.arguments)]
    places = {leaf.opcode: (n, len(leaf.arguments)) for n, leaf in enumerate(leaves)}
    rows = program.code[kernel.FIRST_ROW :]
    yield [len(rows)]
    columns: Iterator[Any] = (rows[name].tolist() for name in ("opcode", "next", "slot", "operands", "args"))
    for opcode, exits, slot, operands, args in zip(*columns, strict=True):
        if opcode in places:
            number, count = places[opcode]
            yield [_RUN_LEAF, *exits, slot, number, *_exactly(args[:count])]
        elif opcode >= 0:
            yield [_SENSE, *exits, slot]
        else:
            slot = kernel.SCRATCH if opcode == kernel.MARK else slot  # The trace is kept apart.
            # An agent starts with its keys' defaults, so that the game can write before the first tick.
            exits = exits[:1] * 3 if opcode == kernel.BEGIN else exits
            yield [_OPERATIONS[opcode], *exits, slot, *operands[:2], *_exactly(args[:2])]


def _exactly(values: Iterable[float]) -> Iterator[int]:
    """Each as whole digits, and the power of two to multiply them by."""
    for value in values:
        digits, divisor = value.as_integer_ratio()
        surplus = max(math.frexp(value)[1] - 53, 0)
        yield from (digits >> surplus, surplus + 1 - divisor.bit_length())
