"""The declarations of the ghosts' leaves and keys."""

from dataclasses import replace

from simulation.pacman import ghost_trees as does
from simulation.pacman.ghosts import MEMORY_TICKS
from simulation.pacman.state import GHOST_NAMES
from simulation.trees import Argument, Key, NodeKind, Vocabulary

_STEPS = Argument("steps", "int", "Fewer than this.", 30, low=1, high=120)
_TEAM_KEYS = (
    Key("leader", "int", "Shared by the team. Meant for one ghost’s number.", shared=True),
    Key("plan", "int", "Shared by the team, for any number.", shared=True),
    Key("alarm", "bool", "Shared by the team, for anything true or false.", False, shared=True),
)


def _condition(name: str, opcode: int, help: str, *arguments: Argument, eased: int = 0) -> NodeKind:
    eased_by = (eased,) if eased else ()
    return NodeKind(name, "condition", help, opcode, arguments=arguments, effect="none", eased_by=eased_by)


def _action(name: str, opcode: int, help: str, *arguments: Argument, never_fails: bool = False) -> NodeKind:
    return NodeKind(name, "action", help, opcode, (), never_fails, arguments, effect="on_success")


_BLIND = (
    _condition(
        "isEdible",
        does.EDIBLE,
        "This ghost is edible, and stays so for a while.",
        Argument("ticks", "int", "At least this long.", 1, low=1, high=200),
        eased=-1,
    ),
    _condition(
        "isGhost",
        does.IS_GHOST,
        "This is the named ghost.",
        Argument("ghost", "choice", "Which.", GHOST_NAMES[0], words=GHOST_NAMES),
    ),
    _condition("isCrowded", does.CROWDED, "Another ghost is near this one.", _STEPS, eased=1),
    _condition(
        "isScatterTime",
        does.SCATTER_TIME,
        "It is early in one of the equal periods of a level.",
        Argument("ticks", "int", "How long that lasts.", 175, low=1, high=500),
        Argument("every", "int", "The length of a period.", 675, low=1, high=1_000),
    ),
    _condition(
        "isScoreBelow",
        does.SCORE_BELOW,
        "Pac-Man’s score is low.",
        Argument("points", "int", "Fewer than this.", 2_000, low=1, high=20_000),
        eased=1,
    ),
    _action("scatter", does.SCATTER, "Head for this ghost’s own corner.", never_fails=True),
    _action(
        "wander",
        does.WANDER,
        "Now and then, take any way. Fails when it does not.",
        Argument("chance", "real", "The share of junctions at which it does.", 1.0, low=0, high=1),
    ),
)
_SEEING = (
    _condition("isPacManWithin", does.PACMAN_WITHIN, "She is near this ghost.", _STEPS, eased=1),
    _condition(
        "isAmongNearest",
        does.AMONG_NEAREST,
        "This ghost is one of the nearest to her.",
        Argument("ghosts", "int", "Of how many.", 1, low=1, high=3),
        eased=1,
    ),
    _condition("isPacManNearPowerPill", does.NEAR_POWER_PILL, "She is near a power pill.", _STEPS, eased=1),
    _action("chase", does.CHASE, "Take the shortest path to her.", never_fails=True),
    _action(
        "cutOff",
        does.CUT_OFF,
        "Head for one of her next junctions that no other ghost can close first, if there is one.",
    ),
    _action("guardPowerPill", does.GUARD, "Head for the power pill that is nearest to her, if one is left."),
    _action("flee", does.FLEE, "Head away from her.", never_fails=True),
)


def _by_sight(kind: NodeKind) -> NodeKind:
    return replace(
        kind,
        name=f"{kind.name}BySight",
        help=f"As {kind.name}, from where a ghost last saw her. Fails if none has for {MEMORY_TICKS} ticks.",
        operands=(does.CORRIDOR_SIGHT,),
        never_fails=False,
    )


def vocabulary_of(sight: str) -> Vocabulary:
    seeing = {
        "full": [replace(kind, operands=(does.FULL_SIGHT,)) for kind in _SEEING],
        "corridor": list(map(_by_sight, _SEEING)),
    }
    sensors = [
        Key(name, "int", help, opcode=does.SENSE, operands=(number,))
        for number, (name, help) in enumerate(does.SENSORS.items())
    ]
    return Vocabulary(
        [*_BLIND, *seeing["full"], *seeing["corridor"]], [*_TEAM_KEYS, *sensors], [*_BLIND, *seeing[sight]]
    )
