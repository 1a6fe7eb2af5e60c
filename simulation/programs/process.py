"""One running program, as lines in and lines out. Whatever it does, a call returns or fails in time."""

import os
import secrets
import signal
import socket
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, Full, Queue, SimpleQueue
from typing import IO

import psutil

from simulation.programs.last_words import BYTES_KEPT, last_words
from simulation.programs.named import Command

PORT = "{port}"
"""In a command, it asks for a socket in place of standard output, where engines print their logs."""
MOST_BYTES = 64 * 2**20
"""That a program may print over one game, of answers and of its log alike."""
_CHUNK, _CHUNKS_AHEAD = 2**16, 16
_LOOK_SECONDS, _LAST_WORDS_SECONDS = 0.1, 1
_GUARD = 'read line; kill -9 "-$1"'
"""Ends the program's process group once our end of a pipe closes, as it does even if we are killed."""


class FaultError(Exception):
    """What the program did wrong. `printed` is what it sent in place of an answer."""

    def __init__(self, cause: str, printed: bytes = b"") -> None:
        super().__init__(cause)
        self.printed = printed


class Process:
    def __init__(self, command: Command) -> None:
        self._command = command
        self._popen: subprocess.Popen[bytes] | None = None
        self._guard: subprocess.Popen[bytes] | None = None
        self._family: set[psutil.Process] = set()
        self._socket: socket.socket | None = None
        self._chunks: Queue[bytes] = Queue(_CHUNKS_AHEAD)
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._lines: deque[bytes] = deque()
        self._unfinished, self._log = bytearray(), b""
        self._logger: threading.Thread | None = None
        self._ended = False
        self.renew()

    def renew(self) -> None:
        """Give it its time and its bytes afresh, for the next game."""
        self._deadline = time.monotonic() + self._command.seconds
        self._answered = self._logged = 0

    def start(self) -> None:
        if not any(PORT in each for each in self._command.command):
            popen = self._launch(subprocess.PIPE, subprocess.PIPE)
            assert popen.stdin
            assert popen.stdout
            self._logger = _thread(self._keep_log, popen.stderr)
            _thread(self._read, popen.stdout.read, popen.stdout.close)
            _thread(self._write, popen.stdin.write, popen.stdin.close)
            return
        with socket.create_server(("127.0.0.1", 0)) as listener:
            secret, port = secrets.token_hex(), listener.getsockname()[1]
            self._logger = _thread(
                self._keep_log, self._launch(subprocess.DEVNULL, subprocess.STDOUT, port, secret).stdout
            )
            self._socket = self._accepted(listener, f"{secret}\n".encode())
        _thread(self._read, self._socket.recv, self._socket.close)
        _thread(self._write, self._socket.send, lambda: None)

    @property
    def is_ready(self) -> bool:
        return self._popen is not None and self._popen.poll() is None

    def send(self, line: bytes) -> None:
        self.renew()
        self._requests.put(line + b"\n")

    def line(self) -> bytes:
        while not self._lines:
            self._check_limits()
            try:
                chunk = self._chunks.get(timeout=_LOOK_SECONDS)
            except Empty:
                self.note_family()
                if self.is_ready or not self._chunks.empty():
                    continue
                chunk = b""  # One of its children may hold the pipe open.
            if not chunk:
                raise FaultError(self._exit_cause(), bytes(self._unfinished))
            self._answered += len(chunk)
            self._unfinished += chunk
            if b"\n" in chunk:
                *lines, rest = bytes(self._unfinished).split(b"\n")
                self._lines.extend(line for line in lines if line.strip())
                self._unfinished = bytearray(rest)
        return self._lines.popleft()

    def note_family(self) -> None:
        """Once it has died, its children can no longer be found."""
        if self._popen and self.is_ready:
            with suppress(psutil.Error):
                self._family.update(psutil.Process(self._popen.pid).children(recursive=True))

    def end(self) -> None:
        """With every process that it started."""
        if self._ended or not self._popen:
            return
        self._ended = True
        self.note_family()
        if self._guard:
            self._guard.communicate()
        for each in self._family:
            with suppress(psutil.Error):
                each.kill()
        self._popen.kill()
        self._popen.wait()
        self._requests.put(b"")

    def last_words(self, printed: bytes) -> str:
        """After `end`: the end of its log, and of `printed`."""
        if self._logger:
            self._logger.join(_LAST_WORDS_SECONDS)
        return " | ".join(filter(None, map(last_words, (self._log, printed))))

    def _launch(self, given: int, errors: int, port: int = 0, secret: str = "") -> subprocess.Popen[bytes]:
        program, *arguments = (each.replace(PORT, str(port)) for each in self._command.command)
        folder, has_folder = self._command.folder, Path(program).name != program
        # Its log is shown to the studio's users, so it is not told the studio's passwords.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("BT_STUDIO_")}
        try:
            self._popen = subprocess.Popen(
                [folder / Path(program).expanduser() if has_folder else program, *arguments],
                bufsize=0,
                stdin=given,
                stdout=subprocess.PIPE,
                stderr=errors,
                cwd=folder,
                env=environment | {"BT_STUDIO_PROGRAM_SECRET": secret},
                start_new_session=True,  # Ctrl-C is for the studio.
            )
        except (OSError, ValueError) as error:
            raise FaultError(f"it cannot be started: {error}") from None
        if os.name == "posix":
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", _GUARD, "sh", str(self._popen.pid)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        return self._popen

    def _accepted(self, listener: socket.socket, secret: bytes) -> socket.socket:
        """Any local user can connect, but only the program knows the secret."""
        listener.settimeout(_LOOK_SECONDS)
        while self.is_ready:
            self._check_limits("connect")
            with suppress(TimeoutError):
                peer, _ = listener.accept()
                peer.settimeout(max(self._deadline - time.monotonic(), _LOOK_SECONDS))
                said = b""
                with suppress(OSError):
                    while len(said) < len(secret) and (part := peer.recv(len(secret) - len(said))):
                        said += part
                if secrets.compare_digest(said, secret):
                    peer.settimeout(None)
                    peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                    return peer
                peer.close()
        raise FaultError(f"{self._exit_cause()} before it connected")

    def _check_limits(self, awaited: str = "answer") -> None:
        if max(self._answered, self._logged) > MOST_BYTES:
            cause = f"it printed more than {MOST_BYTES >> 20} MB over one game"
        elif time.monotonic() > self._deadline:
            cause = f"it did not {awaited} within {self._command.seconds:g} s, and was stopped"
        else:
            return
        raise FaultError(cause, bytes(self._unfinished[-BYTES_KEPT:]))

    def _exit_cause(self) -> str:
        assert self._popen
        try:
            code = self._popen.wait(_LAST_WORDS_SECONDS)
        except subprocess.TimeoutExpired:
            return "it closed its output"
        if code < 0:
            return f"it was killed by signal {-code} ({signal.strsignal(-code)})"
        return f"it ended with exit status {code}"

    # Each of the rest has a thread, since any read or write may never return.

    def _keep_log(self, stream: IO[bytes]) -> None:
        with stream:
            while chunk := stream.read(_CHUNK):
                self._log, self._logged = (self._log + chunk)[-BYTES_KEPT:], self._logged + len(chunk)
                while self._logged > MOST_BYTES and not self._ended:
                    time.sleep(_LOOK_SECONDS)

    def _read(self, read: Callable[[int], bytes], close: Callable[[], None]) -> None:
        chunk = b"?"
        while chunk and not self._ended:
            try:
                chunk = read(_CHUNK)
            except OSError:
                chunk = b""
            while not self._ended:
                with suppress(Full):
                    self._chunks.put(chunk, timeout=_LOOK_SECONDS)
                    break
        close()

    def _write(self, write: Callable[[bytes], int], close: Callable[[], None]) -> None:
        with suppress(OSError):
            while request := self._requests.get():
                while request:
                    request = request[write(request) :]
        close()


def _thread(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
