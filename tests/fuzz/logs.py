"""Logs of observations and actions, whose first column is the action."""

import io
import json

from evolution.logs.layout import Layout
from evolution.logs.learning import learn
from evolution.logs.reading import Choices, preview
from simulation.trees.interop import export


def samples():
    ways = ["left", "up", "wait"]
    rows = [(ways[n % 3], n // 6, n * 7 % 10 / 4, ways[n % 3 - n // 20], n % 2 == 0) for n in range(24)]
    return [
        _table([("action", "episode", "x", "way", "seen"), *rows], ","),
        _table(rows, ";").replace(".", ","),
        _table([(n * 1.5 - n % 2, n, n % 2) for n in range(24)], " "),
    ]


def read(text):
    file = io.BytesIO(text.encode(errors="surrogatepass"))
    return preview(Layout.of(file)), learn(file, Choices(action="1", rules=2))


def use(read):
    shown, (tree, report, rows) = read
    json.dumps([shown.model_dump(), report.summary(), report.notes(), rows.model_dump()], allow_nan=False)
    assert sum(map(sum, report.confusion.counts)) == report.held_out.rows
    export(tree, "py_trees")


def _table(rows, separator):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)
