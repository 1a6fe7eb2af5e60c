"""The loops of every kit game. Numba inlines them for a compiled game, and a plain one runs their source."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.jit import generic_kernel
from simulation.schema import Json
from simulation.trees.kernel import FAILURE, Code, LeafFunction, Memory, tick

NO_MOVE, TREE_MOVES, FAILED = -1, -2, -3
Moves = NDArray[np.int16]
"""A row a tick and a column a player: the index of a move, NO_MOVE, or TREE_MOVES until the tree has."""
Figures = NDArray[np.float64]
Controller = tuple[Code, Memory]
State = Any


class Engine(NamedTuple):
    """A world's functions, compiled or not."""

    new_state: Callable[[Mapping[str, Json], int], State]
    """From the settings and the seed."""
    load: Callable[[Code], Code]
    """A tree's rows, as the others take them."""
    choose: Callable[[State, int, Code, Memory, int, Moves], int]
    read: Callable[[State, int, int], float]
    """One of a player's figures."""
    run: Callable[[State, tuple[Controller, Controller], Moves, int, int, Figures, Moves], int]
    survey: Callable[[Sequence[State], int, Code, Memory, Moves, Moves], None]
    copy: Callable[[State], State]
    gather: Callable[[list[State]], Sequence[State]]
    """Copies, as `survey` takes them."""


def narrowed(seed: int) -> int:
    """NumPy's and Numba's generators take 32 bits."""
    return (seed ^ seed >> 32) & 0xFFFFFFFF


@generic_kernel
def choose(
    leaf: LeafFunction, state: State, player: int, code: Code, memory: Memory, now: int, chosen: Moves
) -> int:
    """The move of the last action that succeeds in a tick of the tree."""
    chosen[0] = NO_MOVE
    if len(code):
        tick(code, memory, leaf, (state, player, chosen), now)
    return int(chosen[0])


@generic_kernel
def run(
    ask: Callable[[State, int, Code, Memory, int, Moves], int],
    step: Callable[[State, int, int], None],
    read: Callable[[State, int, int], float],
    state: State,
    controllers: tuple[Controller, Controller],
    moves: Moves,
    now: int,
    watched: int,
    figures: Figures,
    chosen: Moves,
) -> int:
    """Play a tick for each row of `moves`, or until the game is over. Returns how many were played.

    `figures`, unless it is empty, gets those of the `watched` player after each.
    """
    for index in range(len(moves)):
        if state.over:
            return index
        for player in range(2):
            code, memory = controllers[player]
            if len(code):
                move = ask(state, player, code, memory, now + index, chosen)
                if moves[index, player] == TREE_MOVES:
                    moves[index, player] = move
        step(state, max(moves[index, 0], 0), max(moves[index, 1], 0))
        for column in range(figures.shape[1]):
            figures[index, column] = read(state, watched, column)
    return len(moves)


@generic_kernel
def survey(
    leaf: LeafFunction,
    states: Sequence[State],
    player: int,
    code: Code,
    memory: Memory,
    answers: Moves,
    chosen: Moves,
) -> None:
    """What the leaf in the first row does in each state: a move, NO_MOVE, or FAILED."""
    for index in range(len(states)):
        chosen[0] = NO_MOVE
        failed = leaf((states[index], player, chosen), code[0], memory) == FAILURE
        answers[index] = FAILED if failed else chosen[0]
