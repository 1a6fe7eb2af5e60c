"""Which project a browser works in. Tokens and commands make no such choice."""

import re
from contextlib import suppress
from datetime import timedelta

from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from bt_studio.projects.access import chosen_project_id, work_in

COOKIE = "bt_studio_project"
_HEADER = "X-Project"
"""A page's own requests carry it, so that each tab stays in the project that it shows."""


class WorkingProjectMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        queried = None
        with suppress(TooManyFieldsSent):  # Left to the view, so that the API can refuse it in JSON.
            queried = request.GET.get("project")
        for asked in (queried, request.headers.get(_HEADER), request.COOKIES.get(COOKIE)):
            if asked and re.fullmatch("[0-9]{1,18}", asked):
                work_in(request.user, int(asked))
                return

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith("text/html") and _HEADER not in request.headers
        if is_page and response.status_code == 200 and (chosen := chosen_project_id(request.user)):
            response.set_cookie(COOKIE, str(chosen), max_age=timedelta(days=365), samesite="Lax")
        return response
