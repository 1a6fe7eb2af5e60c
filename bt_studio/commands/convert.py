"""`bt-studio convert` and `bt-studio runtime`."""

import os
from pathlib import Path

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from simulation.errors import InputError, known_name, reading
from simulation.files import read_text
from simulation.formats.trees import form_named, forms_for, read_any_tree
from simulation.game import Game
from simulation.games import built_in_games, load_game
from simulation.trees import Tree
from simulation.trees.interop import export, export_zip
from simulation.trees.interop.runtimes.languages import LANGUAGES


def convert(options: chosen.Options) -> Report:
    game = load_game(options["game"]) if options["game"] else None
    form = form_named(options["to"], game, field="--to")
    vocabulary, out = game.vocabulary if game else None, chosen.output(options)
    if form.files and not out:
        raise InputError(f"{form.name} is a zip of several files: add --out FILE.zip", field="--to")
    with reading(options["file"]):
        tree = _tree_of(game, options["file"]) if game else _tree_of_no_game(options["file"])
        text = export(tree, form.name, vocabulary, forms_for(game))
        data = export_zip(tree, form, vocabulary) if form.files else text.encode()
    if out:
        chosen.write_output(out, data)
    return Report({"to": form.name, "text": text}, f"Wrote {out}." if out else text)


def runtime(options: chosen.Options) -> Report:
    language = LANGUAGES[known_name("language", options["language"], LANGUAGES)]
    source = language.source()
    return Report({"language": language.name, "filename": language.runtime, "text": source}, source)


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
