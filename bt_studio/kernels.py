"""Compiling each game's kernels once, however many processes want them."""

from functools import cache

from django.conf import settings
from filelock import FileLock

from simulation.games import load_game


@cache
def warm_up(game: str) -> None:
    """Compile a game or load it from the cache. While another process compiles it, wait for that."""
    with FileLock(settings.HOME / f"compile-{game}.lock"):
        load_game(game).warm_up()
