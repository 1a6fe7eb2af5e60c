"""How kernels are compiled and cached."""

import hashlib
import inspect
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.errors import NumbaExperimentalFeatureWarning
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

Record = Any
"""One element of a NumPy record array. In a kernel it is a bare pointer, so it is the cheapest argument."""

signed = cast(Callable[[Any], int], np.int64)
"""In a kernel `int()` leaves an unsigned number unsigned, and mixing that with a signed one gives a float."""

_SHARED_FOLDERS = (Path(__file__).parent, Path(__file__).parent / "trees")
_DECORATOR_IMPORT = b"from simulation.jit import"
# Without Numba's runtime (`_nrt`) arrays are not reference-counted, and so cannot be allocated either.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INNER_OPTIONS = {**_OPTIONS, "no_cpython_wrapper": True}
# A kernel that was compiled for a record is meant to take any record that starts with the same fields.
warnings.filterwarnings("ignore", "(?s).*considered a subtype of Record", NumbaExperimentalFeatureWarning)


def kernel(function: Function) -> Function:
    """A small function that is merged into the kernels that call it. Only kernels may call it."""
    return cast(Function, numba.njit(forceinline=True, **_INNER_OPTIONS)(function))


def outlined_kernel(function: Function) -> Function:
    """A kernel that stays a real call, to keep large or seldom-run code out of a hot loop."""
    # Said outright, since Numba otherwise takes this option from the first caller.
    return cast(Function, numba.njit(forceinline=False, **_INNER_OPTIONS)(function))


def generic_kernel(function: Function) -> Function:
    """A kernel that takes another as an argument. Inlining before typing keeps its callers cacheable."""
    return cast(Function, numba.njit(inline="always", **_INNER_OPTIONS)(function))


def entry_kernel(function: Function) -> Function:
    """A kernel that Python calls: cached on disk, and run without the GIL."""
    # Numba notices changes only in the function's own file, so the folder is named after all it can call.
    configured = numba.config.CACHE_DIR
    root = Path(configured) if configured else user_cache_path("bt-studio") / "kernels"
    numba.config.CACHE_DIR = str(root / _sources_hash(Path(inspect.getfile(function)).parent))
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = configured


@cache
def _sources_hash(folder: Path) -> str:
    digest = hashlib.sha256(f"bounds checks: {numba.config.BOUNDSCHECK}".encode())
    for path in sorted({path for each in (folder, *_SHARED_FOLDERS) for path in each.glob("*.py")}):
        source = path.read_bytes()
        if path.parent == folder or _DECORATOR_IMPORT in source:
            digest.update(source)
    return digest.hexdigest()[:16]
