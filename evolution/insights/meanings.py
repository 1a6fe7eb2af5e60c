"""What simplifying needs to know of the language's rarer nodes."""

from typing import Any

from evolution.insights.flow import Flow
from simulation.trees import Node
from simulation.trees.kernel import FAILURE, RUNNING, STATUS_NAMES, SUCCESS
from simulation.trees.model import Reference
from simulation.trees.text import value_text

SWAPPED = {SUCCESS: FAILURE, FAILURE: SUCCESS, RUNNING: RUNNING}
ADDED_EXITS = {
    "log": (),
    "once": (SUCCESS, FAILURE),
    "tag": (FAILURE,),
    "counter": (FAILURE,),
    "cooldown": (FAILURE,),
    "timeout": (FAILURE,),
    "delay": (RUNNING,),
    "repeat": (RUNNING,),
    "retry": (RUNNING,),
    "time_selector": (),
    "switch": (FAILURE,),
    "random_selector": (FAILURE,),
    "random_sequence": (SUCCESS,),
    "set": (SUCCESS,),
    "wait": (SUCCESS, RUNNING),
    "spawngoal": (SUCCESS, FAILURE),
}
"""How these may end, besides as their children do. The others may end in any way."""


def picked_child(switch: Node, args: dict[str, Any]) -> Node | None:
    """What a switch on a constant runs."""
    on = args["on"]
    if args["cases"] and not isinstance(on, Reference):
        return switch.children[[*map(value_text, args["cases"])].index(value_text(on))]
    if isinstance(on, int):
        return switch.children[on - 1] if 0 < on <= len(switch.children) else Node("fail")
    return None


def live_children(node: Node, args: dict[str, Any]) -> list[int] | None:
    """For a node whose arguments rule some children out, the positions of the others."""
    if node.name == "time_selector":
        return [n for n, length in enumerate((*args["lengths"], 1)) if length != 0]
    if args.get("weights"):
        return [n for n, weight in enumerate(args["weights"]) if weight != 0] or None
    return None


def adds_nothing(node: Node, args: dict[str, Any], child: Flow) -> bool:
    """Whether a node plays exactly as its only child does."""
    match node.name:
        case "time_selector":
            return True
        case "parallel":
            return child.node.name != "step"
        case "guard":
            return not node.args
        case "delay":
            return bool(args["ticks"] == 0)
        case "timeout":
            return RUNNING not in child.exits
        case "repeat" | "retry":
            return args["times"] == 1 or (SUCCESS if node.name == "repeat" else FAILURE) not in child.exits
        case "until" if isinstance(args["status"], str):
            return SWAPPED[STATUS_NAMES.index(args["status"])] not in child.exits
    return False
