"""Where Pac-Man can get to before any ghost can.

A hub is a junction or a power pill's node. Ghosts cannot turn back, so each is bound for one hub, and from
there its soonest arrival at every other is in a table.
"""

from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.pacman.maze import NEUTRAL
from simulation.pacman.rules import REACH, is_edible
from simulation.pacman.state import GHOSTS, MAX_ESCAPES, NEVER
from simulation.pacman.tables import FROM_LAIR, NO_NODE, NO_PILL, move_of, pose_of

_MARGIN = REACH + 1
_POSE_BITS = 16


@kernel
def holds_power_pill(game: Record, maze: Record, node: int) -> bool:
    pill = maze.pill_at[node]
    return bool(maze.normal_pills <= pill < NO_PILL and game.pill_points[pill])


@kernel
def place_threats(game: Record, maze: Record) -> None:
    if game.threats_at == game.time:
        return
    game.threats_at = game.time
    for ghost in range(GHOSTS):
        threat, leg = game.threat[ghost], maze.leg[game.pose[ghost]]
        threat.arrival, threat.steps = leg.arrival, leg.steps
        threat.harmless_for = 0
        if move_of(game.pose[ghost]) == NEUTRAL:
            threat.arrival, threat.steps = FROM_LAIR, game.lair_time[ghost]
        elif is_edible(game, ghost):
            threat.steps += game.edible_time // 2  # It loses every other step until it recovers.
            threat.harmless_for = game.edible_time


@kernel
def count_escapes(game: Record, maze: Record, pose: int, enough: int) -> int:
    """The hubs, up to `enough`, that she reaches safely without turning back if her next pose is `pose`.

    A power pill among them is enough by itself.

    While she keeps to a corridor, no ghost gains on her at the hubs ahead. So an answer that was enough still
    is on the next step, unless something has turned or moved a ghost.
    """
    undisturbed = not (game.happened | game.edible)
    if undisturbed and game.assured_step == _step(game.time, pose) and enough <= game.assured_escapes:
        _assure(game, maze, pose)
        return enough
    return _search_escapes(game, maze, pose, enough)


@kernel
def _step(time: int, pose: int) -> int:
    return time << _POSE_BITS | pose


@kernel
def _assure(game: Record, maze: Record, pose: int) -> None:
    ends = (maze.leg[pose].steps == 0) | (game.edible != 0)
    game.assured_step = NEVER if ends else _step(game.time + 1, signed(maze.onward[pose]))


@outlined_kernel
def _search_escapes(game: Record, maze: Record, pose: int, enough: int) -> int:
    place_threats(game, maze)
    found = _try_corridor(game, maze, signed(game.pacman), pose, signed(0), signed(0))
    done = 0
    while done < found < enough:
        hub = game.escape[done]
        done += 1
        node = signed(maze.hub_node[hub.arrival >> 2])
        if holds_power_pill(game, maze, node):
            found = enough
            break
        for index in range(4):
            onward = signed(maze.exits[node, index])
            if onward != NO_NODE and move_of(onward) ^ 2 != hub.arrival & 3 and found < MAX_ESCAPES:
                found = _try_corridor(game, maze, node, onward, signed(hub.steps), found)
    # Farther on, a hub that opens up may be reached by a longer way first, and hide others.
    if found >= enough and done <= 1:
        game.assured_escapes = found
        _assure(game, maze, pose)
    return min(found, enough)


@kernel
def _try_corridor(game: Record, maze: Record, node: int, pose: int, steps: int, found: int) -> int:
    """Add the hub that `pose` leads to from `node`, if new and safe. Returns how many are then found."""
    ahead, behind = maze.leg[pose], maze.leg[pose_of(node, move_of(pose) ^ 2)]
    hub, arrives = ahead.arrival >> 2, steps + 1 + signed(ahead.steps)
    safe = True
    for ghost in range(GHOSTS):
        threat = game.threat[ghost]
        oncoming = (threat.arrival == behind.arrival) & (threat.steps > signed(behind.steps))
        sooner = signed(threat.steps) + signed(maze.hub_steps[threat.arrival, hub]) < arrives + _MARGIN
        safe &= (threat.harmless_for > arrives) | (not (oncoming | sooner))
    for earlier in range(found):
        safe &= game.escape[earlier].arrival >> 2 != hub
    if safe:
        game.escape[found].arrival, game.escape[found].steps = ahead.arrival, arrives
    return found + safe
