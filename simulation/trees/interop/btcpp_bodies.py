"""The contents of each exported <BehaviorTree>, written from the tree's plan."""

from collections.abc import Mapping
from dataclasses import replace

from simulation.trees.interop.btcpp_document import CALL, comment
from simulation.trees.interop.btcpp_frame import framed
from simulation.trees.interop.btcpp_operators import OPERATORS, Elements
from simulation.trees.interop.btcpp_scripts import Scripts
from simulation.trees.interop.counterparts import BY_TAG, is_verbatim, labelled, verbatim_element
from simulation.trees.interop.elements import Element
from simulation.trees.interop.unknown_kinds import checked_for_export
from simulation.trees.language import SUBTREE
from simulation.trees.model import Node, Tree
from simulation.trees.parameters import defaults_of
from simulation.trees.plan import Definition, Plan
from simulation.trees.planner import plan_tree
from simulation.trees.vocabulary import Vocabulary


class Bodies:
    def __init__(self, tree: Tree, vocabulary: Vocabulary) -> None:
        self._nodes, self._game_keys = list(tree.walk()), vocabulary.keys
        keys_only = Vocabulary((), vocabulary.keys)
        plannable = Tree(_stand_in(tree.root), tuple(map(_stand_in, tree.definitions)))
        checked = checked_for_export(plannable, keys_only)
        self.values = defaults_of(checked)
        self.plan = plan_tree(checked, keys_only, uncalled=True)
        self._scripts = Scripts(vocabulary.keys, self.plan.keys[len(vocabulary.keys) :])
        self.callers: dict[int, Node] = {}
        """The node of each <SubTree> that has one, by the element's id. Its ID is its tree's name."""
        self.names: Mapping[Definition, str] = _tree_names(list(self.plan.definitions))

    def root(self) -> Elements:
        pool = [(goal, self._elements(plan)) for goal, plan in self.plan.pool]
        return framed(self._elements(self.plan.root), pool, self.plan, self._game_keys)

    def of(self, definition: Definition) -> Elements:
        return self._elements(self.plan.definitions[definition])

    def _elements(self, plan: Plan) -> Elements:
        """The plan's own element, after the comments above it."""
        nodes = [self._nodes[number] for number in plan.numbers]
        nodes = [node for node in nodes if node.name.casefold() != SUBTREE.name]
        below = [] if plan.operator == "call" else [self._elements(child) for child in plan.children]
        children = [element for each in below for element in each]
        if nodes and is_verbatim(nodes[0]):
            elements = [replace(verbatim_element(nodes[0], self.values), children=children)]
        elif plan.operator == "call":
            elements = [Element(CALL, {"ID": self.names[plan.args["definition"]]})]
        else:
            elements = OPERATORS[plan.operator](children, **plan.args)
        if elements is not children:
            own = nodes[0] if nodes and _stands_for(elements[-1], nodes[0]) else None
            elements[-1] = self._finished(elements[-1], plan, own)
            nodes[:1] = [replace(own, remark="")] if own else nodes[:1]
        notes = (line for node in reversed(nodes) for line in (*node.comments, *filter(None, [node.remark])))
        return [*comment(tuple(notes)), *elements]

    def _finished(self, element: Element, plan: Plan, node: Node | None) -> Element:
        """`node` is the one that the element alone stands for, if there is one."""
        if node:
            element = labelled(element, node)
        elif element.tag != CALL:
            name = self._nodes[plan.numbers[0]].name.casefold() if plan.numbers else plan.part
            element.attributes = {"name": name} | element.attributes
        if node and element.tag == CALL:
            self.callers[id(element)] = node
        expression = plan.args.get("expression")
        return element if expression is None else self._scripts.preferred(element, expression)


def _stand_in(node: Node) -> Node:
    """The planner need not know a leaf, another tool's node, or a subtree that may be in another file."""
    children = tuple(map(_stand_in, node.children))
    if is_verbatim(node):
        return replace(node, name="sequence" if children else "succeed", args=(), children=children)
    return replace(node, children=children)


def _stands_for(element: Element, node: Node) -> bool:
    return is_verbatim(node) or (element.tag in BY_TAG and BY_TAG[element.tag].name == node.name.casefold())


def _tree_names(definitions: list[Definition]) -> dict[Definition, str]:
    names: dict[Definition, str] = {(what, name): name for what, name in definitions if what == "subtree"}
    taken = set(names.values())
    for what, name in definitions:
        if what == "goal":
            free = f"goal_{name}"
            while free in taken:
                free += "_"
            names[what, name] = free
            taken.add(free)
    return names
