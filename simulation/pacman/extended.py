"""The declarations of the extended leaves."""

from dataclasses import replace
from typing import Any

from simulation.pacman import tactics
from simulation.pacman.state import MAX_ESCAPES
from simulation.trees import Argument, NodeKind
from simulation.trees.kinds import Category

_STEPS = Argument("steps", "int", "The distance.", 20, low=1, high=120)
_GHOSTS = Argument("ghosts", "int", "How many.", 1, low=1, high=4)
_SPARE = Argument("spare", "int", "The ticks of edible time that must be left on arrival.", 5, low=0, high=60)
_ESCAPES = Argument(
    "escapes", "int", "The junctions that she must reach before any ghost can.", 4, low=1, high=MAX_ESCAPES
)
_EASING = {"steps": 1, "pills": 1, "ghosts": -1, "spare": -1, "escapes": -1, "ticks": -1}
"""Whether raising an argument makes a leaf succeed more often, or less."""
_SAFELY = "by a move that leaves her enough escapes"

_CONDITIONS = (
    (
        "areGhostsWithin",
        tactics.GHOSTS_WITHIN,
        "So many inedible ghosts are near. The nearest becomes the target.",
        _STEPS,
        _GHOSTS,
    ),
    ("isPreyWithin", tactics.PREY_WITHIN, "An edible ghost is near. It becomes the target.", _STEPS),
    (
        "canCatchGhost",
        tactics.CAN_CATCH,
        "She can reach an edible ghost in time. It becomes the target.",
        _SPARE,
    ),
    ("isPowerPillWithin", tactics.POWER_PILL_WITHIN, "A power pill is near.", _STEPS),
    ("isCornered", tactics.CORNERED, "No move leaves her enough escapes.", _ESCAPES),
    (
        "areGhostsOut",
        tactics.GHOSTS_OUT,
        "So many ghosts are inedible and out of the lair.",
        replace(_GHOSTS, default=4),
    ),
    (
        "arePillsBelow",
        tactics.PILLS_BELOW,
        "Few pills are left.",
        Argument("pills", "int", "Fewer than this.", 30, low=1, high=250),
    ),
    (
        "isLevelOlderThan",
        tactics.LEVEL_TIME,
        "The level has lasted long.",
        Argument("ticks", "int", "At least this.", 3_000, low=1, high=4_000),
    ),
)
_ACTIONS = (
    (
        "eatPillsSafely",
        tactics.EAT_PILLS,
        f"Head for the nearest normal pill {_SAFELY}, and spare power pills.",
        _ESCAPES,
    ),
    ("eatPowerPillSafely", tactics.EAT_POWER_PILL, f"Head for the nearest power pill {_SAFELY}.", _ESCAPES),
    (
        "huntSafely",
        tactics.HUNT,
        f"Chase a ghost that she can catch {_SAFELY}, and spare power pills.",
        _ESCAPES,
        _SPARE,
    ),
    ("lureAtPowerPill", tactics.LURE, f"Go and wait beside the nearest power pill, {_SAFELY}.", _ESCAPES),
    ("escape", tactics.ESCAPE, "Take the move that leaves her the most escapes."),
)


def extended_leaves(opcode: int) -> list[NodeKind]:
    groups: dict[Category, Any] = {"condition": _CONDITIONS, "action": _ACTIONS}
    return [
        NodeKind(
            name,
            category,
            help,
            opcode,
            (tactic,),
            tactic == tactics.ESCAPE,
            tuple(arguments),
            effect="note" if category == "condition" else "on_success",
            eased_by=(1,) if tactic == tactics.CORNERED else tuple(_EASING[each.name] for each in arguments),
        )
        for category, leaves in groups.items()
        for name, tactic, help, *arguments in leaves
    ]
