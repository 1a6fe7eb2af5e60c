"""Which environments may be played. Making one runs its code, so by default only a known few may."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from simulation.errors import GameError, quoted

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
    return os.environ.get(variable, ",".join(default)).replace(",", " ").split()


def offered() -> list[str]:
    """The games to list. A command lists none: it takes any by name, and should not load the rest."""
    if _unrestricted or not find_spec("gymnasium"):
        return []
    return [PREFIX + each for each in dict.fromkeys(listed(ALLOWING, CLASSICS))]


def permitted(name: str) -> str:
    """`gym:ID` as the studio spells it. Raises GameError unless it may be loaded."""
    wanted, allowed = name[len(PREFIX) :].strip(), listed(ALLOWING, CLASSICS)
    if ":" in wanted:
        raise GameError(
            f"{quoted(name)} would import a module; give the environment's id alone, "
            f"and name the module that registers it in {IMPORTING}",
            field="game",
        )
    spelt = {each.casefold(): each for each in (*CLASSICS, *allowed)}.get(wanted.casefold(), wanted)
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
