"""Steering Pac-Man by hand."""

from collections.abc import Sequence
from typing import cast

from simulation.controls import Controls
from simulation.errors import InputError, quoted
from simulation.game import Game
from simulation.match import Footage, Match
from simulation.pacman.footage import PACMAN_PLAYER, TURN, PacManFootage
from simulation.pacman.maze import MOVE_NAMES, NEUTRAL
from simulation.pacman.state import GHOST_NAMES
from simulation.recording import Action
from simulation.schema import Json


class PacManControls(Controls[Game]):
    goal = "Eat every pill and keep away from the ghosts. After a power pill you can eat them for a while."
    side_names = ("Pac-Man", "Ghosts")
    wishes = tuple(MOVE_NAMES[:NEUTRAL])

    def offers(self, match: Match, frame: Json, player: int, focus: int | None) -> Json:
        return [{"name": each.name, "args": each.args} for each in match.legal_actions(player)]

    def accept(self, match: Match, player: int, action: Action, listed: Sequence[Action]) -> Action:
        if action not in match.legal_actions(player):
            raise InputError(f"{quoted(self.game.describe_action(action))} is not possible here")
        return action

    def skipped(self, footage: Footage, player: int, listed: Sequence[Action]) -> list[tuple[Action, str]]:
        shots = cast(PacManFootage, footage).snapshots
        skipped = []
        for action in listed:
            shot = shots[action.tick + 1 - shots["time"][0]]
            if player == PACMAN_PLAYER:
                who, move = "Pac-Man", shot["heading"]
            else:
                who = str(action.args[0])
                move = shot["ghost_choice"][GHOST_NAMES.index(who)]
            if MOVE_NAMES[move] != action.args[-1]:
                skipped.append((action, f"{who} cannot go {action.args[-1]} from there"))
        return skipped

    def grant(self, match: Match, player: int, wish: str) -> list[Action]:
        if MOVE_NAMES[match.frame()["pacman"][1]] == wish:
            return []
        turn = Action(match.result().ticks, TURN, (wish,))
        return [turn] if turn in match.legal_actions(player) else []
