"""Reading a tree from whichever form it is in."""

from simulation.trees.json_form import parse_json
from simulation.trees.model import Tree
from simulation.trees.text import parse_text


def read_tree(text: str) -> Tree:
    return parse_json(text) if text.lstrip().startswith("{") else parse_text(text)
