"""A tree as a picture that needs nothing else. It grows to the right, and children run from the top down."""

from collections.abc import Iterator
from dataclasses import dataclass
from unicodedata import east_asian_width
from xml.sax.saxutils import escape

from simulation.trees.interop.boxes import EDGE, INK, LOOKS, MUTED, detail_lines, drawn_tops, printable
from simulation.trees.interop.unknown_kinds import categories
from simulation.trees.kinds import Category
from simulation.trees.model import Node, Tree
from simulation.trees.vocabulary import Vocabulary

_FONT = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"
_NAME_SIZE, _DETAIL_SIZE, _LETTER_WIDTH = 13, 11, 0.61
_NAME_HEIGHT, _DETAIL_HEIGHT, _PADDING = 30, 15, 12
_MARGIN, _ROW_GAP, _COLUMN_GAP, _TOP_GAP = 24, 8, 40, 20


@dataclass
class _Box:
    node: Node
    details: list[str]
    children: list["_Box"]
    width: float
    height: float
    span: float
    """The height of the box together with all that grows from it."""
    left: float = 0
    middle: float = 0

    def walk(self) -> Iterator["_Box"]:
        yield self
        for child in self.children:
            yield from child.walk()


def to_svg(tree: Tree, vocabulary: Vocabulary) -> str:
    category_of = categories(tree, vocabulary)
    boxes: list[_Box] = []
    bottom: float = _MARGIN - _TOP_GAP
    for top in map(_measured, drawn_tops(tree)):
        _place(top, _MARGIN, bottom + _TOP_GAP)
        bottom += _TOP_GAP + top.span
        boxes += top.walk()
    width, height = round(max(box.left + box.width for box in boxes)) + _MARGIN, round(bottom) + _MARGIN
    edges = "".join(_edge(box, child) for box in boxes for child in box.children)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{_FONT}" role="img" aria-label="Behaviour tree">',
        f'<rect width="{width}" height="{height}" rx="12" fill="#ffffff"/>',
        f'<path d="{edges}" fill="none" stroke="{EDGE}" stroke-width="1.4"/>',
        *(_drawn(box, category_of[box.node.name.casefold()]) for box in boxes),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def _measured(node: Node) -> _Box:
    details, children = detail_lines(node), list(map(_measured, node.children))
    width = max([_width(node.name, _NAME_SIZE), *(_width(line, _DETAIL_SIZE) for line in details)])
    height = _NAME_HEIGHT + _DETAIL_HEIGHT * len(details)
    return _Box(node, details, children, width + 2 * _PADDING, height, max(height, _stacked(children)))


def _width(text: str, size: int) -> int:
    return round(size * sum(1 if east_asian_width(each) in "WF" else _LETTER_WIDTH for each in text))


def _stacked(boxes: list[_Box]) -> float:
    return sum(box.span + _ROW_GAP for box in boxes) - _ROW_GAP


def _place(box: _Box, left: float, top: float) -> None:
    box.left, box.middle = left, top + box.span / 2
    child_top = box.middle - _stacked(box.children) / 2
    for child in box.children:
        _place(child, left + box.width + _COLUMN_GAP, child_top)
        child_top += child.span + _ROW_GAP


def _edge(parent: _Box, child: _Box) -> str:
    """Out to a trunk that the siblings share, along it, and round a corner to the child."""
    start, trunk = parent.left + parent.width, child.left - _COLUMN_GAP / 2
    turn = max(-8, min(child.middle - parent.middle, 8))
    corner = f"V{child.middle - turn:.1f}q0 {turn:.1f} {abs(turn):.1f} {turn:.1f}"
    return f"M{start:.1f} {parent.middle:.1f}H{trunk:.1f}{corner}H{child.left:.1f}"


def _drawn(box: _Box, category: Category) -> str:
    look, radius = LOOKS[category], 15 if category == "condition" else 6
    top = box.middle - box.height / 2
    comments = "\n".join(map(printable, box.node.comments))
    parts = [
        f'<g class="node {category}" transform="translate({box.left:.1f} {top:.1f})">',
        f"<title>{escape(comments)}</title>" if comments else "",
        f'<rect width="{box.width}" height="{box.height}" rx="{radius}" fill="{look.fill}" '
        f'stroke="{look.outline}"/>',
        _text(box.node.name, 0, f'font-size="{_NAME_SIZE}" font-weight="600" fill="{INK}"'),
        *(
            _text(line, row, f'font-size="{_DETAIL_SIZE}" fill="{MUTED}" xml:space="preserve"')
            for row, line in enumerate(box.details, start=1)
        ),
    ]
    return "".join(parts) + "</g>"


def _text(text: str, row: int, attributes: str) -> str:
    return f'<text x="{_PADDING}" y="{19.5 + row * _DETAIL_HEIGHT}" {attributes}>{escape(text)}</text>'
