"""Trees that a user starts a search from, which may use more of the language than random ones do."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from evolution.searches.ebt.settings import EbtSettings
from evolution.variation.points import depth
from evolution.variation.shapes import Shape
from simulation.errors import InputError
from simulation.trees import Node, Tree, Vocabulary

_FIELD = "seed_trees"


def check_seeds(seeds: Sequence[Tree], shape: Shape, settings: EbtSettings) -> None:
    """Refuse seeds that this search could not breed, and say what to choose instead."""
    for number, seed in enumerate(seeds, start=1):
        if objection := _objection(seed, shape, settings):
            raise InputError(objection, source=f"starting tree {number}", field=_FIELD)


def _objection(seed: Tree, shape: Shape, settings: EbtSettings) -> str | None:
    if breach := shape.breach(seed):
        return f"it breaks the static constraint: {breach}; choose the method ebt or ebt-dc, which have none"
    if seed.size > settings.max_nodes:
        return (
            f"it has {seed.size:,} nodes, over the size cap of {settings.max_nodes:,};"
            " raise max_nodes, or choose a smaller tree"
        )
    if (levels := depth(seed.root)) > settings.max_depth:
        return (
            f"it has {levels} levels below its top, over the depth cap of {settings.max_depth};"
            " raise max_depth, or choose a shallower tree"
        )
    return None


def runnable(child: Tree, donor: Tree, vocabulary: Vocabulary) -> Tree | None:
    """`child`, with the donor's definitions too if it needs any, or None if it cannot run even so."""
    if not any(node.args for node in child.walk()):
        return child
    own = set(map(_identity, child.definitions))
    lacking = tuple(node for node in donor.definitions if _identity(node) not in own)
    for borrowed in ((), lacking) if lacking else ((),):
        with suppress(InputError):
            return vocabulary.check(replace(child, definitions=child.definitions + borrowed))
    return None


def _identity(definition: Node) -> tuple[str, object]:
    args = dict(definition.args)
    return definition.name, args.get("name", args.get("tag"))
