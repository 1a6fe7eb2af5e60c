"""What the engine notes for mimicking: where an army goes, and what a tree would do in a player's place."""

import numpy as np

from simulation.jit import Record, kernel, outlined_kernel
from simulation.rts.kernels.blackboard import LAST_ACTION, LAST_ACTION_AT, NEXT_LOOK
from simulation.rts.kernels.leaves import ask_tree
from simulation.rts.kernels.state import NEVER, NO_ACTION, ORDER
from simulation.trees.kernel import Code, Memory

VISIT = np.dtype([("soldier_seconds", np.int64), ("first_round", np.int64)])
"""For a cell. Both are 0 until a soldier has stood there."""
GUESS = np.dtype([("order", ORDER), ("ready_at", np.int64)], align=True)
"""For a listed order: what the tree would do in that round, and the round in which it would have acted."""


@kernel
def note_visits(game: Record, side: Record, visits: Record) -> None:
    for slot in range(side.unit_count):
        visit = visits[side.units[slot].cell]
        visit.soldier_seconds += side.units[slot].quantity
        visit.first_round = visit.first_round or game.time


@outlined_kernel
def guess_order(
    game: Record, board: Record, side: Record, code: Code, memory: Memory, listed: Record, guess: Record
) -> None:
    """Tick a tree that watches a listed player, and that takes each of their actions for its own."""
    mind, due = game.minds[side.number], listed.round <= game.time
    if due:
        if guess.ready_at == NEVER:
            guess.ready_at = max(game.time, int(memory[NEXT_LOOK]))
        memory[NEXT_LOOK] = memory[LAST_ACTION] = 0
    elif game.time < mind.ready_at:
        return
    ask_tree(game, board, side, code, memory)
    if due:
        guess.order, mind.ready_at = mind.issued, 0
        memory[LAST_ACTION], memory[LAST_ACTION_AT] = listed.action + 1, game.time
    elif mind.issued.action != NO_ACTION:
        guess.ready_at, mind.ready_at = game.time, NEVER
