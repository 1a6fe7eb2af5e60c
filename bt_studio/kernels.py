"""Compiling each game's kernels once, however many threads and processes want them."""

from collections.abc import Callable

from django.conf import settings
from filelock import FileLock

from simulation.games import game_names, load_game

_warm: set[str] = set()


def warm_up(game: str, on_wait: Callable[[], None] = lambda: None) -> None:
    """Compile a game or load it from the cache, unless done. If another is compiling it, wait for that."""
    if game not in _warm:
        on_wait()
        with FileLock(settings.HOME / f"compile-{game}.lock"):
            load_game(game).warm_up()
        _warm.add(game)


def warm_up_all() -> None:
    for game in game_names():
        warm_up(game)
