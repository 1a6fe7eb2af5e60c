"""Behaviour trees: the model, its forms, its vocabulary and the compiled tick."""

from simulation.trees.compiler import compile_tree
from simulation.trees.forms import read_tree
from simulation.trees.json_form import from_json, to_json
from simulation.trees.kinds import Argument, Key, NodeKind
from simulation.trees.model import Node, Tree
from simulation.trees.program import Program
from simulation.trees.text import node_label, parse_text, to_text
from simulation.trees.vocabulary import Vocabulary

__all__ = [
    "Argument",
    "Key",
    "Node",
    "NodeKind",
    "Program",
    "Tree",
    "Vocabulary",
    "compile_tree",
    "from_json",
    "node_label",
    "parse_text",
    "read_tree",
    "to_json",
    "to_text",
]
