"""The authors' form of a tree, `if(decision<0.5)action(0.3);else action(1.0);`, and its shape among ours."""

import re
from typing import NamedTuple

from simulation.errors import InputError, known_name, quoted
from simulation.planetwars.vocabulary import BELOW, PAPER_ACTIONS, PAPER_DECISIONS, SHARE
from simulation.trees import Argument, Node, Tree, Vocabulary
from simulation.trees.language import SELECTOR, SEQUENCE
from simulation.trees.model import MAX_DEPTH, MAX_NODES
from simulation.trees.parameters import bind

_OPENING = re.compile(r"[\s@\"']*(if[\s@]*\(|[a-z]+[\s@]*\([\s@]*[-+]?[0-9.])", re.IGNORECASE)
_TOKEN = re.compile(r"else|[a-z]+|[-+]?[0-9.]+(?:e[-+]?[0-9]+)?|[^\s@\"']", re.IGNORECASE)
_DECISIONS = [kind.name for kind in PAPER_DECISIONS]
_ACTIONS = [kind.name for kind in PAPER_ACTIONS]
_MOST_LEVELS = MAX_DEPTH // 2


class _Token(NamedTuple):
    text: str
    line: int
    column: int


def read_authors_text(text: str) -> Tree | None:
    """None for a text in another form. Our own has no node `if`, and names every argument."""
    if not _OPENING.match(re.sub(r"#.*", "", text)):
        return None
    reader = _Reader(text)
    root = reader.tree(level=1)
    reader.expect("")
    return Tree(root)


def write_authors_text(tree: Tree, vocabulary: Vocabulary) -> str:
    """Raises InputError at the first node that the form cannot hold."""
    return _written(bind(vocabulary.check(tree)).root) + "\n"


class _Reader:
    def __init__(self, text: str) -> None:
        self._tokens = (
            _Token(found[0], number, found.start() + 1)
            for number, line in enumerate(text.splitlines(), start=1)
            for found in _TOKEN.finditer(line.partition("#")[0])
        )
        self._next = next(self._tokens, _Token("", 1, 1))
        self._nodes = 0

    def tree(self, level: int) -> Node:
        decides = self._next.text.casefold() == "if"
        self._nodes += 3 if decides else 1
        if level > _MOST_LEVELS or self._nodes > MAX_NODES:
            raise self._fault(f"the tree is over the limit of {_MOST_LEVELS} levels or {MAX_NODES:,} nodes")
        if not decides:
            action = self._leaf("action", _ACTIONS, "(", SHARE)
            self.expect(";")
            return action
        self.expect("if")
        self.expect("(")
        decision = self._leaf("decision", _DECISIONS, "<", BELOW)
        yes = self.tree(level + 1)
        self.expect("else")
        return Node(SELECTOR.name, (Node(SEQUENCE.name, (decision, yes)), self.tree(level + 1)))

    def expect(self, text: str) -> None:
        if self._next.text.casefold() != text:
            raise self._fault(f"expected {_shown(text)}, not {_shown(self._next.text)}")
        self._take()

    def _leaf(self, what: str, names: list[str], opener: str, argument: Argument) -> Node:
        if not self._next.text:
            raise self._fault(f"the text ends where the name of the next {what} should be")
        try:
            name = known_name(what, self._next.text, names)
        except InputError as error:
            raise self._fault(error.cause) from None
        _, line, column = self._take()
        self.expect(opener)
        number = self._number()
        self.expect(")")
        return Node(name, args=((argument.name, number),), line=line, column=column)

    def _number(self) -> float:
        try:
            if 0 <= float(self._next.text) <= 1:
                return float(self._take().text)
        except ValueError:
            pass
        raise self._fault(f"expected a number from 0 to 1, not {_shown(self._next.text)}")

    def _take(self) -> _Token:
        token = self._next
        self._next = next(self._tokens, _Token("", token.line, token.column + len(token.text)))
        return token

    def _fault(self, cause: str) -> InputError:
        return InputError(cause, line=self._next.line, column=self._next.column)


def _shown(token: str) -> str:
    return quoted(token) if token else "the end of the tree"


def _written(node: Node) -> str:
    """A selector of several guarded branches is a chain of decisions."""
    if node.name in _ACTIONS:
        return f"{node.name}({_number_text(node, SHARE)});"
    if node.name != SELECTOR.name or node.args:
        raise _unwritable(node)
    *guarded, last = node.children
    return "".join(map(_written_branch, guarded)) + _written(last)


def _written_branch(node: Node) -> str:
    if node.name != SEQUENCE.name or node.args or len(node.children) != 2:
        raise _unwritable(node)
    decision, yes = node.children
    if decision.name not in _DECISIONS:
        raise _unwritable(decision)
    return f"if({decision.name}<{_number_text(decision, BELOW)}){_written(yes)}else "


def _number_text(node: Node, argument: Argument) -> str:
    """Three decimals, as the authors write, unless that would change the number."""
    value = float(str(dict(node.args).get(argument.name, argument.default)))
    return f"{value:.3f}" if round(value, 3) == value else repr(value)


def _unwritable(node: Node) -> InputError:
    cause = (
        f"the authors' text cannot hold this {node.name}: it has only the paper's actions, "
        "and selectors of a sequence (a decision, then a branch) and another branch"
    )
    return InputError(cause, line=node.line, column=node.column)
