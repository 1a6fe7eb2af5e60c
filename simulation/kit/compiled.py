"""Running a world compiled by Numba.

Numba caches only functions that stand in a file and take no other as an argument. So the few that join a
world to the loop are written to a module, which is named after all the source that they can call. It holds
only numbers and names of our own.
"""

import dis
import hashlib
import inspect
import os
import sys
from collections.abc import Iterator, Mapping
from importlib.util import module_from_spec, spec_from_file_location
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
import numpy as np
from platformdirs import user_cache_path

import simulation
from simulation.errors import InputError
from simulation.kit import loop
from simulation.kit.loop import Engine, State, narrowed
from simulation.kit.world_rules import WorldRules
from simulation.schema import Json
from simulation.trees import Argument

_OWN_SOURCES = ("jit.py", "chance.py", "trees/kernel.py", "kit/loop.py", "kit/compiled.py")
_MODULE = """\
import random

import numba
import numpy as np

from simulation.jit import kernel
from simulation.trees.kernel import FAILURE, SUCCESS, status_of

entry = numba.njit(cache=True, _nrt=False)
MOVES = {moves}

@numba.njit(cache=True)
def start(states, seed, narrow_seed):
    random.seed(narrow_seed)
    np.random.seed(narrow_seed)
    own_start(states[0], seed)

@kernel
def step(state, first, second):
    own_step(state, {step_moves})

@entry
def read(state, player, figure):
{features}
    return float({score})

@numba.njit(_nrt=True, forceinline=True)
def pick(move, chosen):
    if move is None:
        return FAILURE
    for number in range(len(MOVES)):
        if move == MOVES[number]:
            chosen[0] = number
            return SUCCESS
    raise ValueError("an action returned something that is not a move")

@kernel
def leaf(context, row, memory):
    state, player, chosen = context
{leaves}
    if row.opcode < {first_figure}:
        chosen[0] = row.opcode - {first_move}
    else:
        memory[row.slot] = read(state, player, np.int64(row.opcode - {first_figure}))
    return SUCCESS

@entry
def choose(state, player, code, memory, now, chosen):
    return loop_choose(leaf, state, player, code, memory, now, chosen)

@entry
def run(state, controllers, moves, now, watched, figures, chosen):
    return loop_run(choose, step, read, state, controllers, moves, now, watched, figures, chosen)

@entry
def survey(states, player, code, memory, answers, chosen):
    loop_survey(leaf, states, player, code, memory, answers, chosen)
"""


def compiled_engine(rules: WorldRules) -> Engine:
    record = _record(rules)
    _check_fields(rules, record)
    module = _module(rules)

    def new_state(settings: Mapping[str, Json], seed: int) -> State:
        states = np.zeros(1, record).view(np.recarray)
        for name, value in settings.items():
            states[name] = value
        module.start(states, seed, narrowed(seed))
        return states[0]

    def gather(states: list[State]) -> Any:
        return np.array(states, record)

    kernels = module.choose, module.read, module.run, module.survey
    return Engine(new_state, lambda code: code, *kernels, lambda state: state.copy(), gather)


def _record(rules: WorldRules) -> np.dtype[np.void]:
    scores = ("scores", float, 2) if rules.players == 2 else ("score", float)
    settings = [(name, field.annotation) for name, field in rules.Settings.model_fields.items()]
    if any(kind not in (int, float, bool) for _, kind in settings):
        raise TypeError("the settings of a compiled game should be of type int, float or bool")
    fields: list[Any] = [("over", bool), scores, *settings, *(rules.world.fields or ())]
    return np.dtype(fields, align=True)


def _check_fields(rules: WorldRules, record: np.dtype[np.void]) -> None:
    """Numba would give only the missing name, with no word of where or why."""
    world: Any = rules.world
    leaves = (each.function for each in (rules.leaves | rules.features).values())
    for function in (world.start, world.step, *leaves):
        for load, use in pairwise(dis.get_instructions(function)):
            on_state = load.opname.startswith("LOAD_FAST") and load.argval == function.__code__.co_varnames[0]
            if (
                on_state
                and use.opname.endswith(("_ATTR", "_METHOD"))
                and use.argval not in (record.names or ())
            ):
                raise InputError(f"{function.__name__} uses '{use.argval}', which is not among its fields")


def _module(rules: WorldRules) -> ModuleType:
    source = _source(rules)
    name = f"bt_studio_kit_{_digest(rules, source)}"
    path = Path(numba.config.CACHE_DIR or user_cache_path("bt-studio") / "kernels") / "kit" / f"{name}.py"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_text(source)
        draft.replace(path)
    spec = spec_from_file_location(name, path)
    assert spec
    assert spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    world: Any = rules.world
    own = {"own_start": world.start, "own_step": world.step}
    own |= {f"leaf_{n}": each.function for n, each in enumerate(rules.leaves.values())}
    own |= {f"feature_{n}": each.function for n, each in enumerate(rules.features.values(), start=1)}
    # Said outright, since Numba otherwise takes these options from the caller.
    vars(module).update({key: numba.njit(_nrt=True, error_model="python")(each) for key, each in own.items()})
    vars(module).update(loop_choose=loop.choose, loop_run=loop.run, loop_survey=loop.survey)
    spec.loader.exec_module(module)
    return module


def _source(rules: WorldRules) -> str:
    who = "state, player" if rules.players == 2 else "state"
    features = (
        f"    if figure == {n}:\n        return float(feature_{n}({who}))"
        for n in range(1, len(rules.figures))
    )
    return _MODULE.format(
        moves=tuple(map(int, rules.moves)),
        step_moves=", ".join(["MOVES[first]", "MOVES[second]"][: rules.players]),
        features="\n".join(features),
        score="state.scores[player]" if rules.players == 2 else "state.score",
        leaves="\n".join(_branches(rules, who)),
        first_move=rules.first_move,
        first_figure=rules.first_figure,
    )


def _branches(rules: WorldRules, who: str) -> Iterator[str]:
    for opcode, (leaf, kind) in enumerate(zip(rules.leaves.values(), rules.vocabulary.leaves, strict=False)):
        values = (_value(n, each, leaf.domains[each.name]) for n, each in enumerate(kind.arguments))
        call = f"leaf_{opcode}({', '.join([who, *values])})"
        status = f"status_of(bool({call}))" if leaf.role == "condition" else f"pick({call}, chosen)"
        yield f"    if row.opcode == {opcode}:\n        return {status}"


def _value(position: int, argument: Argument, domain: Any) -> str:
    given = f"row.args[{position}]"
    if argument.type == "choice":
        return f"{tuple(map(int, domain))}[int({given})]"
    return {"int": f"int({given})", "real": given, "bool": f"{given} != 0"}[argument.type]


def _digest(rules: WorldRules, source: str) -> str:
    """Of our kernels, and of every Python file in the packages of the world's own classes."""
    paths = [Path(simulation.__file__).parent / name for name in _OWN_SOURCES]
    for package in sorted({each.__module__.partition(".")[0] for each in rules.world.__mro__[:-1]}):
        top = Path(inspect.getfile(sys.modules[package])) if sys.modules[package].__file__ else None
        if package != simulation.__name__ and top:
            paths += sorted(top.parent.rglob("*.py")) if top.name == "__init__.py" else [top]
    paths.append(Path(inspect.getfile(rules.world)))
    digest = hashlib.sha256(f"{rules.world.__qualname__} {_record(rules)} {source}".encode())
    for path in paths:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
