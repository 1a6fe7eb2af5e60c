"""Trees as immutable values."""

from collections.abc import Iterator
from dataclasses import dataclass, field

MAX_NODES = 5_000
MAX_DEPTH = 100

Scalar = bool | int | float | str
Value = Scalar | tuple[Scalar, ...]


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
    closing_comments: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @property
    def size(self) -> int:
        return self.root.size

    def walk(self) -> Iterator[Node]:
        return self.root.walk()
