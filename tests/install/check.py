"""Install the last commit as a user would, and see it serve a finished example run.

    python tests/install/check.py --wheel PYTHON ... --git PYTHON ...

The installed folder is read-only and the home folder is empty. If root runs this, `nobody` runs the studio,
and so must be able to read each PYTHON.
"""

import argparse
import json
import os
import pwd
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

CHECKOUT = Path(__file__).resolve().parents[2]
PAGES = ("/runs/new/", "/trees/", "/recordings/", "/maps/", "/arena/")
PATIENCE_SECONDS = 1_800  # The first start compiles every kernel.
NOBODY = pwd.getpwnam("nobody")
AS_USER = {"user": NOBODY.pw_uid, "group": NOBODY.pw_gid, "extra_groups": []} if os.geteuid() == 0 else {}


def run(*command, **options):
    return subprocess.run(command, check=True, **options)


def build_wheel(folder):
    run("git", "clone", "--quiet", CHECKOUT, folder / "clone")
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, folder / "clone")
    run("rm", "-rf", folder / "clone")
    (wheel,) = folder.glob("*.whl")
    return wheel


def install(python, source, folder):
    run(python, "-m", "venv", folder)
    run(folder / "bin/pip", "install", "--quiet", "--disable-pip-version-check", source, cwd=folder)
    run("chmod", "-R", "a+rX,a-w", folder)
    return folder / "bin/bt-studio"


@contextmanager
def serving(program, home):
    """Gives the sign-in link."""
    home.mkdir()
    if AS_USER:
        os.chown(home, NOBODY.pw_uid, NOBODY.pw_gid)
    options = {"env": {"HOME": str(home), "PATH": os.defpath}, "cwd": "/", "text": True, **AS_USER}
    with tempfile.TemporaryFile("w+") as log:
        command = [program, "serve", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, **options) as server:
            try:
                link = next((line.strip() for line in server.stdout if "/sign-in/" in line), None)
                assert link, "the server ended without a sign-in link"
                yield link
            finally:
                server.terminate()
                server.communicate()
                log.seek(0)
                print(logged := log.read(), end="")
    assert "Traceback" not in logged
    assert server.returncode == 0


class Visitor:
    def __init__(self, link):
        self._address = link.partition("/sign-in/")[0]
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        path = link.removeprefix(self._address)
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.page(path))[1]
        self.fetch(path, urlencode({"csrfmiddlewaretoken": token}).encode())

    def fetch(self, path, data=None):
        with self._opener.open(self._address + path, data, PATIENCE_SECONDS) as response:
            assert data or response.url == self._address + path, f"{path} led to {response.url}"
            return response.read()

    def api(self, path):
        return json.loads(self.fetch(f"/api/{path}/"))

    def page(self, path):
        """Fetches its scripts and styles too."""
        html = self.fetch(path).decode()
        files = re.findall(r'"(/static/[^"]+)"', html)
        assert files, f"{path} loads nothing from the bundle"
        assert all(map(self.fetch, files))
        return html


def check_studio(visitor):
    games = visitor.api("games")  # Describing a game reads its maps.
    assert {game["name"] for game in games if game["trees"]} >= {"pacman", "planetwars", "rts"}
    (example,) = visitor.api("runs")["results"]
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (status := visitor.api(f"runs/{example['id']}")["status"]) in ("queued", "running"):
        assert time.monotonic() < deadline, f"the example run is still {status}"
        time.sleep(2)
    assert status == "finished", status
    assert example["name"] in visitor.page(f"/runs/{example['id']}/")
    for path in PAGES:
        visitor.page(path)


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory(prefix="bt-studio-install-") as name:
        Path(name).chmod(0o755)
        yield Path(name)


def check(python, source):
    with scratch() as folder:
        program = install(python, source, folder / "installed")
        with serving(program, folder / "home") as link:
            check_studio(Visitor(link))
    print(f"Works: {source} on {python}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--wheel", nargs="+", default=[], metavar="PYTHON", help="install a wheel built here")
    parser.add_argument("--git", nargs="+", default=[], metavar="PYTHON", help="install from git+file://")
    options = parser.parse_args()
    if not options.wheel + options.git:
        parser.error("name a Python after --wheel or --git")
    with scratch() as folder:
        wheel = options.wheel and build_wheel(folder)
        for python in options.wheel:
            check(python, wheel)
    for python in options.git:
        check(python, f"git+{CHECKOUT.as_uri()}")


if __name__ == "__main__":
    main()
