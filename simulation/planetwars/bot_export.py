"""A tree as one Python file that needs only NumPy: our own kernels' source, and the tree's table."""

import ast
from functools import cache
from importlib.resources import files

from simulation.trees import Tree, Vocabulary, compile_tree, to_text

_ENTRY, _COMPILER = "simulation.planetwars.protocol", "simulation.jit"
_OPENING = '''"""A Planet Wars bot from BT Studio, for the contest's engine. It needs Python 3.11 and NumPy.

Usage: python BOT.py [SEED [PLAYER]]

Given a game's seed and the side that it plays, it makes the same random choices as in the studio.
"""

# The tree. It was compiled into the table at the end, so changing it here changes nothing.
#
{tree}

import numpy as np

Record = object
signed = int
kernel = outlined_kernel = generic_kernel = lambda function: function
'''
_CLOSING = """
TREE_ROWS = [
{rows}
]

if __name__ == "__main__":
    if not all(each.isdecimal() for each in sys.argv[1:3]):
        sys.exit(__doc__)
    serve(TREE_ROWS, {memory_size}, *map(int, sys.argv[1:3]))
"""


def to_bot(tree: Tree, vocabulary: Vocabulary) -> str:
    program = compile_tree(tree, vocabulary)
    comment = "\n".join(f"#   {_printable(line)}" for line in to_text(tree).splitlines())
    columns = (program.code[name].tolist() for name in program.code.dtype.names or ())
    rows = "\n".join(f"    {row}," for row in zip(*columns, strict=True))
    closing = _CLOSING.format(rows=rows, memory_size=program.memory_size)
    return "\n".join([_OPENING.format(tree=comment), *bundled_modules().values(), closing])


@cache
def bundled_modules() -> dict[str, str]:
    """The source of the protocol and all that it imports of ours, each after what it needs.

    They share one namespace in the bot, so no two of them may define the same name.
    """
    sources: dict[str, str] = {}
    _bundle(_ENTRY, sources)
    return sources


def _bundle(module: str, sources: dict[str, str]) -> None:
    if module in sources or module == _COMPILER:
        return
    package, _, name = module.rpartition(".")
    source = (files(package) / f"{name}.py").read_text("utf-8")
    own_imports: set[int] = set()
    for node in ast.parse(source).body:
        if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith("simulation."):
            _bundle(node.module, sources)
            own_imports.update(range(node.lineno, (node.end_lineno or 0) + 1))
    lines = enumerate(source.splitlines(keepends=True), start=1)
    sources[module] = f"\n# {module}\n" + "".join(line for number, line in lines if number not in own_imports)


def _printable(line: str) -> str:
    return "".join(character if character.isprintable() else " " for character in line)
