"""Making sure that every worker plays by the studio's rules, since any may take up any run."""

import hashlib
import sys
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

import evolution
import simulation
from bt_studio.cluster.models import Rules
from bt_studio.core.database import one_at_a_time
from simulation.errors import InputError
from simulation.games import game_class, game_names
from simulation.games.plugins import installed, is_ours
from simulation.gym.policy import PREFIX
from simulation.programs.game import ProgramGame

MISSING = "is missing or broken"
DIFFERENT = "has other rules"
_SOURCES = (".py", ".bt")


@cache
def digest(game: str) -> str:
    """Of the code that decides a run's history, as it was when first asked. Empty without the game."""
    try:
        kind = game_class(game)
    except InputError:
        return ""
    parts = [library_digest()]
    if game.startswith(PREFIX):
        parts.append(version("gymnasium").encode())
    elif issubclass(kind, ProgramGame):
        parts.append(kind.client.rules.declared.model_dump_json().encode())
    elif (entry := installed().get(game)) and not is_ours(entry):
        module = sys.modules[entry.module]
        file = Path(module.__file__ or "")
        parts.append(_sources_digest(file.parent if module.__package__ else file))
    return hashlib.sha256(b"".join(parts)).hexdigest()


def library_digest() -> bytes:
    """It covers the built-in games."""
    return b"".join(_sources_digest(Path(package.__path__[0])) for package in (simulation, evolution))


@cache
def _sources_digest(place: Path) -> bytes:
    files = sorted(each for each in place.rglob("*") if each.suffix in _SOURCES) or [place]
    return hashlib.sha256(b"\0".join(each.read_bytes() for each in files)).digest()


def declare_rules(*, overrule: bool) -> None:
    """Make this process's rules the studio's: for every game, or else for those that have none yet."""
    ours = [Rules(game, digest(game)) for game in game_names()]
    with one_at_a_time("rules"):
        if overrule:
            Rules.objects.all().delete()
        Rules.objects.bulk_create(ours, ignore_conflicts=True)


def refusals(wanted: Iterable[str] = ()) -> dict[str, str]:
    """Of the studio's games and those `wanted`, the ones that this process must not play, and why."""
    declared = {game: digest(game) for game in wanted if game}
    declared.update(Rules.objects.values_list("game", "digest"))
    return {
        game: DIFFERENT if digest(game) else MISSING
        for game, theirs in sorted(declared.items())
        if not digest(game) or digest(game) != theirs
    }
