"""What makes a pattern frequent."""

from fractions import Fraction
from typing import Self

from pydantic import Field, model_validator

from simulation.errors import InputError
from simulation.schema import Schema


class MiningSettings(Schema):
    min_support: float = Field(
        default=0.3,
        ge=0.01,
        le=0.99,
        title="Minimal support",
        description="A subtree is frequent when more than this share of the mined trees hold it.",
    )
    # Exact protection tries patterns below the two lower bounds, whose number grows exponentially with them.
    min_pattern_nodes: int = Field(
        default=3, ge=2, le=8, title="Smallest subtree", description="The fewest nodes in a mined subtree."
    )
    max_pattern_nodes: int = Field(
        default=15, ge=2, le=40, title="Largest subtree", description="The most nodes in a mined subtree."
    )
    min_pattern_terminals: int = Field(
        default=2,
        ge=1,
        le=4,
        title="Fewest leaves in a subtree",
        description="The fewest conditions and actions in a mined subtree.",
    )

    @model_validator(mode="after")
    def _check_pattern_bounds(self) -> Self:
        smallest = max(self.min_pattern_nodes, self.min_pattern_terminals + 1)
        if self.max_pattern_nodes < smallest:
            cause = f"should be at least {smallest}, to allow min_pattern_nodes and min_pattern_terminals"
            raise InputError(cause, field="max_pattern_nodes")
        return self

    def least_count(self, trees: int) -> int:
        """How many of `trees` must hold a pattern. Reckoned in decimals, as 0.58 * 50 is not 29 in floats."""
        shared = min(trees, 2)  # What no two trees have in common is not frequent.
        return max(int(Fraction(str(self.min_support)) * trees) + 1, shared)

    def admits(self, nodes: int, terminals: int) -> bool:
        return (
            self.min_pattern_nodes <= nodes <= self.max_pattern_nodes
            and terminals >= self.min_pattern_terminals
        )
