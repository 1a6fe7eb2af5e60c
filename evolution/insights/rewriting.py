"""One pass of simplification. It follows each tick's possible paths, carrying what their tests have shown.

Every rule holds for all values of the parameters. A random node that can be reached always stays, since all
of an agent's draws come from one stream.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from evolution.insights.facts import (
    NOTHING,
    Fact,
    Facts,
    answer,
    expression_claim,
    knowing,
    leaf_claim,
    not_all,
)
from evolution.insights.flow import (
    ANY_EXIT,
    Flow,
    constant,
    has_comment,
    hoisted,
    merged,
    placed,
    with_children,
)
from evolution.insights.meanings import ADDED_EXITS, SWAPPED, adds_nothing, live_children, picked_child
from evolution.insights.removal import keeping_children
from simulation.trees import Node, NodeKind, Tree, Vocabulary
from simulation.trees.arguments import argument_values
from simulation.trees.expressions import parse_expression
from simulation.trees.kernel import FAILURE, RUNNING, STATUS_NAMES, SUCCESS

_GOES_ON = {"selector": FAILURE, "sequence": SUCCESS}
_INTERLEAVING = ("parallel", "behaviour", "random_selector", "random_sequence")
"""Any sibling may run before one of their children."""


def rewritten(tree: Tree, vocabulary: Vocabulary) -> Tree:
    rewriter = _Rewriter(tree, vocabulary)
    # No game reads the root's status.
    root = rewriter.visit(tree.root, NOTHING, heeded=False).node
    return replace(
        tree, root=root, definitions=tuple(rewriter.definition(top).node for top in tree.definitions)
    )


class _Rewriter:
    def __init__(self, tree: Tree, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        kinds = (vocabulary.kind(node) for node in tree.walk())
        self._notes_are_read = any(kind.opcode is not None and kind.effect == "any" for kind in kinds)
        self._subtrees = {dict(top.args)["name"]: top for top in tree.definitions if top.name == "subtree"}
        self._definitions: dict[int, Flow] = {}

    def definition(self, top: Node) -> Flow:
        if id(top) not in self._definitions:
            children = self._children(top, NOTHING)
            exits = children[0].exits if top.name == "subtree" else ANY_EXIT
            self._definitions[id(top)] = Flow(with_children(top, [each.node for each in children]), exits)
        return self._definitions[id(top)]

    def visit(self, node: Node, facts: Facts, heeded: bool = True) -> Flow:
        """`heeded` is whether anything tells the node's success from its failure."""
        flow = self._flow(node, facts, heeded)
        if flow.idle and (len(flow.exits) == 1 or not heeded):
            return constant(min(flow.exits), facts, node)
        return flow

    def _flow(self, node: Node, facts: Facts, heeded: bool) -> Flow:
        kind = self._vocabulary.kind(node)
        if kind.opcode is not None:
            return self._leaf(node, kind, facts)
        args = argument_values(node, kind, {})
        match node.name:
            case "selector" | "sequence":
                return self._chain(node, args["memory"], facts, heeded)
            case "succeed" | "fail":
                return constant(SUCCESS if node.name == "succeed" else FAILURE, facts, node)
            case "test":
                return _test(node, args["that"], facts)
            case "not":
                return self._not(node, facts, heeded)
            case "force" if isinstance(args["status"], str):
                return self._force(node, STATUS_NAMES.index(args["status"]), facts, heeded)
            case "switch" if (picked := picked_child(node, args)) is not None:
                flow = self.visit(picked, facts, heeded)
                return flow._replace(node=hoisted(flow.node, node))
            case "counter" if args["times"] == 0:
                return constant(FAILURE, facts, node)
            case "call" if args["subtree"] in self._subtrees:
                return Flow(
                    node, dict.fromkeys(self.definition(self._subtrees[args["subtree"]]).exits, NOTHING)
                )
            case "wait" if args["until"] is None:
                return Flow(node, {RUNNING: facts})
        return self._other(node, args, facts)

    def _leaf(self, node: Node, kind: NodeKind, facts: Facts) -> Flow:
        statuses = [SUCCESS, *(() if kind.never_fails else [FAILURE])]
        if kind.effect == "any" or kind.memory:
            return Flow(node, dict.fromkeys([*statuses, RUNNING], NOTHING))
        idle = kind.effect == "none" or (kind.effect == "note" and not self._notes_are_read)
        flow = _tested(node, leaf_claim(node, kind), facts)
        exits = {status: flow.exits[status] for status in statuses if status in flow.exits}
        if idle or SUCCESS not in exits:
            return flow._replace(exits=exits)
        exits |= {} if kind.effect == "note" else {SUCCESS: NOTHING}
        return flow._replace(exits=exits, idle=False)

    def _not(self, node: Node, facts: Facts, heeded: bool) -> Flow:
        child = self.visit(node.children[0], facts, heeded)
        if not heeded:
            return child._replace(node=hoisted(child.node, node))
        exits = {SWAPPED[status]: known for status, known in child.exits.items()}
        if child.node.name == "not":
            return Flow(hoisted(hoisted(child.node.children[0], child.node), node), exits, child.idle)
        return Flow(with_children(node, [child.node]), exits, child.idle)

    def _force(self, node: Node, status: int, facts: Facts, heeded: bool) -> Flow:
        child = self.visit(node.children[0], facts, heeded=False)
        if not heeded or SWAPPED[status] not in child.exits:
            return child._replace(node=hoisted(child.node, node))
        exits = merged((each if each == RUNNING else status, known) for each, known in child.exits.items())
        return Flow(with_children(node, [child.node]), exits, child.idle)

    def _chain(self, node: Node, memory: Any, facts: Facts, heeded: bool) -> Flow:
        goes_on = _GOES_ON[node.name]
        flows = self._reached(node, bool(memory), facts, heeded)
        while flows and not heeded and flows[-1].idle:
            flows.pop()
        if not flows:
            return constant(goes_on, facts, node)
        leaving = [
            (status, known) for each in flows for status, known in each.exits.items() if status != goes_on
        ]
        last = flows[-1].exits
        exits = merged([*leaving, *([(goes_on, last[goes_on])] if goes_on in last else ())])
        if goes_on == SUCCESS and not memory and len(claims := _claims(flows)) > 1:
            exits[FAILURE] = knowing(exits[FAILURE], not_all(claims))
        if memory is True and not any(RUNNING in each.exits for each in flows[1:]):
            node, memory = replace(node, args=()), False
        children = [part for each in flows for part in _spliced(each, node, memory)]
        if not memory and goes_on == FAILURE and self._opens_with_moot_test(children):
            children, exits = children[1:], dict.fromkeys(exits, NOTHING)
        simpler = hoisted(children[0], node) if len(children) == 1 else with_children(node, children)
        return Flow(simpler, exits, all(each.idle for each in flows))

    def _reached(self, node: Node, memory: bool, facts: Facts, heeded: bool) -> list[Flow]:
        """A chain's children, but for those that it never reaches, and those that it always passes."""
        goes_on, known = _GOES_ON[node.name], facts
        flows = []
        for position, child in enumerate(node.children, start=1):
            # A chain with memory may resume at any child, without the tests before it.
            flow = self.visit(
                child, known & facts if memory else known, heeded or position < len(node.children)
            )
            if not (flow.idle and flow.exits.keys() == {goes_on}):
                flows.append(flow)
            if goes_on not in flow.exits:
                break
            known = flow.exits[goes_on]
        return flows

    def _opens_with_moot_test(self, options: Sequence[Node]) -> bool:
        """Whether a selector's children say "if this then X, else X", for an X of leaves that never fails."""
        first, *others = options
        if first.name != "sequence" or first.args or not others:
            return False
        *tests, then = first.children
        if list(then.children if then.name == "selector" else [then]) != others:
            return False
        return (
            all(self.visit(each, NOTHING).idle for each in tests)
            and all(map(self._is_stateless, then.walk()))
            and FAILURE not in self.visit(then, NOTHING).exits
        )

    def _is_stateless(self, node: Node) -> bool:
        kind = self._vocabulary.kind(node)
        return (
            not kind.memory if kind.opcode is not None else node.name in (*_GOES_ON, "not") and not node.args
        )

    def _other(self, node: Node, args: dict[str, Any], facts: Facts) -> Flow:
        live = live_children(node, args)
        if live is not None and len(live) < len(node.children):
            node = keeping_children(node, live)
        children = self._children(node, facts)
        if len(children) == 1 and adds_nothing(node, args, children[0]):
            return children[0]._replace(node=hoisted(children[0].node, node))
        node = with_children(node, [each.node for each in children])
        if node.name not in ADDED_EXITS:
            return Flow(node, ANY_EXIT)
        statuses = [*ADDED_EXITS[node.name], *(status for each in children for status in each.exits)]
        return Flow(node, dict.fromkeys(statuses, NOTHING))

    def _children(self, node: Node, facts: Facts) -> list[Flow]:
        flows = [
            self.visit(child, NOTHING if node.name in _INTERLEAVING else facts) for child in node.children
        ]
        return [
            flow._replace(node=placed(flow.node, child, node))
            for flow, child in zip(flows, node.children, strict=True)
        ]


def _test(node: Node, source: Any, facts: Facts) -> Flow:
    expression = parse_expression(source)
    if isinstance(expression, bool):
        return constant(SUCCESS if expression else FAILURE, facts, node)
    return _tested(node, expression_claim(expression), facts)


def _tested(node: Node, claim: Fact, facts: Facts) -> Flow:
    known = answer(facts, claim)
    if known is not None:
        return Flow(node, {SUCCESS if known else FAILURE: facts}, idle=True)
    exits = {SUCCESS: knowing(facts, claim), FAILURE: knowing(facts, claim.negated())}
    return Flow(node, exits, idle=True, claim=claim)


def _claims(steps: Sequence[Flow]) -> list[Fact]:
    """What must all hold for a sequence not to fail. Empty if it can change something and then fail."""
    steps = list(steps)
    while steps and FAILURE not in steps[-1].exits:
        steps.pop()
    claims = [each.claim for each in steps if each.claim]
    return claims if len(claims) == len(steps) and all(each.idle for each in steps[:-1]) else []


def _spliced(flow: Flow, parent: Node, memory: Any) -> Sequence[Node]:
    """A chain within its like gives up its children, unless a comment makes it a named group."""
    child = flow.node
    if child.name != parent.name or has_comment(child):
        return [child]
    resumes_alike = dict(child.args).get("memory", False) == memory or RUNNING not in flow.exits
    return child.children if resumes_alike else [child]
