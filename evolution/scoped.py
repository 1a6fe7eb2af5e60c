"""Any search of structure, kept to chosen leaves, a size, or the parts of a tree that are not locked.

The search itself sees a game with fewer leaves, and breeds one part. Whatever it plays or reports is first
made a whole tree. Several parts take turns, each with the best of the others.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from math import inf
from typing import Any

from evolution.draws import Draws
from evolution.generation import Generation, Individual, ranked
from evolution.locks import LOCK, Frame, has_locks
from evolution.objective import Objective
from evolution.packing import pack_trees, unpack_trees
from evolution.search import Search, SearchSettings, Start
from evolution.variation.points import Point, node_points, replaced
from simulation.errors import InputError, reading
from simulation.evaluation import Job
from simulation.game import Outcomes
from simulation.schema import Json
from simulation.trees import Node, Tree

GENERATIONS_A_TURN = 4
_LOWEST_CAP = 8
_FIELD = "seed_trees"


def within_scope(
    kind: type[Search[Any]], objective: Objective[Any], settings: SearchSettings, start: Start
) -> Search[Any]:
    """Raises InputError for a start outside the scope, or a search that cannot keep to it."""
    leaves, most_nodes = objective.scope
    for number, tree in enumerate(start.trees, start=1):
        if tree.size > (most_nodes or inf):
            cause = f"it has {tree.size} nodes, and at most {most_nodes} are required"
            raise InputError(cause, source=f"starting tree {number}", field=_FIELD)
    if kind.tunes and leaves:
        raise InputError("does not apply to tuning, which keeps a tree's leaves", field="leaves")
    locked = any(map(has_locks, start.trees))
    if kind.tunes or not (leaves or most_nodes or locked):
        return kind(objective, settings, start)
    if kind.needs:
        cause = f"this method cannot keep {LOCK}; choose one that evolves, such as studio"
        raise InputError(cause, field="method")
    return Scoped(kind, objective, settings, start)


class Scoped(Search[SearchSettings]):
    def __init__(
        self, kind: type[Search[Any]], objective: Objective[Any], settings: SearchSettings, start: Start
    ) -> None:
        super().__init__(objective, settings, start)
        self._kind, (self._leaves, self._most_nodes) = kind, objective.scope
        self._frame: Frame | None = None
        self._stocks = [list(start.trees)]
        """For each part, the trees that its next turn starts from, best first."""
        if any(map(has_locks, start.trees)):
            self._split(start.trees)
        self._check_leaves()
        self._generations, self._leader = 0, 0
        self._search = self._new_search()

    def ask(self, draws: Draws) -> list[Job]:
        jobs = self._search.ask(draws)
        wholes = {job.tree: self._whole(job.tree) for job in jobs if isinstance(job.tree, Tree)}
        return [job._replace(tree=wholes[job.tree]) if isinstance(job.tree, Tree) else job for job in jobs]

    def tell(self, draws: Draws, outcomes: Sequence[Outcomes]) -> Generation | None:
        if (own := self._search.tell(draws, outcomes)) is None:
            return None
        individuals = tuple(map(self._shown, own.individuals))
        best, whole = list(own.best.tree.walk()), individuals[own.best_index].tree
        numbers = {id(node): number for number, node in enumerate(whole.walk())}
        subtrees = tuple(
            each._replace(nodes=tuple(numbers[id(best[n])] for n in each.nodes if id(best[n]) in numbers))
            if whole is not own.best.tree
            else each
            for each in own.subtrees
        )
        self._leader = own.best_index
        if len(self._stocks) > 1 and (self._generations + 1) % GENERATIONS_A_TURN == 0:
            fittest = dict.fromkeys(self._fitted(own.individuals[n].tree) for n in ranked(own.individuals))
            self._stocks[self._part] = list(fittest)[: self.settings.population // 2]
        self._generations += 1
        if self._turn_begins:
            self._search = self._new_search()
        return replace(own, individuals=individuals, subtrees=subtrees)

    def state(self) -> Json:
        return {
            "generations": self._generations,
            "leader": self._leader,
            "stocks": list(map(pack_trees, self._stocks)) if len(self._stocks) > 1 else None,
            "search": None if self._turn_begins else self._search.state(),
        }

    def restore(self, state: Json) -> None:
        self._generations, self._leader = state["generations"], state["leader"]
        self._stocks = list(map(unpack_trees, state["stocks"] or ())) or self._stocks
        self._search = self._new_search()
        if state["search"]:
            self._search.restore(state["search"])

    @property
    def _part(self) -> int:
        return self._generations // GENERATIONS_A_TURN % len(self._stocks)

    @property
    def _turn_begins(self) -> bool:
        return len(self._stocks) > 1 and self._generations % GENERATIONS_A_TURN == 0

    def _shown(self, individual: Individual) -> Individual:
        parents = (self._leader,) if self._turn_begins and self._generations else individual.parents
        return individual._replace(tree=self._whole(individual.tree), parents=parents)

    def _split(self, trees: Sequence[Tree]) -> None:
        with reading("starting tree 1" if len(trees) == 1 else ""):
            frames, parts = zip(*map(Frame.split, trees), strict=True)
            if len(set(frames)) > 1:
                raise InputError("they should all lock the same branches, in the same places", field=_FIELD)
            if not parts[0]:
                cause = "all of it is locked; add a node, such as fail, where something may evolve"
                raise InputError(cause, field=_FIELD)
            frame = self._frame = frames[0]
            try:
                self.game.vocabulary.check(frame.joined([Node("fail")] * len(parts[0])))
            except InputError as error:
                cause = f"what is locked needs something in the rest ({error.cause}); lock that too"
                raise InputError(cause, line=error.line, field=_FIELD) from None
        self._stocks = [list(map(self._as_tree, dict.fromkeys(each))) for each in zip(*parts, strict=True)]

    def _as_tree(self, part: Node) -> Tree:
        """With the definitions only if it needs them, since some searches take none."""
        assert self._frame
        with suppress(InputError):
            return self.game.vocabulary.check(Tree(part))
        return Tree(part, tuple(top for top in self._frame.tree.definitions if top.name != "mask"))

    def _check_leaves(self) -> None:
        for node in (node for stock in self._stocks for tree in stock for node in self._strays(tree)):
            cause = f"a starting tree has {node.name} on line {node.line}; list that leaf too, or lock it"
            raise InputError(cause, field="leaves")

    def _strays(self, tree: Tree) -> Iterator[Node]:
        left_out = (
            {kind.name for kind in self.game.vocabulary.leaves} - {*self._leaves} if self._leaves else ()
        )
        return (node for node in tree.root.walk() if node.name in left_out)

    def _new_search(self) -> Search[Any]:
        game, objective = copy(self.game), copy(self.objective)
        built_in = self.game.built_in_trees().items()
        usable = {name: tree for name, tree in built_in if not (any(self._strays(tree)) or has_locks(tree))}
        vars(game).update(
            vocabulary=game.vocabulary.narrowed(self._leaves) if self._leaves else game.vocabulary,
            compiled=lambda tree: self.game.compiled(self._whole(tree)),
            built_in_trees=lambda: {} if self._frame else usable,
        )
        objective.game = game
        settings, stock = self._capped(), self._stocks[self._part]
        if self._frame:
            with suppress(InputError):  # A written part that has not the search's shape is grown afresh.
                return self._kind(objective, settings, Start(stock))
        return self._kind(objective, settings, Start([] if self._frame else stock))

    def _capped(self) -> SearchSettings:
        """A search with a size cap of its own then seldom makes a tree that must be cut down."""
        values = self.settings.model_dump()
        if self._most_nodes and "max_nodes" in values:
            room = self._most_nodes - self._joined(Tree(Node("fail"))).size + 1
            with suppress(InputError):
                cap = min(values["max_nodes"], max(room + bool(self._frame), _LOWEST_CAP))
                return self.settings.checked(values | {"max_nodes": cap})
        return self.settings

    def _whole(self, part: Tree) -> Tree:
        return self._joined(self._fitted(part))

    def _fitted(self, part: Tree) -> Tree:
        """While it is too large, its last branch gives way to that branch's last child."""
        while self._most_nodes and self._joined(part).size > self._most_nodes and part.root.children:
            points = [Point(0, (part.root,)), *node_points(part)]
            last = next(point for point in reversed(points) if point.nodes[0].children)
            part = replaced(part, last, last.nodes[0].children[-1:])
        return part

    def _joined(self, part: Tree) -> Tree:
        if self._frame is None:
            return part
        return self._frame.joined(
            [(part if number == self._part else stock[0]).root for number, stock in enumerate(self._stocks)]
        )
