"""Leaves for playing as people do: habits, which each add weight to some ways, and a person's limits.

A limit's draw is numbered by the tick, so what it does follows from the game's seed and state alone.
"""

from simulation.chance import numbered_uniform
from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.pacman import ways
from simulation.pacman.maze import NEUTRAL
from simulation.pacman.rules import facing
from simulation.pacman.state import MAX_ESCAPES
from simulation.pacman.steering import CHOSEN, WEIGHED
from simulation.pacman.tables import NO_NODE, is_junction, move_of, pose_of
from simulation.trees import Argument, NodeKind
from simulation.trees.kernel import OWNER, SEED, Memory

_AT_JUNCTION, _PAUSE, _MISS_TURN, _REACT_LATE = range(-4, 0)
_FIRST_DRAW = 1 << 40  # Far beyond those that random composites take from the same stream.


def _reach(default: int, what: str) -> Argument:
    help = f"The distance at which {what} counts about a third as much as beside her."
    return Argument("steps", "int", help, default, low=2, high=200)


def _chance(default: float, help: str) -> Argument:
    return Argument("chance", "real", help, default, low=0, high=1)


_HABITS = (
    ("keepOn", ways.KEEP_ON, "Favour going straight on.", 0.5),
    ("avoidTurningBack", ways.NOT_BACK, "Shun the way that she came.", 3.0),
    ("seekPillAhead", ways.PILL_AHEAD, "Favour ways that soon reach a pill.", 3.0, _reach(60, "a pill")),
    ("seekNearestPill", ways.NEAREST_PILL, "Favour the way to the nearest pill.", 0.7),
    ("clearLeftovers", ways.LEFTOVERS, "Favour corridors with pills that no others follow.", 0.7),
    ("avoidGhosts", ways.GHOSTS_NEAR, "Shun the ways to inedible ghosts.", 2.0, _reach(20, "a ghost")),
    (
        "avoidOncomingGhosts",
        ways.ONCOMING,
        "Shun the ways to inedible ghosts that are coming closer.",
        2.0,
        _reach(20, "a ghost"),
    ),
    (
        "avoidBeingCutOff",
        ways.CUT_OFF,
        "Shun ways that leave her few escapes.",
        4.0,
        Argument("escapes", "int", "So many are enough.", 4, low=1, high=MAX_ESCAPES),
    ),
    (
        "chaseGhosts",
        ways.CHASE,
        "Favour the ways to edible ghosts, until she gives up.",
        2.0,
        _reach(20, "a ghost"),
        Argument("spare", "int", "She gives up with so many ticks of edible time left.", 10, low=0, high=200),
    ),
    (
        "savePowerPills",
        ways.SAVE_POWER_PILL,
        "Shun the ways to power pills.",
        1.5,
        _reach(40, "a power pill"),
    ),
    (
        "seekPowerPillInDanger",
        ways.USE_POWER_PILL,
        "Favour the ways to power pills, the more so the nearer an inedible ghost is.",
        5.0,
        _reach(25, "a ghost"),
    ),
)
_LIMITS = (
    (
        "pauseAtCorner",
        _PAUSE,
        "Now and then, stand at a corner. Fails when she does not.",
        _chance(0.1, "The share of corners at which she does."),
        Argument("ticks", "int", "For how long.", 4, low=1, high=50),
    ),
    (
        "missTurn",
        _MISS_TURN,
        "Now and then, run straight past a junction. Fails when she does not.",
        _chance(0.02, "The share of junctions at which she does, of those with a way straight on."),
    ),
    (
        "reactLate",
        _REACT_LATE,
        "Between junctions, follow the corridor without a thought. Fails on the ticks when she thinks again.",
        Argument(
            "ticks", "real", "Her mean reaction time. With 1 she thinks on every tick.", 6.0, low=1, high=50
        ),
    ),
)


def habit_leaves(opcode: int) -> list[NodeKind]:
    def weight(default: float) -> Argument:
        return Argument("weight", "real", "How much it counts beside other habits.", default, low=0, high=30)

    junction = "She stands where three or four ways meet."
    return [
        NodeKind("isAtJunction", "condition", junction, opcode, (_AT_JUNCTION,), effect="none"),
        *(
            NodeKind(name, "action", help, opcode, (habit,), True, (weight(default), *arguments))
            for name, habit, help, default, *arguments in _HABITS
        ),
        *(
            NodeKind(name, "action", help, opcode, (limit,), False, tuple(arguments), effect="on_success")
            for name, limit, help, *arguments in _LIMITS
        ),
    ]


@outlined_kernel
def run_habit(game: Record, maze: Record, row: Record, memory: Memory) -> bool:
    which = signed(row.operands[0])
    if which >= 0:
        _weigh(game, maze, row)
        return True
    if which == _AT_JUNCTION:
        return is_junction(maze, game.pacman)
    move = _limited_move(game, maze, row, memory)
    if move >= 0:
        game.intent = CHOSEN + move
    return move >= 0


@kernel
def _weigh(game: Record, maze: Record, row: Record) -> None:
    """Add to what the habits before it found, and intend the heaviest way."""
    afresh, best, most = game.intent < WEIGHED, 0, -1e18
    for index in range(4):
        pose = signed(maze.exits[game.pacman, index])
        if pose == NO_NODE:
            break
        move = move_of(pose)
        figure = ways.figure_of(game, maze, signed(row.operands[0]), pose, row.args[1], row.args[2])
        weight = row.args[0] * figure + (0.0 if afresh else game.weights[move])
        game.weights[move] = weight
        if weight > most:
            best, most = move, weight
    game.intent = WEIGHED + best


@kernel
def _limited_move(game: Record, maze: Record, row: Record, memory: Memory) -> int:
    """What the limit makes her do, or -1 if it does not hold."""
    limit, here, ahead = signed(row.operands[0]), signed(game.pacman), facing(game)
    at_junction, at_wall = is_junction(maze, here), maze.neighbour[here, ahead] == NO_NODE
    if limit == _MISS_TURN:
        return ahead if at_junction and not at_wall and _draw(memory, limit, game.time) < row.args[0] else -1
    if at_junction:
        return -1
    if limit == _PAUSE:
        since = game.stopped_at if game.move == NEUTRAL else game.time
        pauses = at_wall and game.time - since < row.args[1] and _draw(memory, limit, since) < row.args[0]
        return NEUTRAL if pauses else -1
    # At the start she may face along no corridor, and so have no one way onward.
    if maze.neighbour[here, ahead ^ 2] == NO_NODE or _draw(memory, limit, game.time) * row.args[0] < 1:
        return -1
    return move_of(maze.onward[pose_of(here, ahead)])


@kernel
def _draw(memory: Memory, limit: int, time: int) -> float:
    return numbered_uniform(int(memory[SEED]), int(memory[OWNER]), _FIRST_DRAW + 4 * time + limit)
