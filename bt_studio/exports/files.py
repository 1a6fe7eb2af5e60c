"""The files that commands read and write."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from typing import IO

from simulation.errors import InputError, reading


@contextmanager
def new_file(path: Path, *, overwrite: bool = False, private: bool = True) -> Iterator[IO[bytes]]:
    """It gets its name only once it is whole and on the disk.

    Only its owner can read a private one. Any other has the rights of the file that it replaces.
    """
    if path.exists() and not path.is_file():
        raise InputError("is not a file", source=str(path))
    if path.exists() and not overwrite:
        raise InputError("exists; choose another name, or add --overwrite", source=str(path))
    target = Path(os.path.realpath(path))  # A link stays a link.
    draft = target.with_name(f".unfinished-{token_hex(8)}")
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        try:
            with draft.open("w+b") as file:
                if target.exists() and not private:
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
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
