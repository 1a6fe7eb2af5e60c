"""A world's declarations, checked and put in the studio's terms."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import Field, create_model

from simulation.errors import InputError
from simulation.kit.leaves import Leaf
from simulation.kit.outline import MAX_TICKS, check_outline
from simulation.kit.world import Duel, World
from simulation.schema import Schema
from simulation.trees import Key, Node, NodeKind, Tree, Vocabulary, read_tree
from simulation.trees.expressions import RESERVED_WORDS
from simulation.trees.language import KINDS_BY_NAME

SCORE = "score"
RANDOM_TREE = "random"


class WorldRules:
    """Opcodes number the declared leaves, then a leaf for each move, then the features."""

    def __init__(self, world: type[World]) -> None:
        check_outline(world)
        self.world = world
        self.players = 2 if issubclass(world, Duel) else 1
        self.moves = tuple(world.moves)
        members = {name: value for each in reversed(world.__mro__) for name, value in vars(each).items()}
        declared = {name: value for name, value in members.items() if isinstance(value, Leaf)}
        self.leaves = {name: leaf for name, leaf in declared.items() if leaf.role != "feature"}
        self.features = {name: leaf for name, leaf in declared.items() if leaf.role == "feature"}
        self.figures = (SCORE, *self.features)
        """The names of the numbers that tell how a game stands for a player."""
        self.first_move = len(self.leaves)
        self.first_figure = self.first_move + len(self.moves)
        self._move_kinds = list(self._plain_moves())
        self.vocabulary = Vocabulary([*self._declared_kinds(), *self._move_kinds], self._keys())
        self.trees = dict(self._trees())
        self.Settings = _settings(world)

    def _declared_kinds(self) -> Iterator[NodeKind]:
        for opcode, (name, leaf) in enumerate(self.leaves.items()):
            with _declaring(f"the {leaf.role} {name}"):
                if name.casefold() in KINDS_BY_NAME:
                    raise TypeError("the tree language has a node of that name")
                arguments = leaf.arguments(self.players)
            yield NodeKind(
                name,
                "action" if leaf.role == "action" else "condition",
                leaf.help,
                opcode,
                arguments=arguments,
                effect="on_success" if leaf.role == "action" else "none",
            )

    def _plain_moves(self) -> Iterator[NodeKind]:
        taken = {name.casefold() for name in (*KINDS_BY_NAME, *self.leaves)}
        for opcode, move in enumerate(self.moves, start=self.first_move):
            name = move.name.lower()
            words = f"Plays the move {name}."
            name = f"do_{name}" if name in taken else name
            yield NodeKind(name, "action", words, opcode, never_fails=True, effect="on_success")

    def _keys(self) -> Iterator[Key]:
        yield Key(SCORE, "real", "The player's score so far.", opcode=self.first_figure)
        for opcode, (name, leaf) in enumerate(self.features.items(), start=self.first_figure + 1):
            with _declaring(f"the feature {name}"):
                if name == SCORE or name.casefold() in RESERVED_WORDS:
                    raise TypeError("that name is taken")
                leaf.arguments(self.players)
            yield Key(name, "real", leaf.help, opcode=opcode)

    def _trees(self) -> Iterator[tuple[str, Tree]]:
        for name, text in self.world.trees.items():
            with _declaring(f"the tree {name}"):
                tree = self.vocabulary.check(read_tree(inspect.cleandoc(f"\n{text}")))
            yield name.casefold(), tree
        if RANDOM_TREE not in self.world.trees:
            moves = tuple(Node(kind.name) for kind in self._move_kinds)
            yield RANDOM_TREE, Tree(Node("random_selector", moves, comments=("Plays any move.",)))


@contextmanager
def _declaring(what: str) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError) as error:
        raise InputError(f"{what}: {error}") from None


def _settings(world: type[World]) -> type[Schema]:
    limit = Field(
        default=world.tick_limit,
        ge=1,
        le=MAX_TICKS,
        title="Tick limit",
        description="A game that has not ended by then stops.",
    )
    return create_model(f"{world.__name__}Settings", __base__=world.settings, tick_limit=(int, limit))
