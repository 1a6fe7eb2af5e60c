"""What Python calls. One loop serves evaluation and replays alike, so that the game is compiled once."""

import numpy as np
from numpy.typing import NDArray

from simulation.chance import seed_stream
from simulation.jit import Record, entry_kernel, generic_kernel, kernel, outlined_kernel, signed
from simulation.rts.kernels.leaves import ask_tree
from simulation.rts.kernels.orders import judge, perform
from simulation.rts.kernels.rules import run_world, score, start_game, write_features
from simulation.rts.kernels.scripts import SCRIPT, run_script
from simulation.rts.kernels.state import NEVER, NO_ACTION, ROUNDS_PER_SECOND, ROUNDS_PER_SNAPSHOT
from simulation.rts.kernels.watching import guess_order, note_visits
from simulation.trees.kernel import Code, Memory, start_agent

Records = NDArray[np.void]

SEAT = np.dtype(
    [
        ("listed", np.bool_),  # It follows a list, and any tree only watches.
        ("strict", np.bool_),
        ("cursor", np.int64),  # The list's next order. Every list ends with one for round NEVER.
        ("script", SCRIPT),
    ],
    align=True,
)
CONTROL = np.dtype(
    [
        ("fresh", np.bool_),  # Whether each game starts anew, or the state goes on.
        ("until", np.int64),
        ("logged", np.int64),
        ("failed", np.bool_),  # Whether an infeasible order ended the latest game.
        ("seats", SEAT, 2),  # The first takes the scenario's side.
    ],
    align=True,
)


@entry_kernel
def play(
    state: Records,
    controls: Records,
    boards: Records,
    codes: tuple[Code, Code],
    memories: tuple[Memory, Memory],
    lists: tuple[Records, Records],
    games: Records,
    out: Records,
    timelines: NDArray[np.float64],
    log: Records,
    snapshots: NDArray[np.uint64],
    kept_memories: NDArray[np.float64],
    visits: Records,
    guesses: Records,
) -> None:
    """Play each game up to the round `until`. The last six arrays are filled in unless they are empty."""
    game, control = state[0], controls[0]
    for index in range(len(games)):
        game.map, swapped = games[index].map, games[index].side - 1
        board = boards[game.map]
        if control.fresh:
            _start(game, board, control, memories, games[index].seed, swapped)
        first_round, next_turn = game.time, 0
        while game.time < control.until and not game.over:
            if game.time >= next_turn:
                _choose(game, board, control, codes, memories, swapped, lists[0], guesses)
                next_turn = _act(game, board, control, lists, swapped, log)
                if control.failed:
                    break
            run_world(game, board)
            if len(timelines) and game.time % ROUNDS_PER_SNAPSHOT == 0:
                snapshot = timelines[index, game.time // ROUNDS_PER_SNAPSHOT - 1]
                write_features(game.sides[swapped], snapshot, signed(0))
            if len(visits) and game.time % ROUNDS_PER_SECOND == 0:
                note_visits(game, game.sides[swapped], visits)
            if len(snapshots):
                _keep_snapshots(state, memories, snapshots, kept_memories, game.time - first_round - 1)
        _report(game, control, swapped, out[index])


@generic_kernel
def _start(
    game: Record, board: Record, control: Record, memories: tuple[Memory, Memory], seed: int, swapped: int
) -> None:
    start_game(game, board, seed)
    control.failed = False
    for number in range(2):
        mind = game.minds[number]
        mind.ready_at, mind.issued.action = 0, NO_ACTION
        seed_stream(mind.stream, seed, number + 1)
        start_agent(memories[number ^ swapped], seed, number + 1)
        control.seats[number].cursor = 0


@generic_kernel
def _choose(
    game: Record,
    board: Record,
    control: Record,
    codes: tuple[Code, Code],
    memories: tuple[Memory, Memory],
    swapped: int,
    guessed: Records,
    guesses: Records,
) -> None:
    """Both players see the same state."""
    for number in range(2):
        mind, seat = game.minds[number], number ^ swapped
        if len(guesses) and seat == 0:
            at = control.seats[0].cursor
            guess_order(game, board, game.sides[number], codes[0], memories[0], guessed[at], guesses[at])
        elif game.time < mind.ready_at:
            continue
        elif len(codes[seat]):
            ask_tree(game, board, game.sides[number], codes[seat], memories[seat])
        elif control.seats[seat].listed:
            mind.ready_at = NEVER
        else:
            run_script(game, board, game.sides[number], control.seats[seat].script)


@generic_kernel
def _act(
    game: Record, board: Record, control: Record, lists: tuple[Records, Records], swapped: int, log: Records
) -> int:
    """Red's actions, then green's. Returns the next round in which either may do anything."""
    next_turn = NEVER
    for number in range(2):
        order, seat = game.minds[number].issued, control.seats[number ^ swapped]
        if seat.listed:
            orders = lists[number ^ swapped]
            while orders[seat.cursor].round <= game.time and not control.failed:
                game.minds[number].issued = orders[seat.cursor]
                seat.cursor += 1
                _attempt(game, board, control, number, seat.strict, log)
            next_turn = min(next_turn, orders[seat.cursor].round)
        elif order.action != NO_ACTION and not control.failed:
            _attempt(game, board, control, number, seat.strict, log)
        order.action = NO_ACTION
        next_turn = min(next_turn, game.minds[number].ready_at)
    return next_turn


@outlined_kernel
def _attempt(game: Record, board: Record, control: Record, number: int, strict: bool, log: Records) -> None:
    side, order = game.sides[number], game.minds[number].issued
    order.side = number
    if judge(game, board, side, order):
        perform(game, board, side, order)
    else:
        control.failed = strict
    if len(log):
        log[control.logged] = order
        control.logged += 1


@kernel
def _keep_snapshots(
    state: Records,
    memories: tuple[Memory, Memory],
    snapshots: NDArray[np.uint64],
    kept_memories: NDArray[np.float64],
    row: int,
) -> None:
    words = state.view(np.uint64)
    for word in range(snapshots.shape[1]):
        snapshots[row, word] = words[word]
    for seat in range(2):
        memory = memories[seat]
        for slot in range(len(memory)):
            kept_memories[seat, row, slot] = memory[slot]


@kernel
def _report(game: Record, control: Record, number: int, outcome: Record) -> None:
    outcome.score, outcome.ticks, outcome.failed = score(game, game.sides[number]), game.time, control.failed
    outcome.win = 0 if not game.winner else 1 if game.winner == number + 1 else -1


@entry_kernel
def judge_all(state: Records, boards: Records, orders: Records) -> None:
    """Fill in each order's price and refusal, as if it alone were given now."""
    game = state[0]
    for index in range(len(orders)):
        judge(game, boards[game.map], game.sides[orders[index].side], orders[index])
