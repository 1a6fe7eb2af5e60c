"""The answer to a request that an error stopped. It reads nothing from the database."""

import sys

from django.db import DataError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

from bt_studio.core.outages import outage

_RETRY_SECONDS = 5


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if isinstance(error, DataError):  # PostgreSQL refuses some values that SQLite takes.
        detail = "The request has a value that the database cannot hold, such as a NUL character."
        return JsonResponse({"detail": detail}, status=400)
    cause = outage(error)
    if cause is None:
        return defaults.server_error(request)
    is_reading = request.method in ("GET", "HEAD")
    headers = {"Retry-After": str(_RETRY_SECONDS), "Cache-Control": "no-store"}
    if request.path.startswith("/api/"):
        detail = f"{cause}. What was saved before is safe. Try again in a moment."
        return JsonResponse({"detail": detail}, status=503, headers=headers)
    if is_reading:
        headers["Refresh"] = str(_RETRY_SECONDS)
    page = render_to_string("status/unavailable.html", {"cause": cause, "is_reading": is_reading})
    return HttpResponse(page, status=503, headers=headers)
