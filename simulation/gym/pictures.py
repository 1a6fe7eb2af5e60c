"""Drawing environments from their observations, which needs no graphics library."""

from collections.abc import Iterator, Sequence
from math import atan2, cos, sin

import numpy as np
from numpy.typing import NDArray

from simulation.kit import Circle, Image, Line, Polygon, Rect, Shape, Text

SIZE = _WIDTH, _HEIGHT = 600, 400
_GROUND, _BODY, _LIMB, _GOAL, _INK = "#2b3a52", "#58a6ff", "#ffc857", "#5fdc95", "#dbe4f0"
_MOST_GAUGES = 16


def cart_pole(observed: Sequence[float]) -> Iterator[Shape]:
    position, _, angle, _ = observed
    scale, rail = 110, 290
    x = _WIDTH / 2 + position * scale
    yield Line(0, rail + 26, _WIDTH, rail + 26, 4, _GROUND)
    for edge in (_WIDTH / 2 - 2.4 * scale, _WIDTH / 2 + 2.4 * scale):
        yield Line(edge, rail - 10, edge, rail + 26, 4, _GROUND)
    yield Rect(x - 36, rail - 16, 72, 30, _BODY)
    yield from (Circle(x + offset, rail + 16, 8, _INK) for offset in (-22, 22))
    yield Line(x, rail - 12, x + 170 * sin(angle), rail - 12 - 170 * cos(angle), 10, _LIMB)
    yield Circle(x, rail - 12, 4, _GROUND)


def acrobot(observed: Sequence[float]) -> Iterator[Shape]:
    shoulder = atan2(observed[1], observed[0])
    link, x, y = 88, _WIDTH / 2, _HEIGHT / 2
    yield Line(40, y - link, _WIDTH - 40, y - link, 2, _GOAL)
    for angle, colour in ((shoulder, _BODY), (shoulder + atan2(observed[3], observed[2]), _LIMB)):
        to_x, to_y = x + link * sin(angle), y + link * cos(angle)
        yield Line(x, y, to_x, to_y, 14, colour)
        yield Circle(x, y, 4, _GROUND)
        x, y = to_x, to_y


def pendulum(observed: Sequence[float]) -> Iterator[Shape]:
    x, y, length = _WIDTH / 2, _HEIGHT / 2, 150
    yield Line(x, y - length - 30, x, y, 2, _GOAL)
    yield Line(x, y, x - length * observed[1], y - length * observed[0], 16, _LIMB)
    yield Circle(x, y, 5, _GROUND)


def mountain_car(observed: Sequence[float]) -> Iterator[Shape]:
    def point(position: float) -> tuple[float, float]:
        return (position + 1.2) / 1.8 * _WIDTH, 220 - 140 * sin(3 * position)

    hills = [point(each) for each in np.linspace(-1.2, 0.6, 46).tolist()]
    yield Polygon([*hills, (_WIDTH, _HEIGHT), (0, _HEIGHT)], _GROUND)
    x, y = point(0.5)
    yield Line(x, y, x, y - 50, 3, _INK)
    yield Polygon([(x, y - 50), (x + 26, y - 41), (x, y - 32)], _GOAL)
    x, y = point(observed[0])
    yield Circle(x, y - 14, 12, _LIMB)


def fitted(pixels: NDArray[np.uint8]) -> Image:
    height, width = np.multiply(pixels.shape[:2], min(_HEIGHT / pixels.shape[0], _WIDTH / pixels.shape[1]))
    return Image((_WIDTH - width) / 2, (_HEIGHT - height) / 2, width, height, pixels)


def gauges(
    names: Sequence[str], observed: Sequence[float], bounds: Sequence[tuple[float, float]]
) -> Iterator[Shape]:
    """For an environment that cannot draw itself."""
    rows = list(zip(names, observed, bounds, strict=True))[:_MOST_GAUGES]
    for number, (name, value, (low, high)) in enumerate(rows, start=1):
        y = _HEIGHT * number / (len(rows) + 1)
        yield Text(75, y, name, 16, _INK)
        yield Line(160, y, 490, y, 6, _GROUND)
        yield Circle(160 + 330 * min(max((value - low) / (high - low), 0), 1), y, 8, _LIMB)
        yield Text(545, y, f"{value:.3g}", 16, _INK)
