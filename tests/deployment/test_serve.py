"""The real `serve`, with its own home, broker and worker process."""

import json
import os
import re
import signal
import socket
import stat
import subprocess
import sys
import time
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest

from evolution.runner import Runner
from evolution.spec import RunSpec

PATIENCE_SECONDS = 300  # The first test to run may have to wait for compilation.
# Far longer than the test, so that every kill is sure to land in mid-run.
ENDLESS = {
    "game": "pacman",
    "seed": 11,
    "settings": {"population": 20, "generations": 10_000, "games": 4, "vocabulary": "paper"},
}
HEAVY = {
    "game": "pacman",
    "method": "ebt-hc",
    "settings": {"population": 30, "generations": 5_000, "games": 1_000},
}

# Libraries choose by the system's name, so the names are hidden from our own code alone.
WITHOUT_UNIX = """
import builtins, os, signal, sys, types

LACKING = {
    os: "nice fork killpg setsid getuid geteuid getpgid sched_getaffinity getloadavg chown mkfifo wait",
    signal: "SIGALRM SIGKILL SIGHUP SIGQUIT SIGUSR1 SIGPIPE SIGSTOP alarm setitimer pthread_sigmask",
}

def is_ours():
    return sys._getframe(2).f_globals.get("__name__", "").startswith(("bt_studio", "evolution", "simulation"))

class Windows(types.ModuleType):
    def __getattribute__(self, name):
        if name in LACKING[self].split() and is_ours():
            raise AttributeError(name)
        return super().__getattribute__(name)

def importing(name, *rest, plain=builtins.__import__, **more):
    if name in ("fcntl", "pwd", "resource", "termios") and is_ours():
        raise ModuleNotFoundError(name)
    return plain(name, *rest, **more)

os.__class__ = signal.__class__ = Windows
builtins.__import__ = importing
"""


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def has_argument(process, word):
    try:
        return word in process.cmdline()
    except psutil.NoSuchProcess:
        return False


class Studio:
    def __init__(self, home):
        self.home = home
        self.environment = os.environ | {"BT_STUDIO_HOME": str(home)}
        self.server = None
        self.workers = []
        self.token = None

    def start(self, *arguments, **options):
        command = [sys.executable, "-m", "bt_studio", *arguments]
        return psutil.Popen(command, env=self.environment, text=True, stdout=subprocess.PIPE, **options)

    def serve(self, *options):
        self.server = self.start("serve", "--port", "0", *options)
        line = next(line for line in self.server.stdout if "/sign-in/" in line)
        self.link = line.strip()
        self.address = self.link.partition("/sign-in/")[0]
        self.token = self.token or self.start("token").communicate()[0].strip()

    def worker(self):
        (worker,) = wait_until(
            lambda: [each for each in self.server.children() if has_argument(each, "worker")]
        )
        return worker

    def fetch(self, url, data=None):
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        request = Request(url, None if data is None else json.dumps(data).encode(), headers)
        with build_opener(ProxyHandler({})).open(request) as response:
            return response.read().decode()

    def api(self, path, data=None):
        return json.loads(self.fetch(f"{self.address}/api/{path}/", data))


@pytest.fixture
def studio(tmp_path):
    studio = Studio(tmp_path / "home")
    yield studio
    for worker in studio.workers:
        if worker.poll() is None:
            worker.kill()
        worker.communicate()
    if studio.server and studio.server.poll() is None:
        studio.server.terminate()
        studio.server.communicate()


def pause_and_compare(studio, run, order):
    done = studio.api(f"{run}/pause", {})["generations_done"]
    stored = json.loads(studio.fetch(f"{studio.address}/api/{run}/generations/?page_size=1000"))["results"]
    runner = Runner(RunSpec.build(**order), threads=1)
    expected = [runner.step() for _ in range(min(done, 1000))]
    assert [(each["number"], each["best_fitness"], each["mean_fitness"]) for each in stored] == [
        (each.index + 1, each.best.fitness, each.mean_fitness) for each in expected
    ]


def test_the_example_runs_without_the_names_that_windows_lacks(studio, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(WITHOUT_UNIX)
    studio.environment["PYTHONPATH"] = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    studio.serve()
    worker = studio.worker()
    wait_until(lambda: studio.api("runs")["results"][0]["generations_done"])
    assert worker.nice() > studio.server.nice()
    hosted = studio.start("evaluate", "--game", "gym:CartPole-v1", "--games", "2", "--json", "random")
    assert json.loads(hosted.communicate()[0])["games"] == 2
    assert not has_ended(worker)


def test_a_run_outlives_kill_9_of_the_worker_and_of_the_server(studio):
    studio.serve()
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/sign-in/\w+/", studio.link)
    assert "Sign in as owner" in studio.fetch(studio.link)
    for name in ("", "secret-key", "studio.sqlite3"):
        assert not (studio.home / name).stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)

    (example,) = studio.api("runs")["results"]
    wait_until(lambda: studio.api(f"runs/{example['id']}")["generations_done"])
    studio.api(f"runs/{example['id']}/extend", {"generations": 1_000})  # It may have finished already.
    studio.api(f"runs/{example['id']}/cancel", {})

    run = f"runs/{studio.api('runs', ENDLESS)['id']}"

    def wait_for_progress():
        done = studio.api(run)["generations_done"]
        wait_until(lambda: studio.api(run)["generations_done"] > done + 2)

    wait_for_progress()
    first_worker = studio.worker()
    first_worker.kill()
    wait_until(lambda: has_ended(first_worker))
    wait_for_progress()

    second_worker = studio.worker()
    studio.server.kill()
    studio.server.communicate()
    wait_until(lambda: has_ended(second_worker))
    studio.serve()
    wait_for_progress()

    pause_and_compare(studio, run, ENDLESS)
    assert studio.api("runs")["count"] == 2

    last_worker = studio.worker()
    studio.server.send_signal(signal.SIGTERM)
    studio.server.communicate()
    assert studio.server.returncode == 0
    assert has_ended(last_worker)


def test_a_heavy_run_is_helped_and_outlives_its_helper(studio):
    studio.serve("--web", "2", "--workers", "0")
    (example,) = studio.api("runs")["results"]
    studio.api(f"runs/{example['id']}/cancel", {})
    studio.workers = [studio.start("worker", "--threads", "1") for _ in range(2)]
    wait_until(lambda: len(studio.api("status")["workers"]) == 2)
    run = f"runs/{studio.api('runs', HEAVY)['id']}"

    def helpers():
        workers = studio.api("status")["workers"]
        return [each for each in workers if each["task"] == "helping" and each["games_per_second"]]

    name = wait_until(helpers)[0]["name"]
    (helper,) = [each for each in studio.workers if name.endswith(f":{each.pid}")]
    helper.kill()
    done = studio.api(run)["generations_done"]
    wait_until(lambda: studio.api(run)["generations_done"] > done + 1)
    pause_and_compare(studio, run, HEAVY)

    children = studio.server.children()
    assert sum(has_argument(each, "--listener") for each in children) == 1
    studio.server.kill()
    studio.server.communicate()
    wait_until(lambda: all(map(has_ended, children)))


def test_a_database_that_is_not_there_is_one_line(studio):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        studio.environment["DATABASE_URL"] = f"postgres://me:hidden@127.0.0.1:{deaf.getsockname()[1]}/studio"
        command = studio.start("token", stderr=subprocess.PIPE)
        (line,) = command.communicate()[1].splitlines()
    assert line.startswith("bt-studio: The database cannot be reached (")
    assert "hidden" not in line
    assert command.returncode == 1


def test_a_busy_port_is_one_line(studio):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        server = studio.start("serve", "--port", str(port), stderr=subprocess.PIPE)
        (line,) = server.communicate()[1].splitlines()
    assert f"port {port} is in use" in line
    assert server.returncode == 1


def test_help_leads_with_our_commands(studio):
    text = studio.start("--help").communicate()[0]
    assert {"serve", "worker", "token", "link"} <= set(re.findall(r"^  (\w+)", text, re.MULTILINE))
    assert "makemigrations" not in text
