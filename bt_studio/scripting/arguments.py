"""Reading the arguments that the functions share. A program serves its own user, so any path may be read."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from evolution.map_split import split_maps
from evolution.rivals import Rival, rival, split_names
from simulation.errors import InputError, quoted, unknown
from simulation.files import MapFile, read_maps
from simulation.game import Game
from simulation.games import check_new_maps, game_class
from simulation.games.given import Declared, give_game
from simulation.games.plugins import named_or_added
from simulation.schema import Json, Schema
from simulation.trees import Tree

GameLike = str | Declared
TreeLike = Tree | str | os.PathLike[str]
"""A tree, its text, its file, or the name of a built-in one."""
Place = str | os.PathLike[str]
Maps = Place | Sequence[Place] | None
"""Files, folders, or the names of the game's own."""


class Origin(NamedTuple):
    """A game as it was given, and as it was then loaded."""

    given: GameLike
    game: Game
    test_maps: tuple[MapFile, ...] = ()


def kind_of(game: GameLike) -> type[Game]:
    return game_class(named_or_added(game) if isinstance(game, str) else give_game(game))


def listed(given: object) -> list[Json]:
    """One or several."""
    if given is None:
        return []
    is_many = isinstance(given, Iterable) and not isinstance(given, str | Schema | Mapping)
    return list(given) if is_many else [given]  # type: ignore[call-overload]


def maps_of(kind: type[Game], given: Maps, *, unseen: bool = False) -> tuple[MapFile, ...]:
    """With `unseen`, those that a run on them is tested on."""
    maps = tuple(each for place in listed(given) for each in _maps_at(kind, os.fspath(place)))
    if unseen and not (maps := split_maps(kind, maps).testing):
        raise InputError(f"{kind.title} keeps no maps out of training", field="unseen_maps")
    return maps


def _maps_at(kind: type[Game], place: str) -> tuple[MapFile, ...]:
    if Path(place).exists():
        check_new_maps(kind.name, maps := read_maps(place))
        return maps
    own = {Path(each.name).stem: each for each in (*kind.built_in_maps(), *kind.further_maps())}
    if place not in own:
        raise InputError(unknown("file, folder or map", place, own), field="maps")
    return (own[place],)


def tree_of(game: Game, given: TreeLike) -> Tree:
    if isinstance(given, Tree):
        return game.vocabulary.check(Tree.of(given.tops(), given.closing_comments))
    if not isinstance(given, str | os.PathLike):
        hint = "; give its .tree" if hasattr(given, "tree") else ""
        raise InputError(
            f"should be a tree, its text, a file or a name, not {quoted(given)}{hint}", field="tree"
        )
    if isinstance(given, str) and _is_text(game, given):
        return game.read_tree(dedented(given))
    return game.load_tree(os.fspath(given))


def dedented(text: str) -> str:
    """As it stands between triple quotes."""
    return inspect.cleandoc(f"\n{text}")


def tree_name(game: Game, given: TreeLike) -> str:
    return "tree" if isinstance(given, Tree) or _is_text(game, os.fspath(given)) else Path(given).stem


def _is_text(game: Game, given: str) -> bool:
    if "\n" in given:
        return True
    is_leaf = any(kind.name.casefold() == given.casefold() for kind in game.vocabulary.kinds)
    return (is_leaf or given.endswith(")")) and given.casefold() not in game.built_in_trees()


def rivals_of(
    game: Game,
    given: TreeLike | Sequence[TreeLike] | None,
    by_name: Callable[[Game, str | None], Rival] = rival,
) -> list[Rival]:
    """Each is a bot's name, or a tree of the opposing side."""
    rivals = []
    for each in listed(given) or [""]:
        if isinstance(each, str) and not (_is_text(game.opposing, each) or Path(each).suffix):
            rivals += [by_name(game, name) for name in split_names(each)]
        else:
            with game.reading_opponent() as opposing:
                tree = tree_of(opposing, each)
            rivals.append(rival(game, tree_name(opposing, each), tree))
    return rivals


def one_rival(game: Game, given: TreeLike | None) -> Rival:
    first, *others = rivals_of(game, given)
    if others:
        raise InputError("should be one, not a mix", field="opponent")
    return first
