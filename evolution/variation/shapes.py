"""The two kinds of tree that evolve: free ones, and those under the static constraint (section 3.3)."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from random import Random

from evolution.variation.leaves import nudged, random_leaf, searched_arguments
from evolution.variation.points import Point, block_points, node_points
from simulation.errors import InputError
from simulation.trees import Node, NodeKind, Tree, Vocabulary, node_label
from simulation.trees.language import SELECTOR, SEQUENCE

_CONTROLS = (SELECTOR.name, SEQUENCE.name)


class Shape(ABC):
    def __init__(self, vocabulary: Vocabulary) -> None:
        if not vocabulary.actions:
            cause = "it builds trees from action leaves, and this game's moves are values; use studio"
            raise InputError(cause, field="method")
        self.vocabulary = vocabulary
        self.conditions = vocabulary.conditions
        self.actions = vocabulary.actions

    @abstractmethod
    def random_tree(self, random: Random, depth: int, max_nodes: int) -> Tree:
        """A tree with exactly `depth` levels below its top node. `max_nodes` must exceed `depth`."""

    @abstractmethod
    def points(self, tree: Tree) -> list[Point]:
        """Where crossover may cut."""

    @abstractmethod
    def mutant(self, random: Random, node: Node) -> Node | None:
        """What mutation puts in the place of `node`, unless nothing may."""

    def breach(self, tree: Tree) -> str | None:
        """Why a user's tree does not have this shape, if it does not."""
        return None

    def _leaf_mutant(self, random: Random, leaf: Node, peers: Sequence[NodeKind]) -> Node | None:
        """Another of `peers` or, half of the time if the leaf has arguments, itself with one changed."""
        kind = self.vocabulary.kind(leaf)
        if kind.opcode is not None and searched_arguments(kind) and random.random() < 0.5:
            return nudged(random, leaf, kind)
        others = [each for each in peers if each.name != leaf.name]
        return random_leaf(random, random.choice(others)) if others else None


class FreeShape(Shape):
    """Any control node may have any children."""

    def random_tree(self, random: Random, depth: int, max_nodes: int) -> Tree:
        return Tree(self._random_node(random, depth, max_nodes))

    def points(self, tree: Tree) -> list[Point]:
        return node_points(tree)

    def mutant(self, random: Random, node: Node) -> Node | None:
        if node.children:
            others = [name for name in _CONTROLS if name != node.name] if node.name in _CONTROLS else []
            return Node(random.choice(others), node.children, node.args) if others else None
        return self._leaf_mutant(random, node, self.conditions + self.actions)

    def _random_node(self, random: Random, depth: int, room: int) -> Node:
        if depth == 0:
            kinds = random.choice((self.conditions or self.actions, self.actions))
            return random_leaf(random, random.choice(kinds))
        children: list[Node] = []
        room -= 1
        for child_depth in (depth - 1, *(random.randrange(depth) for _ in range(random.randint(1, 3)))):
            if room > child_depth:
                children.append(self._random_node(random, child_depth, room))
                room -= children[-1].size
        random.shuffle(children)
        return Node(random.choice(_CONTROLS), tuple(children))


class StaticShape(Shape):
    """Selectors at even depths and sequences at odd ones. A node's leaves form one block: a lone action,
    or conditions followed by actions."""

    def random_tree(self, random: Random, depth: int, max_nodes: int) -> Tree:
        return Tree(self._random_control(random, 0, depth, max_nodes))

    def points(self, tree: Tree) -> list[Point]:
        return block_points(tree)

    def mutant(self, random: Random, node: Node) -> Node | None:
        if node.children:
            return None
        return self._leaf_mutant(random, node, self.conditions if self._letter(node) == "c" else self.actions)

    def breach(self, tree: Tree) -> str | None:
        if tree.definitions:
            return f"it defines a {tree.definitions[0].name}"
        return next(self._breaches(tree.root, 0), None)

    def _breaches(self, node: Node, level: int) -> Iterator[str]:
        wanted = _CONTROLS[level % 2]
        if node.name != wanted or node.args:
            yield f"{node_label(node)} on line {node.line} stands where a plain {wanted} must"
        letters = "".join(map(self._letter, node.children))
        if "?" in letters:
            leaf = node.children[letters.index("?")]
            yield f"{leaf.name} on line {leaf.line} is not one of the game's leaves"
        if not re.fullmatch(r"-*(a|c+a+)?-*", letters):
            yield (
                f"the leaves of the {node.name} on line {node.line} must stand together,"
                " as one action or as conditions followed by actions"
            )
        for child in node.children:
            if child.children:
                yield from self._breaches(child, level + 1)

    def _letter(self, node: Node) -> str:
        """c for a condition of the game, a for an action, ? for another leaf, and - for a branch."""
        if node.children:
            return "-"
        kind = self.vocabulary.kind(node)
        return "?" if kind.opcode is None else "c" if kind.category == "condition" else "a"

    def _random_control(self, random: Random, level: int, depth: int, room: int) -> Node:
        controls: list[Node] = []
        room -= 1
        if depth > 1:
            others = random.randint(1, 3) if level % 2 == 0 else 0
            for child_depth in (depth - 1, *(random.randrange(1, depth) for _ in range(others))):
                if room > child_depth:
                    controls.append(self._random_control(random, level + 1, child_depth, room))
                    room -= controls[-1].size
            random.shuffle(controls)
        block = self._random_block(random, room) if room else []
        # A selector's block is its fallback, and a sequence's is its guard.
        children = controls + block if level % 2 == 0 else block + controls
        return Node(_CONTROLS[level % 2], tuple(children))

    def _random_block(self, random: Random, room: int) -> list[Node]:
        conditions = min(random.choice((0, 1, 1, 1, 2)), room - 1) if self.conditions else 0
        actions = min(random.choice((1, 1, 1, 2)), room - conditions) if conditions else 1
        kinds = random.choices(self.conditions, k=conditions) + random.choices(self.actions, k=actions)
        return [random_leaf(random, kind) for kind in kinds]
