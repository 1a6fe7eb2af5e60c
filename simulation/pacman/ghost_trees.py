"""Ticking one tree for each ghost, and what its leaves do. `ghost_side/leaves.py` declares them.

The trees only write `orders`, which the scripted team then follows under the rules of every team.
"""

from simulation.chance import numbered_uniform
from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.pacman.escapes import place_threats
from simulation.pacman.ghosts import best_option, is_option, last_seen, watch
from simulation.pacman.maze import NEUTRAL
from simulation.pacman.rules import is_edible
from simulation.pacman.state import GHOSTS, TEAM_KEYS
from simulation.pacman.tables import (
    AWAY,
    BY_PATH,
    FAR,
    MUST_CHOOSE,
    NO_NODE,
    TOWARDS,
    distance,
    move_of,
    node_of,
    pose_after,
)
from simulation.trees.kernel import FIRST_KEY, OWNER, SEED, Code, Memory, start_agent, status_of, tick

Team = tuple[Code, Memory, bool]
"""The tree, a row of memory for each ghost, and whether to tick it between junctions too."""

# A leaf's opcode. Those from PACMAN_WITHIN on need her place, and fail if the ghost does not know it.
SENSE, EDIBLE, IS_GHOST, CROWDED, SCATTER_TIME, SCORE_BELOW, SCATTER, WANDER = range(8)
PACMAN_WITHIN, AMONG_NEAREST, NEAR_POWER_PILL, CHASE, FLEE, GUARD, CUT_OFF = range(8, 15)
FULL_SIGHT, CORRIDOR_SIGHT = range(2)
"""Their first operand."""

SENSORS = {
    "ghost": "1 for Blinky, 2 for Pinky, 3 for Inky and 4 for Sue.",
    "edible_time": "The ticks for which this ghost stays edible, or 0.",
    "pacman_distance": "The steps to Pac-Man, with full sight.",
    "seen_distance": f"The steps to where she was last seen, or {FAR:,} if that was too long ago.",
    "points": "Her score so far.",
    "lives": "Her lives left.",
    "level": "The level, from 1.",
    "pills_left": "The pills of both kinds still in the maze.",
}

_FIRST_OWNER = 2  # Pac-Man is 1.
_FIRST_DRAW = 1 << 40  # Far beyond those that random composites take from the same stream.
_LATENESS_WEIGHT = 4  # A step too late at a junction is as bad as a junction so many steps farther from her.
_HUB_BITS = 8
_NO_HUB = 1 << 40


@kernel
def start_team(game: Record, team: Team, seed: int) -> None:
    game.team_board.fill(0)
    for ghost in range(GHOSTS):
        start_agent(team[1][ghost], seed, _FIRST_OWNER + ghost)


@kernel
def order_ghosts(game: Record, maze: Record, team: Team) -> None:
    """Tick the ghosts that are out of the lair, in their order. Each sees what those before it shared."""
    watch(game, maze)
    for ghost in range(GHOSTS):
        game.orders[ghost] = NEUTRAL
        if not game.lair_time[ghost] and (team[2] or maze.onward[game.pose[ghost]] == MUST_CHOOSE):
            _tick_ghost(game, maze, team[0], team[1][ghost], ghost)


@outlined_kernel
def _tick_ghost(game: Record, maze: Record, code: Code, memory: Memory, ghost: int) -> None:
    for key in range(TEAM_KEYS):
        memory[FIRST_KEY + key] = game.team_board[key]
    tick(code, memory, _run_leaf, (game, maze, ghost), game.time)
    for key in range(TEAM_KEYS):
        game.team_board[key] = memory[FIRST_KEY + key]


@kernel
def _run_leaf(world: tuple[Record, Record, int], row: Record, memory: Memory) -> int:
    game, maze, ghost = world
    if row.opcode == SENSE:
        memory[row.slot] = _sense(game, maze, ghost, signed(row.operands[0]))
        return status_of(True)
    if row.opcode < SCATTER:
        return status_of(_holds(game, maze, ghost, row))
    if row.opcode == SCATTER:
        move = _towards(game, maze, ghost, signed(maze.corner[ghost]))
    elif row.opcode == WANDER:
        move = _wander(game, maze, ghost, row.args[0], memory)
    else:
        her = signed(game.pacman) if row.operands[0] == FULL_SIGHT else last_seen(game, ghost)
        if her == NO_NODE:
            return status_of(False)
        if row.opcode < CHASE:
            return status_of(_holds_of_her(game, maze, ghost, row, her))
        move = _move_by_her(game, maze, ghost, row, her)
    if move != NEUTRAL:
        game.orders[ghost] = move
    return status_of(move != NEUTRAL)


@kernel
def _sense(game: Record, maze: Record, ghost: int, sensor: int) -> int:
    """The value of the entry of SENSORS at this position."""
    seen = last_seen(game, ghost)
    values = (
        ghost + 1,
        signed(game.edible_time) if is_edible(game, ghost) else 0,
        signed(game.distance[ghost]),
        FAR if seen == NO_NODE else _steps(game, maze, ghost, seen),
        game.score,
        game.lives,
        game.level + 1,
        game.pills_left,
    )
    return signed(values[sensor])


@kernel
def _holds(game: Record, maze: Record, ghost: int, row: Record) -> bool:
    first = int(row.args[0])
    if row.opcode == EDIBLE:
        return is_edible(game, ghost) and bool(game.edible_time >= first)
    if row.opcode == IS_GHOST:
        return ghost == first
    if row.opcode == SCATTER_TIME:
        return bool((game.time - game.level_start) % int(row.args[1]) < first)
    if row.opcode == SCORE_BELOW:
        return bool(game.score < first)
    return _others_within(game, maze, ghost, node_of(game.pose[ghost]), first) > 0


@kernel
def _holds_of_her(game: Record, maze: Record, ghost: int, row: Record, her: int) -> bool:
    first = int(row.args[0])
    if row.opcode == NEAR_POWER_PILL:
        pill = _nearest_power_pill(game, maze, her)
        return pill != NO_NODE and distance(maze, her, pill) < first
    steps = _steps(game, maze, ghost, her)
    if row.opcode == PACMAN_WITHIN:
        return steps < first
    return _others_within(game, maze, ghost, her, steps) < first


@kernel
def _move_by_her(game: Record, maze: Record, ghost: int, row: Record, her: int) -> int:
    """NEUTRAL if the action fails."""
    if row.opcode == CUT_OFF:
        return _cut_off(game, maze, ghost, her)
    goal = _nearest_power_pill(game, maze, her) if row.opcode == GUARD else her
    if goal == NO_NODE:
        return NEUTRAL
    return best_option(maze, signed(game.pose[ghost]), goal, AWAY if row.opcode == FLEE else TOWARDS, BY_PATH)


@kernel
def _towards(game: Record, maze: Record, ghost: int, node: int) -> int:
    return best_option(maze, signed(game.pose[ghost]), node, signed(TOWARDS), BY_PATH)


@kernel
def _steps(game: Record, maze: Record, ghost: int, node: int) -> int:
    return distance(maze, node, node_of(game.pose[ghost]))


@kernel
def _others_within(game: Record, maze: Record, ghost: int, node: int, steps: int) -> int:
    count = 0
    for other in range(GHOSTS):
        count += (other != ghost) & (_steps(game, maze, other, node) < steps)
    return count


@kernel
def _nearest_power_pill(game: Record, maze: Record, node: int) -> int:
    """Its node, or NO_NODE if none is left."""
    nearest, least = NO_NODE, FAR
    for pill in range(maze.normal_pills, maze.all_pills):
        steps = distance(maze, node, signed(maze.pill_node[pill]))
        if game.pill_points[pill] and steps < least:
            nearest, least = signed(maze.pill_node[pill]), steps
    return nearest


@kernel
def _wander(game: Record, maze: Record, ghost: int, chance: float, memory: Memory) -> int:
    """The draw is numbered by the tick, so it makes no difference on which other ticks the tree ran."""
    draw = numbered_uniform(int(memory[SEED]), int(memory[OWNER]), _FIRST_DRAW + game.time)
    if draw >= chance:
        return NEUTRAL
    options = count = 0  # Two bits an option.
    for move in range(NEUTRAL):
        if is_option(maze, signed(game.pose[ghost]), move):
            options, count = options << 2 | move, count + 1
    return options >> 2 * int(draw / chance * count) & 3


@outlined_kernel
def _cut_off(game: Record, maze: Record, ghost: int, her: int) -> int:
    """The move towards the best of her open hubs, one or two corridors from her. NEUTRAL without any."""
    place_threats(game, maze)
    best = _NO_HUB
    for way in range(4):
        pose = signed(maze.exits[her, way])
        if pose == NO_NODE:
            break
        first = maze.leg[pose]
        merit = _merit(game, maze, ghost, signed(first.arrival >> 2), 1 + signed(first.steps))
        best = min(best, merit)
        for turn in range(4 if merit != _NO_HUB else 0):
            onward = signed(maze.exits[maze.hub_node[first.arrival >> 2], turn])
            if onward != NO_NODE and move_of(onward) ^ 2 != first.arrival & 3:
                second = maze.leg[onward]
                steps = 2 + signed(first.steps) + signed(second.steps)
                best = min(best, _merit(game, maze, ghost, signed(second.arrival >> 2), steps))
    if best == _NO_HUB:
        return NEUTRAL
    return _quickest_move(maze, signed(game.pose[ghost]), best & (1 << _HUB_BITS) - 1)


@kernel
def _merit(game: Record, maze: Record, ghost: int, hub: int, steps: int) -> int:
    """For a hub that she reaches in `steps`: the less the better, with the hub in the last bits.

    _NO_HUB if another ghost can close it before she does, and this one cannot be there sooner.
    """
    own = _soonest(game, maze, ghost, hub)
    for other in range(GHOSTS):
        if _soonest(game, maze, other, hub) < min(own, steps):
            return _NO_HUB
    if own == 0:  # It stands there, and cannot stay.
        return _NO_HUB
    return (_LATENESS_WEIGHT * max(own - steps, 0) + steps) << _HUB_BITS | hub


@kernel
def _soonest(game: Record, maze: Record, ghost: int, hub: int) -> int:
    threat = game.threat[ghost]
    return signed(threat.steps) + signed(maze.hub_steps[threat.arrival, hub])


@kernel
def _quickest_move(maze: Record, pose: int, hub: int) -> int:
    """Unlike the shortest path, it allows for a ghost never turning back."""
    best = _NO_HUB
    for move in range(NEUTRAL):
        if is_option(maze, pose, move):
            leg = maze.leg[pose_after(maze, pose, move)]
            best = min(best, (signed(leg.steps) + signed(maze.hub_steps[leg.arrival, hub])) * 4 + move)
    return best & 3
