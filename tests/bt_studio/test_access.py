"""Who may reach what: every line of `tests/routes.py`, as five visitors."""

import re
from collections import defaultdict
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve
from rest_framework.test import APIClient
from websockets.exceptions import InvalidStatus

from bt_studio.asgi import socket_routes
from tests.routes import ANYONE, ENDPOINTS, MEMBERS, PAGES, SIGNED_IN, SOCKETS
from tests.world import PRIVATE, furnish

METHODS = {"GET", "POST", "PUT", "PATCH", "DELETE"}
LET_IN = (200, 201, 202, 204, 302, 400)
ROUTES = PAGES + ENDPOINTS


@pytest.fixture
def world(transactional_db, project, owner):
    """Committed, since a run's heartbeat writes from another thread."""
    return furnish(project, owner)


@pytest.fixture
def sessions(owner, teammate, viewer, outsider):
    """Each visitor's cookie."""
    cookies = {"anonymous": ""}
    for visitor, user in {"owner": owner, "editor": teammate, "viewer": viewer, "outsider": outsider}.items():
        client = APIClient()
        client.force_login(user)
        cookies[visitor] = f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"
    return cookies


@pytest.fixture
def ask(world, sessions):
    """Makes a request, and undoes what it did."""
    client = APIClient(raise_request_exception=False)

    def ask(visitor, method, route):
        client.cookies.clear()
        client.cookies.load(sessions[visitor])
        body = {name: str(value).format_map(world) for name, value in (route.body or {}).items()}
        options = {} if method == "GET" else {"data": body, "format": "multipart"}
        with transaction.atomic():
            response = getattr(client, method.lower())(route.path.format_map(world), **options)
            if method == "GET" and response.status_code in (301, 302) and not _is_sent_to_sign_in(response):
                response = client.get(response.url)
            response.body = response.getvalue()
            transaction.set_rollback(True)
        return response

    return ask


def _patterns(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        yield from _patterns(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def _path(route):
    return urlsplit(route.path.replace("{reset}", "1/1").format_map(defaultdict(lambda: 1))).path


def _is_sent_to_sign_in(response):
    return response.status_code == 302 and response.url.startswith("/sign-in/?next=")


def _is_refused(visitor, response):
    if visitor == "anonymous":
        return response.status_code == 401 or _is_sent_to_sign_in(response)
    if visitor == "outsider":  # For whom nothing exists.
        no_such_project = response.status_code == 400 and re.search(
            rb'"project":\["\d+ does not exist', response.body
        )
        return response.status_code == 404 or no_such_project
    return response.status_code in (403, 404)


def _fault(route, method, visitor, response):
    status, is_refused = response.status_code, _is_refused(visitor, response)
    if visitor not in route.who and not is_refused:
        return f"is let in ({status})"
    if visitor in route.who and (is_refused or status not in (LET_IN if method != "GET" else [200])):
        return f"gets {status} {getattr(response, 'data', '')}"
    is_invited = "{invitation_secret}" in route.path
    if visitor not in MEMBERS and not is_invited and PRIVATE.encode() in response.body:
        return "sees what is private"
    below_the_bar = response.body.rpartition(b"<main")[2]
    if route.lists and visitor in MEMBERS and PRIVATE.encode() not in below_the_bar:
        return "sees nothing listed"
    return ""


def test_the_table_knows_every_route():
    known = {resolve(_path(route)).route for route in ROUTES}
    unknown = [each for each in _patterns(get_resolver().url_patterns) if each not in known]
    paths = [_path(route).removeprefix("/") for route in SOCKETS]
    unknown += [str(each.pattern) for each in socket_routes if not any(map(each.resolve, paths))]
    assert not unknown, f"add these to tests/routes.py: {', '.join(unknown)}"


def test_every_url_admits_whom_the_table_says(ask):
    faults, known = [], defaultdict(set)
    for route in ROUTES:
        for method in route.methods.split():
            known[_path(route)].add(method)
            for visitor in sorted(ANYONE):
                if fault := _fault(route, method, visitor, ask(visitor, method, route)):
                    faults.append(f"{method} {route.path}: the {visitor} {fault}")
    for path, route in {_path(route): route for route in ROUTES}.items():
        for method in METHODS - known[path]:
            if ask("owner", method, route).status_code != 405:
                faults.append(f"{method} {route.path} is not in the table")
    for route in ROUTES:
        if route.who == SIGNED_IN and route.methods == "GET" and "?" not in route.path:
            prying = route._replace(path=route.path + "?project={project}")
            if PRIVATE.encode() in ask("outsider", "GET", prying).body:
                faults.append(f"GET {prying.path}: the outsider sees what is private")
    assert not faults, "\n".join(faults)


def test_every_socket_admits_whom_the_table_says(studio_url, open_socket, world, sessions):
    def admits(route, cookie):
        try:
            with open_socket(route.path.format_map(world), Origin=studio_url, Cookie=cookie) as socket:
                return bool(socket.recv(timeout=60))
        except InvalidStatus as refusal:
            assert refusal.response.status_code == 403  # noqa: PT017
            return False

    for route in SOCKETS:
        assert {visitor for visitor, cookie in sessions.items() if admits(route, cookie)} == route.who, route
