"""How nodes and blackboard keys are declared. Validation, searches, the editor and the docs read these."""

from dataclasses import asdict, dataclass
from typing import Literal

from simulation.schema import Json
from simulation.trees.model import Scalar, Value

Category = Literal["composite", "decorator", "condition", "action", "definition"]
ValueType = Literal["bool", "int", "real"]
ArgumentType = Literal[
    "bool",
    "int",
    "real",
    "choice",  # One of the argument's `words`.
    "text",
    "value",  # Any single value.
    "name",  # What a definition introduces.
    "key",  # This and the next three name something that the tree defines.
    "subtree",
    "behaviour",
    "tag",
    "test",  # An expression that is true or false.
    "expression",
]
LARGEST_NUMBER = 10**9


@dataclass(frozen=True)
class Argument:
    name: str
    type: ArgumentType
    help: str
    default: Value | None = None
    required: bool = False
    low: float = -LARGEST_NUMBER
    high: float = LARGEST_NUMBER
    words: tuple[str, ...] = ()
    """The choices, or words that may stand in place of a number."""
    many: bool = False
    """Whether it is a list of such values."""
    counts_children: bool = False
    """Whether the number of children is its upper bound."""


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
    arguments: tuple[Argument, ...] = ()
    """A leaf function finds their values in its row's `args`, with a choice as its index."""
    memory: int = 0
    """The slots, from `row.slot`, that a leaf keeps while it is running. They are zero when it starts."""
    body: Literal["none", "one", "many"] = "none"
    """The children of a definition."""
    effect: Literal["any", "on_success", "note", "none"] = "any"
    """What a leaf can change, for simplifying. All but "any" change nothing when they fail, and answer alike
    until something changes. A "note", such as a target, is read only by leaves of "any" effect."""
    eased_by: tuple[int, ...] = ()
    """For each argument, 1 if raising it can only make such a leaf succeed more often, -1 if less, else 0."""
    stands_in: bool = False
    """Whether it only stands in for a `test` of keys, so a search that writes those can do without it."""

    @property
    def children(self) -> Literal["none", "one", "many"]:
        return (
            "many" if self.category == "composite" else "one" if self.category == "decorator" else self.body
        )

    def describe(self) -> Json:
        return {
            "name": self.name,
            "category": self.category,
            "help": self.help,
            "children": self.children,
            "arguments": [asdict(argument) for argument in self.arguments],
            "from_game": self.opcode is not None,
        }


@dataclass(frozen=True)
class Key:
    """An entry of the blackboard. A game's keys sit from FIRST_KEY on in memory."""

    name: str
    type: ValueType
    help: str = ""
    default: Scalar = 0
    opcode: int | None = None
    """With one, the leaf function is asked to put its value in `memory[row.slot]` before each read."""
    operands: tuple[int, ...] = ()
    output: bool = False
    """Whether it is a part of the game's move, which a tree may `set`.

    The game resets it to `default` before each tick, and afterwards reads it, clipped to its bounds.
    """
    shared: bool = False
    """Whether a side's agents have it in common. A tree may `set` it."""
    bounds: tuple[float, float] | None = None
    """Its least and greatest value, if they are known. A numeric output has them."""
    categorical: bool = False
    """Whether its whole numbers only name cases, so that their order may mean nothing."""

    def describe(self) -> Json:
        return {"name": self.name, "type": self.type, "help": self.help}
