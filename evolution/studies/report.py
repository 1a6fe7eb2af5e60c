"""A study's results as tables and charts, which the page, the API and the command all show."""

from typing import Literal

from evolution.studies.statistics import Comparison, Spread
from simulation.schema import Schema


class Entry(Schema):
    text: str
    values: dict[str, float] = {}
    """The numbers in `text`, unrounded."""
    aside: str = ""
    tone: Literal["", "success", "warning", "error", "neutral"] = ""


class Block(Schema):
    title: str
    note: str = ""


class TableBlock(Block):
    kind: Literal["table"] = "table"
    head: list[str]
    rows: list[list[Entry]]


class Curve(Schema):
    label: str
    mean: list[float]
    margin: list[float] | None
    """Half the width of the 95% confidence band."""


class Curves(Block):
    kind: Literal["curves"] = "curves"
    curves: list[Curve]


class Box(Schema):
    label: str
    series: str
    """Boxes of one series share a colour."""
    values: list[float]
    quartiles: list[float]
    whiskers: list[float]
    published: float | None


class Boxes(Block):
    kind: Literal["boxes"] = "boxes"
    boxes: list[Box]


class Point(Schema):
    label: str
    series: str
    x: float
    y: float


class Scatter(Block):
    kind: Literal["scatter"] = "scatter"
    x: str
    y: str
    points: list[Point]


class Heat(Block):
    kind: Literal["heat"] = "heat"
    x: str
    y: str
    xs: list[float]
    ys: list[float]
    values: list[list[float]]
    marked: tuple[float, float]


Figure = TableBlock | Curves | Boxes | Scatter | Heat


class Claim(Schema):
    text: str
    verdict: Literal["holds", "in part", "not shown", "contradicted"]
    evidence: str


class CellResult(Spread):
    row: str
    column: str
    scores: dict[int, float]
    """By trial number."""


class Report(Schema):
    cells: list[CellResult]
    claims: list[Claim]
    comparisons: list[Comparison]
    figures: list[Figure]
