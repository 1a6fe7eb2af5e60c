"""Which project a browser works in. Tokens and commands make no such choice."""

import re
from datetime import timedelta

from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from bt_studio.projects.access import chosen_project_id, work_in

COOKIE = "bt_studio_project"
_HEADER = "X-Project"
"""A page's own requests carry it, so that each tab stays in the project that it shows."""


class WorkingProjectMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        for asked in (request.GET.get("project"), request.headers.get(_HEADER), request.COOKIES.get(COOKIE)):
            if asked and re.fullmatch("[0-9]{1,18}", asked):
                work_in(request.user, int(asked))
                return

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith("text/html") and _HEADER not in request.headers
        if is_page and response.status_code == 200 and (chosen := chosen_project_id(request.user)):
            response.set_cookie(COOKIE, str(chosen), max_age=timedelta(days=365), samesite="Lax")
        return response
