"""<StudioTree>, which stands over the root of a tree that has keys, reads the time or spawns goals."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from simulation.errors import quoted
from simulation.trees.arguments import Values, substituted
from simulation.trees.expressions import TIME, terms, type_of_constant
from simulation.trees.interop.counterparts import FRAME, PLACE, spelt
from simulation.trees.interop.elements import Element
from simulation.trees.kinds import Key
from simulation.trees.language import BEHAVIOUR, KEY
from simulation.trees.model import Node
from simulation.trees.plan import TreePlan
from simulation.trees.text import value_text

_NUMBER = r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?(e-[0-9]{1,3}|e\+?[0-9]{1,2})?"
_TYPES = {"bool": bool, "int": int, "real": float}


def framed(
    root: list[Element], pool: list[tuple[str, list[Element]]], plan: TreePlan, game_keys: tuple[Key, ...]
) -> list[Element]:
    expressions = (
        each.args["expression"]
        for top in (plan.root, *plan.definitions.values())
        for each in top.walk()
        if "expression" in each.args
    )
    read = {term for expression in expressions for term in terms(expression) if isinstance(term, str)}
    outputs = [key for key in game_keys if key.output]
    ports = {
        "keys": _defaults(plan.keys[len(game_keys) :]),
        # A key that the kernel asks the game for has no default: without it, the tick should fail.
        "inputs": _defaults(k for k in game_keys if k.name in read and k.opcode is None and not k.output),
        "before": _defaults(outputs),
        "after": "; ".join(
            f"{key.name} = min(max({key.name}, {key.bounds[0]!r}), {key.bounds[1]!r})"
            for key in outputs
            if key.bounds
        ),
    }
    taken: Counter[str] = Counter()
    places = []
    for goal, call in pool:
        taken[goal] += 1
        places.append(Element(PLACE, {"goal": goal, "place": str(taken[goal])}, call))
    given = {port: text for port, text in ports.items() if text}
    return [Element(FRAME, given, [*root, *places])] if given or places or TIME in read else root


def _defaults(keys: Iterable[Key]) -> str:
    return "; ".join(f"{key.name} = {value_text(_TYPES[key.type](key.default))}" for key in keys)


def unframed(tree: Element) -> tuple[Element, list[Node]]:
    """A <BehaviorTree> without its frame, and the keys and goals that the frame stood for."""
    frame = tree.elements()[0]
    if frame.tag != FRAME:
        return tree, []
    places = [child for child in frame.children if child.tag == PLACE]
    inside = [child for child in frame.children if child.tag != PLACE]
    children = [each for child in tree.children for each in (inside if child is frame else [child])]
    bare = replace(tree, children=children)
    if len(bare.elements()) != 1:
        raise frame.error(f"<{FRAME}> should hold one node, and then only <{PLACE}>")
    goals = {place.attributes.get("goal", ""): place for place in places}
    return bare, [*_keys(frame), *(_goal(name, place) for name, place in goals.items())]


def with_implied(tops: list[Node], implied: list[Node], values: Values) -> list[Node]:
    """A key is also declared in a comment, unless an editor has dropped that. An edited default wins."""
    tops = list(tops)
    keys = {place: spelt(top) for place, top in enumerate(tops) if top.name.casefold() == KEY.name}
    places = {dict(key.args)["name"]: place for place, key in keys.items()}
    for node in implied:
        found = dict(node.args)
        if node.name != KEY.name or found["name"] not in places:
            tops.append(node)
            continue
        place = places[found["name"]]
        args = dict(keys[place].args)
        if substituted(args.get("default", 0), values) != found["default"]:
            tops[place] = replace(keys[place], args=tuple({**args, "default": found["default"]}.items()))
    return tops


def _keys(frame: Element) -> Iterator[Node]:
    for entry in filter(str.strip, frame.attributes.get("keys", "").split(";")):
        found = re.fullmatch(rf"\s*(\w+)\s*=\s*(true|false|{_NUMBER})\s*", entry)
        if not found:
            raise frame.error(f"a key should be written as name = number, not {quoted(entry)}")
        default = json.loads(found[2])
        args = (("name", found[1]), ("type", type_of_constant(default)), ("default", default))
        yield Node(KEY.name, (), args, line=frame.line, column=frame.column)


def _goal(name: str, place: Element) -> Node:
    calls = place.elements()
    if len(calls) != 1 or calls[0].tag != "SubTree":
        raise place.error(f"<{PLACE}> should hold one <SubTree>")
    call = Node("call", (), (("subtree", calls[0].attributes.get("ID", "")),), line=calls[0].line)
    return Node(BEHAVIOUR.name, (call,), (("name", name),), line=place.line, column=place.column)
