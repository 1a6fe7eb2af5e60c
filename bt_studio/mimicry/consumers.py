"""The sockets that feed the two halves of the side-by-side replay."""

from collections.abc import Callable

from django.db.models import QuerySet

from bt_studio.mimicry.bots import Bot, mimic_runs, source_number
from bt_studio.projects.access import Visitor, visible
from bt_studio.recordings.consumers import ReplayConsumer
from bt_studio.runs.models import Run
from evolution.gameplays import without_trees
from simulation.errors import InputError
from simulation.recording import Recording as Document


class _HalfConsumer(ReplayConsumer):
    def rows(self, user: Visitor) -> QuerySet[Run]:
        return visible(mimic_runs(), user)


class SourceConsumer(_HalfConsumer):
    def prepare(self, row: Run) -> tuple[str, Callable[[], Document]]:
        kept = row.source_games.filter(number=source_number(row, self._query())).first()
        if kept is None:
            raise InputError("This source is a timeline, so it has no game to replay.")
        return row.game, lambda: without_trees(kept.document())


class BotConsumer(_HalfConsumer):
    def prepare(self, row: Run) -> tuple[str, Callable[[], Document]]:
        bot, source = Bot.chosen(row, self._query()), source_number(row, self._query())
        return row.game, lambda: without_trees(bot.rematch(source).recording)
