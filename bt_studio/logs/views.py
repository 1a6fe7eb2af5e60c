import re
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from bt_studio.cluster.models import Worker
from bt_studio.logs.models import Log, LogStatus
from bt_studio.projects.access import can_write, can_write_here, current_project, get_visible, listed
from bt_studio.projects.pointing import points_to_bin
from bt_studio.trees.drafts import vocabulary_of
from evolution.logs.reading import MAX_ROWS, Choices, Preview, usual_episode
from evolution.logs.report import LogReport
from evolution.rounding import percent, score_text
from simulation.schema import Json
from simulation.trees import Tree, parse_text, to_json

_PAGE_SIZE = 50
_ACTION_NAME = re.compile(r"action|act|move|key|input|command|choice|decision", re.IGNORECASE)
_USES = {"observed": "Observation", "action": "Action", "episode": "Episode", "ignore": "Ignore"}
_KINDS = {"int": "Whole number", "real": "Number", "bool": "True or false", "category": "Category"}


def listed_logs(request: HttpRequest) -> QuerySet[Log]:
    return listed(Log.objects.select_related("created_by").defer("preview"), request.user)


@require_safe
def log_list(request: HttpRequest) -> HttpResponse:
    context = {
        "page": Paginator(listed_logs(request), _PAGE_SIZE).get_page(request.GET.get("page")),
        "project": current_project(request.user),
        "can_start": can_write_here(request.user),
        "max_bytes": settings.MAX_REQUEST_BYTES,
        "max_rows": MAX_ROWS,
        "nav_section": "mimicry",
    }
    return render(request, "logs/list.html", context)


@require_safe
@points_to_bin(Log)
def log_detail(request: HttpRequest, pk: int) -> HttpResponse:
    log = get_visible(Log.objects.all(), request.user, pk)
    context: dict[str, Any] = {
        "log": log,
        "can_write": can_write(request.user, log.project_id),
        "nav_section": "mimicry",
    }
    if log.status == LogStatus.LEARNING:
        return render(request, "logs/detail.html", context | {"no_worker": not Worker.count_alive()})
    preview = Preview.checked(log.preview)
    choices = Choices.checked(log.choices) if log.choices else _likely_choices(preview)
    context |= {"choices": choices, "columns": list(_columns(preview, choices)), "uses": _USES}
    return render(request, "logs/detail.html", context | (_result(log) if log.report else {}))


def _likely_choices(preview: Preview) -> Choices:
    names = [each.name for each in preview.columns]
    episode = usual_episode(names, set())
    action = next(filter(_ACTION_NAME.fullmatch, names), "")
    return Choices(action=action, episode="" if episode is None else names[episode])


def _columns(preview: Preview, choices: Choices) -> Iterator[Json]:
    uses = dict.fromkeys(choices.ignore, "ignore") | {
        choices.action: "action",
        choices.episode or "": "episode",
    }
    for column in preview.columns:
        name = choices.rename.get(column.name, column.name)
        kind = _KINDS.get(column.kind, column.kind.capitalize())
        yield {"column": column, "name": name, "kind": kind, "use": uses.get(name, "observed")}


def _result(log: Log) -> dict[str, Any]:
    report = LogReport.checked(log.report)
    figures = {
        "Learnt tree": report.result,
        f"Always the commonest action, {report.commonest_action}": report.commonest,
        "Repeating the last action": report.repeating,
    }
    bars = [
        (title, each.agreement, percent(each.agreement), each.mean_error and score_text(each.mean_error))
        for title, each in figures.items()
    ]
    confusion = [
        (label, sum(counts), [(count, count / (sum(counts) or 1)) for count in counts])
        for label, counts in zip(report.confusion.labels, report.confusion.counts, strict=False)
    ]
    rules = Tree(parse_text(report.tree).root)  # Its keys would only repeat the table's titles.
    drawing = {"tree": to_json(rules), "vocabulary": vocabulary_of("").describe()}
    training = percent(report.training_agreement)
    return {"report": report, "bars": bars, "confusion": confusion, "drawing": drawing, "training": training}
