"""The paper's 23 conditions and actions, and ticking a tree of any leaves."""

from simulation.jit import Record, generic_kernel, kernel, signed
from simulation.pacman.extended import extended_leaves
from simulation.pacman.habits import habit_leaves, run_habit
from simulation.pacman.rules import GHOST_POINTS
from simulation.pacman.sensors import SENSORS, sense
from simulation.pacman.settings import PacManSettings
from simulation.pacman.state import GHOSTS, NO_TARGET, PREY
from simulation.pacman.steering import APPROACH, FLEE, NO_INTENT, pills_left
from simulation.pacman.tables import ANY_PILL, NORMAL_PILL, POWER_PILL
from simulation.pacman.tactics import run_tactic
from simulation.trees import Key, NodeKind, Vocabulary
from simulation.trees.kernel import SUCCESS, Code, LeafFunction, Memory, status_of, tick

_GHOST_CLOSE, _MOVE_TO_PILL, _MOVE_BY_GHOST, _EDIBLE_TIME, _GHOST_SCORE, _SENSE, _TACTIC, _HABIT = range(8)
PAPER_OPCODES = _SENSE
"""The leaves with a lower opcode read only what `policy.situation` covers."""


def vocabulary_of(settings: PacManSettings) -> Vocabulary:
    paper = [*_closeness(settings), *_edible_times(settings), *_ghost_scores(), *_moves()]
    extended = extended_leaves(_TACTIC)
    every = [*paper, *extended, *habit_leaves(_HABIT)]
    searched = {"paper": paper, "extended": extended, "all": every}[settings.vocabulary]
    return Vocabulary(every, _keys(), searched, searches_keys=searched is not paper)


def _keys() -> list[Key]:
    return [
        Key(name, "int", help, opcode=_SENSE, operands=(n,)) for n, (name, help) in enumerate(SENSORS.items())
    ]


def _closeness(settings: PacManSettings) -> list[NodeKind]:
    return [
        NodeKind(
            f"is{state}GhostClose{suffix}",
            "condition",
            f"The nearest {state.lower()} ghost is fewer than {limit} steps away. It becomes the target.",
            _GHOST_CLOSE,
            (edible, limit * GHOSTS),
        )
        for edible, state in enumerate(("Inedible", "Edible"))
        for suffix, limit in settings.distance_limits().items()
    ]


def _edible_times(settings: PacManSettings) -> list[NodeKind]:
    return [
        NodeKind(
            f"isTargetGhostEdibleTime{suffix}",
            "condition",
            f"The target stays edible for {span[0]} to {span[1]} more ticks.",
            _EDIBLE_TIME,
            span,
        )
        for suffix, span in settings.edible_time_spans().items()
    ]


def _ghost_scores() -> list[NodeKind]:
    return [
        NodeKind(
            f"isGhostScore{suffix}",
            "condition",
            f"The next ghost is worth {points}.",
            _GHOST_SCORE,
            (points,),
        )
        for suffix, points in (("High", 400), ("VHigh", 800), ("Max", 1600))
    ]


def _moves() -> list[NodeKind]:
    def move(name: str, way: str, opcode: int, operand: int, *, never_fails: bool = False) -> NodeKind:
        return NodeKind(name, "action", f"Head {way}.", opcode, (operand,), never_fails)

    return [
        move(
            "moveToEatAnyPill",
            "for the nearest pill of either kind",
            _MOVE_TO_PILL,
            ANY_PILL,
            never_fails=True,
        ),
        move(
            "moveToEatNormalPill", "for the nearest normal pill, if one is left", _MOVE_TO_PILL, NORMAL_PILL
        ),
        move("moveToEatPowerPill", "for the nearest power pill, if one is left", _MOVE_TO_PILL, POWER_PILL),
        move("moveAwayFromGhost", "away from the target, if there is one", _MOVE_BY_GHOST, FLEE),
        move("moveTowardsGhost", "for the target, if there is one", _MOVE_BY_GHOST, APPROACH),
    ]


@generic_kernel
def ask_tree(game: Record, code: Code, memory: Memory, leaf: LeafFunction, world: Record) -> int:
    """Tick her tree, and return its intent."""
    game.intent, game.target = NO_INTENT, NO_TARGET
    tick(code, memory, leaf, world, game.time)
    return signed(game.intent)


@generic_kernel
def run_leaf(world: tuple[Record, Record], row: Record, memory: Memory) -> int:
    game, maze = world
    return (
        run_mazeless_leaf(game, row, memory)
        if row.opcode < _TACTIC
        else _run_maze_leaf(game, maze, row, memory)
    )


@kernel
def _run_maze_leaf(game: Record, maze: Record, row: Record, memory: Memory) -> int:
    if row.opcode == _TACTIC:
        return status_of(run_tactic(game, maze, row))
    return status_of(run_habit(game, maze, row, memory))


@kernel
def run_mazeless_leaf(game: Record, row: Record, memory: Memory) -> int:
    first, second = row.operands[0], row.operands[1]
    if row.opcode == _GHOST_CLOSE:
        return status_of(_target_ghost(game, first & 1, second))
    if row.opcode == _MOVE_TO_PILL:
        return status_of(_intend(game, first, pills_left(game, first) > 0))
    if row.opcode == _MOVE_BY_GHOST:
        return status_of(_intend(game, first + game.target, game.target != NO_TARGET))
    if row.opcode == _EDIBLE_TIME:
        return status_of(game.target == PREY and first <= game.edible_time <= second)
    if row.opcode == _GHOST_SCORE:
        return status_of(GHOST_POINTS * game.multiplier == first)
    memory[row.slot] = sense(game, first)
    return SUCCESS


@kernel
def _target_ghost(game: Record, which: int, limit: int) -> bool:
    if game.nearest[which] >= limit:
        return False
    game.target = which
    return True


@kernel
def _intend(game: Record, intent: int, possible: bool) -> bool:
    if possible:
        game.intent = intent
    return possible
