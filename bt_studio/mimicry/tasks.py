"""Working out a landscape for a page or the API."""

from bt_studio.cluster.computations import Computing, computing_task
from bt_studio.cluster.workers import this_worker
from bt_studio.mimicry.bots import Bot
from bt_studio.runs.models import Run


@computing_task
def draw_landscape(computing: Computing, run: int, generation: int, x: str | None, y: str | None) -> None:
    bot = Bot.chosen(Run.with_binned.get(pk=run), {"generation": generation})
    computing.answer(bot.landscape(x, y, this_worker.row.threads, computing.progress))
