"""How a node looks in a picture."""

import textwrap
from typing import NamedTuple

from simulation.trees.kinds import Category
from simulation.trees.language import BTCPP
from simulation.trees.model import Node, Tree
from simulation.trees.text import value_text

LINE_LENGTH = 44
INK, MUTED, EDGE = "#17231f", "#5d6a64", "#9aa39b"


class Look(NamedTuple):
    fill: str
    outline: str


LOOKS: dict[Category, Look] = {
    "composite": Look("#e8f0fc", "#2361b8"),
    "decorator": Look("#f0e7fe", "#7c3fd1"),
    "condition": Look("#fdf1d3", "#8f5a00"),
    "action": Look("#e2f3ec", "#0d7a5f"),
    "definition": Look("#f5f4ef", "#5d6a64"),
}


def drawn_tops(tree: Tree) -> list[Node]:
    return [tree.root, *(node for node in tree.definitions if node.name.casefold() != BTCPP.name)]


def detail_lines(node: Node) -> list[str]:
    """What stands below the node's name: its arguments, then its remark."""
    lines = [f"{key} = {value_text(value)}" for key, value in node.args]
    lines += [f"# {node.remark}"] if node.remark else []
    wrapped = (textwrap.wrap(line, LINE_LENGTH, subsequent_indent="  ") for line in lines)
    return [printable(part) for parts in wrapped for part in parts]


def printable(text: str) -> str:
    """With line breaks and other invisible characters spelt out."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
