"""A tree for Graphviz."""

from itertools import count

from simulation.trees.interop.boxes import EDGE, INK, LOOKS, detail_lines, drawn_tops, printable
from simulation.trees.interop.unknown_kinds import categories
from simulation.trees.model import Node, Tree
from simulation.trees.vocabulary import Vocabulary


def to_dot(tree: Tree, vocabulary: Vocabulary) -> str:
    category_of, numbers = categories(tree, vocabulary), count()
    lines = [
        "graph [ordering=out];",
        f'node [shape=box, style="rounded,filled", fontname="Helvetica", fontcolor="{INK}"];',
        f'edge [arrowhead=none, color="{EDGE}"];',
    ]

    def add(node: Node) -> str:
        name, look = f"n{next(numbers)}", LOOKS[category_of[node.name.casefold()]]
        label = _string([node.name, *detail_lines(node)])
        tooltip = f", tooltip={_string(list(map(printable, node.comments)))}" if node.comments else ""
        lines.append(f'{name} [label={label}, fillcolor="{look.fill}", color="{look.outline}"{tooltip}];')
        for child in node.children:
            lines.append(f"{name} -> {add(child)};")
        return name

    for top in drawn_tops(tree):
        add(top)
    return "digraph tree {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _string(lines: list[str]) -> str:
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(line.translate(escapes) for line in lines) + '"'
