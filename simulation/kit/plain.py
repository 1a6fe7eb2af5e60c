"""Running a world in plain Python, with the tick kernel's own source."""

import copy
import random
from collections.abc import Callable, Mapping
from functools import cache, partial
from types import FunctionType, SimpleNamespace
from typing import Any

import numpy as np
from numba.extending import is_jitted

from simulation.errors import InputError, quoted
from simulation.kit import loop
from simulation.kit.leaves import Domain
from simulation.kit.loop import Engine, Moves, State
from simulation.kit.world_rules import WorldRules
from simulation.schema import Json
from simulation.trees.kernel import FAILURE, SUCCESS, Code, Memory


@cache
def uncompiled(kernel: Any) -> Any:
    """A kernel as the Python function that it was written as, and which calls its like."""
    source = kernel.py_func
    used = {name: source.__globals__.get(name) for name in source.__code__.co_names}
    callees = {name: uncompiled(value) for name, value in used.items() if is_jitted(value)}
    return FunctionType(source.__code__, source.__globals__ | callees)


def plain_engine(rules: WorldRules) -> Engine:
    game = _PlainGame(rules)
    choose = partial(uncompiled(loop.choose), game.leaf)
    run = partial(uncompiled(loop.run), choose, game.step, game.read)
    survey = partial(uncompiled(loop.survey), game.leaf)
    return Engine(game.new_state, game.load, choose, game.read, run, survey, copy.deepcopy, list)


class _PlainGame:
    def __init__(self, rules: WorldRules) -> None:
        self._rules, self._is_duel = rules, rules.players == 2
        self._leaves = list(rules.leaves.values())
        self._features = [each.function for each in rules.features.values()]
        self._move_numbers = {move: number for number, move in enumerate(rules.moves)}

    def new_state(self, settings: Mapping[str, Json], seed: int) -> State:
        state: State = self._rules.world()
        state.__dict__.update(settings, over=False, **({"scores": [0, 0]} if self._is_duel else {"score": 0}))
        random.seed(seed)
        np.random.seed(loop.narrowed(seed))
        state.start(seed)
        return state

    def load(self, code: Code) -> Any:
        """Rows as Python objects, which are many times quicker to read here than records."""
        if not len(code):
            return []
        names = code.dtype.names or ()
        columns = [code[name].tolist() for name in names]
        rows = [SimpleNamespace(**dict(zip(names, row, strict=True))) for row in zip(*columns, strict=True)]
        for row in rows:
            if 0 <= row.opcode < self._rules.first_move:
                row.leaf = self._leaves[row.opcode]
                arguments = self._rules.vocabulary.leaves[row.opcode].arguments
                pairs = zip(arguments, row.args, strict=False)
                row.values = [_reader(row.leaf.domains[each.name], each.type)(value) for each, value in pairs]
        return rows

    def leaf(self, context: tuple[State, int, Moves], row: Any, memory: Memory) -> int:
        state, player, chosen = context
        rules = self._rules
        if row.opcode < rules.first_move:
            function = row.leaf.function
            answer = function(state, player, *row.values) if self._is_duel else function(state, *row.values)
            if row.leaf.role == "condition":
                return SUCCESS if answer else FAILURE
            if answer is None:
                return FAILURE
            # True and False would pass for the moves 1 and 0.
            if isinstance(answer, bool | np.bool_) or answer not in self._move_numbers:
                cause = f"returned {quoted(answer)}, which is not a move; to fail, an action returns None"
                raise ValueError(f"{function.__name__} {cause}")
            chosen[0] = self._move_numbers[answer]
        elif row.opcode < rules.first_figure:
            chosen[0] = row.opcode - rules.first_move
        else:
            memory[row.slot] = self.read(state, player, row.opcode - rules.first_figure)
        return SUCCESS

    def step(self, state: State, first: int, second: int) -> None:
        moves = self._rules.moves
        if self._is_duel:
            state.step(moves[first], moves[second])
        else:
            state.step(moves[first])

    def read(self, state: State, player: int, figure: int) -> float:
        if self._is_duel:
            value = self._features[figure - 1](state, player) if figure else state.scores[player]
        else:
            value = self._features[figure - 1](state) if figure else state.score
        try:
            return float(value)
        except (TypeError, ValueError):
            name = self._rules.figures[figure]
            raise InputError(f"its {name} is {quoted(value)}, which is not a number") from None


def _reader(domain: Domain, kind: str) -> Callable[[float], Any]:
    if kind == "choice":
        members: list[Any] = list(domain)  # type: ignore[arg-type]
        return lambda index: members[int(index)]
    return {"int": int, "real": float, "bool": bool}[kind]
