import os
import re
import runpy
import secrets
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from kombu.exceptions import ContentDisallowed
from kombu.serialization import loads, prepare_accept_content

from bt_studio.celery import app
from bt_studio.core.logs import BriefRefusals
from bt_studio.settings import security, storage

ROOT = Path(__file__).parents[2]
TEAM_SERVER = {
    "BT_STUDIO_URL": "https://Studio.example.org:443/",
    "BT_STUDIO_SECRET_KEY": secrets.token_hex(32),
}
UNPICKLERS = re.compile(
    r"^\s*(import|from) (\w*[pP]ickle|dill|shelve|marshal|joblib|multiprocessing)\b"
    r"|allow_pickle=True|read_pickle|ProcessPoolExecutor",
    re.M,
)


@pytest.fixture
def settings_for(monkeypatch):
    def read(**environment):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(security.__file__)

    return read


def test_a_team_server_passes_djangos_deployment_check():
    command = [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level", "DEBUG"]
    checked = subprocess.run(
        command, env=os.environ | TEAM_SERVER, capture_output=True, text=True, check=False
    )
    assert "no issues (0 silenced)" in checked.stdout, checked.stderr


def test_https_follows_from_the_public_address(settings_for, settings, client, db):
    for name, value in settings_for(**TEAM_SERVER).items():
        if name.isupper():
            setattr(settings, name, value)
    assert settings.PUBLIC_URL == "https://studio.example.org"
    host, proxy = {"Host": "studio.example.org"}, {"X-Forwarded-Proto": "https"}
    assert client.get("/sign-in/", headers=host).url == "https://studio.example.org/sign-in/"
    assert "max-age" in client.get("/sign-in/", headers=host | proxy)["Strict-Transport-Security"]
    assert client.get("/sign-in/", headers={"Host": "elsewhere.example"} | proxy).status_code == 400
    assert client.get("/health/live/", headers={"Host": "127.0.0.1"}).status_code == 200


def test_a_wrong_host_gets_one_line_that_names_our_variables(client, caplog):
    caplog.handler.addFilter(brief := BriefRefusals())
    client.get("/health/live/", headers={"Host": "elsewhere.example"})
    caplog.handler.removeFilter(brief)
    (line,) = caplog.text.splitlines()
    assert re.search("elsewhere.example.* BT_STUDIO_ALLOWED_HOSTS", line)


def test_redis_needs_a_numbered_database(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "rediss://:secret@localhost:6379/1?ssl_cert_reqs=required")
    runpy.run_path(storage.__file__)
    monkeypatch.setenv("REDIS_URL", "redis://localhost/studio")
    with pytest.raises(ImproperlyConfigured, match="REDIS_URL needs a database's number"):
        runpy.run_path(storage.__file__)


@pytest.mark.parametrize(
    ("environment", "named"),
    [
        ({"BT_STUDIO_URL": "studio.example.org"}, "BT_STUDIO_URL"),
        ({"BT_STUDIO_URL": "https://example.org/studio/"}, "no path"),
        ({"BT_STUDIO_SECRET_KEY": "short"}, "at least 50"),
        ({"BT_STUDIO_URL": "https://example.org", "DATABASE_URL": "postgres:///x"}, "BT_STUDIO_SECRET_KEY"),
    ],
)
def test_an_unsafe_setting_is_named(settings_for, environment, named):
    with pytest.raises(ImproperlyConfigured, match=named):
        settings_for(**environment)


def test_pages_allow_no_inline_or_foreign_code(client, db):
    policy = client.get("/sign-in/")["Content-Security-Policy"]
    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy


def test_nothing_is_pickled_but_a_programs_own_game(settings):
    sources = [
        path for each in ("bt_studio", "evolution", "simulation") for path in (ROOT / each).rglob("*.py")
    ]
    assert sources
    assert [path.name for path in sources if UNPICKLERS.search(path.read_text())] == ["given.py"]
    givers = {path.relative_to(ROOT).parts[1] for path in sources if "give_game" in path.read_text()}
    assert givers <= {"games", "scripting", "commands"}
    assert settings.SESSION_SERIALIZER.endswith("JSONSerializer")
    assert [each["BACKEND"].rpartition(".")[2] for each in settings.CACHES.values()] == ["DummyCache"]
    assert (app.conf.task_serializer, app.conf.result_backend) == ("json", None)
    accepted = prepare_accept_content(app.conf.accept_content)
    with pytest.raises(ContentDisallowed):
        loads(b"N.", "application/x-python-serialize", "binary", accept=accepted)


def test_each_callers_rate_is_limited(api, api_as, viewer, settings):
    settings.MAX_REQUESTS_A_MINUTE = 2
    answers = [api.get("/api/account/me/") for _ in range(3)]
    assert [each.status_code for each in answers] == [200, 200, 429]
    assert 0 < int(answers[2]["Retry-After"]) <= 60
    assert api_as(viewer).get("/api/account/me/").status_code == 200
