"""The JSON form of a tree."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictFloat, StrictInt, StrictStr

from simulation.errors import InputError
from simulation.schema import Json, Schema
from simulation.trees.model import Node, Tree
from simulation.trees.text import NAME_PATTERN, parse_text, to_text

_Name = Annotated[str, Field(pattern=f"^{NAME_PATTERN}$")]
_Comment = Annotated[str, Field(pattern=r"^[^\r\n]*$")]
_Scalar = StrictBool | StrictInt | StrictFloat | StrictStr


class _NodeDocument(Schema):
    name: _Name
    args: dict[_Name, _Scalar | tuple[_Scalar, ...]] = {}
    children: list["_NodeDocument"] = []
    comments: tuple[_Comment, ...] = ()
    remark: _Comment = ""

    def node(self) -> Node:
        children = tuple(child.node() for child in self.children)
        return Node(self.name, children, tuple(self.args.items()), self.comments, self.remark)


class _TreeDocument(Schema):
    format: Literal["bt-studio-tree"]
    version: Literal[1]
    root: _NodeDocument
    closing_comments: tuple[_Comment, ...] = ()

    def tree(self) -> Tree:
        tree = Tree(self.root.node(), self.closing_comments)
        try:
            parse_text(to_text(tree))  # The limits are the text's: every tree must have both forms.
        except InputError as error:
            raise InputError(error.cause) from None
        return tree


def from_json(document: Json) -> Tree:
    return _TreeDocument.checked(document).tree()


def parse_json(text: str) -> Tree:
    return _TreeDocument.checked_json(text).tree()


def to_json(tree: Tree) -> Json:
    parts = {"root": _node_json(tree.root), "closing_comments": list(tree.closing_comments)}
    return {"format": "bt-studio-tree", "version": 1, **_without_empty(parts)}


def _node_json(node: Node) -> Json:
    return _without_empty(
        {
            "name": node.name,
            "args": {key: list(value) if isinstance(value, tuple) else value for key, value in node.args},
            "comments": list(node.comments),
            "remark": node.remark,
            "children": [_node_json(child) for child in node.children],
        }
    )


def _without_empty(parts: dict[str, Json]) -> dict[str, Json]:
    return {key: value for key, value in parts.items() if value}
