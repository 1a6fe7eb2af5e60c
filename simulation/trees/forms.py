"""Reading a tree from whichever form it is in."""

from simulation.trees.interop.btcpp_project import parse_btcpp
from simulation.trees.json_form import parse_json
from simulation.trees.model import Tree
from simulation.trees.text import parse_text

_BY_FIRST_CHARACTER = {"{": parse_json, "<": parse_btcpp}


def read_tree(text: str) -> Tree:
    """Read text, JSON or BehaviorTree.CPP XML."""
    return _BY_FIRST_CHARACTER.get(text.lstrip()[:1], parse_text)(text)
