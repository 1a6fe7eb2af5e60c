from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from bt_studio.exports.reference import operations_by_group
from bt_studio.projects.access import can_write_here, current_project


@require_safe
def api_docs(request: HttpRequest) -> HttpResponse:
    groups, group = operations_by_group(), request.GET.get("group", "runs")
    if group not in groups:
        raise Http404
    context = {"groups": list(groups), "group": group, "operations": groups[group]}
    return render(request, "exports/api_docs.html", context)


@require_safe
def import_page(request: HttpRequest) -> HttpResponse:
    project = current_project(request.user) if can_write_here(request.user) else None
    return render(request, "exports/import.html", {"into": project, "max_bytes": settings.MAX_REQUEST_BYTES})
