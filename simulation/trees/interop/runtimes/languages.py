"""Each language's runtime, and the files with which a game starts to use a tree in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.resources import files
from textwrap import fill

from simulation.trees.interop.runtimes import stubs
from simulation.trees.interop.runtimes.data import exported, needs, program_data
from simulation.trees.kinds import Key, NodeKind
from simulation.trees.model import Tree
from simulation.trees.text import to_text
from simulation.trees.vocabulary import Vocabulary

_DATA = "tree.txt"  # Unity takes a .txt as a text asset.
_NO_GAME = "The tree belongs to no game, so that is for your leaves to say."
_README = """\
# A behaviour tree from BT Studio, for {title}

| File | Holds |
|---|---|
| `{runtime}` | The runtime. One copy serves any number of trees. |
| `{stubs}` | The leaves and keys that this tree needs, each with its help and an empty body |
| `{data}` | The tree as the runtime reads it. Ship it with your game, and do not edit it. |
| `tree.bt` | The tree as people and the studio read it |

Write the bodies, read the tree once, make an agent for each actor, and tick it once a game tick:

```{name}
{usage}
```

## How moves are decided

{moves}
"""
_OUTPUTS = """The tree gives a value to {names} with `set`. Each is at rest before a tick, and the last
value set counts, within its range. Read it from the agent after the tick."""
_OWN_KEYS = "The tree's own keys are {names}. Between ticks, your game can read and write each as `{entry}`."


@dataclass(frozen=True)
class Language:
    name: str
    title: str
    runtime: str
    stubs: str
    write_stubs: Callable[[Sequence[NodeKind], Sequence[Key]], str]
    usage: str
    entry: str

    def source(self) -> str:
        return files(__package__).joinpath(self.runtime).read_text(encoding="utf-8")

    def starter_files(self, tree: Tree, vocabulary: Vocabulary, moves: str = "") -> dict[str, str]:
        """`moves` says how the game turns a tick of the tree into its move."""
        program, vocabulary = exported(tree, vocabulary)
        leaves, keys = needs(program, vocabulary)
        outputs = [key for key in keys if key.output]
        own = [key for key in program.keys.values() if key.opcode is None and not key.output]
        paragraphs = [
            moves or _NO_GAME,
            outputs and _OUTPUTS.format(names=_listed(outputs)),
            own and _OWN_KEYS.format(names=_listed(own), entry=self.entry),
        ]
        moves = "\n\n".join(fill(str(each), 110) for each in paragraphs if each)
        return {
            "README.md": _README.format(**vars(self), data=_DATA, moves=moves),
            self.runtime: self.source(),
            self.stubs: self.write_stubs(leaves, keys),
            _DATA: program_data(program, vocabulary),
            "tree.bt": to_text(tree),
        }


def _listed(keys: Sequence[Key]) -> str:
    return ", ".join(f"`{key.name}`" for key in keys)


LANGUAGES = {
    each.name: each
    for each in (
        Language(
            "csharp",
            "C# (Unity, Godot .NET)",
            "BtStudio.cs",
            "Actor.cs",
            stubs.csharp_stubs,
            "var tree = new BtStudio.Tree<Actor>(text, Actor.MakeLeaves());  // It may throw TreeException.\n"
            "var agent = new BtStudio.Agent<Actor>(tree, seed);\n"
            "agent.Tick(actor);",
            'agent["name"]',
        ),
        Language(
            "cpp",
            "C++ (Unreal)",
            "bt_studio.hpp",
            "leaves.hpp",
            stubs.cpp_stubs,
            "const auto leaves = make_leaves();  // They must outlive the tree, and the tree its agents.\n"
            "bt_studio::Tree<Actor> tree;\n"
            "if (!tree.read(text, leaves)) report(tree.error());\n"
            "bt_studio::Agent<Actor> agent(tree, seed);\n"
            "agent.tick(actor);",
            '*agent.entry("name")',
        ),
        Language(
            "gdscript",
            "GDScript (Godot)",
            "bt_studio.gd",
            "actor.gd",
            stubs.gdscript_stubs,
            'const Actor = preload("actor.gd")\n'
            "var tree = Actor.BT.TreeData.new(text, Actor.make_leaves())  # Then look at tree.error.\n"
            "var agent = Actor.BT.Agent.new(tree, game_seed)\n"
            "agent.tick(actor)",
            'agent.entry("name")` and `agent.set_entry("name", value)',
        ),
    )
}
