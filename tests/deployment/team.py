"""A team's server on loopback: PostgreSQL, Redis, and real processes, each with a home of its own."""

import json
import os
import re
import secrets
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psycopg
import pytest
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from bt_studio.cluster.throwaway import are_installed, free_port, throwaway_servers

PATIENCE_SECONDS = 300
WEB_SERVERS = ("web", "other-web")
WORKERS = ("first", "second")


@contextmanager
def running_team(folder, web_servers=("web",)):
    if not are_installed():
        pytest.skip("PostgreSQL or Redis is not installed")
    with throwaway_servers() as servers, closing(Team(servers, folder)) as team:
        team.start("web")
        team.wait_until(lambda: team.ask("/health/ready/")[0] == 200)
        team.token = team.command("web", "token", stdout=subprocess.PIPE).communicate()[0].strip()
        (example,) = team.api("runs/")["results"]
        team.api(f"runs/{example['id']}/cancel/", {})
        for name in (*web_servers[1:], *WORKERS):
            team.start(name)
        yield team


class Team:
    def __init__(self, servers, folder):
        self.postgres, self.redis = servers
        self.folder, self.ports = folder, {name: free_port() for name in WEB_SERVERS}
        self.environment = os.environ | servers.environment | {"BT_STUDIO_SECRET_KEY": secrets.token_hex(32)}
        self.processes = {}
        self.token = self.browser = None
        self.connection = psycopg.connect(self.postgres.url, autocommit=True)

    def command(self, name, *arguments, **options):
        home = {"BT_STUDIO_HOME": str(self.folder / name)}
        command = [sys.executable, "-m", "bt_studio", *arguments]
        return subprocess.Popen(command, env=self.environment | home, text=True, **options)

    def start(self, name):
        web = ["serve", "--port", str(self.ports.get(name)), "--workers", "0"]
        with (self.folder / f"{name}.log").open("a") as log:
            arguments = web if name in WEB_SERVERS else ["worker", "--threads", "1"]
            self.processes[name] = self.command(name, *arguments, stdout=log, stderr=log)

    def kill(self, name):
        process = self.processes.pop(name)
        process.kill()
        process.wait()

    def close(self):
        self.connection.close()
        for name in list(self.processes):
            self.kill(name)

    def logs(self):
        return "\n".join(f"== {log.name}\n{log.read_text()}" for log in sorted(self.folder.glob("*.log")))

    def wait_until(self, condition):
        """No process may end by itself meanwhile."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := condition()):
            assert all(each.poll() is None for each in self.processes.values()), self.logs()
            assert time.monotonic() < deadline, self.logs()
            time.sleep(0.1)
        return result

    def wait_until_all_are_up(self):
        pids = {str(process.pid) for name, process in self.processes.items() if name in WORKERS}
        self.wait_until(
            lambda: pids <= {name.rpartition(":")[2] for name in self.column("name", "runs_worker")}
        )
        started = [name for name in WEB_SERVERS if name in self.processes]
        self.wait_until(lambda: all(self.ask("/health/ready/", via=name)[0] == 200 for name in started))

    def socket(self, path, via="web"):
        headers = {"Authorization": f"Bearer {self.token}"}
        return connect(f"ws://127.0.0.1:{self.ports[via]}/ws/{path}", additional_headers=headers, proxy=None)

    def ask(self, path, data=None, via="web"):
        """The status and the body, or no status if there is no server."""
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        body = None if data is None else json.dumps(data).encode()
        try:
            response = build_opener(ProxyHandler({})).open(
                Request(f"http://127.0.0.1:{self.ports[via]}{path}", body, headers), timeout=PATIENCE_SECONDS
            )
        except HTTPError as error:
            response = error
        except (OSError, HTTPException):
            return None, None
        with response:
            return response.status, json.load(response)

    def page(self, path):
        """Its status, for someone who has followed a sign-in link."""
        if not self.browser:
            link = self.command("web", "link", stdout=subprocess.PIPE).communicate()[0]
            self.browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
            self.browser.addheaders += [("Sec-Fetch-Site", "none"), ("Sec-Fetch-Dest", "document")]
            self.page(re.search(r"/sign-in/\S+", link)[0])
        with self.browser.open(f"http://127.0.0.1:{self.ports['web']}{path}") as response:
            assert "/sign-in/" not in response.url
            return response.status

    def api(self, path, data=None, via="web"):
        status, body = self.ask(f"/api/{path}", data, via)
        assert status in (200, 201), (body, self.logs())
        return body

    def sql(self, statement, *values):
        if self.connection.closed:
            self.connection = psycopg.connect(self.postgres.url, autocommit=True)
        cursor = self.connection.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else None

    def column(self, column, table):
        return [value for (value,) in self.sql(f"SELECT {column} FROM {table}")]


class Watcher(threading.Thread):
    """Follows a run as its page does: after a lost connection it asks for what came after its last row."""

    def __init__(self, team, run_id, via="web"):
        super().__init__(daemon=True)
        self.team, self.run_id, self.via = team, run_id, via
        self.generations, self.state, self.is_wanted = [], {}, True
        self.start()

    def run(self):
        while self.is_wanted and not self.state.get("ended_at"):
            with suppress(OSError, EOFError, WebSocketException):
                self._follow()
            time.sleep(0.2)

    def _follow(self):
        with self.team.socket(f"runs/{self.run_id}/?after={len(self.generations)}", self.via) as socket:
            for message in map(json.loads, socket):
                self.generations += message["generations"]
                self.state = message["run"]
                if self.state["ended_at"]:
                    return
