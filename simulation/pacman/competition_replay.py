"""Turning the competition's replay file, a list of states, into a recording, a list of actions."""

from itertools import product

import numpy as np

from simulation.errors import InputError
from simulation.files.numerals import is_whole
from simulation.files.tabular import Row, below_titles, word_rows
from simulation.game import Game
from simulation.match import Seat
from simulation.pacman.competition_lines import FIELDS, MAX_LINES, Lines
from simulation.pacman.engine import Records
from simulation.pacman.footage import PacManFootage
from simulation.pacman.ghosts import SCRIPTED
from simulation.pacman.maze import LEFT, NEUTRAL
from simulation.pacman.state import GHOST_NAMES, NEVER
from simulation.pacman.stepper import Stepper, blank_inputs, new_state
from simulation.recorder import record_match
from simulation.recording import Player, Recording

_TICKS_AT_ONCE = 100


def is_competition_replay(text: str) -> bool:
    return next(below_titles(word_rows(text), _is_state), None) is not None


def read_competition_replay(text: str, game: Game, tables: Records) -> Recording:
    """Raises InputError at the first line that the rules cannot reproduce."""
    lines = Lines.read(below_titles(word_rows(text), _is_state))
    snapshots = _reproduce(lines, tables)
    footage = PacManFootage(tables, LEFT, snapshots, np.empty(0), np.empty(0))
    chance, pacman, ghosts = map(footage.actions, range(3))
    match = game.start(0, 0, [Seat(actions=pacman), Seat(actions=ghosts)], chance)
    players = [Player(name=name, kind="imported") for name in ("Pac-Man", "Ghosts")]
    return record_match(game, match, players, seed=0, map_index=0, ticks=len(snapshots))


def _is_state(row: Row) -> bool:
    if any(":" in cell for cell in row.cells):  # Other games' files are long rows of numbers too.
        return False
    return len(row.cells) > len(FIELDS) // 2 and sum(map(is_whole, row.cells)) > len(FIELDS) // 3


def _reproduce(lines: Lines, tables: Records) -> Records:
    """Our snapshot for each line."""
    state = new_state(SCRIPTED, MAX_LINES)
    stepper = Stepper.start(
        tables, state, 0, None, pacman_listed=True, ghosts_listed=True, chance_listed=True
    )
    inputs = _visible_inputs(lines)
    parts, done = [], 0
    while done < len(inputs):
        saved = stepper.save()
        snapshots, *_ = stepper.advance(inputs[done : done + _TICKS_AT_ONCE])
        if not len(snapshots):
            raise InputError("the game is over before this line", line=lines.line_numbers[done])
        wrong = (lines.simulated(snapshots, tables) != lines.values[done : done + len(snapshots)]).any(axis=1)
        if wrong.any():
            right = int(wrong.argmax())
            stepper.restore(saved)
            stepper.advance(inputs[done : done + right])
            snapshots = snapshots[: right + 1]
            snapshots[right] = _search_hidden_moves(stepper, lines, done + right, inputs, snapshots[right:])
        parts.append(snapshots)
        done += len(snapshots)
    return np.concatenate(parts)


def _visible_inputs(lines: Lines) -> Records:
    inputs = blank_inputs(len(lines.values))
    inputs["pacman"] = lines.column("Pac-Man's move")
    inputs["ghosts"] = np.column_stack([lines.column(f"{name}'s move") for name in GHOST_NAMES])
    turned = np.diff(lines.column("reversal time"), prepend=NEVER) != 0
    inputs["reversal"] = turned & (lines.column("power pill eaten") == 0)
    return inputs


def _search_hidden_moves(
    stepper: Stepper, lines: Lines, index: int, inputs: Records, failed: Records
) -> np.void:
    """Play the tick with whatever moves yield its line. A reset or an eaten ghost hides the real ones."""
    saved, given = stepper.save(), inputs[index : index + 1].copy()
    deciding = failed["ghost_choice"][0] != NEUTRAL
    for pacman, *ghosts in product(range(NEUTRAL + 1), *(range(4) if each else [0] for each in deciding)):
        stepper.restore(saved)
        given["pacman"], given["ghosts"] = pacman, ghosts
        snapshots, *_ = stepper.advance(given)
        if (lines.simulated(snapshots, stepper.tables) == lines.values[index]).all():
            found: np.void = snapshots[0]
            return found
    raise lines.difference(index, lines.simulated(failed, stepper.tables)[0])
