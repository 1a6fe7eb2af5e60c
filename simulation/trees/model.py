"""Trees as immutable values."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from simulation.errors import InputError

MAX_NODES = 5_000
MAX_DEPTH = 64

_WRITTEN_DEFINITIONS = ("key", "parameter", "mask", "subtree", "behaviour")
DEFINITION_NAMES = frozenset({*_WRITTEN_DEFINITIONS, "btcpp"})
"""What may stand at the left margin beside the root."""


@dataclass(frozen=True, slots=True)
class Reference:
    """`$name`: the value of a tunable parameter."""

    name: str

    def __str__(self) -> str:
        return f"${self.name}"


Scalar = bool | int | float | str
Value = Scalar | Reference | tuple[Scalar | Reference, ...]


@dataclass(frozen=True, slots=True)
class Node:
    """One node and all below it. Comments and the place in the source do not count for equality."""

    name: str
    children: tuple["Node", ...] = ()
    args: tuple[tuple[str, Value], ...] = ()
    comments: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """The comment lines above the node."""
    remark: str = field(default="", compare=False, repr=False)
    """The comment at the end of its line."""
    line: int = field(default=0, compare=False, repr=False)
    column: int = field(default=0, compare=False, repr=False)
    size: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", 1 + sum(child.size for child in self.children))

    def walk(self) -> Iterator["Node"]:
        """This node and its descendants in preorder, which is the order of their lines."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))


@dataclass(frozen=True, slots=True)
class Tree:
    """A behaviour tree. Everywhere, a node's number is its position in `walk()`."""

    root: Node
    definitions: tuple[Node, ...] = ()
    root_position: int = field(default=0, compare=False, repr=False)
    """How many of the definitions are written above the root."""
    closing_comments: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def of(cls, tops: Sequence[Node], closing_comments: tuple[str, ...] = ()) -> "Tree":
        """The tree of some nodes at the left margin: one root, and any definitions."""
        roots = [n for n, node in enumerate(tops) if node.name.casefold() not in DEFINITION_NAMES]
        if not roots:
            raise InputError("the tree has definitions but no root to run" if tops else "the tree is empty")
        if len(roots) > 1:
            raise _second_root(tops[roots[0]], tops[roots[1]])
        at = roots[0]
        return cls(tops[at], (*tops[:at], *tops[at + 1 :]), at, closing_comments)

    @property
    def size(self) -> int:
        return self.root.size + sum(node.size for node in self.definitions)

    def tops(self) -> tuple[Node, ...]:
        """The nodes at the left margin, in the order written."""
        return (*self.definitions[: self.root_position], self.root, *self.definitions[self.root_position :])

    def walk(self) -> Iterator[Node]:
        """The root's nodes, then each definition's."""
        for top in (self.root, *self.definitions):
            yield from top.walk()


def _second_root(first: Node, second: Node) -> InputError:
    for node in (first, second):
        if meant := get_close_matches(node.name.casefold(), _WRITTEN_DEFINITIONS, n=1, cutoff=0.8):
            cause = f"unknown definition '{node.name}'; did you mean '{meant[0]}'?"
            return InputError(cause, line=node.line, column=node.column)
    cause = (
        f"{first.name} and {second.name} both stand at the left margin, but a tree has one root; "
        f"indent {second.name}, since only definitions ({', '.join(_WRITTEN_DEFINITIONS)}) stand beside it"
    )
    return InputError(cause, line=second.line, column=second.column)
