"""What passes between a process and its hosts: lines of JSON, which may hold arrays."""

import json
from base64 import b64decode, b64encode
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.game import OUTCOME, SCENARIO
from simulation.trees.kernel import ROW

_ARRAY = "$array"
_TYPES: tuple[np.dtype[Any], ...] = (np.dtype(np.float64), np.dtype(np.int16), ROW, SCENARIO, OUTCOME)


def encoded(value: object) -> bytes:
    """Tuples, named or not, arrive as lists."""
    return json.dumps(value, default=_packed, separators=(",", ":")).encode() + b"\n"


def decoded(line: bytes) -> Any:
    return json.loads(line, object_hook=_unpacked)


def _packed(array: NDArray[Any]) -> dict[str, object]:
    return {_ARRAY: [_TYPES.index(array.dtype), array.shape, b64encode(array.tobytes()).decode()]}


def _unpacked(fields: dict[str, Any]) -> object:
    if _ARRAY not in fields:
        return fields
    kind, shape, data = fields[_ARRAY]
    return np.frombuffer(bytearray(b64decode(data)), _TYPES[kind]).reshape(shape)
