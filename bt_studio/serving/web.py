"""The web server."""

import errno
import os
import socket
import sys
import threading
from contextlib import suppress
from importlib import import_module
from importlib.metadata import version
from ipaddress import ip_address

import uvicorn
from django.conf import settings

from bt_studio.core.garbage import settle
from bt_studio.serving.children import start_child
from simulation.errors import InputError

COMPILED_NOTE = settings.HOME / "compiled"
"""Says for which code the kernel cache has been filled."""

_MAX_PORT = 65_535
_MAX_SOCKET_MESSAGE_BYTES = 2**20
_SHUTDOWN_SECONDS = 2


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= _MAX_PORT:
        raise InputError(f"should be between 0 and {_MAX_PORT}", field="--port")
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"port {port} is in use; choose another with --port (or: make run PORT={port + 1})"
            ) from None
        raise InputError(f"cannot listen on {host}, port {port}: {error.strerror}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_private(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def allow_address(host: str, listener: socket.socket) -> str:
    """Accept requests addressed to `host`, and return the URL to browse to."""
    bound, port = listener.getsockname()[:2]
    if ip_address(bound).is_unspecified:
        if not settings.PUBLIC_URL:
            settings.ALLOWED_HOSTS.append("*")
        return f"http://localhost:{port}"
    name = f"[{host}]" if ":" in host else host
    settings.ALLOWED_HOSTS.append(name)
    return f"http://{name}:{port}"


def serve(listener: socket.socket) -> None:
    """Answer requests until SIGINT or SIGTERM."""
    config = uvicorn.Config(
        "bt_studio.asgi:application",
        lifespan="off",
        log_config=None,
        access_log=False,
        ws_max_size=_MAX_SOCKET_MESSAGE_BYTES,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    threading.Thread(target=_load_slow_parts, daemon=True).start()
    uvicorn.Server(config).run([listener])


def _load_slow_parts() -> None:
    _load_kernels()
    import_module("scipy.stats")  # Or the first request for a study's results would wait for it.
    settle()


def _load_kernels() -> None:
    """Make the first replay prompt, by loading every game once another process has compiled it."""
    from bt_studio.cluster.rules import library_digest
    from bt_studio.core.kernels import warm_up_all

    cached = f"{library_digest().hex()} {version('numba')} {sys.version} {os.environ.get('NUMBA_CACHE_DIR')}"
    if not COMPILED_NOTE.exists() or COMPILED_NOTE.read_text() != cached:
        with start_child("bt_studio.serving.compiling") as compiler, suppress(OSError):
            if compiler.wait() == 0:
                COMPILED_NOTE.write_text(cached)
    warm_up_all()
