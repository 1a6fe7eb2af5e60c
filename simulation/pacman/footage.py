"""Frames, features, actions and events, read off snapshots."""

from base64 import b64encode
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simulation.match import WORLD, Event, Footage
from simulation.pacman.engine import Records
from simulation.pacman.maze import MOVE_NAMES, NEUTRAL
from simulation.pacman.rules import POWER_PILL_POINTS
from simulation.pacman.state import (
    CHANCE_REVERSAL,
    GHOST_NAMES,
    GHOSTS,
    LIFE_GAINED,
    LIFE_LOST,
    NEW_LEVEL,
)
from simulation.pacman.tables import POSE_SHIFT
from simulation.recording import Action
from simulation.schema import Json
from simulation.trees.kernel import Memory

PACMAN_PLAYER, GHOSTS_PLAYER = 1, 2
TURN, STEER, REVERSAL = "turn", "steer", "reversal"
FEATURES = ("score", "lives", "level", "pills_left", "power_pills_left", "edible_ghosts")


def ghost_values(snapshots: Records) -> NDArray[np.int64]:
    """For each snapshot and ghost: node, last move, edible time and lair time."""
    nodes, moves = np.divmod(snapshots["pose"], 1 << POSE_SHIFT)
    edible = snapshots["edible"][:, None] >> np.arange(GHOSTS) & 1
    return np.stack(
        [nodes, moves, edible * snapshots["edible_time"][:, None], snapshots["lair_time"]], axis=2
    )


def frames_of(snapshots: Records, tables: Records) -> list[Json]:
    pill_bytes = ((tables["all_pills"] + 7) // 8).tolist()
    pills = np.packbits(snapshots["pill_points"] != 0, axis=1)
    scalars = snapshots[["maze", "level", "score", "lives", "pacman", "move"]].tolist()
    return [
        {
            "maze": maze,
            "level": level,
            "score": score,
            "lives": lives,
            "pacman": pacman,
            "ghosts": ghosts,
            "pills": b64encode(bits[: pill_bytes[maze]]).decode(),
        }
        for (maze, level, score, lives, *pacman), ghosts, bits in zip(
            scalars, ghost_values(snapshots).tolist(), pills, strict=True
        )
    ]


@dataclass
class PacManFootage(Footage):
    tables: Records
    first_move: int
    """Pac-Man's last move before the first snapshot."""
    snapshots: Records
    tree_memories: Memory
    team_memories: Memory
    ghosts_player: int = GHOSTS_PLAYER

    def frames(self) -> list[Json]:
        return frames_of(self.snapshots, self.tables)

    def features(self, player: int) -> NDArray[np.float64]:
        shots = self.snapshots
        pills = [shots["pills_left"] - shots["power_pills_left"], shots["power_pills_left"]]
        columns = [shots["score"], shots["lives"], shots["level"], *pills, np.bitwise_count(shots["edible"])]
        return np.stack(columns, axis=1).astype(np.float64)

    def agents(self, player: int) -> list[int]:
        """The ghosts count from 1."""
        return list(range(1, GHOSTS + 1)) if player == self.ghosts_player else [0]

    def memories(self, player: int, agent: int = 0) -> Memory:
        if player == self.ghosts_player:
            return self.team_memories[:, max(agent - 1, 0)]
        return self.tree_memories

    def actions(self, player: int) -> list[Action]:
        ticks = (self.snapshots["time"] - 1).tolist()
        if player == WORLD:
            return [Action(ticks[n], REVERSAL) for n in np.flatnonzero(self._happened(CHANCE_REVERSAL))]
        if player == self.ghosts_player:
            choices = self.snapshots["ghost_choice"]
            return [
                Action(ticks[n], STEER, (GHOST_NAMES[ghost], MOVE_NAMES[choices[n, ghost]]))
                for n, ghost in np.argwhere(choices != NEUTRAL).tolist()
            ]
        headings = self.snapshots["heading"]
        before = np.append(self.first_move, self.snapshots["move"])[:-1]
        turns = np.flatnonzero((headings != before) & (headings != NEUTRAL))
        return [Action(ticks[n], TURN, (MOVE_NAMES[headings[n]],)) for n in turns]

    def events(self) -> list[Event]:
        shots = self.snapshots
        moments = [
            (shots["meal"] == POWER_PILL_POINTS, "power_pill", "Power pill"),
            *((self._happened(1 << n), "ghost_eaten", f"Ate {name}") for n, name in enumerate(GHOST_NAMES)),
            (self._happened(LIFE_LOST), "life_lost", "Lost a life"),
            (self._happened(LIFE_GAINED), "extra_life", "Extra life"),
            (self._happened(NEW_LEVEL), "level", "Level {}"),
        ]
        return sorted(
            Event(time, kind, label.format(level + 1))
            for when, kind, label in moments
            for time, level in zip(shots["time"][when].tolist(), shots["level"][when].tolist(), strict=True)
        )

    def _happened(self, bit: int) -> NDArray[np.bool_]:
        return np.asarray(self.snapshots["happened"] & bit != 0)
