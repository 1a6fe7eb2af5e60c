"""The benchmarks. Each area is a module here, whose `measure(bench)` yields Figures for one game."""

from typing import NamedTuple

AREAS = (
    "games",
    "trees",
    "editing",
    "methods",
    "evolution",
    "mining",
    "metric",
    "recordings",
    "uploads",
    "mimic_pages",
    "logs",
    "playing",
    "arena",
    "insights",
    "exports",
    "pages",
)
EXPERIMENTS = (
    "similarity",
    "mimic_methods",
    "mimic_styles",
    "mimic_ghosts",
    "learning",
    "people",
    "log_accuracy",
    "tempo",
    "rosters",
    "searching",
    "self_play",
    "difficulty",
    "ablation",
    "scaling",
    "sockets",
    "history",
    "plugins",
    "programs",
    "kit",
)
"""Areas that take minutes, and run only when named."""


class Figure(NamedTuple):
    case: str
    via: str
    """library, command, API or page."""
    value: float
    unit: str
