"""The JSON form of a tree."""

import re
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictFloat, StrictInt, StrictStr

from simulation.errors import InputError
from simulation.schema import Json, Schema
from simulation.trees.model import Node, Reference, Tree, Value
from simulation.trees.text import NAME_PATTERN, parse_text, to_text

# Compiled, since pydantic's own engine has another idea of a letter than the text form's.
_Name = Annotated[str, Field(pattern=re.compile(rf"^{NAME_PATTERN}\Z"))]
_Comment = Annotated[str, Field(pattern=r"^[^\r\n]*$")]


class _ReferenceDocument(Schema):
    parameter: Annotated[str, Field(pattern=re.compile(r"^[^\W\d]\w*\Z"))]


_Scalar = StrictBool | StrictInt | StrictFloat | StrictStr | _ReferenceDocument


class _NodeDocument(Schema):
    name: _Name
    args: dict[_Name, _Scalar | tuple[_Scalar, ...]] = {}
    children: list["_NodeDocument"] = []
    comments: tuple[_Comment, ...] = ()
    remark: _Comment = ""

    def node(self) -> Node:
        children = tuple(child.node() for child in self.children)
        args = tuple((key, _value(value)) for key, value in self.args.items())
        return Node(self.name, children, args, self.comments, self.remark)


def _value(document: Json) -> Json:
    if isinstance(document, tuple):
        return tuple(map(_value, document))
    return Reference(document.parameter) if isinstance(document, _ReferenceDocument) else document


class _TreeDocument(Schema):
    format: Literal["bt-studio-tree"]
    version: Literal[1]
    root: _NodeDocument
    definitions: list[_NodeDocument] = []
    root_position: Annotated[int, Field(ge=0)] = 0
    closing_comments: tuple[_Comment, ...] = ()

    def tree(self) -> Tree:
        tops = [each.node() for each in self.definitions]
        tops.insert(self.root_position, self.root.node())
        tree = Tree.of(tops, self.closing_comments)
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
    parts = {
        "root": _node_json(tree.root),
        "definitions": [_node_json(node) for node in tree.definitions],
        "root_position": tree.root_position,
        "closing_comments": list(tree.closing_comments),
    }
    return {"format": "bt-studio-tree", "version": 1, **_without_empty(parts)}


def _node_json(node: Node) -> Json:
    return _without_empty(
        {
            "name": node.name,
            "args": {key: _value_json(value) for key, value in node.args},
            "comments": list(node.comments),
            "remark": node.remark,
            "children": [_node_json(child) for child in node.children],
        }
    )


def _value_json(value: Value) -> Json:
    if isinstance(value, tuple):
        return [_value_json(item) for item in value]
    return {"parameter": value.name} if isinstance(value, Reference) else value


def _without_empty(parts: dict[str, Json]) -> dict[str, Json]:
    return {key: value for key, value in parts.items() if value}
