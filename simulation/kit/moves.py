"""What an agent can do in a tick: one of an IntEnum's members, or a value for each of some parts.

Inside the kit a move is a row of numbers: a member's position or NO_MOVE, or else 0 and then the parts.
"""

import math
from abc import ABC, abstractmethod
from collections import namedtuple
from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property
from itertools import product
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.errors import InputError, known_name, quoted
from simulation.kit.leaves import Domain, key_of
from simulation.trees import Key

NO_MOVE, TREE_MOVES = -1, -2
MAX_MOVES, MAX_PARTS = 250, 64
Row = Sequence[float]
Moves = NDArray[np.float64]
"""A row for each tick and seat. It starts with TREE_MOVES until the tree has."""

_PARTS_ACTION = "move"
_MOST_LEVELS = 5


class PartsClass(type):
    """Of what `parts` makes."""


def parts(**domains: Domain | tuple[float, float, float] | Key) -> Any:
    """The class of a move with several values, a named tuple. A third number in a range is its default."""
    if not 0 < len(domains) <= MAX_PARTS:
        raise TypeError(f"a move should have 1 to {MAX_PARTS} parts")
    keys = [_output(name, domain) for name, domain in domains.items()]
    members = [tuple(each) if _is_enum(each) else () for each in domains.values()]  # type: ignore[arg-type]
    resting = [named[0] if named else key.default for key, named in zip(keys, members, strict=True)]
    fields = namedtuple("Move", list(domains), defaults=resting)  # type: ignore[misc]
    return PartsClass("Move", (fields,), {"__slots__": (), "_keys": tuple(keys), "_members": tuple(members)})


def _is_enum(domain: object) -> bool:
    return isinstance(domain, type) and issubclass(domain, IntEnum)


def _output(name: str, domain: Any) -> Key:
    span, rest = (domain[:2], domain[2:]) if isinstance(domain, tuple) else (domain, ())
    key = domain if isinstance(domain, Key) else key_of(name, span, "A part of the move.")
    low, high = key.bounds or (0, 1)
    if rest and not (len(rest) == 1 and low <= rest[0] <= high):
        raise TypeError(f"the default of {name} should lie from {low} to {high}")
    value = _TYPES[key.type](rest[0] if rest else min(max(0, low), high))
    return Key(name, key.type, key.help, value, output=True, bounds=key.bounds, categorical=key.categorical)


_TYPES: dict[str, Any] = {"bool": bool, "int": int, "real": float}


class MoveSet(ABC):
    width: int
    """Of a row."""
    resting: Any
    """What `step` gets when no move was made."""
    members: tuple[IntEnum, ...] = ()
    outputs: tuple[Key, ...] = ()

    @abstractmethod
    def checked(self, value: object) -> Any:
        """A game's own value as a move. Raises ValueError with what was expected."""

    @abstractmethod
    def row(self, move: Any) -> Row: ...

    @abstractmethod
    def move(self, row: Row) -> Any: ...

    @abstractmethod
    def written(self, row: Row) -> tuple[str, tuple[float, ...]]:
        """The name and the arguments of its action in a recording."""

    @abstractmethod
    def read(self, name: str, args: Sequence[object]) -> Row:
        """The reverse. Raises InputError."""

    @property
    @abstractmethod
    def samples(self) -> list[Row]:
        """Every move or, of very many, a spread. The first is the resting one."""

    @abstractmethod
    def nearest_samples(self, rows: Moves) -> NDArray[np.int64]: ...

    def words(self, row: Row) -> str:
        return self.written(row)[0].replace("_", " ")


class Members(MoveSet):
    width = 1

    def __init__(self, kind: type[IntEnum]) -> None:
        self.kind, self.members = kind, tuple(kind)
        self.resting = self.members[0]
        self._positions: dict[object, int] = {move: position for position, move in enumerate(kind)}
        self._names = [move.name.lower() for move in kind]

    def checked(self, value: object) -> IntEnum:
        # True and False would pass for the moves 1 and 0.
        if isinstance(value, Real) and not isinstance(value, bool) and value in self._positions:
            return self.members[self._positions[value]]
        raise ValueError(f"one member of {self.kind.__name__}")

    def row(self, move: IntEnum | None) -> Row:
        return (NO_MOVE if move is None else self._positions[move],)

    def move(self, row: Row) -> IntEnum:
        return self.members[max(int(row[0]), 0)]

    def written(self, row: Row) -> tuple[str, tuple[float, ...]]:
        return self._names[int(row[0])], ()

    def read(self, name: str, args: Sequence[object]) -> Row:
        position = self._names.index(known_name("move", name, self._names))
        if args:
            raise InputError(f"{self._names[position]} takes no arguments")
        return (position,)

    @cached_property
    def samples(self) -> list[Row]:
        return [(position,) for position in range(len(self.members))]

    def nearest_samples(self, rows: Moves) -> NDArray[np.int64]:
        return np.maximum(rows[:, 0], 0).astype(np.int64)


class Parts(MoveSet):
    def __init__(self, kind: Any) -> None:
        self.kind, self.resting = kind, kind()
        self.outputs = kind._keys
        self.named: tuple[tuple[IntEnum, ...], ...] = kind._members
        """For each part, its members if it is an IntEnum. Its number is then a member's position."""
        self.width = 1 + len(self.outputs)
        self.bounds = [key.bounds or (0, 1) for key in self.outputs]

    def checked(self, value: Any) -> Any:
        if not isinstance(value, self.kind):
            raise ValueError(f"a Move({', '.join(f'{key.name}=...' for key in self.outputs)})")
        for key, members, given in zip(self.outputs, self.named, value, strict=True):
            is_number = isinstance(given, Real | np.bool_) and math.isfinite(given)
            if not is_number or (members and given not in members):
                wanted = f"member of {type(members[0]).__name__}" if members else "finite number"
                raise ValueError(f"a Move whose {key.name} is a {wanted}")
        return value

    def numbers(self, move: Any) -> list[float]:
        pairs = zip(self.named, move, strict=True)
        return [float(members.index(value) if members else value) for members, value in pairs]

    def row(self, move: Any) -> Row:
        is_made = move is not None and move != self.resting
        return (0 if is_made else NO_MOVE, *self.numbers(move if is_made else self.resting))

    def move(self, row: Row) -> Any:
        if row[0] < 0:
            return self.resting
        values = zip(self.outputs, self.named, row[1:], strict=True)
        return self.kind(*(named[int(n)] if named else _TYPES[key.type](n) for key, named, n in values))

    def written(self, row: Row) -> tuple[str, tuple[float, ...]]:
        pairs = zip(self.outputs, row[1:], strict=True)
        return _PARTS_ACTION, tuple(float(n) if key.type == "real" else int(n) for key, n in pairs)

    def read(self, name: str, args: Sequence[Any]) -> Row:
        known_name("move", name, [_PARTS_ACTION])
        if len(args) != len(self.outputs):
            raise InputError(f"move takes a value for each of {', '.join(key.name for key in self.outputs)}")
        for key, (low, high), value in zip(self.outputs, self.bounds, args, strict=True):
            kind, words = (int | float, "a number") if key.type == "real" else (int, "a whole number")
            if not (isinstance(value, kind) and low <= value <= high):
                raise InputError(f"{key.name} should be {words} from {low} to {high}, not {quoted(value)}")
        return (0, *args)

    def levels(self, part: int) -> list[float]:
        """A few of a part's values, with the resting one first."""
        key, (low, high) = self.outputs[part], self.bounds[part]
        if key.type != "real" and (key.categorical or high - low < _MOST_LEVELS):
            spread: Sequence[float] = range(int(low), int(high) + 1)[:MAX_MOVES]
        else:
            spread = (low, (low + high) / 2 if key.type == "real" else (low + high) // 2, high)
        return list(dict.fromkeys([key.default + 0, *spread]))  # type: ignore[operator]

    @cached_property
    def samples(self) -> list[Row]:
        levels = [self.levels(part) for part in range(len(self.outputs))]
        if math.prod(map(len, levels)) <= MAX_MOVES:
            return [(0, *values) for values in product(*levels)]
        rest = [each[0] for each in levels]
        alone = [(0, *rest[:n], value, *rest[n + 1 :]) for n, each in enumerate(levels) for value in each[1:]]
        return [(0, *rest), *alone[: MAX_MOVES - 1]]

    def nearest_samples(self, rows: Moves) -> NDArray[np.int64]:
        spans, samples = np.ptp(self.bounds, axis=1), np.array(self.samples)[:, 1:]
        values = np.where(rows[:, :1] < 0, samples[0], rows[:, 1:])
        distances = [np.abs((values - sample) / spans).sum(axis=1) for sample in samples]
        return np.array(distances).argmin(axis=0)  # type: ignore[no-any-return,unused-ignore]

    def words(self, row: Row) -> str:
        pairs = zip(self.outputs, self.named, row[1:], strict=True)
        made = [
            f"{key.name} {named[int(n)].name.lower() if named else format(n, '.4g')}"
            for key, named, n in pairs
            if n != key.default
        ]
        return ", ".join(made).replace("_", " ") or "rest"


def move_set(declared: Any) -> MoveSet | None:
    """None unless it is one of the two kinds."""
    if _is_enum(declared) and 0 < len(declared) <= MAX_MOVES:
        return Members(declared)
    return Parts(declared) if isinstance(declared, PartsClass) else None
