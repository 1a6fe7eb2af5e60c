"""`bt-studio convert`."""

import os
from pathlib import Path

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from simulation.errors import InputError, reading
from simulation.files import read_text
from simulation.formats.trees import form_named, forms_for, read_any_tree
from simulation.game import Game
from simulation.games import built_in_games, load_game
from simulation.trees import Tree
from simulation.trees.interop import export


def convert(options: chosen.Options) -> Report:
    game = load_game(options["game"]) if options["game"] else None
    form = form_named(options["to"], game, field="--to").name
    with reading(options["file"]):
        tree = _tree_of(game, options["file"]) if game else _tree_of_no_game(options["file"])
        text = export(tree, form, game.vocabulary if game else None, forms_for(game))
    return Report({"to": form, "text": text}, text)


def _tree_of(game: Game, path: str) -> Tree:
    tree = game.load_tree(path)  # This refuses a tree that the game cannot run.
    return read_any_tree(read_text(path), game.vocabulary) if Path(path).is_file() else tree


def _tree_of_no_game(path: str) -> Tree:
    if not os.access(path, os.F_OK):
        owners = [name for name in built_in_games() if path.casefold() in load_game(name).built_in_trees()]
        if owners:
            choices = " or ".join(f"--game {name}" for name in owners)
            raise InputError(f"there is no such file; for the built-in tree, add {choices}")
    return read_any_tree(read_text(path))
