"""Reading a tree that is being edited: what can be drawn of it, and why it cannot run."""

from dataclasses import dataclass
from functools import cache

from simulation.errors import InputError
from simulation.formats.trees import read_any_tree
from simulation.games import game_names, load_game
from simulation.schema import Json
from simulation.trees import Tree, Vocabulary, parse_text, to_text
from simulation.trees.foreign import PREFIX
from simulation.trees.interop import kinds_of
from simulation.trees.interop.unknown_kinds import unknown_kinds
from simulation.trees.language import KINDS_BY_NAME
from simulation.trees.text import value_text


@cache
def vocabulary_of(game: str) -> Vocabulary:
    """Without a game, the language alone."""
    return load_game(game).vocabulary if game else Vocabulary(())


def problem_of(tree: Tree, game: str) -> InputError | None:
    """Why the tree cannot run, if it cannot."""
    try:
        (vocabulary_of(game) if game else _own_vocabulary(tree)).check(tree)
    except InputError as error:
        if not game:
            error.cause = f"it belongs to no game ({error.cause.partition('; did you mean')[0]})"
        return error
    return None if game else InputError("it belongs to no game; export it, or choose one in its settings")


def _own_vocabulary(tree: Tree) -> Vocabulary:
    """Without a game, an unknown leaf is one for the user's engine, and must not hide a real fault."""
    kinds = unknown_kinds(tree, vocabulary_of("")).values()
    leaves = (kind for kind in kinds if kind.children == "none" and not kind.name.startswith(PREFIX))
    return Vocabulary({kind.name.casefold(): kind for kind in leaves}.values())


def likely_game(tree: Tree) -> str:
    """The game that has most of the tree's own nodes, if it has more than half of them."""
    names = {node.name.casefold() for node in tree.walk() if not node.name.startswith(PREFIX)}
    names -= KINDS_BY_NAME.keys()
    known = {
        game: sum(leaf.name.casefold() in names for leaf in vocabulary_of(game).leaves)
        for game in game_names()
    }
    best = max(known, key=known.__getitem__)
    return best if 2 * known[best] > len(names) else ""


@dataclass(frozen=True)
class Draft:
    text: str
    """The text that lines refer to: the one given, or the text form of JSON or XML."""
    game: str
    tree: Tree | None
    problem: InputError | None

    @property
    def nodes(self) -> list[Json]:
        return [
            {"line": node.line, "args": {name: value_text(value) for name, value in node.args}}
            for node in (self.tree.walk() if self.tree else ())
        ]

    @property
    def foreign_kinds(self) -> list[Json]:
        """The nodes of an imported tree. In a game's tree, a name that nothing declares is only a mistake."""
        if not self.tree:
            return []
        try:
            return list(kinds_of(self.tree, vocabulary_of(self.game), undeclared=not self.game))
        except InputError:  # Its kept XML is being edited.
            return []


def read_draft(text: str, game: str) -> Draft:
    try:
        text, tree = _in_text_form(text, game)
    except InputError as error:
        return Draft(text, game, None, error)
    return Draft(text, game, tree, problem_of(tree, game))


def _in_text_form(text: str, game: str) -> tuple[str, Tree]:
    try:
        return text, parse_text(text)
    except InputError:
        converted = to_text(read_any_tree(text, vocabulary_of(game)))
        return converted, parse_text(converted)
