"""`bt-studio convert`."""

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from simulation.errors import known_name, reading
from simulation.files import read_text
from simulation.games import load_game
from simulation.trees import read_tree
from simulation.trees.interop import FORMS, export


def convert(options: chosen.Options) -> Report:
    form = known_name("form", options["to"], FORMS, field="--to")
    game = load_game(options["game"]) if options["game"] else None
    with reading(options["file"]):
        tree = game.load_tree(options["file"]) if game else read_tree(read_text(options["file"]))
        text = export(tree, form, game.vocabulary if game else None)
    return Report({"to": form, "text": text}, text)
