"""Tags: short labels in lower case."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db import transaction

from bt_studio.runs.models import Run, Tag

MAX_TAGS = 20
LONGEST_TAG = 40


def tag_names(texts: Iterable[str]) -> list[str]:
    """Commas separate tags wherever they stand. Letter case and spare spaces do not count."""
    parts = (" ".join(part.lower().split()) for text in texts for part in text.split(","))
    return sorted({part for part in parts if part})


class TagsField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=200, **options)

    def clean(self, value: Any) -> list[str]:
        return tag_names([super().clean(value)])


@transaction.atomic
def set_tags(run: Run, names: list[str]) -> None:
    run.tags.exclude(name__in=names).delete()
    Tag.objects.bulk_create((Tag(run=run, name=name) for name in names), ignore_conflicts=True)
