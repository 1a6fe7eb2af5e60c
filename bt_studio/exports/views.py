from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.views import SpectacularSwaggerSplitView

from bt_studio.projects.access import can_write_here, current_project

# Its script comes apart from the page, since the content security policy allows none inside one.
api_docs = login_required(SpectacularSwaggerSplitView.as_view(template_name="exports/api_docs.html"))


@require_safe
def import_page(request: HttpRequest) -> HttpResponse:
    project = current_project(request.user) if can_write_here(request.user) else None
    return render(request, "exports/import.html", {"into": project, "max_bytes": settings.MAX_REQUEST_BYTES})
