"""Declarations of nodes. Validation, searches, pages and docs all read these."""

from dataclasses import dataclass
from typing import Literal

from simulation.schema import Json

Category = Literal["composite", "condition", "action"]


@dataclass(frozen=True)
class NodeKind:
    name: str
    category: Category
    help: str
    opcode: int | None = None
    """What the game's leaf function is asked to do. The language's own nodes have none."""
    operands: tuple[int, ...] = ()
    """Fixed values that the leaf function finds in its row's `operands`."""
    never_fails: bool = False
    """Lets the compiler see that what follows this leaf in a selector is dead."""

    @property
    def is_leaf(self) -> bool:
        return self.category in ("condition", "action")

    def describe(self) -> Json:
        return {"name": self.name, "category": self.category, "help": self.help}


SELECTOR = NodeKind("selector", "composite", "Tries its children in order until one does not fail.")
SEQUENCE = NodeKind("sequence", "composite", "Runs its children in order until one does not succeed.")
LANGUAGE = (SELECTOR, SEQUENCE)
