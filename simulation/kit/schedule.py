"""Between a seat's Action Time-List and the rows of moves that hosts play.

In a squad an action's first argument is the agent's number. `steer` says which one a person has taken over.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from simulation.errors import InputError, quoted
from simulation.kit.engine import blank_moves
from simulation.kit.moves import NO_MOVE, TREE_MOVES, Moves, Row
from simulation.kit.world_rules import WorldRules
from simulation.match import Seat
from simulation.recording import Action

STEER = "steer agent"
"""No move can have this name."""
NOBODY = -1


class Schedule:
    """What is known of a game's moves before they are played."""

    def __init__(self, rules: WorldRules, seats: Sequence[Seat], ticks: int) -> None:
        self._rules = rules
        self.moves = blank_moves(rules, ticks, [seat.actions is None and seat.program for seat in seats])
        self.steering = np.full((ticks, 2), NOBODY)
        """By tick and player, the agent that is taken over just then."""
        for player, seat in enumerate(seats):
            for action in seat.actions or ():
                self.add(player, action)

    def add(self, player: int, action: Action) -> None:
        try:
            if player >= self._rules.players:
                raise InputError("this game has one player, so player 2 cannot act")
            if not 0 <= action.tick < len(self.moves):
                raise InputError(f"the game has only {len(self.moves):,} ticks")
            agent, row = read_action(self._rules, action)
            if row is None:
                self.steering[action.tick, player] = agent
                return
            known = self.moves[action.tick, player * self._rules.agents + agent]
            if known[0] != NO_MOVE and tuple(known) != tuple(row):
                whose = f" for agent {agent}" if self._rules.is_squad else ""
                raise InputError(f"player {player + 1} has two moves{whose}")
            known[:] = row
        except InputError as error:
            error.field = f"tick {action.tick}"
            raise

    def is_free(self, tick: int, player: int, agent: int) -> bool:
        return bool(self.moves[tick, player * self._rules.agents + agent, 0] == NO_MOVE)

    def steered(self, player: int, stop: int) -> np.ndarray[tuple[int], np.dtype[np.int64]]:
        """For each tick before `stop`, the agent that a person steers, or NOBODY."""
        marks = self.steering[:stop, player]
        return marks[np.maximum.accumulate(np.where(marks == NOBODY, 0, np.arange(len(marks))))]  # type: ignore[no-any-return,unused-ignore]

    def part(self, start: int, stop: int, helped: Sequence[bool]) -> Moves:
        """While a person steers one agent of a `helped` player, its tree moves those that have no move."""
        moves, agents = self.moves[start:stop].copy(), self._rules.agents
        for player in (player for player in range(2) if helped[player]):
            steered = self.steered(player, stop)[start:, None]
            kinds = moves[:, player * agents : (player + 1) * agents, 0]
            kinds[(steered != NOBODY) & (steered != np.arange(agents)) & (kinds == NO_MOVE)] = TREE_MOVES
        return moves


def read_action(rules: WorldRules, action: Action) -> tuple[int, Row | None]:
    """The agent and its move, which is None if the agent is taken over."""
    if not rules.is_squad:
        return 0, rules.moves.read(action.name, action.args)
    agent, *args = action.args or (None,)
    if not (isinstance(agent, int) and 0 <= agent < rules.agents):
        wanted = f"an agent's number from 0 to {rules.agents - 1}"
        raise InputError(f"the first argument of {quoted(action.name)} should be {wanted}")
    return agent, None if action.name == STEER and not args else rules.moves.read(action.name, args)


def action_of(rules: WorldRules, tick: int, agent: int, row: Row) -> Action:
    name, args = rules.moves.written(row)
    return Action(tick, name, (agent, *args) if rules.is_squad else args)


def actions_of(rules: WorldRules, tick: int, rows: Sequence[Row]) -> Iterator[Action]:
    """Those of one player's agents."""
    return (action_of(rules, tick, agent, row) for agent, row in enumerate(rows) if row[0] != NO_MOVE)


def describe(rules: WorldRules, action: Action) -> str:
    agent, row = read_action(rules, action)
    if row is None:
        return f"steer {agent_name(rules, agent)}"
    return (
        f"{agent_name(rules, agent)}: {rules.moves.words(row)}" if rules.is_squad else rules.moves.words(row)
    )


def agent_name(rules: WorldRules, agent: int) -> str:
    return f"{rules.roles[agent] if rules.roles else 'agent'} {agent}"
