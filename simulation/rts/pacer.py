"""Reading a player's delays off a recording, and writing a tempo into a tree."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import cast

from simulation.game import Game
from simulation.match import Seat
from simulation.recorder import CHUNK_TICKS
from simulation.recording import Action, Recording
from simulation.rts.actions import ARGUMENTS, pack, time_list, unpack
from simulation.rts.kernels.state import ACTIONS, MOVE, ROUNDS_PER_SECOND, SPAWN
from simulation.rts.match import RtsMatch
from simulation.rts.vocabulary import MOST_ROUNDS
from simulation.tempo import Gap, Pacer, Tempo
from simulation.trees import Node, Tree, parse_text, to_text
from simulation.trees.language import PARAMETER

_REACTION = ROUNDS_PER_SECOND
_QUANTITY = ARGUMENTS["spawn"].index("quantity")
_DELAY_MANAGER = "DelayManager"
_STRATEGY = "ghost_strategy"
_SLACK = "2 + 0.05 * actions_due"
# A wider one mostly comes from saving up, and would freeze a ghost for minutes at random.
_WIDEST_SPREAD = 0.5
_FRAME = f"""
parameter(name=fidget_until, type=real, min={{moves:.2f}}, max=1, default=1)  # This share of moves.
key(name=actions_made, type=int)
key(name=moves_made, type=int)
key(name=counted_at, type=int)
key(name=actions_due, type=real)  # The actions that the player had made by this round.

# The player's tempo. Ahead of their count it holds back, and behind it fidgets when it has nothing to do.
sequence
  {_DELAY_MANAGER}({{delays}}, shortest=1, idle=5)
  force
    guard(precondition="last_action_at > counted_at")
      sequence
        set(key=counted_at, to=last_action_at)
        set(key=actions_made, to="actions_made + 1")
  set(key=actions_due, to="{{due}}")
  test(that="actions_made < actions_due + {_SLACK}")
  force
    call(subtree={_STRATEGY})
  force
    sequence
      test(that="last_action == 0 and actions_made + 2 < actions_due")
      test(that="moves_made <= $fidget_until * actions_made")
      FidgetMoveService
      Move
  test(that="last_action == {MOVE + 1}")
  set(key=moves_made, to="moves_made + 1")
"""


class RtsPacer(Pacer[Game]):
    actions = ACTIONS

    def gaps(self, game: Game, recording: Recording, side: int) -> list[Gap]:
        seats = [Seat(actions=each.actions) for each in recording.players]
        match = cast(RtsMatch, game.start(recording.seed, 0, seats))
        actions = unpack(time_list(pack(recording.players[side - 1].actions))[:-1])
        batch = _smallest_batch(actions)
        gaps = []
        for action, following in pairwise(actions):
            _advance_to(match, max(following.tick - _REACTION, action.tick + 1))
            ticks = following.tick - action.tick
            waited = ticks > 1 and match.quotes(side, [_at_most(batch, following)])[0].refusal is not None
            gaps.append(Gap(action.name, ticks, waited))
        return gaps

    def paced(self, tree: Tree, tempo: Tempo) -> Tree:
        moves = tempo.delays[MOVE].gaps / sum(each.gaps for each in tempo.delays)
        frame = parse_text(
            _FRAME.format(delays=_delay_arguments(tempo), due=_actions_due(tempo), moves=moves)
        )
        taken = {_STRATEGY, *map(_name_of, frame.definitions)}
        earlier = [each.children[0] for each in tree.definitions if _name_of(each) == _STRATEGY]
        strategy = Node("subtree", (earlier[0] if earlier else tree.root,), (("name", _STRATEGY),))
        own = [strategy, *(each for each in tree.definitions if _name_of(each) not in taken)]
        branches = [_undelayed(each) for each in own if each.name != PARAMETER.name]
        used = to_text(Tree(frame.root, tuple(branches)))
        parameters = [each for each in own if each.name == PARAMETER.name and _mentions(used, each)]
        return Tree.of([*parameters, *frame.tops(), *branches])


def _advance_to(match: RtsMatch, tick: int) -> None:
    while not match.over and (ahead := tick - match.result().ticks) > 0:
        match.advance(min(ahead, CHUNK_TICKS))


def _smallest_batch(actions: Sequence[Action]) -> int:
    """The fewest soldiers that the player thinks worth buying, rare purchases apart."""
    quantities = sorted(int(each.args[_QUANTITY]) for each in actions if each.name == ACTIONS[SPAWN])
    return quantities[len(quantities) // 10] if quantities else 1


def _at_most(batch: int, action: Action) -> Action:
    """Whoever buys all that they can afford was not waiting for exactly that many."""
    if action.name != ACTIONS[SPAWN]:
        return action
    return action._replace(args=(*action.args[:_QUANTITY], min(batch, int(action.args[_QUANTITY]))))


def _name_of(definition: Node) -> str:
    return str(dict(definition.args).get("name"))


def _mentions(text: str, parameter: Node) -> bool:
    return re.search(rf"\${_name_of(parameter)}\b", text) is not None


def _undelayed(node: Node) -> Node:
    if node.name == _DELAY_MANAGER:
        return Node("succeed")
    idle = node.name == "sequence" and len(node.children) > 1 and node.children[0].name == _DELAY_MANAGER
    return replace(node, children=tuple(map(_undelayed, node.children[idle:])))


def _delay_arguments(tempo: Tempo) -> str:
    medians = [f"{each.action}={min(each.median, MOST_ROUNDS):.1f}" for each in tempo.delays]
    spreads = [f"{each.action}_spread={min(each.spread, _WIDEST_SPREAD):.2f}" for each in tempo.delays]
    return ", ".join(medians + spreads)


def _actions_due(tempo: Tempo) -> str:
    """A line that bends at the start of each stretch."""
    bends = (
        f" {'-' if rate < before else '+'} {abs(rate - before):.4f} * max(0, time - {number * tempo.stretch})"
        for number, (before, rate) in enumerate(pairwise(tempo.rates), start=1)
    )
    return f"{tempo.rates[0]:.4f} * time{''.join(bends)}"
