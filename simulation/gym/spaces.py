"""An environment's spaces as rows of named numbers."""

import keyword
import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from simulation.errors import InputError
from simulation.trees import Key

Space = spaces.Space[Any]
NO_BOUND = 1e6  # Some environments write the largest float for it.
_ARRAYS = spaces.Box | spaces.MultiDiscrete | spaces.MultiBinary


def count_of(space: Space) -> int:
    """Raises InputError for a space whose size varies."""
    if isinstance(space, spaces.Dict | spaces.Tuple):
        return sum(count_of(each) for _, each in _members(space))
    if not isinstance(space, spaces.Discrete | _ARRAYS):
        raise InputError(f"a {type(space).__name__} is not a fixed set of numbers")
    return math.prod(space.shape or ())


def keys_of(space: Space, name: str, *, is_top: bool = True) -> Iterator[Key]:
    """One for each number. An end of its bounds may be infinite."""
    if isinstance(space, spaces.Dict | spaces.Tuple):
        for label, member in _members(space):
            own = label if is_top and isinstance(space, spaces.Dict) else f"{name}_{label}"
            yield from keys_of(member, str(own), is_top=False)
        return
    low, high = _ends(space)
    is_whole = not (isinstance(space, spaces.Box) and space.dtype.kind == "f")  # type: ignore[union-attr,unused-ignore]
    for place in np.ndindex(low.shape):
        numbered = "_".join([name, *map(str, place)]) if low.size > 1 else f"{name}_0" if is_top else name
        least, most = low[place].item(), high[place].item()
        yield Key(
            _identifier(numbered),
            "int" if is_whole else "real",
            bounds=(least if least > -NO_BOUND else -math.inf, most if most < NO_BOUND else math.inf),
            categorical=not isinstance(space, spaces.Box),
        )


def flattener(space: Space) -> Callable[[Any], list[float]]:
    if isinstance(space, spaces.Dict | spaces.Tuple):
        members = [(label, flattener(each)) for label, each in _members(space)]
        return lambda value: [number for label, flat in members for number in flat(value[label])]
    if isinstance(space, spaces.Discrete):
        return lambda value: [float(value)]
    if isinstance(space, spaces.Box) and len(space.shape) == 1:  # The commonest, so the quickest.
        return lambda value: value.tolist() if type(value) is np.ndarray else list(map(float, value))
    return lambda value: np.asarray(value, float).ravel().tolist()


def builder(space: Space) -> Callable[[Sequence[float]], Any]:
    """The reverse of `flattener`."""
    if isinstance(space, spaces.Dict | spaces.Tuple):
        members, start = [], 0
        for label, each in _members(space):
            members.append((label, builder(each), slice(start, start := start + count_of(each))))
        if isinstance(space, spaces.Dict):
            return lambda numbers: {label: build(numbers[part]) for label, build, part in members}
        return lambda numbers: tuple(build(numbers[part]) for _, build, part in members)
    if isinstance(space, spaces.Discrete):
        return lambda numbers: int(numbers[0])
    kind, shape = space.dtype, space.shape or ()
    if len(shape) == 1:
        return lambda numbers: np.array(numbers, kind)
    return lambda numbers: np.array(numbers, kind).reshape(shape)


def _members(space: Any) -> list[tuple[Any, Space]]:
    return list(space.items() if isinstance(space, spaces.Dict) else enumerate(space.spaces))


def _ends(space: Any) -> tuple[Any, Any]:
    if isinstance(space, spaces.Box):
        return (space.low, space.high) if space.dtype.kind != "b" else (space.low + 0, space.high + 0)  # type: ignore[union-attr,unused-ignore]
    if isinstance(space, spaces.MultiBinary):
        return np.zeros(space.shape, int), np.ones(space.shape, int)
    count = space.n if isinstance(space, spaces.Discrete) else space.nvec
    return np.asarray(space.start, int), np.asarray(space.start + count - 1, int)


def _identifier(name: str) -> str:
    name = re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_").lower()
    return f"{name}_value" if keyword.iskeyword(name) else name if name[:1].isalpha() else f"key_{name}"
