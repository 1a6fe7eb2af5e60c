"""Which environments may be played. Making one runs its code, so by default only a known few may."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from simulation.errors import GameError, InputError, quoted
from simulation.gym import naming

PREFIX = "gym:"
ALLOWING = "BT_STUDIO_GYM_ENVIRONMENTS"
IMPORTING = "BT_STUDIO_GYM_MODULES"
CLASSICS = ("CartPole-v1", "Acrobot-v1", "MountainCar-v0")

_unrestricted = False


@contextmanager
def any_environment() -> Iterator[None]:
    """For the whole process, while it serves only its own user, as a command does."""
    global _unrestricted
    before, _unrestricted = _unrestricted, True
    try:
        yield
    finally:
        _unrestricted = before


def listed(variable: str, default: tuple[str, ...] = ()) -> list[str]:
    """Commas and spaces part the entries, outside an environment's arguments."""
    return re.findall(r"[^\s,(]+(?:\((?:[^()]|\([^()]*\))*\))?", os.environ.get(variable, ",".join(default)))


def offered() -> list[str]:
    """The games to list. A command lists none: it takes any by name, and should not load the rest."""
    if _unrestricted or not find_spec("gymnasium"):
        return []
    return [PREFIX + each for each in _allowed()]


def _allowed() -> list[str]:
    names = []
    for name in listed(ALLOWING, CLASSICS):
        try:
            names.append(naming.spelt(*naming.split_name(name)))
        except InputError:  # It is then listed as broken, with the cause.
            names.append(name)
    return list(dict.fromkeys(names))


def permitted(name: str) -> str:
    """`gym:ID` as the studio spells it. Raises GameError unless it may be loaded.

    Arguments can name files or make an environment of any size, so they too must be just as they are listed.
    """
    try:
        identifier, arguments = naming.split_name(name[len(PREFIX) :].strip())
        allowed = _allowed()
        known = {each.casefold(): each for each in (each.partition("(")[0] for each in (*CLASSICS, *allowed))}
        spelt = naming.spelt(known.get(identifier.casefold(), identifier), arguments)
    except InputError as error:
        raise GameError(error.cause, field="game") from None
    if ":" in identifier:
        raise GameError(
            f"{quoted(name)} would import a module; give the environment's id alone, "
            f"and name the module that registers it in {IMPORTING}",
            field="game",
        )
    if not (_unrestricted or spelt in allowed):
        raise GameError(
            f"{quoted(name)} is not among the environments that this studio allows "
            f"({', '.join(allowed) or 'none'}); its operator can add it to {ALLOWING}",
            field="game",
        )
    if not find_spec("gymnasium"):
        raise GameError(
            f"{quoted(name)} needs Gymnasium: install bt-studio with its extra 'gym'", field="game"
        )
    return PREFIX + spelt
