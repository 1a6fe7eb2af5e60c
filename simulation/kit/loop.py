"""The loops of a compiled kit game. Numba inlines them, and with them the world's own functions."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from simulation.jit import generic_kernel
from simulation.kit.engine import Figures, State
from simulation.kit.moves import TREE_MOVES, Moves
from simulation.trees.kernel import Code, Memory

Choose = Callable[[State, int, Code, Memory, Memory, int, Moves], int]
"""Ticks a seat's tree, given its memory and that of the agent before it. Fills in a move, gives a status."""


@generic_kernel
def run(
    choose: Choose,
    step: Callable[[State, Moves], None],
    figure: Callable[[State, int, int], float],
    state: State,
    minds: tuple[tuple[Code, Memory], tuple[Code, Memory]],
    moves: Moves,
    now: int,
    watched: int,
    figures: Figures,
    chosen: Moves,
) -> int:
    """As `Engine.run`. `figures`, unless it is empty, gets those of the `watched` player after each tick."""
    for index in range(len(moves)):
        if state.over:
            return index
        for player in range(2):
            code, memories = minds[player]
            for agent in range(len(memories) if len(code) else 0):
                seat = player * len(memories) + agent
                choose(state, seat, code, memories[agent], memories[agent - 1], now + index, chosen)
                if moves[index, seat, 0] == TREE_MOVES:
                    for column in range(len(chosen)):
                        moves[index, seat, column] = chosen[column]
        step(state, moves[index])
        for column in range(figures.shape[1]):
            figures[index, column] = figure(state, watched, column)
    return len(moves)


@generic_kernel
def survey(
    choose: Choose,
    states: Sequence[State],
    seats: NDArray[np.int64],
    code: Code,
    blank: Memory,
    memory: Memory,
    now: int,
    statuses: NDArray[np.int64],
    moves: Moves,
) -> None:
    for index in range(len(states)):
        for slot in range(len(blank)):
            memory[slot] = blank[slot]
        statuses[index] = choose(states[index], seats[index], code, memory, memory, now, moves[index])
