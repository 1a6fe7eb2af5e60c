"""XML as plain elements, with their comments and lines."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.sax import SAXParseException, handler, saxutils
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from simulation.errors import InputError
from simulation.trees.model import MAX_DEPTH

MAX_XML_LENGTH = 4 * 2**20
MAX_ELEMENTS = 30_000
COMMENT = "!"
"""The tag of a comment."""
INDENT = "  "
OURS = "_studio"
"""An attribute that BehaviorTree.CPP ignores. It holds a node's line where the element alone would not."""
_DEEPEST = 4 * MAX_DEPTH
"""One level of a tree can take several of XML."""
COMMENT_MARGIN = len("<!-- ")

# XML or BehaviorTree.CPP cannot hold these characters, nor two hyphens in a comment. They become \u{hex}.
_UNWRITABLE = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffe\uffff]|\\(?=u\{)"
_ESCAPE = re.compile(r"\\u\{(1?[0-9a-f]|2d|5c|7f|fff[ef])\}")
_SPACES = {"\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_QUOTES = {'"': "&quot;", "'": "&apos;"}
_INVALID_TOKEN_HINT = "; in a value write & as &amp; and < as &lt;, and in a comment avoid --"


@dataclass
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Element"] = field(default_factory=list)
    text: str = ""
    line: int = 0
    column: int = 0
    source: str = ""
    """The file that it was read from, among several."""

    def elements(self) -> list["Element"]:
        """The children that are not comments."""
        return [child for child in self.children if child.tag != COMMENT]

    def walk(self) -> Iterator["Element"]:
        pending = [self]
        while pending:
            element = pending.pop()
            yield element
            pending.extend(reversed(element.children))

    def error(self, cause: str) -> InputError:
        return InputError(cause, source=self.source, line=self.line, column=self.column)


def parse_xml(text: str, source: str = "") -> Element:
    """The document, as an element that holds the top element and the comments around it."""
    if len(text) > MAX_XML_LENGTH:
        raise InputError(f"the XML is over the limit of {MAX_XML_LENGTH:,} characters")
    body = text.lstrip()
    parser = DefusedExpatParser(forbid_dtd=True)
    builder = _Builder(parser, text.count("\n", 0, len(text) - len(body)), source)
    parser.setContentHandler(builder)
    parser.setProperty(handler.property_lexical_handler, builder)
    try:
        parser.parse(io.StringIO(body))
    except DefusedXmlException:
        raise builder.here("").error("a DOCTYPE is not allowed, since it can declare entities") from None
    except SAXParseException as error:
        hint = _INVALID_TOKEN_HINT if "invalid token" in error.getMessage() else ""
        raise builder.here("").error(f"the XML cannot be read: {error.getMessage()}{hint}") from None
    except UnicodeEncodeError:
        raise InputError("the XML is not valid Unicode text") from None
    return builder.document


class _Builder(handler.ContentHandler, handler.LexicalHandler):
    def __init__(self, parser: DefusedExpatParser, lines_skipped: int, source: str) -> None:
        super().__init__()
        self.document = Element("")
        self._parser, self._lines_skipped, self._source = parser, lines_skipped, source
        self._open: list[tuple[Element, list[str]]] = [(self.document, [])]
        self._count = 0

    def here(self, tag: str) -> Element:
        line, column = self._parser.getLineNumber() or 1, self._parser.getColumnNumber() or 0
        return Element(tag, line=line + self._lines_skipped, column=column + 1, source=self._source)

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        element = self._added(name)
        if len(self._open) > _DEEPEST:
            raise element.error(f"the tree is over the limit of {MAX_DEPTH} levels")
        element.attributes = {key: _unescaped(value) for key, value in attrs.items()}
        self._open.append((element, []))

    def endElement(self, name: str) -> None:
        element, parts = self._open.pop()
        element.text = _unescaped("".join(parts).strip())

    def characters(self, content: str) -> None:
        self._open[-1][1].append(content)

    def comment(self, content: str) -> None:
        self._added(COMMENT).text = _unescaped(content)

    def _added(self, tag: str) -> Element:
        element = self.here(tag)
        self._count += 1
        if self._count > MAX_ELEMENTS:
            raise element.error(f"the XML is over the limit of {MAX_ELEMENTS:,} elements")
        self._open[-1][0].children.append(element)
        return element


def xml_lines(element: Element, indent: str = "", quote: str = '"') -> Iterator[str]:
    if element.tag == COMMENT:
        text = _escaped(element.text, r"|-(?=-|$)")
        is_ours = text.startswith(" ") and not element.line  # One that was read has its own margin.
        margin = indent + " " * COMMENT_MARGIN if is_ours else ""
        yield f"{indent}<!--{text}-->".replace("\n", f"\n{margin}")
        return
    entities = _SPACES | {quote: _QUOTES[quote]}
    attributes = "".join(
        f" {key}={quote}{writable(value, entities)}{quote}" for key, value in element.attributes.items()
    )
    opening, text = f"{indent}<{element.tag}{attributes}", writable(element.text, {"\r": _SPACES["\r"]})
    if element.children:
        yield f"{opening}>{text}"
        for child in element.children:
            yield from xml_lines(child, indent + INDENT, quote)
        yield f"{indent}</{element.tag}>"
    else:
        yield f"{opening}>{text}</{element.tag}>" if text else f"{opening}/>"


def compact_xml(element: Element) -> str:
    """On one line, and with single quotes so that it reads well as an argument's value."""
    return "".join(line.lstrip() for line in xml_lines(element, quote="'"))


def writable(text: str, entities: dict[str, str]) -> str:
    return saxutils.escape(_escaped(text), entities)


def _escaped(text: str, also: str = "") -> str:
    return re.sub(_UNWRITABLE + also, lambda found: f"\\u{{{ord(found[0]):x}}}", text)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
