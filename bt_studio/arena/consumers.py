from collections.abc import Callable
from functools import partial

from django.db.models import QuerySet

from bt_studio.arena.games import Games
from bt_studio.arena.models import Arena
from bt_studio.projects.access import Visitor, visible
from bt_studio.recordings.consumers import ReplayConsumer
from bt_studio.recordings.showing import Asked, Number
from simulation.errors import InputError
from simulation.recording import Recording as Document


class _Choice(Asked):
    game: Number = 1


class ArenaGameConsumer(ReplayConsumer):
    def rows(self, user: Visitor) -> QuerySet[Arena]:
        return visible(Arena.objects.all(), user)

    def prepare(self, row: Arena) -> tuple[str, Callable[[], Document]]:
        number = _Choice.from_query(self._query()).game
        if number > row.games_done:
            raise InputError(f"this arena has played {row.games_done:,} games", field="game")
        return row.game, partial(Games(row).play_again, number)
