"""The sockets that feed a mimic run's replays."""

from collections.abc import Callable

from django.db.models import QuerySet

from bt_studio.mimicry.bots import Bot, MomentChoice, mimic_runs, source_game, source_number
from bt_studio.projects.access import Visitor, visible
from bt_studio.recordings.consumers import ReplayConsumer
from bt_studio.runs.models import Run
from simulation.recording import Recording as Document
from simulation.trees import to_text


class _MimicConsumer(ReplayConsumer):
    def rows(self, user: Visitor) -> QuerySet[Run]:
        return visible(mimic_runs(), user)


class SourceConsumer(_MimicConsumer):
    def prepare(self, row: Run) -> tuple[str, Callable[[], Document]]:
        kept = source_game(row, self._query())
        return row.game, lambda: kept.document().without_trees()


class BotConsumer(_MimicConsumer):
    def prepare(self, row: Run) -> tuple[str, Callable[[], Document]]:
        bot, source = Bot.chosen(row, self._query()), source_number(row, self._query())
        return row.game, lambda: bot.rematch(source).recording.without_trees()


class MomentConsumer(_MimicConsumer):
    """The player's game, with the bot's tree shown every state."""

    def prepare(self, row: Run) -> tuple[str, Callable[[], Document]]:
        kept, side = source_game(row, self._query()), MomentChoice.from_query(self._query()).side
        text = to_text(Bot.chosen(row, self._query()).tree)
        return row.game, lambda: kept.document().without_trees().with_player(side, tree=text)
