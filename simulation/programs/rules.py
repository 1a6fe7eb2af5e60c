"""A program's declaration, checked and put in the studio's terms."""

import inspect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from simulation.errors import InputError, quoted, reading
from simulation.files import MapFile
from simulation.game import Timeline
from simulation.programs.protocol import Declaration, DeclaredArgument, DeclaredKey, DeclaredLeaf, Frame
from simulation.trees import Argument, Key, Node, NodeKind, Tree, Vocabulary, read_tree
from simulation.trees.expressions import RESERVED_WORDS
from simulation.trees.interop.runtimes.data import portable
from simulation.trees.language import KINDS_BY_NAME
from simulation.trees.model import Scalar

SCORE = "score"
_RANDOM_TREE = "random"
_ONLY_LEVEL = "standard"


class ProgramRules:
    def __init__(self, declared: Declaration) -> None:
        self.declared = declared
        _check_names("leaf", (each.name.casefold() for each in declared.leaves), KINDS_BY_NAME)
        _check_names("key", (each.name.casefold() for each in declared.keys), RESERVED_WORDS)
        _check_names("feature", declared.features, [SCORE])
        _check_names("level", declared.levels)
        _check_names("tree", (each.name.casefold() for each in declared.trees))
        self.vocabulary = portable(Vocabulary(map(_leaf, declared.leaves), map(_key, declared.keys)))
        if not (self.vocabulary.actions or self.vocabulary.outputs):
            raise InputError("it has no action and no output, so no tree could play it")
        figures = [SCORE, *declared.features]
        shown = {
            key.name: n for n, key in enumerate(declared.keys) if not key.output and key.name not in figures
        }
        self.features, self._shown_keys = (*figures, *shown), list(shown.values())
        self.levels = tuple(MapFile(name=name, text=name) for name in declared.levels or [_ONLY_LEVEL])
        self.trees = dict(self._trees())

    def check_frame(self, frame: Frame) -> None:
        declared = self.declared
        if list(map(len, frame.figures)) != [1 + len(declared.features)] * declared.players:
            raise InputError("should have the score and each feature, for each player", field="figures")
        for each in frame.agents:
            if each.player >= declared.players or len(each.keys) != len(declared.keys):
                raise InputError("each should be of one of the players, and give every key", field="agents")
            if each.agent and not declared.agent_noun:
                raise InputError(
                    "a player has several, so the game should declare an agent_noun", field="agents"
                )

    def timeline(self, frames: Sequence[Frame], player: int) -> Timeline:
        """A key's column is its mean over the player's agents in that tick, or 0 if none was ticked."""
        rows = []
        for frame in frames:
            seen = [each.keys for each in frame.agents if each.player == player]
            means = (sum(keys[n] for keys in seen) / max(len(seen), 1) for n in self._shown_keys)
            rows.append([*frame.figures[player], *means])
        return np.array(rows, np.float64).reshape(-1, len(self.features))

    def _trees(self) -> Iterator[tuple[str, Tree]]:
        for each in self.declared.trees:
            with reading(f"the tree {each.name}"):
                yield (
                    each.name.casefold(),
                    self.vocabulary.check(read_tree(inspect.cleandoc(f"\n{each.text}"))),
                )
        if _RANDOM_TREE not in (each.name.casefold() for each in self.declared.trees):
            moves = [Node(each.name) for each in self.vocabulary.actions]
            moves += [
                Node("set", (), (("key", key.name), ("to", _typed(key.type, end))))
                for key in self.vocabulary.outputs
                for end in key.bounds or ()
            ]
            root = Node("random_selector", tuple(moves), comments=("Plays any move.",))
            yield _RANDOM_TREE, self.vocabulary.check(Tree(root))


def _check_names(what: str, names: Iterable[str], taken: Iterable[str] = ()) -> None:
    for name, count in Counter(names).items():
        if count > 1 or name in taken:
            cause = "is declared twice" if count > 1 else "has a name that the studio keeps for itself"
            raise InputError(f"the {what} {quoted(name)} {cause}")


def _leaf(leaf: DeclaredLeaf) -> NodeKind:
    with reading(f"the leaf {leaf.name}"):
        _check_names("argument", (each.name.casefold() for each in leaf.arguments))
        arguments = tuple(map(_argument, leaf.arguments))
    is_pure = leaf.kind == "condition" and not leaf.memory
    return NodeKind(
        leaf.name,
        leaf.kind,
        leaf.help,
        arguments=arguments,
        memory=leaf.memory,
        effect="none" if is_pure else "any",
    )


def _argument(each: DeclaredArgument) -> Argument:
    low, high = {"choice": (0, len(each.words) - 1), "bool": (0, 1)}.get(each.type, (each.low, each.high))
    _check_range(each.name, each.type, low, high, each.default)
    if each.type == "choice":
        _check_names("word", map(str.casefold, each.words))
        return Argument(each.name, "choice", "", each.words[int(each.default)], words=tuple(each.words))
    default = _typed(each.type, each.default)
    if each.type == "bool":
        return Argument(each.name, "bool", "", default)
    return Argument(each.name, each.type, "", default, low=low, high=high)


def _key(key: DeclaredKey) -> Key:
    if not key.output:
        return Key(key.name, key.type, key.help)
    low, high, rest = key.output
    _check_range(key.name, key.type, low, high, rest)
    return Key(key.name, key.type, key.help, _typed(key.type, rest), output=True, bounds=(low, high))


def _check_range(name: str, kind: str, low: float, high: float, usual: float) -> None:
    if not low <= usual <= high:
        raise InputError(f"its usual value {usual:g} should be from {low:g} to {high:g}", field=name)
    if kind != "real" and any(value % 1 for value in (low, high, usual)):
        raise InputError("its range and its usual value should be whole numbers", field=name)


def _typed(kind: str, value: float) -> Scalar:
    return bool(value) if kind == "bool" else int(value) if kind == "int" else value
