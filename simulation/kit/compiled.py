"""Running a world compiled by Numba.

Numba caches only functions that stand in a file and take no other as an argument. So the few that join a
world to the loop are written to a module, which is named after all the source that they can call.
"""

import dis
import hashlib
import os
import sys
from collections.abc import Mapping, Sequence
from importlib.util import module_from_spec, spec_from_file_location
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
import numpy as np
from numba.extending import typeof_impl
from numpy.typing import NDArray
from platformdirs import user_cache_path

import simulation
from simulation.errors import InputError
from simulation.hosting.pool import PICKLED
from simulation.kit import loop
from simulation.kit.compiled_source import BOARD, module_source
from simulation.kit.engine import Controller, Engine, Figures, State, narrowed
from simulation.kit.leaves import place_of
from simulation.kit.moves import Moves, PartsClass
from simulation.kit.world_rules import WorldRules
from simulation.schema import Json
from simulation.trees.kernel import OWNER, SEED, Code, Memory

_OWN_SOURCES = ("jit.py", "chance.py", "trees/kernel.py", "kit/loop.py", "kit/compiled.py")
_NO_FIGURES = np.zeros((0, 0))
_MOVE_MAKERS: dict[type, object] = {}
_Minds = tuple[tuple[Code, Memory], ...]


@typeof_impl.register(PartsClass)  # type: ignore[misc,untyped-decorator,unused-ignore]
def _type_of_parts(kind: PartsClass, context: object) -> object:
    """Numba cannot fill in a named tuple's defaults, so compiled code calls a function that does."""
    return typeof_impl(_MOVE_MAKERS[kind], context) if kind in _MOVE_MAKERS else None


class CompiledEngine(Engine):
    def __init__(self, rules: WorldRules) -> None:
        super().__init__(rules)
        self._record = _record(rules)
        _check_fields(rules, self._record)
        self._module = _module(rules)
        self._chosen = np.zeros(rules.moves.width)

    def new_state(
        self, settings: Mapping[str, Json], seed: int, level: str | None = None, *, drawn: bool = False
    ) -> State:
        states = np.zeros(1, self._record).view(np.recarray)
        for name, value in settings.items():
            states[name] = value
        self._module.start(
            states, seed, narrowed(seed), None if level is None else self.rules.read_level(level)
        )
        return states[0]

    def load(self, controller: Controller) -> Controller:
        return controller

    def minds(self, state: State, seed: int, trees: Sequence[Controller]) -> _Minds:
        agents = self.rules.agents
        minds = tuple((code, np.zeros((agents, size))) for code, size in trees)
        for player, (code, memories) in enumerate(minds):
            for agent in range(agents if len(code) else 0):
                memories[agent, SEED], memories[agent, OWNER] = seed, player * agents + agent + 1
        return minds

    def memories(self, minds: _Minds, player: int) -> Memory:
        return minds[player][1]

    def run(self, state: State, minds: _Minds, moves: Moves, now: int) -> int:
        return int(self._module.run(state, minds, moves, now, 0, _NO_FIGURES, self._chosen))

    def play(
        self, state: State, trees: Sequence[Controller], seed: int, moves: Moves, watched: int, every: int
    ) -> tuple[int, Figures | None]:
        figures = np.empty((len(moves), len(self.rules.figures))) if every else _NO_FIGURES
        minds = self.minds(state, seed, trees)
        ticks = self._module.run(state, minds, moves.copy(), 0, watched, figures, self._chosen)
        return ticks, figures[every - 1 : ticks : every].copy() if every else None

    def score(self, state: State, player: int) -> float:
        return float(self._module.figure(state, player, 0))

    def figures(self, state: State, player: int) -> list[float]:
        return [self._module.figure(state, player, number) for number in range(len(self.rules.figures))]

    def survey(
        self, states: Sequence[State], seats: Sequence[int], controller: Controller, memory: Memory, now: int
    ) -> tuple[NDArray[np.int64], Moves]:
        statuses, moves = np.zeros(len(states), np.int64), np.zeros((len(states), self.rules.moves.width))
        seated = np.array(seats, np.int64)
        self._module.survey(states, seated, controller[0], memory.copy(), memory, now, statuses, moves)
        return statuses, moves

    def copy(self, state: State) -> State:
        return state.copy()

    def gather(self, states: list[State]) -> Any:
        return np.array(states, self._record)


def _record(rules: WorldRules) -> np.dtype[np.void]:
    scores = ("scores", float, 2) if rules.players == 2 else ("score", float)
    settings = [(name, field.annotation) for name, field in rules.Settings.model_fields.items()]
    if any(kind not in (int, float, bool) for _, kind in settings):
        raise TypeError("the settings of a compiled game should be of type int, float or bool")
    fields: list[Any] = [("over", bool), scores, *settings, *(rules.world.fields or ())]
    if rules.team:
        fields.append((BOARD, np.dtype(list(rules.world.team.items()), align=True)))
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
                place = place_of(function, use.positions and use.positions.lineno)
                raise InputError(
                    f"{function.__name__} uses '{use.argval}', which is not among its fields{place}"
                )


def _module(rules: WorldRules) -> ModuleType:
    source = module_source(rules, {name: place_of(leaf.function) for name, leaf in rules.leaves.items()})
    name = f"bt_studio_kit_{_digest(rules, source)}"
    path = Path(numba.config.CACHE_DIR or user_cache_path("bt-studio") / "kernels") / "kit" / f"{name}.py"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_text(source, "utf-8")
        draft.replace(path)
    spec = spec_from_file_location(name, path)
    assert spec
    assert spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    world: Any = rules.world
    own = {"own_start": world.start, "own_step": world.step}
    own |= {"own_active": rules.active} if rules.active else {}
    own |= {f"leaf_{n}": each.function for n, each in enumerate(rules.leaves.values())}
    own |= {f"feature_{n}": each.function for n, each in enumerate(rules.features.values(), start=1)}
    # Said outright, since Numba otherwise takes these options from the caller.
    vars(module).update({key: numba.njit(_nrt=True, error_model="python")(each) for key, each in own.items()})
    vars(module).update(loop_run=loop.run, loop_survey=loop.survey)
    spec.loader.exec_module(module)
    if rules.moves.outputs:
        _MOVE_MAKERS[world.moves] = module.new_move
    return module


def _digest(rules: WorldRules, source: str) -> str:
    """Of our kernels, and of the world's pickle and every Python file in its classes' packages."""
    paths = [Path(simulation.__file__).parent / name for name in _OWN_SOURCES]
    for package in sorted({each.__module__.partition(".")[0] for each in rules.world.__mro__[:-1]}):
        top = Path(file) if (file := getattr(sys.modules.get(package), "__file__", None)) else None
        if package != simulation.__name__ and top:
            paths += sorted(top.parent.rglob("*.py")) if top.name == "__init__.py" else [top]
    digest = hashlib.sha256(f"{rules.world.__qualname__} {_record(rules)} {source} {PICKLED}".encode())
    for path in paths:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
