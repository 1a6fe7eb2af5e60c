"""Many related trees as compact plain data. A subtree that they share is written, and read, once."""

from collections.abc import Iterable

from simulation.schema import Json
from simulation.trees import Node, Tree, node_label, parse_text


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


def unpack_trees(packed: Json) -> list[Tree]:
    # Under a parent, because a definition alone is not a tree.
    heads = [parse_text(f"parent\n {label}").root.children[0] for label in packed["labels"]]
    nodes: list[Node] = []
    for label, *children in packed["nodes"]:
        nodes.append(Node(heads[label].name, tuple(nodes[row] for row in children), heads[label].args))
    return [Tree(nodes[root], tuple(nodes[row] for row in others)) for root, *others in packed["tops"]]
