"""The searches that a run can name."""

from collections.abc import Mapping
from typing import Any

from evolution.ebt.search import Ebt, EbtDc, EbtHc, EbtSc
from evolution.search import Search

METHODS: Mapping[str, type[Search[Any]]] = {"ebt-hc": EbtHc, "ebt-sc": EbtSc, "ebt-dc": EbtDc, "ebt": Ebt}
DEFAULT_METHOD = "ebt-hc"
