"""A world's declarations, checked and put in the studio's terms."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import Field, create_model

from simulation.errors import InputError, known_name
from simulation.files import MapFile, read_maps
from simulation.kit.leaves import Leaf, key_of, place_of
from simulation.kit.moves import MoveSet, Parts, move_set
from simulation.kit.outline import MAX_TICKS, check_outline, takes_levels
from simulation.kit.world import Duel, Squad, World
from simulation.schema import Schema
from simulation.trees import Key, Node, NodeKind, Tree, Vocabulary, read_tree
from simulation.trees.expressions import RESERVED_WORDS
from simulation.trees.kernel import FIRST_KEY
from simulation.trees.kinds import ValueType
from simulation.trees.language import KINDS_BY_NAME

SCORE = "score"
RANDOM_TREE = "random"
_VALUE_TYPES: dict[type, ValueType] = {bool: "bool", int: "int", float: "real"}


class WorldRules:
    """Opcodes number the declared leaves, then a leaf for each member of the moves, then the figures.

    Seats number the first player's agents and then the second's. Outside a squad a player is one agent.
    """

    def __init__(self, world: Any) -> None:
        check_outline(world)
        self.world = world
        self.players = 2 if issubclass(world, Duel) else 1
        self.is_squad = issubclass(world, Squad)
        agents = self.world.agents if self.is_squad else 1
        self.roles: tuple[str, ...] = () if isinstance(agents, int) else tuple(agents)
        self.agents: int = len(self.roles) or agents
        self.active = self.world.active if self.is_squad and self.world.active is not Squad.active else None
        moves = move_set(world.moves)
        assert moves
        self.moves: MoveSet = moves
        self.team = tuple(
            Key(name, _VALUE_TYPES[kind], "Shared by the team.", shared=True)
            for name, kind in (self.world.team if self.is_squad else {}).items()
        )
        members = {name: value for each in reversed(world.__mro__) for name, value in vars(each).items()}
        declared = {leaf.name or name: leaf for name, leaf in members.items() if isinstance(leaf, Leaf)}
        declared = {f"is_{role}": _role_test(role, self.roles) for role in self.roles} | declared
        self.given = {name: self._given(name, leaf) for name, leaf in declared.items()}
        """What each leaf and feature takes before its own parameters."""
        self.leaves = {name: leaf for name, leaf in declared.items() if leaf.role != "feature"}
        self.features = {name: leaf for name, leaf in declared.items() if leaf.role == "feature"}
        self.figures = (SCORE, *self.features)
        """The names of the numbers that tell how a game stands for a player."""
        self.first_move = len(self.leaves)
        self.first_figure = self.first_move + len(moves.members)
        self.first_output = FIRST_KEY + len(self.figures)
        """A slot of memory, as is the next."""
        self.first_shared = self.first_output + len(moves.outputs)
        self._move_kinds = list(self._plain_moves())
        self.vocabulary = Vocabulary([*self._declared_kinds(), *self._move_kinds], self._keys())
        self.trees = dict(self._trees())
        self.Settings = _settings(world)
        self.levels, self.test_levels = _levels(world) if takes_levels(world) else ((), ())

    def read_level(self, text: str) -> Any:
        """What `start` is given."""
        if inspect.isfunction(inspect.getattr_static(self.world, "read_level", None)):
            raise InputError("its read_level should be a @staticmethod that takes the level's text")
        return getattr(self.world, "read_level", str)(text)

    def _given(self, name: str, leaf: Leaf) -> tuple[str, ...]:
        with _declaring(f"the {leaf.role} {name}", leaf):
            if leaf.lasts and leaf.role != "action":
                raise TypeError("it should return its answer, since only an action can yield")
            if leaf.lasts and self.world.fields is not None:
                raise TypeError(
                    "it yields, and Numba cannot keep a generator from tick to tick; "
                    "remove the game's fields, or return one move and put the action under repeat or until"
                )
            return leaf.given(has_seats=self.players == 2 or self.is_squad, has_team=bool(self.team))

    def _declared_kinds(self) -> Iterator[NodeKind]:
        for opcode, (name, leaf) in enumerate(self.leaves.items()):
            with _declaring(f"the {leaf.role} {name}", leaf):
                if name.casefold() in KINDS_BY_NAME:
                    raise TypeError("the tree language has a node of that name")
                arguments = leaf.arguments()
            is_action, is_opaque = leaf.role == "action", leaf.lasts or "team" in self.given[name]
            yield NodeKind(
                name,
                "action" if is_action else "condition",
                leaf.help,
                opcode,
                arguments=arguments,
                memory=int(leaf.lasts),
                stands_in=leaf.stands_in,
                effect="any" if is_opaque else "on_success" if is_action else "none",
            )

    def _plain_moves(self) -> Iterator[NodeKind]:
        taken = {name.casefold() for name in (*KINDS_BY_NAME, *self.leaves)}
        for opcode, move in enumerate(self.moves.members, start=self.first_move):
            name = move.name.lower()
            words = f"Plays the move {name}."
            name = f"do_{name}" if name in taken else name
            yield NodeKind(name, "action", words, opcode, never_fails=True, effect="on_success")

    def _keys(self) -> list[Key]:
        keys = [Key(SCORE, "real", "The player's score so far.", opcode=self.first_figure)]
        for opcode, (name, leaf) in enumerate(self.features.items(), start=self.first_figure + 1):
            with _declaring(f"the feature {name}", leaf):
                _check_free(name, keys)
                keys.append(replace(_feature_key(name, leaf), opcode=opcode))
        for key in (*self.moves.outputs, *self.team):
            with _declaring(f"the {'part' if key.output else 'team key'} {key.name}"):
                _check_free(key.name, keys)
            keys.append(key)
        return keys

    def _trees(self) -> Iterator[tuple[str, Tree]]:
        for name, text in self.world.trees.items():
            with _declaring(f"the tree {name}"):
                tree = self._read(text) if isinstance(text, str) else self._joined(text)
            yield name.casefold(), tree
        if RANDOM_TREE not in self.world.trees:
            yield RANDOM_TREE, Tree(replace(self._random_root(), comments=("Plays any move.",)))

    def _read(self, text: str) -> Tree:
        return self.vocabulary.check(read_tree(inspect.cleandoc(f"\n{text}")))

    def _joined(self, texts: Mapping[str, str]) -> Tree:
        """One tree that runs each role's own."""
        branches, definitions = [], []
        for role, text in texts.items():
            test = Node(f"is_{known_name('role', role, self.roles)}")
            with _declaring(role):
                tree = self._read(text)
            branches.append(Node("sequence", (test, tree.root)))
            definitions += [each for each in tree.definitions if each not in definitions]
        root = Node("selector", tuple(branches))
        return self.vocabulary.check(Tree(root, tuple(definitions), len(definitions)))

    def _random_root(self) -> Node:
        moves = self.moves
        if not isinstance(moves, Parts):
            return Node("random_selector", tuple(Node(kind.name) for kind in self._move_kinds))
        draws = [_random_value(key, moves.levels(part)) for part, key in enumerate(moves.outputs)]
        return Node("sequence", tuple(draws)) if len(draws) > 1 else draws[0]


def _random_value(key: Key, levels: Sequence[float]) -> Node:
    values = (bool(each) if key.type == "bool" else each for each in sorted(levels))
    return Node("random_selector", tuple(Node("set", args=(("key", key.name), ("to", n))) for n in values))


def _feature_key(name: str, leaf: Leaf) -> Key:
    if isinstance(leaf.values, Key):
        return replace(leaf.values, name=name, help=leaf.help)
    return Key(name, "real", leaf.help) if leaf.values is None else key_of(name, leaf.values, leaf.help)


def _role_test(role: str, roles: Sequence[str]) -> Leaf:
    holders = tuple(each == role for each in roles)

    def test(state: Any, me: int) -> bool:
        return holders[me % len(holders)]

    test.__doc__ = f"The agent's role is {role}."
    return Leaf("condition", test, {})


def _check_free(name: str, keys: Sequence[Key]) -> None:
    if name.casefold() in RESERVED_WORDS or any(key.name == name for key in keys):
        raise TypeError("that name is taken")


@contextmanager
def _declaring(what: str, leaf: Leaf | None = None) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError) as error:
        raise InputError(f"{what}: {error}{place_of(leaf.function) if leaf else ''}") from None


def _levels(world: type[World]) -> tuple[tuple[MapFile, ...], tuple[MapFile, ...]]:
    training = _read_levels(world, "levels")
    return training, _read_levels(world, "test_levels") if hasattr(world, "test_levels") else ()


def _read_levels(world: type[World], attribute: str) -> tuple[MapFile, ...]:
    declared = getattr(world, attribute, None)
    if isinstance(declared, str | Path):
        return read_maps(declared)
    pairs = list(declared.items()) if isinstance(declared, Mapping) else []
    if not (pairs and all(isinstance(each, str) for pair in pairs for each in pair)):
        raise InputError(f"its {attribute} should be a dictionary of names and texts, or a folder's path")
    texts = {name: inspect.cleandoc(text) if text.startswith("\n") else text for name, text in pairs}
    return tuple(MapFile.checked({"name": name, "text": text}, attribute) for name, text in texts.items())


def _settings(world: type[World]) -> type[Schema]:
    limit = Field(
        default=world.tick_limit,
        ge=1,
        le=MAX_TICKS,
        title="Tick limit",
        description="A game that has not ended by then stops.",
    )
    return create_model(f"{world.__name__}Settings", __base__=world.settings, tick_limit=(int, limit))
