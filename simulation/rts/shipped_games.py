"""The example recordings. Trees and scripts played them all, and no person."""

from functools import cache
from importlib.resources import files

from simulation.files import decode
from simulation.files.shipped import Example

_EXAMPLES = (
    (
        "t_a-t_b.json.gz",
        "T_A against T_B",
        "Two trees play the full 15 minutes, as in the paper's experiment.",
    ),
    (
        "rush-boom.json.gz",
        "Scripted rush against boom",
        "A scripted player storms another's undefended farms.",
    ),
    ("turtle-t_a.json.gz", "Scripted turtle against T_A", "A scripted player digs in against a tree."),
    ("boom-t_b.json.gz", "Scripted boom against T_B", "A scripted player outgrows a defensive tree."),
    (
        "opening.csv",
        "An opening written as a CSV",
        "Two scripted minutes with every action, to edit as your own.",
    ),
)


@cache
def example_games() -> tuple[Example, ...]:
    folder = files("simulation.rts") / "examples"
    return tuple(
        Example(name, about, decode((folder / file).read_bytes())) for file, name, about in _EXAMPLES
    )
