"""Compiling each game's kernels once, however many threads and processes want them."""

from collections.abc import Callable
from urllib.parse import quote

from django.conf import settings
from filelock import FileLock

from bt_studio.core.garbage import settle
from simulation.games import built_in_games, load_game
from simulation.hosting.blame import blamed

_warm: set[str] = set()


def warm_up(game: str, on_wait: Callable[[], None] = lambda: None) -> None:
    """Compile a game or load it from the cache, unless done. If another is compiling it, wait for that."""
    if game not in _warm:
        on_wait()
        with FileLock(settings.HOME / f"compile-{quote(game, safe='')}.lock"):
            loaded = load_game(game)
            with blamed(loaded):
                loaded.warm_up()
        _warm.add(game)
        settle()


def warm_up_all() -> None:
    """Those of other packages wait until they are played, so that a broken one holds up nobody else."""
    for game in built_in_games():
        warm_up(game)
