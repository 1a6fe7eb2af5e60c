"""A team's server on loopback: PostgreSQL, Redis, and real processes, each with a home of its own."""

import json
import os
import secrets
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psycopg
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from bt_studio.cluster.throwaway import free_port

PATIENCE_SECONDS = 300


class Team:
    def __init__(self, servers, folder):
        self.postgres, self.redis = servers
        self.folder, self.port = folder, free_port()
        self.environment = os.environ | servers.environment | {"BT_STUDIO_SECRET_KEY": secrets.token_hex(32)}
        self.processes = {}
        self.token = None
        self.connection = psycopg.connect(self.postgres.url, autocommit=True)

    def command(self, name, *arguments, **options):
        home = {"BT_STUDIO_HOME": str(self.folder / name)}
        command = [sys.executable, "-m", "bt_studio", *arguments]
        return subprocess.Popen(command, env=self.environment | home, text=True, **options)

    def start(self, name):
        """The web server, as "web", or a worker."""
        web = ["serve", "--port", str(self.port), "--workers", "0"]
        with (self.folder / f"{name}.log").open("a") as log:
            arguments = web if name == "web" else ["worker", "--threads", "1"]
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
        pids = {str(process.pid) for name, process in self.processes.items() if name != "web"}
        self.wait_until(
            lambda: pids <= {name.rpartition(":")[2] for name in self.column("name", "runs_worker")}
        )
        self.wait_until(lambda: self.ask("/health/ready/")[0] == 200)

    def ask(self, path, data=None):
        """The status and the body, or no status if there is no server."""
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        body = None if data is None else json.dumps(data).encode()
        try:
            response = build_opener(ProxyHandler({})).open(
                Request(f"http://127.0.0.1:{self.port}{path}", body, headers), timeout=PATIENCE_SECONDS
            )
        except HTTPError as error:
            response = error
        except (OSError, HTTPException):
            return None, None
        with response:
            return response.status, json.load(response)

    def api(self, path, data=None):
        status, body = self.ask(f"/api/{path}", data)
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

    def __init__(self, team, run_id):
        super().__init__(daemon=True)
        self.url = f"ws://127.0.0.1:{team.port}/ws/runs/{run_id}/"
        self.headers = {"Authorization": f"Bearer {team.token}"}
        self.generations, self.state, self.is_wanted = [], {}, True
        self.start()

    def run(self):
        while self.is_wanted and not self.state.get("ended_at"):
            with suppress(OSError, EOFError, WebSocketException):
                self._follow()
            time.sleep(0.2)

    def _follow(self):
        url = f"{self.url}?after={len(self.generations)}"
        with connect(url, additional_headers=self.headers, proxy=None) as socket:
            for message in map(json.loads, socket):
                self.generations += message["generations"]
                self.state = message["run"]
                if self.state["ended_at"]:
                    return
