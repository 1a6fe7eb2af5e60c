"""A tree that knows its game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from bt_studio.exports.files import new_file
from bt_studio.scripting.arguments import (
    GameLike,
    Maps,
    Origin,
    Place,
    TreeLike,
    dedented,
    kind_of,
    maps_of,
    tree_of,
)
from evolution.settings import split_settings
from simulation.errors import InputError, known_name
from simulation.files import read_text
from simulation.gym.policy import any_environment
from simulation.kit.policy import Policy
from simulation.schema import Json
from simulation.trees import Tree, read_tree, to_text
from simulation.trees.interop import FORMS, export

_FORMS = {form.suffix: name for name, form in reversed(FORMS.items())}


@dataclass(frozen=True, eq=False, repr=False)
class GameTree(Tree):
    """It prints as its text, and draws itself in a notebook."""

    origin: Origin | None = field(default=None, kw_only=True)

    @classmethod
    def made(cls, tree: Tree, origin: Origin | None) -> Self:
        return cls(tree.root, tree.definitions, tree.root_position, tree.closing_comments, origin=origin)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and (self.root, self.definitions) == (other.root, other.definitions)

    __hash__ = Tree.__hash__

    def __repr__(self) -> str:
        return to_text(self).rstrip()

    def _repr_svg_(self) -> str:
        return self.export("svg")

    def policy(self, seed: int = 0, player: int = 0) -> Policy:
        """For a loop of your own, with `predict(observation)` and `reset()`."""
        if self.origin is None:
            raise InputError("name the game that this tree is to play, in load_tree", field="game")
        return Policy(self.origin.game, self, seed, player)

    def export(self, form: str) -> str:
        """As text, json, btcpp, py_trees, dot or svg."""
        return export(self, form, self.origin.game.vocabulary if self.origin else None, FORMS)

    def save(self, path: Place) -> None:
        """In the form that the name's ending says: .bt, .json, .xml, .py, .dot or .svg."""
        write_file(path, self.export(_FORMS[known_name("ending", Path(path).suffix, _FORMS)]).encode())


@any_environment()
def load_tree(tree: TreeLike, game: GameLike | None = None, **settings: Json) -> GameTree:
    """A tree from its file or its text. With a game it is checked for that, and may be a built-in one."""
    if game is not None or settings or isinstance(tree, Tree):
        origin = origin_for(tree, game, settings)
        return GameTree.made(tree_of(origin.game, tree), origin)
    is_text = isinstance(tree, str) and "\n" in tree
    return GameTree.made(read_tree(dedented(str(tree)) if is_text else read_text(Path(tree))), None)


def origin_for(
    tree: object, game: GameLike | None, settings: Mapping[str, Json], maps: Maps = None, unseen: bool = False
) -> Origin:
    """Without a `game`, the tree's own, with the settings and maps that it had."""
    if callable(tree):
        raise InputError("give the tree first, and then the game", field="tree")
    own = tree.origin if isinstance(tree, GameTree) and game is None else None
    if (game := own.given if own else game) is None:
        raise InputError("name the game that this tree is to play", field="game")
    kind = kind_of(game)
    kept = own.game.settings.model_dump(mode="json") if own else {}
    (changed,) = split_settings(settings, kind.Settings)
    if own and maps is None:
        chosen = (own.test_maps or maps_of(kind, None, unseen=True)) if unseen else own.game.maps
    else:
        chosen = maps_of(kind, maps, unseen=unseen)
    return Origin(game, kind(kept | changed, chosen))


def write_file(path: Place, data: bytes) -> None:
    with new_file(Path(path), overwrite=True, private=False) as file:
        file.write(data)
