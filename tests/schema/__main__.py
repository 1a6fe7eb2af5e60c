"""Run Schemathesis against our API, served on loopback from a throw-away home: python -m tests.schema

It needs the `schema` extra. Further options go to `schemathesis run`, such as --include-path /api/runs/.
"""

import argparse
import logging
import os
import secrets
from contextlib import chdir
from pathlib import Path
from threading import Thread

import django

_CONFIG = Path(__file__).resolve().with_name("schemathesis.toml")


def check(seed, options):
    # These import models, which needs Django set up.
    from django.conf import settings
    from django.core.signals import got_request_exception
    from django.db import connection

    from bt_studio.core.database import ensure_database
    from bt_studio.projects.models import ApiToken
    from bt_studio.projects.services import local_user
    from bt_studio.serving.web import listen, serve
    from tests.schema import furnishing, hooks, samples, tally

    ensure_database()
    owner, counts = local_user(), tally.Tally()
    token, ids = ApiToken.issue(owner), furnishing.furnish_fully(owner)
    hooks.register(samples.Samples(ids), furnishing.Snapshot(), counts, seed)
    got_request_exception.connect(counts.count_exception)
    logging.getLogger("django.request").disabled = True  # The tally has each fault once.
    listener = listen("127.0.0.1", 0)
    Thread(target=serve, args=[listener], daemon=True).start()
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/api/schema/"
    with chdir(settings.HOME):
        failed = _schemathesis(url, f"--seed={seed}", f"--header=Authorization: Bearer {token}", *options)
    print(f"Seed {seed}, on {connection.display_name}", *counts.summary(), *counts.faults(), sep="\n")
    return bool(failed or counts.faults())


def _schemathesis(*arguments):
    from schemathesis.cli import schemathesis

    try:
        return schemathesis(["--config-file", str(_CONFIG), "run", *arguments])
    except SystemExit as ending:
        return ending.code


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--servers", action="store_true", help="on a PostgreSQL and a Redis of its own")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="by default a new one")
    ours, options = parser.parse_known_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ["BT_STUDIO_TEST_SERVERS"] = "1" if ours.servers else ""
    os.environ["no_proxy"] = "127.0.0.1"
    django.setup()
    raise SystemExit(check(ours.seed, options))


if __name__ == "__main__":
    main()
