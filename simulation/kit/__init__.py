"""All that the author of a game imports. docs/own-game.md is the tutorial."""

from simulation.kit.leaves import action, condition, feature
from simulation.kit.moves import parts
from simulation.kit.shapes import Circle, Image, Line, Polygon, Rect, Shape, Text
from simulation.kit.world import Duel, Solo, Squad
from simulation.schema import Schema as Settings

__all__ = [
    "Circle",
    "Duel",
    "Image",
    "Line",
    "Polygon",
    "Rect",
    "Settings",
    "Shape",
    "Solo",
    "Squad",
    "Text",
    "action",
    "condition",
    "feature",
    "parts",
]
