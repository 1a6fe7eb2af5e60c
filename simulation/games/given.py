"""Games that a program gives as a class or a function, with no installation.

Hosts get them pickled, down their own pipe. A pickle is never stored, and never comes from a file or the web.
"""

import pickle
import sys
from base64 import b64decode, b64encode
from collections.abc import Callable
from typing import Any, NamedTuple

from simulation.errors import GameError, quoted
from simulation.game import Game
from simulation.games.plugins import declared_game, installed, is_ours, name_for
from simulation.hosting import pool
from simulation.hosting.blame import described
from simulation.kit.leaves import Leaf
from simulation.kit.world import World

Declared = Callable[..., Any]
"""A subclass of Solo, Duel, Squad or Game, or a function that makes a Gymnasium environment."""


class Given(NamedTuple):
    declared: Declared
    game: type[Game]


GIVEN: dict[str, Given] = {}


def give_game(declared: object) -> str:
    """Make a game playable in this process, in place of any other of its name. Returns that name."""
    if not callable(declared):
        meant = "; give its class, without ()" if isinstance(declared, World | Game) else ""
        meant = "; give a function that makes it" if hasattr(declared, "observation_space") else meant
        cause = "should be a name, a subclass of Solo, Duel or Squad, or a function that makes a gym.Env"
        raise GameError(f"{cause}, not {quoted(declared)}{meant}", field="game")
    name = _name(declared)
    try:
        pickled = "" if _is_game(declared) else _pickled(declared)
        if name not in GIVEN or (GIVEN[name].declared, pool.PICKLED[name]) != (declared, pickled):
            GIVEN[name], pool.PICKLED[name] = Given(declared, declared_game(name, declared)), pickled
            pool.end_hosts()
    except Exception as error:
        raise GameError(f"the game '{name}' cannot be loaded: {described(error)}", field="game") from error
    return name


def receive_game(name: str, pickled: str) -> None:
    """In a host."""
    pool.PICKLED[name] = pickled
    declared, places = pickle.loads(b64decode(pickled))
    for owner, attribute in places:
        value = vars(owner)[attribute]
        delattr(owner, attribute)
        setattr(owner, attribute, value)
    declared_game(name, declared)


def _leaf_places(declared: Declared) -> list[tuple[type, str]]:
    """In the order that numbers the leaves and features. A pickled class has its attributes sorted."""
    places = [(owner, name) for owner in getattr(declared, "__mro__", ()) for name in vars(owner)]
    leaves = {name for owner, name in places if isinstance(vars(owner)[name], Leaf)}
    return [(owner, name) for owner, name in places if name in leaves]


def _is_game(declared: Declared) -> bool:
    return isinstance(declared, type) and issubclass(declared, Game)


def _name(declared: Any) -> str:
    """An installed game keeps its name, and ours are never replaced."""
    if _is_game(declared):
        return str(declared.name)
    own = getattr(declared, "__name__", "")
    place = f"{getattr(declared, '__module__', '')}:{own}"
    name = next((name for name, entry in installed().items() if entry.value == place), "")
    name = name or name_for(own if own.isidentifier() else "environment")
    return f"my_{name}" if name in installed() and is_ours(installed()[name]) else name


def _pickled(declared: Declared) -> str:
    """With all that it uses of its notebook or script, as that is now."""
    import cloudpickle

    module = sys.modules.get(getattr(declared, "__module__", ""))
    if module and module.__name__ != "__main__" and not _can_be_imported(module.__name__):
        cloudpickle.register_pickle_by_value(module)
    try:
        return b64encode(cloudpickle.dumps((declared, _leaf_places(declared)))).decode()
    except (TypeError, pickle.PicklingError) as error:
        cause = f"it uses something that cannot be copied to the processes that play it ({error})"
        raise GameError(f"{cause}; make that inside a method") from None


def _can_be_imported(module: str) -> bool:
    """By a new process. One that was loaded from a path cannot."""
    return any(finder.find_spec(module.partition(".")[0], None) for finder in sys.meta_path)
