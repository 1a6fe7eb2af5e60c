from django.template import Library

from evolution.rounding import percent, percent_range, score_text
from simulation.schema import Json

register = Library()
register.filter(percent)
register.filter(percent_range)
register.filter(score_text)


@register.filter
def win_percent(summary: Json) -> str:
    return percent(summary["wins"] / summary["games"])
