"""Searching, filtering and sorting runs, alike for the list page and the API."""

import re
from collections.abc import Mapping
from datetime import date, datetime, time
from functools import partial
from typing import Any

import django_filters as filters
from django import forms
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.fields.json import KeyTransform
from django.db.models.functions import Lower
from django.utils import timezone

from bt_studio.core.number_fields import RealField
from bt_studio.projects.rest import ProjectFilter
from bt_studio.runs.conditions import ConditionsField, meeting
from bt_studio.runs.models import Run, Status, Tag
from bt_studio.runs.tags import TagsField

Runs = QuerySet[Run]

ORDERINGS = {
    "created": "id",
    "name": "name",
    "game": "game",
    "method": "method",
    "status": "status",
    "owner": "created_by__username",
    "tag": "first_tag",
    "score": "score",
    "fitness": "best_fitness",
    "generations": "generations_done",
    "games": "games",
    "seconds": "seconds",
}
_SETTING_ORDER = re.compile(r"setting\.([a-z][a-z0-9_]{0,60})")
_MOST_WORDS = 10


_id_filter = partial(filters.NumberFilter, min_value=0, max_value=2**53, decimal_places=0)


def _filter_with(field: type[forms.CharField], **options: Any) -> filters.CharFilter:
    made = filters.CharFilter(**options)
    made.field_class = field
    return made


def _score_filter(lookup: str, label: str) -> Any:
    made: Any = filters.NumberFilter("score", lookup, label=label)
    made.field_class = RealField
    return made


def filtered(runs: Runs, asked: Mapping[str, Any]) -> "RunFilter":
    return RunFilter(asked, runs)  # type: ignore[no-untyped-call]


def ids_of(runs: Runs) -> list[int]:
    """For paging: one pass over the table both counts and sorts, so that the last page is quick too."""
    return list(runs.values_list("pk", flat=True))


def _holds(column: str, word: str) -> Q:
    """In any letter case. SQLite, and PostgreSQL in the C locale, know the cases of ASCII alone."""
    if word.isascii():
        return Q(**{f"{column}__icontains": word})
    cases = (sorted({letter, letter.lower(), letter.upper()}) for letter in word)
    return Q(**{f"{column}__regex": "".join(f"(?:{'|'.join(map(re.escape, each))})" for each in cases)})


def _check_ordering(value: str) -> None:
    key = value.removeprefix("-")
    if key not in ORDERINGS and not _SETTING_ORDER.fullmatch(key):
        raise forms.ValidationError(f"should be one of {', '.join(ORDERINGS)} or setting.NAME")


class RunFilter(ProjectFilter):
    q = filters.CharFilter(
        label="Search",
        method="_search",
        max_length=200,
        help_text="Words in the name, notes or tags, or an id.",
    )
    status = filters.ChoiceFilter(choices=Status.choices)
    owner = filters.CharFilter("created_by__username", label="Owner", help_text="The name of who started it.")
    tag = _filter_with(
        TagsField, label="Tag", method="_tagged", help_text="With commas between several: all of them."
    )
    since = filters.DateFilter(
        label="Started from", method="_since", help_text="Started on this day or later."
    )
    until = filters.DateFilter(
        label="Started to", method="_until", help_text="Started on this day or earlier."
    )
    setting = _filter_with(
        ConditionsField,
        label="Settings",
        method="_set",
        help_text="Such as: population >= 100, vocabulary = paper",
    )
    min_score = _score_filter("gte", "Held-out from")
    max_score = _score_filter("lte", "Held-out to")
    trials = filters.ChoiceFilter(
        label="Study trials",
        method="_with_trials",
        choices=[("with", "Include trials"), ("only", "Only trials")],
        help_text="The runs of studies are left out, unless this or `study` is given.",
    )
    study = _id_filter("trial__study", label="Study")
    parent = _id_filter(label="Parent", help_text="The forks and repeats of this run.")
    ordering = filters.CharFilter(
        label="Order",
        method="_ordered",
        validators=[_check_ordering],
        help_text=f"One of {', '.join(ORDERINGS)} or setting.NAME. A leading - puts the largest first.",
    )

    class Meta:
        model = Run
        fields = ["project", "game", "method", "opponent", "starred", "mimics"]

    def filter_queryset(self, queryset: Runs) -> Runs:
        asked = self.form.cleaned_data
        shows_trials = asked.get("trials") or asked.get("study") is not None
        runs = queryset if shows_trials else queryset.filter(is_trial=False)
        found: Runs = super().filter_queryset(runs)  # type: ignore[no-untyped-call]
        return found

    def _search(self, runs: Runs, _: str, text: str) -> Runs:
        for word in text.split()[:_MOST_WORDS]:
            tagged = Tag.objects.filter(_holds("name", word)).values("run")
            found = _holds("name", word) | _holds("notes", word) | Q(pk__in=tagged)
            if number := re.fullmatch(r"#?([0-9]{1,15})", word):
                found |= Q(pk=number[1])
            runs = runs.filter(found)
        return runs

    def _tagged(self, runs: Runs, _: str, tags: list[str]) -> Runs:
        return runs.filter(*(Exists(Tag.objects.filter(run=OuterRef("pk"), name=tag)) for tag in tags))

    def _since(self, runs: Runs, _: str, day: date) -> Runs:
        return runs.filter(created_at__gte=timezone.make_aware(datetime.combine(day, time.min)))

    def _until(self, runs: Runs, _: str, day: date) -> Runs:
        return runs.filter(created_at__lte=timezone.make_aware(datetime.combine(day, time.max)))

    def _set(self, runs: Runs, _: str, conditions: Any) -> Runs:
        return meeting(runs, conditions)

    def _with_trials(self, runs: Runs, _: str, choice: str) -> Runs:
        return runs.filter(is_trial=True) if choice == "only" else runs

    def _ordered(self, runs: Runs, _: str, ordering: str) -> Runs:
        """Runs without a value come last either way, and equals newest first."""
        key = ordering.removeprefix("-")
        setting = _SETTING_ORDER.fullmatch(key)
        first_tag = Tag.objects.filter(run=OuterRef("pk")).values("name")[:1]
        value: Any = KeyTransform(setting[1], "settings") if setting else F(ORDERINGS[key])
        value = Lower(value) if key == "name" else value
        order = value.desc(nulls_last=True) if ordering.startswith("-") else value.asc(nulls_last=True)
        return runs.alias(first_tag=first_tag).order_by(order, "-id")
