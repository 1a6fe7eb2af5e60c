"""What frames are made of. x runs right and y down; colours are as in CSS; later shapes lie on top."""

import io
import math
from base64 import b64encode
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.errors import InputError, quoted
from simulation.schema import Json

_DECIMALS = 3


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str


class Line(NamedTuple):
    x: float
    y: float
    to_x: float
    to_y: float
    width: float
    colour: str


class Polygon(NamedTuple):
    points: Sequence[tuple[float, float]]
    colour: str


class Text(NamedTuple):
    """Centred on its point."""

    x: float
    y: float
    text: str
    size: float
    colour: str


class Image(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    source: str | NDArray[np.uint8]
    """The name of one of the world's `images`, or rows of RGB or RGBA pixels."""


Shape = Rect | Circle | Line | Polygon | Text | Image


def picture_data(shapes: Iterable[Shape]) -> list[Json]:
    if not isinstance(shapes, Iterable) or isinstance(shapes, Shape):
        raise InputError("draw should yield its shapes, or return a list of them")
    return [shape_data(each) for each in shapes]


def shape_data(shape: Shape) -> Json:
    """Its kind and then its values, as frontend/src/games/shapes reads them."""
    if not isinstance(shape, Shape):
        raise TypeError(f"draw should give shapes, not {type(shape).__name__}")
    return [type(shape).__name__.lower(), *(_field_data(shape, name) for name in shape._fields)]


def _field_data(shape: Shape, name: str) -> Json:
    value = getattr(shape, name)
    try:
        return _FORMS.get(name, _number)(value)
    except (TypeError, ValueError) as error:
        form = f"{type(shape).__name__}({', '.join(shape._fields)})"
        raise InputError(f"draw gave {quoted(value)} as the {name} of {form}: {error}") from None


def png_data(source: str | Path | NDArray[np.uint8]) -> str:
    """A picture file or an array of pixels, as a PNG in base 64."""
    from PIL import Image as pictures  # Most games have no image.

    data = io.BytesIO()
    with pictures.fromarray(source) if isinstance(source, np.ndarray) else pictures.open(source) as picture:
        picture.save(data, "png")
    return b64encode(data.getvalue()).decode()


def _number(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError("must be a finite number")
    return round(float(value), _DECIMALS)


def _colour(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError('must be text, such as "tomato" or "rgb(255 99 71)"')
    return value


_FORMS: dict[str, Any] = {
    "colour": _colour,
    "text": str,
    "points": lambda points: [[_number(x), _number(y)] for x, y in points],
    "source": lambda source: {"name": source} if isinstance(source, str) else {"png": png_data(source)},
}
