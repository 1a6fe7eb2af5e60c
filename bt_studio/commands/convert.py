"""`bt-studio convert` and `bt-studio runtime`."""

import os
from pathlib import Path

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from simulation.errors import InputError, known_name, reading
from simulation.files import decode, read_bytes, read_text
from simulation.files.bundles import Bundle, Folder, is_zip
from simulation.formats.trees import (
    form_named,
    forms_for,
    main_file,
    read_any_tree,
    read_tree_files,
    spelt_for,
)
from simulation.game import Game
from simulation.games import built_in_games, load_game
from simulation.trees import Tree
from simulation.trees.interop import export, export_zip
from simulation.trees.interop.btcpp_project import file_at_fault
from simulation.trees.interop.runtimes.languages import LANGUAGES


def convert(options: chosen.Options) -> Report:
    game = load_game(options["game"]) if options["game"] else None
    form = form_named(options["to"], game, field="--to")
    vocabulary, out = game.vocabulary if game else None, chosen.output(options)
    if form.files and not out:
        raise InputError(f"{form.name} is a zip of several files: add --out FILE.zip", field="--to")
    files, main = _project(options["files"], options["main"])
    with reading(main):
        if files is None:
            tree = _tree_of(game, main) if game else _tree_of_no_game(main)
        else:
            tree = _tree_of_project(files, main, game)
        text = export(tree, form.name, vocabulary, forms_for(game))
        data = export_zip(tree, form, vocabulary) if form.files else text.encode()
    if out:
        chosen.write_output(out, data)
    return Report({"to": form.name, "text": text}, f"Wrote {out}." if out else text)


def runtime(options: chosen.Options) -> Report:
    language = LANGUAGES[known_name("language", options["language"], LANGUAGES)]
    source = language.source()
    return Report({"language": language.name, "filename": language.runtime, "text": source}, source)


def _project(names: list[str], main: str | None) -> tuple[Bundle | None, str]:
    """The files that the tree may need, and its main file. None for a tree that needs only its own."""
    paths = [Path(os.path.realpath(name)) for name in names]
    if len(paths) > 1:
        top = os.path.commonpath([path.parent for path in paths])
        files = Bundle((path.relative_to(top).as_posix(), read_bytes(path)) for path in paths)
    elif os.path.isdir(paths[0]):  # noqa: PTH112  (Path.is_dir raises on a name that is too long.)
        files = Folder(paths[0])
    elif not os.path.isfile(paths[0]) and not main:  # noqa: PTH113
        return None, names[0]
    elif is_zip(data := read_bytes(names[0])) or main:
        files = Bundle([(paths[0].name, data)])
    elif "<include" in decode(data, names[0]):
        return Folder(paths[0].parent, listed=False), paths[0].name
    else:
        return None, names[0]
    return files, main_file(files, main, field="--main")


def _tree_of_project(files: Bundle, main: str, game: Game | None) -> Tree:
    tree = read_tree_files(files, main)
    if not game:
        return tree
    try:
        game.vocabulary.check(tree)
    except InputError as error:
        error.source = file_at_fault(tree, error)
        raise
    return spelt_for(game.vocabulary, tree, files[main])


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
