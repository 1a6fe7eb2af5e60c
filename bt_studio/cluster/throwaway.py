"""A PostgreSQL and a Redis of our own on loopback, so that tests and benchmarks never touch the user's."""

import os
import random
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psycopg
import redis

_PATIENCE_SECONDS = 120
_PORTS = range(10_000, 32_000)  # Below those of outgoing connections, which could take one during a restart.


def isolated(environment: Mapping[str, str]) -> dict[str, str]:
    """Without anything that points to the user's own installation."""
    return {
        name: value
        for name, value in environment.items()
        if name not in ("DATABASE_URL", "REDIS_URL")
        and (
            not name.startswith(("BT_STUDIO_", "PG"))
            or name.startswith(("BT_STUDIO_TEST", "BT_STUDIO_SHARED"))
        )
    }


def free_port() -> int:
    while True:
        port = random.SystemRandom().choice(_PORTS)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def are_installed() -> bool:
    return os.name == "posix" and all(map(_program, ("initdb", "postgres", "redis-server")))


def _program(name: str) -> str:
    """Debian keeps PostgreSQL's programs off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(debian[-1]) if debian else shutil.which(name) or ""


class Server(ABC):
    stop_signal: str
    """Ends it at once, as a crash would, and leaves no process behind."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.port, self.password = folder, free_port(), secrets.token_hex(16)
        self._process: subprocess.Popen[bytes] | None = None
        self._options: dict[str, Any] = {"cwd": folder, "env": isolated(os.environ)}
        if sys.platform != "win32" and os.geteuid() == 0:
            import pwd

            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            self._options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def start(self) -> None:
        log = self.folder / "log"
        with log.open("ab") as output:
            self._process = subprocess.Popen(self._command(), stdout=output, stderr=output, **self._options)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self._answers():
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{type(self).__name__} did not start:\n{log.read_text()}")
            time.sleep(0.02)

    def stop(self) -> None:
        if self._process:
            self._process.send_signal(signal.Signals[self.stop_signal])
            self._process.wait()

    @abstractmethod
    def _command(self) -> list[str]: ...

    @abstractmethod
    def _answers(self) -> bool: ...


class Postgres(Server):
    stop_signal = "SIGQUIT"

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.url = f"postgres://studio:{self.password}@127.0.0.1:{self.port}/postgres"
        (folder / "password").write_text(self.password)
        (folder / "password").chmod(0o644)
        account = ("--username=studio", "--pwfile=password", "--auth=scram-sha-256")
        command = [_program("initdb"), *account, "--encoding=UTF8", "--no-locale", "--no-sync", "data"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._options)

    def _command(self) -> list[str]:
        # What is committed outlives the server's processes without fsync, though not the machine.
        return [_program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F"]

    def _answers(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False


class Redis(Server):
    stop_signal = "SIGKILL"

    @property
    def url(self) -> str:
        return f"redis://:{self.password}@127.0.0.1:{self.port}/0"

    def flush(self) -> None:
        with redis.Redis.from_url(self.url) as client:
            client.flushall()

    def _command(self) -> list[str]:
        address = ("--bind", "127.0.0.1", "--port", str(self.port))
        return [_program("redis-server"), *address, "--requirepass", self.password, "--save", ""]

    def _answers(self) -> bool:
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return bool(client.ping())
        return False


class Servers(NamedTuple):
    postgres: Postgres
    redis: Redis

    @property
    def environment(self) -> dict[str, str]:
        return {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}


@contextmanager
def throwaway_servers() -> Iterator[Servers]:
    with running(Postgres) as postgres, running(Redis) as broker:
        yield Servers(postgres, broker)


@contextmanager
def running(kind: type[Server]) -> Iterator[Any]:
    with TemporaryDirectory(prefix="bt-studio-server-") as folder:
        server = kind(Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop()
