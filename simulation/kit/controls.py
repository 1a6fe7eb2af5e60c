"""Playing a kit game by its keyboard.

A wish lists the numbers of the keys that are held, oldest first, and in a squad may add `@AGENT` to steer.
"""

import inspect
import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, cast

from simulation.controls import Controls
from simulation.errors import InputError, known_name, quoted
from simulation.game import Game
from simulation.kit.match import KitMatch
from simulation.kit.moves import NO_MOVE, Row
from simulation.kit.schedule import NOBODY, STEER, action_of, agent_name, read_action
from simulation.kit.world_rules import WorldRules
from simulation.match import Footage, Match
from simulation.recording import Action
from simulation.schema import Json

_NAMED_KEYS = ("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space", "Enter", "Shift", "Backspace")


class Binding(NamedTuple):
    keys: list[str]
    """As a browser names them."""
    row: Row


class KitControls(Controls[Game]):
    rules: ClassVar[WorldRules]
    bindings: ClassVar[Sequence[Binding]]
    holds_wishes = True
    may_block = True

    def read_wish(self, wish: str) -> str:
        keys, agent = _parsed(wish)
        if any(key >= len(self.bindings) for key in keys) or agent >= self.rules.agents:
            raise InputError(f"this game has no such key or agent: {quoted(wish)}")
        return wish

    def grant(self, match: Match, player: int, wish: str) -> list[Action]:
        now, (keys, chosen) = match.result().ticks, _parsed(wish)
        steered = self._steered(match, player)
        agent = max(steered, 0) if chosen == NOBODY else chosen
        actions = [Action(now, STEER, (agent,))] if self.rules.is_squad and agent != steered else []
        if keys and cast(KitMatch, match).schedule.is_free(now, player - 1, agent):
            actions.append(action_of(self.rules, now, agent, self._combined(keys)))
        return actions

    def adds_to(self, wish: str, later: str) -> bool:
        return bool({*wish.split()} - {*later.split()})

    def offers(self, match: Match, frame: Json, player: int, focus: int | None) -> Json:
        rules, agent = self.rules, max(self._steered(match, player), 0)
        actions = [action_of(rules, 0, agent, each.row) for each in self.bindings]
        return {
            "moves": [
                {"keys": each.keys, "label": rules.moves.words(each.row), "name": name, "args": args}
                for each, (_, name, args) in zip(self.bindings, actions, strict=True)
            ],
            "agents": [agent_name(rules, each) for each in range(rules.agents)] if rules.is_squad else [],
            "steered": agent,
        }

    def accept(self, match: Match, player: int, action: Action, listed: Sequence[Action]) -> Action:
        if player > self.rules.players:
            raise InputError("this game has one player")
        agent, row = read_action(self.rules, action)
        for other in (each for each in listed if each.tick == action.tick):
            other_agent, other_row = read_action(self.rules, other)
            if (row is None) == (other_row is None) and (row is None or agent == other_agent):
                raise InputError(
                    f"this tick already has '{self.game.describe_action(other)}'; delete that first"
                )
        return action if row is None else action_of(self.rules, action.tick, agent, row)

    def skipped(self, footage: Footage, player: int, listed: Sequence[Action]) -> list[tuple[Action, str]]:
        return []

    def time_limit(self) -> int:
        return int(self.game.settings.model_dump()["tick_limit"])

    def _steered(self, match: Match, player: int) -> int:
        steered = cast(KitMatch, match).schedule.steered(player - 1, match.result().ticks + 1)
        return int(steered[-1])

    def _combined(self, keys: Sequence[int]) -> Row:
        """The key pressed last decides. Where a move has parts, each key decides those that it changes."""
        moves, rows = self.rules.moves, [self.bindings[key].row for key in keys]
        if not moves.outputs:
            return rows[-1]
        return [
            next((row[part] for row in reversed(rows) if row[part] != resting), resting)
            for part, resting in enumerate(moves.samples[0])
        ]


def _parsed(wish: str) -> tuple[list[int], int]:
    if not re.fullmatch(r"( *@?[0-9]{1,3}\b)* *", wish):
        raise InputError(f"{quoted(wish)} should list the numbers of keys")
    words = wish.split()
    agents = [int(each[1:]) for each in words if each.startswith("@")]
    return [int(each) for each in words if each.isdigit()], agents[-1] if agents else NOBODY


def controls_for(rules: WorldRules) -> type[KitControls] | None:
    """Raises InputError for a fault in the world's keyboard."""
    keyboard = getattr(rules.world, "keyboard", None)
    if not (isinstance(keyboard, Mapping) and keyboard):
        return None
    keys_of: dict[tuple[float, ...], list[str]] = {}
    for key, move in keyboard.items():
        try:
            keys_of.setdefault(_row(rules, move), []).append(_key(str(key)))
        except ValueError as error:
            raise InputError(f"its keyboard's {quoted(key)}: {error}") from None
    summary = inspect.cleandoc(rules.world.__doc__ or "").partition("\n\n")[0]
    declarations = {
        "rules": rules,
        "bindings": [Binding(keys, row) for row, keys in keys_of.items()],
        "goal": " ".join(summary.split()) or "Score as much as you can.",
        "side_names": ("Player 1", "Player 2")[: rules.players],
    }
    return type(KitControls.__name__, (KitControls,), declarations)


def _row(rules: WorldRules, move: Any) -> tuple[float, ...]:
    moves = rules.moves
    try:
        row = moves.row(moves.checked(move))
    except ValueError as wanted:
        raise InputError(f"should give {wanted}, not {quoted(move)}") from None
    return tuple(moves.samples[0] if row[0] == NO_MOVE else moves.read(*moves.written(row)))


def _key(name: str) -> str:
    key = name.lower() if len(name) == 1 else known_name("key", name, _NAMED_KEYS)
    return " " if key == "Space" else key
