"""Which project a browser works in. Tokens and commands make no such choice."""

import re
from contextlib import suppress
from datetime import timedelta

from django.core.exceptions import PermissionDenied, TooManyFieldsSent
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from bt_studio.projects.access import chosen_project_id, memberships, work_in

COOKIE = "bt_studio_project"
_HEADER = "X-Project"
"""A page's own requests carry it, so that each tab stays in the project that it shows."""
_LOST = "You are no longer a member of this page’s project."


class WorkingProjectMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        queried = None
        with suppress(TooManyFieldsSent):  # Left to the view, so that the API can refuse it in JSON.
            queried = _project_id(request.GET.get("project"))
        of_page = _project_id(request.headers.get(_HEADER))
        # What was meant for one project must not fall back on another, as a link or the cookie may.
        if of_page and _is_outside(request, of_page):
            return JsonResponse({"detail": _LOST, "code": "project_lost"}, status=403)
        if queried and request.method == "POST" and _is_outside(request, queried):
            raise PermissionDenied(f"{_LOST} Nothing was started or changed.")
        if chosen := queried or of_page or _project_id(request.COOKIES.get(COOKIE)):
            work_in(request.user, chosen)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith("text/html") and _HEADER not in request.headers
        if is_page and response.status_code == 200 and (chosen := chosen_project_id(request.user)):
            response.set_cookie(COOKIE, str(chosen), max_age=timedelta(days=365), samesite="Lax")
        return response


def _project_id(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch("[0-9]{1,18}", text) else None


def _is_outside(request: HttpRequest, project_id: int) -> bool:
    return request.user.is_authenticated and not memberships(request.user).filter(project=project_id).exists()
