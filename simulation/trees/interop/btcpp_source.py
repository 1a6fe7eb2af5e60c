"""The tree's own text, in a comment, for when its elements say what it does but not how it was written.

The comment holds a digest of the document. Once that has been edited, the elements are what counts.
"""

import hashlib
from collections.abc import Iterable, Sequence

from simulation.trees.interop.btcpp_document import CODE_MARK, SOURCE_MARK
from simulation.trees.interop.counterparts import COUNTERPARTS
from simulation.trees.interop.elements import COMMENT, Element
from simulation.trees.language import BTCPP, KEY, KINDS_BY_NAME, PARAMETER
from simulation.trees.model import Node, Tree
from simulation.trees.text import parse_text, to_text

_WITHOUT_ELEMENT = (
    KINDS_BY_NAME.keys() - {each.name for each in COUNTERPARTS} - {KEY.name, PARAMETER.name, BTCPP.name}
)


def source_comments(tree: Tree, documents: Sequence[Element]) -> list[Element]:
    if not any(map(_needs_source, tree.walk())):
        return []
    text = to_text(tree)
    return [Element(COMMENT, text=f"{SOURCE_MARK} {_digest(documents, text)}\n{text}")]


def source_tree(documents: Sequence[Element]) -> Tree | None:
    """The tree that the documents were written from, if they say so and are as they were written."""
    for comment in documents[0].elements()[0].children:
        if comment.tag == COMMENT and comment.text.startswith(SOURCE_MARK):
            heading, _, text = comment.text.partition("\n")
            is_current = heading.split()[-1] == _digest(documents, text)
            return parse_text("\n" * comment.line + text) if is_current else None
    return None


def _needs_source(node: Node) -> bool:
    name, args = node.name.casefold(), (key.casefold() for key, _ in node.args)
    return name in _WITHOUT_ELEMENT or (name == "switch" and "cases" in args)


def _digest(documents: Iterable[Element], text: str) -> str:
    facts = [
        (each.tag, sorted(each.attributes.items()), each.text.split(), len(each.elements()))
        for document in documents
        for each in document.walk()
        if not each.text.startswith((CODE_MARK, SOURCE_MARK))
    ]
    return hashlib.sha256(ascii((facts, text.split())).encode()).hexdigest()[:16]
