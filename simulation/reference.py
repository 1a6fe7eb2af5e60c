"""The node reference, from the declarations: `python -m simulation.reference > docs/nodes.md`."""

from collections.abc import Iterable

from simulation.games import built_in_games, load_game
from simulation.trees import Argument, Key, NodeKind
from simulation.trees.kinds import LARGEST_NUMBER
from simulation.trees.language import LANGUAGE
from simulation.trees.text import value_text

_INTRODUCTION = """\
# Node reference

Generated from the declarations by `python -m simulation.reference`.
[The tree language](tree-language.md) explains how nodes work together.
An argument in **bold** is required.
"""
_SECTIONS = {
    "Composites": ("composite",),
    "Decorators": ("decorator",),
    "Leaves of every game": ("condition", "action"),
    "Definitions": ("definition",),
}


def reference() -> str:
    parts = [_INTRODUCTION]
    for title, categories in _SECTIONS.items():
        parts += [f"## {title}\n", _nodes(kind for kind in LANGUAGE if kind.category in categories)]
    for game in map(load_game, built_in_games()):
        vocabulary = game.vocabulary
        parts.append(f"## {game.title}\n")
        for title, category in (("Conditions", "condition"), ("Actions", "action")):
            parts += [
                f"### {title}\n",
                _nodes(leaf for leaf in vocabulary.leaves if leaf.category == category),
            ]
        if vocabulary.keys:
            parts += ["### Keys\n", _keys(vocabulary.keys)]
    return "\n".join(parts)


def _nodes(kinds: Iterable[NodeKind]) -> str:
    rows = [(f"`{kind.name}`", "<br>".join([kind.help, *map(_argument, kind.arguments)])) for kind in kinds]
    return _table(("Node", "What it does"), rows)


def _keys(keys: Iterable[Key]) -> str:
    return _table(("Key", "Type", "Meaning"), [(f"`{key.name}`", key.type, key.help) for key in keys])


def _argument(argument: Argument) -> str:
    name = f"**`{argument.name}`**" if argument.required else f"`{argument.name}`"
    default = "" if argument.default is None else f"; default `{value_text(argument.default)}`"
    return f"• {name} ({'list of ' * argument.many}{_domain(argument)}{default}): {argument.help}"


def _domain(argument: Argument) -> str:
    words = [f"`{word}`" for word in argument.words]
    if argument.type == "choice":
        return ", ".join(words)
    low = f" from {argument.low:,}" if argument.low > -LARGEST_NUMBER else ""
    high = f" to {argument.high:,}" if argument.high < LARGEST_NUMBER else ""
    return ", ".join([f"{argument.type}{low}{high}", *words])


def _table(head: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [head, ("---",) * len(head), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


if __name__ == "__main__":
    print(reference(), end="")
