"""Many related trees as compact plain data. A subtree that they share is written, and read, once."""

from collections.abc import Iterable
from functools import lru_cache

from simulation.errors import InputError
from simulation.schema import Json
from simulation.trees import Node, Tree, node_label, parse_text
from simulation.trees.model import MAX_NODES

_REMEMBERED_LABELS = 20_000


def pack_trees(trees: Iterable[Tree]) -> Json:
    """`nodes` has a row for each distinct subtree: its label, then its children's rows.

    `tops` has each tree's rows: its root's, then its definitions'.
    """
    labels: dict[str, int] = {}
    rows: dict[tuple[int, ...], int] = {}
    row_by_identity: dict[int, int] = {}  # Offspring share their parents' Node objects.

    def row_of(node: Node) -> int:
        if (row := row_by_identity.get(id(node))) is None:
            key = (labels.setdefault(node_label(node), len(labels)), *map(row_of, node.children))
            row = row_by_identity[id(node)] = rows.setdefault(key, len(rows))
        return row

    tops = [[row_of(top) for top in (tree.root, *tree.definitions)] for tree in list(trees)]
    return {"labels": list(labels), "nodes": [list(row) for row in rows], "tops": tops}


class PackedTrees:
    """Reads what `pack_trees` wrote. Only the trees that are asked for are built."""

    def __init__(self, packed: Json) -> None:
        self._labels, self._rows, self._tops = packed["labels"], packed["nodes"], packed["tops"]
        self._nodes: dict[int, Node] = {}

    def tree(self, position: int) -> Tree:
        root, *definitions = map(self._node, self._tops[position])
        return Tree(root, tuple(definitions))

    def sizes(self) -> list[int]:
        by_row: list[int] = []
        for _, *children in self._rows:
            by_row.append(_checked_size(1 + sum([by_row[child] for child in children])))
        return [sum(by_row[row] for row in tops) for tops in self._tops]

    def _node(self, row: int) -> Node:
        if (node := self._nodes.get(row)) is None:
            label, *children = self._rows[row]
            head = _head(self._labels[label])
            node = self._nodes[row] = Node(head.name, tuple(map(self._node, children)), head.args)
            _checked_size(node.size)
        return node


def unpack_trees(packed: Json) -> list[Tree]:
    return list(map(PackedTrees(packed).tree, range(len(packed["tops"]))))


def _checked_size(size: int) -> int:
    if size > MAX_NODES:  # A few shared rows can describe an enormous tree.
        raise InputError(f"a stored tree has more than {MAX_NODES:,} nodes")
    return size


@lru_cache(_REMEMBERED_LABELS)
def _head(label: str) -> Node:
    # Under a parent, because a definition alone is not a tree.
    return parse_text(f"parent\n {label}").root.children[0]
