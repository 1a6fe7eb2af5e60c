"""Conditions on a run's settings, such as `population >= 100, vocabulary = paper`."""

import re
from collections.abc import Sequence
from math import isfinite
from typing import Any, NamedTuple

from django import forms
from django.db.models import Q, QuerySet
from django.db.models.fields.json import KeyTransform

from bt_studio.runs.models import Run
from simulation.errors import quoted, unknown
from simulation.files.numerals import ungrouped

_CONDITION = re.compile(
    r"([a-z][a-z0-9_]*)\s*(<=|>=|!=|==?|<|>)\s*([^\s<>=!][^<>=]*)", re.IGNORECASE | re.ASCII
)
_BETWEEN = re.compile(r"[,;](?!\d{3}\b)")  # Not the comma of 1,000.
_COMPARISONS = {"<": "lt", "<=": "lte", ">": "gt", ">=": "gte"}
_FLAGS = {"true": True, "false": False}
_LARGEST = 1e300
_RUNS_FOR_HINTS = 50


class Condition(NamedTuple):
    name: str
    operator: str
    value: bool | float | str


class ConditionsField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=300, **options)

    def clean(self, value: Any) -> list[Condition]:
        return [_condition(part.strip()) for part in _BETWEEN.split(super().clean(value)) if part.strip()]


def _condition(text: str) -> Condition:
    if not (found := _CONDITION.fullmatch(text)):
        raise forms.ValidationError(f"{quoted(text)} should be a name, one of = != < <= > >=, and a value")
    condition = Condition(found[1].lower(), found[2], _value(found[3]))
    if condition.operator in _COMPARISONS and not isinstance(condition.value, float):
        raise forms.ValidationError(f"in {quoted(text)}, {condition.operator} needs a number")
    return condition


def _value(text: str) -> bool | float | str:
    try:
        number = float(ungrouped(text))
    except ValueError:
        return _FLAGS.get(text.lower(), text)
    return number if isfinite(number) else text


def meeting(runs: QuerySet[Run], conditions: Sequence[Condition]) -> QuerySet[Run]:
    """A run without the setting meets no condition on it."""
    for place, condition in enumerate(conditions):
        alias = f"setting_{place}"
        runs = runs.alias(**{alias: KeyTransform(condition.name, "settings")}).filter(_test(alias, condition))
    return runs


def unknown_setting(runs: QuerySet[Run], conditions: Sequence[Condition]) -> str:
    """Words on the first setting that none of `runs` has, if there is one."""
    recent = runs.order_by("-id").values_list("settings", flat=True)[:_RUNS_FOR_HINTS]
    known = {name for settings in recent for name in settings}
    for name, *_ in conditions:
        if name not in known and not runs.filter(settings__has_key=name).exists():
            return unknown("setting", name, sorted(known))
    return ""


def _test(alias: str, condition: Condition) -> Q:
    name, operator, value = condition
    if operator in _COMPARISONS:
        # Each database ranks text and null somewhere beyond the numbers, so both ends are closed.
        bounds = {"gt": -_LARGEST, "lt": _LARGEST, _COMPARISONS[operator]: value}
        return Q(**{f"{alias}__{lookup}": bound for lookup, bound in bounds.items()})
    equal = Q(**{f"{alias}__{'iexact' if isinstance(value, str) else 'exact'}": value})
    return Q(settings__has_key=name) & ~equal if operator == "!=" else equal
