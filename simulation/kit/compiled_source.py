"""The module that joins a compiled world to the loops. It holds no text of a tree's."""

from collections.abc import Iterator
from typing import Any

from simulation.kit.moves import NO_MOVE, Parts
from simulation.kit.world_rules import WorldRules
from simulation.trees import Argument

BOARD = "team_board"
"""The field of the state in which a leaf finds the team's keys."""

_PASSED = {"self": "state", "me": "seat", "team": f"state.{BOARD}"}
_CASTS = {"real": "float({})", "int": "int({})", "bool": "{} != 0"}
_MODULE = """\
import random
from collections import namedtuple

import numba
import numpy as np

from simulation.jit import kernel
from simulation.trees.kernel import FAILURE, LOG_LENGTH, SUCCESS, TICKS, status_of, tick

entry = numba.njit(cache=True, nogil=True, _nrt=False)
helper = numba.njit(_nrt=True, forceinline=True)
{parts}
@numba.njit(cache=True)
def start(states, seed, narrow_seed, level):
    random.seed(narrow_seed)
    np.random.seed(narrow_seed)
    own_start(states[0], seed{level})

@kernel
def move(row):
    return {move}

@kernel
def step(state, rows):
    own_step(state, {step_moves})

@kernel
def read(state, seat, number):
{features}
    return float({score})

@entry
def figure(state, player, number):
    if not {is_own}[number]:
        return read(state, player * {agents}, number)
    total = 0.0
    for agent in range({agents}):
        total += read(state, player * {agents} + agent, number)
    return total / {agents}
{picks}
@kernel
def leaf(context, row, memory):
    state, seat, chosen = context
{leaves}
    if row.opcode < {first_figure}:
        chosen[0] = row.opcode - {first_move}
    else:
        memory[row.slot] = read(state, seat, np.int64(row.opcode - {first_figure}))
    return SUCCESS

@kernel
def choose(state, seat, code, memory, before, now, chosen):
    chosen[0] = {no_move}
{before_tick}
    status = FAILURE
    if {active}:
        status = tick(code, memory, leaf, (state, seat, chosen), now)
    else:
        memory[TICKS] += memory[TICKS] > 0
        memory[LOG_LENGTH] = 0
{after_tick}
    return status

@entry
def run(state, minds, moves, now, watched, figures, chosen):
    return loop_run(choose, step, figure, state, minds, moves, now, watched, figures, chosen)

@entry
def survey(states, seats, code, blank, memory, now, statuses, moves):
    loop_survey(choose, states, seats, code, blank, memory, now, statuses, moves)
"""
_PARTS = """
Move = namedtuple("Move", {names})

@numba.njit
def new_move({parameters}):
    return Move({values})
"""
_PICK = """
@helper
def pick_{opcode}(given, memory, chosen):
    if given is None:
        return FAILURE
{body}
    raise ValueError({cause!r})
"""


def module_source(rules: WorldRules, places: dict[str, str]) -> str:
    """`places` says where each leaf stands in the game's source."""
    agents = rules.agents
    sides = [", ".join(f"move(rows[{p * agents + n}])" for n in range(agents)) for p in range(rules.players)]
    features = (
        f"    if number == {n}:\n        return float(feature_{n}({_given(rules, name)}))"
        for n, name in enumerate(rules.features, start=1)
    )
    return _MODULE.format(
        level=", level" * bool(rules.levels),
        parts=_parts(rules.moves) if isinstance(rules.moves, Parts) else "",
        move=_move(rules),
        step_moves=", ".join(f"({side},)" if rules.is_squad else side for side in sides),
        features="\n".join(features),
        score=f"state.scores[seat // {agents}]" if rules.players == 2 else "state.score",
        is_own=tuple(rules.is_squad and "me" in rules.given.get(name, ()) for name in rules.figures),
        agents=agents,
        picks="".join(_picks(rules, places)),
        leaves="\n".join(_branches(rules)),
        first_move=rules.first_move,
        first_figure=rules.first_figure,
        no_move=NO_MOVE,
        before_tick="\n".join(_before_tick(rules)),
        active="own_active(state, seat)" if rules.active else "True",
        after_tick="\n".join(_after_tick(rules)),
    )


def _given(rules: WorldRules, name: str) -> str:
    return ", ".join(map(_PASSED.__getitem__, rules.given[name]))


def _parts(moves: Parts) -> str:
    names = moves.kind._fields
    parameters = ", ".join(f"{name}={float(value)}" for name, value in zip(names, moves.resting, strict=True))
    values = ", ".join(f"{name} + 0 + 0.0" for name in names)  # Numba adds only a whole number to a member.
    return _PARTS.format(names=names, parameters=parameters, values=values)


def _move(rules: WorldRules) -> str:
    moves = rules.moves
    if not isinstance(moves, Parts):
        return f"{tuple(map(int, moves.members))}[max(int(row[0]), 0)]"
    values = []
    for part, (key, members) in enumerate(zip(moves.outputs, moves.named, strict=True), start=1):
        value = _CASTS[key.type].format(f"(row[{part}] if row[0] >= 0 else {float(key.default)})")
        values.append(f"{tuple(map(int, members))}[{value}]" if members else value)
    return f"Move({', '.join(values)})"


def _picks(rules: WorldRules, places: dict[str, str]) -> Iterator[str]:
    moves = rules.moves
    if isinstance(moves, Parts):
        lines = []
        for slot, (key, members) in enumerate(
            zip(moves.outputs, moves.named, strict=True), rules.first_output
        ):
            given = f"given.{key.name}"  # Numba cannot index what may be None.
            number = f"{tuple(map(int, members))}.index({given})" if members else given
            lines.append(f"memory[{slot}] = {number}")
        total = " + ".join(f"memory[{slot}]" for slot in range(rules.first_output, rules.first_shared))
        lines += [f"if np.isfinite({total}):", "    return SUCCESS"]
    else:
        lines = [
            f"for number, each in enumerate({tuple(map(int, moves.members))}):",
            "    if given == each:",
            "        chosen[0] = number",
            "        return SUCCESS",
        ]
    body = "\n".join(f"    {line}" for line in lines)
    for opcode, (name, leaf) in enumerate(rules.leaves.items()):
        if leaf.role == "action":
            cause = f"{name} returned something that is not a move; to fail, it returns None{places[name]}"
            yield _PICK.format(opcode=opcode, body=body, cause=cause)


def _branches(rules: WorldRules) -> Iterator[str]:
    shared = list(enumerate(rules.team, rules.first_shared))
    for opcode, ((name, leaf), kind) in enumerate(
        zip(rules.leaves.items(), rules.vocabulary.leaves, strict=False)
    ):
        values = (_value(n, each, leaf.domains[each.name]) for n, each in enumerate(kind.arguments))
        call = f"leaf_{opcode}({', '.join([_given(rules, name), *values])})"
        status = (
            f"status_of(bool({call}))"
            if leaf.role == "condition"
            else f"pick_{opcode}({call}, memory, chosen)"
        )
        board = shared if "team" in rules.given[name] else []
        yield f"    if row.opcode == {opcode}:"
        for slot, key in board:
            yield f"        state.{BOARD}.{key.name} = {_CASTS[key.type].format(f'memory[{slot}]')}"
        yield f"        status = {status}"
        yield from (f"        memory[{slot}] = state.{BOARD}.{key.name}" for slot, key in board)
        yield "        return status"


def _value(position: int, argument: Argument, domain: Any) -> str:
    given = f"row.args[{position}]"
    if argument.type == "choice":
        return f"{tuple(map(int, domain))}[int({given})]"
    return _CASTS[argument.type].format(given)


def _before_tick(rules: WorldRules) -> Iterator[str]:
    for slot, key in enumerate(rules.moves.outputs, rules.first_output):
        yield f"    memory[{slot}] = {float(key.default)}"
    for slot, _ in enumerate(rules.team, rules.first_shared):
        yield f"    memory[{slot}] = before[{slot}]"


def _after_tick(rules: WorldRules) -> Iterator[str]:
    for part, key in enumerate(rules.moves.outputs):
        low, high = map(float, key.bounds or (0, 1))
        value = f"min(max(memory[{rules.first_output + part}], {low}), {high})"
        value = {"real": value, "int": f"np.rint({value})", "bool": f"({value} > 0)"}[key.type]
        yield f"    chosen[{part + 1}] = {value} + 0.0"
        yield f"    if chosen[{part + 1}] != {float(key.default)}:\n        chosen[0] = 0"
