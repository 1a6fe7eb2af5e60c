"""The files that commands read and write."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from simulation.errors import InputError, reading


@contextmanager
def new_file(path: Path, *, overwrite: bool = False) -> Iterator[IO[bytes]]:
    """Only its owner can read it, and it gets its name only once it is whole and on the disk."""
    if path.exists() and not path.is_file():
        raise InputError("is not a file", source=str(path))
    if path.exists() and not overwrite:
        raise InputError("exists; choose another name, or add --overwrite", source=str(path))
    try:
        with NamedTemporaryFile(dir=path.parent, prefix=".unfinished-", delete=False) as file:
            try:
                yield file
                file.flush()
                os.fsync(file.fileno())
                Path(file.name).replace(path)
            finally:
                Path(file.name).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", source=str(path)) from None


@contextmanager
def given_file(path: Path) -> Iterator[IO[bytes]]:
    """Faults name it."""
    with reading(str(path)):
        try:
            with path.open("rb") as file:
                yield file
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror or error}") from None
