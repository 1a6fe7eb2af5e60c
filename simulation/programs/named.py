"""The programs that the operator has named. No name from a page, the API or an archive is ever a command."""

import json
import os
import re
import shlex
import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import Field, field_validator

from simulation.errors import InputError, quoted, reading
from simulation.files import read_text
from simulation.schema import Json, Schema

FILE = "BT_STUDIO_PROGRAMS"
GIVEN = "BT_STUDIO_PROGRAM"
"""The command line's, which the processes that a command starts inherit."""
_NAME = r"[a-z][a-z0-9_-]{0,39}"


class Command(Schema):
    command: tuple[str, ...]
    folder: Path = Path()
    seconds: Annotated[float, Field(gt=0, le=86_400)] = 60
    """How long it may take to start, and over one game."""

    @field_validator("command", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        """As a shell would, though none is run. A backslash is a separator on Windows."""
        if not (value.strip() if isinstance(value, str) else value):
            raise ValueError("should name the program to run")
        if not isinstance(value, str):
            return value
        return shlex.split(value.replace("\\", "\\\\") if os.name == "nt" else value)


@cache
def programs() -> dict[str, Command | str]:
    """By the name of its game, each command or what is wrong with it."""
    found: dict[str, Command | str] = {}
    if file := os.environ.get(FILE):
        path = Path(file).expanduser().resolve()
        try:
            tables = tomllib.loads(read_text(path))
        except (InputError, tomllib.TOMLDecodeError) as error:
            tables, found[path.name] = {}, f"{path.name} cannot be used: {getattr(error, 'cause', error)}"
        for name, table in tables.items():
            try:
                with reading(f"{path.name}, [{name}]"):
                    found[name] = _command(name, table, path.parent)
            except InputError as error:
                found[name] = str(error)
    if given := os.environ.get(GIVEN):
        name, table = json.loads(given)
        found[name] = Command.checked(table)
    return found


def name_program(name: str, command: str) -> None:
    """For a command line: play the game `name` by running `command` in the present folder."""
    with reading("--program"):
        checked = _command(name, {"command": command}, Path.cwd())
    os.environ[GIVEN] = json.dumps([name, checked.model_dump(mode="json")])
    programs.cache_clear()


def _command(name: str, table: Json, beside: Path) -> Command:
    if not re.fullmatch(_NAME, name):
        raise InputError(f"the game's name {quoted(name)} should be up to 40 small letters, digits, _ and -")
    if not isinstance(table, dict):
        raise InputError('should be a heading in [ ], with the line command = "..." under it')
    checked = Command.checked(table)
    return checked.model_copy(update={"folder": beside / checked.folder.expanduser()})
