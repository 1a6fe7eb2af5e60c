"""Importing a game by its exact name. The package decides whether that may be done, and guards it."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from simulation.errors import InputError
from simulation.game import Game
from simulation.gym.policy import PREFIX
from simulation.kit.game import game_of
from simulation.kit.world import World


@cache
def installed() -> dict[str, EntryPoint]:
    """Ours come first, and keep their names whatever else is installed."""
    found: dict[str, EntryPoint] = {}
    for entry in sorted(
        entry_points(group="bt_studio.games"), key=lambda each: (not is_ours(each), each.name)
    ):
        found.setdefault(entry.name, entry)
    return found


def is_ours(entry: EntryPoint) -> bool:
    return entry.value.startswith("simulation.")


def imported_game(name: str) -> type[Game]:
    if name.startswith(PREFIX):
        from simulation.gym.world import world_of  # Gymnasium is optional.

        declared = world_of(name.removeprefix(PREFIX))
    else:
        declared = installed()[name].load()
    if isinstance(declared, type) and issubclass(declared, World):
        return game_of(name, declared)
    return _checked(name, declared)


def try_importing(name: str) -> None:
    """For a host, which may not survive it."""
    game = imported_game(name)()
    game.vocabulary.check(game.built_in_trees()[game.baseline])
    game.check_opponent(None)


def _checked(name: str, declared: object) -> type[Game]:
    if not (isinstance(declared, type) and issubclass(declared, Game)):
        raise InputError("its entry point should name a subclass of Solo, Duel or Game")
    if declared.name != name:
        raise InputError(f"it calls itself '{declared.name}', and should have its entry point's name")
    return declared
