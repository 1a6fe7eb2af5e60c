"""The benchmarks. Each area is a module here, whose `measure(bench)` yields Figures for one game."""

from typing import NamedTuple

AREAS = (
    "games",
    "trees",
    "evolution",
    "mining",
    "recordings",
    "mimic_pages",
    "playing",
    "arena",
    "insights",
    "exports",
)
EXPERIMENTS = (
    "similarity",
    "mimic_methods",
    "mimic_styles",
    "learning",
    "tempo",
    "ablation",
    "scaling",
    "sockets",
    "history",
    "plugins",
)
"""Areas that take minutes, and run only when named."""


class Figure(NamedTuple):
    case: str
    via: str
    """library, command, API or page."""
    value: float
    unit: str
