"""Learning a tree from a log: short and long, and its pages."""

import gzip
import io
from collections.abc import Iterator
from functools import partial

from django.core.files.uploadedfile import SimpleUploadedFile

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.rule_players import player_log
from bt_studio.commands.benchmarks.workbench import Workbench, once
from bt_studio.logs.models import Log
from evolution.logs.learning import learn
from evolution.logs.reading import Choices

_PLAYER = 1


def measure(bench: Workbench) -> Iterator[Figure]:
    if not bench.is_first:
        return
    choices = Choices(action="action")
    learn(io.BytesIO(player_log(_PLAYER, 100).csv()), choices)  # It compiles the kernels.
    for rows in bench.sizes(1_000, 100_000, 1_000_000, quick=200):
        case, data = f"{rows:,} rows of 15 columns", gzip.compress(player_log(_PLAYER, rows).csv(), 1)
        yield once(case, "library", partial(learn, io.BytesIO(data), choices))
        yield from bench.command(case, "mimic", bench.file("log.csv.gz", data), "--action", "action")
        page = Log.objects.latest("pk").get_absolute_url()
        yield bench.fetch(f"{case}: the result", page)
        yield bench.fetch(f"{case}: row by row", f"/api{page}rows/")
        form = {"file": SimpleUploadedFile("log.csv.gz", data), "project": bench.project.pk}
        yield once(f"{case}: upload and preview", "API", partial(bench.post, "/api/logs/", form))
