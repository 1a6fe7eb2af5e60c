"""`bt-studio convert`."""

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from simulation.errors import reading
from simulation.files import read_text
from simulation.games import load_game
from simulation.tree_forms import form_named, forms_for, read_any_tree
from simulation.trees.interop import export


def convert(options: chosen.Options) -> Report:
    game = load_game(options["game"]) if options["game"] else None
    form = form_named(options["to"], game, field="--to").name
    with reading(options["file"]):
        tree = game.load_tree(options["file"]) if game else read_any_tree(read_text(options["file"]))
        text = export(tree, form, game.vocabulary if game else None, forms_for(game))
    return Report({"to": form, "text": text}, text)
